//! Accounting for large tables. WebAssembly aborts on a failed allocation, so room is asked for first.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::Halt;

/// Bytes that a run may hold at once. Clones share one account.
#[derive(Clone)]
pub struct MemoryBudget(Arc<Account>);

struct Account {
    /// What the run would get if it were alone.
    whole: u64,
    granted: u64,
    used: AtomicU64,
    cramped: AtomicBool,
}

impl MemoryBudget {
    pub fn new(bytes: f64) -> Self {
        Self::granting(bytes as u64, bytes as u64)
    }

    fn granting(granted: u64, whole: u64) -> Self {
        Self(Arc::new(Account { whole, granted, used: 0.into(), cramped: false.into() }))
    }

    /// An account of its own, with one of `parts` equal parts of what is free.
    pub(super) fn share(&self, parts: usize) -> Self {
        let free = self.free() as u64;
        Self::granting(free / parts as u64, free)
    }

    /// Whether being only a share has ever changed an answer to [`Self::has_room`] or a lease.
    pub(super) fn is_cramped(&self) -> bool {
        self.0.cramped.load(Relaxed)
    }

    /// For sizing caches, and nothing that a result depends on.
    pub fn free(&self) -> f64 {
        self.0.granted.saturating_sub(self.0.used.load(Relaxed)) as f64
    }

    pub fn has_room(&self, bytes: f64) -> bool {
        self.admits(self.0.used.load(Relaxed).saturating_add(bytes as u64))
    }

    fn admits(&self, total: u64) -> bool {
        if self.0.granted < total && total <= self.0.whole {
            self.0.cramped.store(true, Relaxed);
        }
        total <= self.0.granted
    }

    /// Sizes are floats because they are often products that overflow a browser's `usize`.
    pub fn lease(&self, bytes: f64) -> Result<Lease, Halt> {
        let mut lease = Lease { budget: self.clone(), bytes: 0 };
        lease.resize(bytes)?;
        Ok(lease)
    }
}

/// Room in a budget, returned when dropped.
pub struct Lease {
    budget: MemoryBudget,
    bytes: u64,
}

impl Lease {
    pub fn resize(&mut self, bytes: f64) -> Result<(), Halt> {
        let (held, wanted) = (self.bytes, bytes as u64);
        let fit =
            |used: u64| (used - held).checked_add(wanted).filter(|&sum| self.budget.admits(sum));
        self.budget.0.used.fetch_update(Relaxed, Relaxed, fit).map_err(|_| Halt::Memory)?;
        self.bytes = wanted;
        Ok(())
    }

    pub fn grow(&mut self, bytes: f64) -> Result<(), Halt> {
        self.resize(self.bytes as f64 + bytes)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.budget.0.used.fetch_sub(self.bytes, Relaxed);
    }
}
