//! Results that several threads add to while another reads them.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// What a piece of work has achieved so far. It outlives whatever stops the work.
pub struct Ledger<T> {
    value: Mutex<T>,
    changed: AtomicBool,
}

impl<T> Ledger<T> {
    pub fn new(value: T) -> Self {
        Self { value: Mutex::new(value), changed: AtomicBool::new(true) }
    }

    /// `change` must not use a `Control`, whose audience may read this ledger.
    pub fn update<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        let result = change(&mut self.value.lock().unwrap_or_else(PoisonError::into_inner));
        self.changed.store(true, Relaxed);
        result
    }

    pub fn read<R>(&self, look: impl FnOnce(&T) -> R) -> R {
        look(&self.value.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Whether it was made or updated since this was last asked.
    pub fn has_news(&self) -> bool {
        self.changed.swap(false, Relaxed)
    }
}

impl<T: Default> Default for Ledger<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}
