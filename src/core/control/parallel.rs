//! Numbered tasks on the thread pool, with results in task order whatever the thread count.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::{Control, Halt};

impl Control<'_> {
    pub fn threads(&self) -> usize {
        match self.host.replay() {
            _ if !self.parallel => 1,
            Some(replay) => replay.threads(),
            None => rayon::current_num_threads(),
        }
    }

    /// Runs tasks `0..count`, checking the limits before each.
    pub fn map<T: Send>(
        &self,
        count: usize,
        task: impl Fn(usize) -> Result<T, Halt> + Sync,
    ) -> Result<Vec<T>, Halt> {
        self.map_with(&mut self.per_thread(|| ()), count, |(), index| task(index))
    }

    /// One scratch value for each thread. The browser's allocator has a single lock, so hot loops
    /// reuse buffers.
    pub fn per_thread<S>(&self, make: impl FnMut() -> S) -> Vec<S> {
        std::iter::repeat_with(make).take(self.threads()).collect()
    }

    /// As [`Self::map`], lending each thread one of `scratch`. Results must not depend on which.
    pub fn map_with<S: Send, T: Send>(
        &self,
        scratch: &mut [S],
        count: usize,
        task: impl Fn(&mut S, usize) -> Result<T, Halt> + Sync,
    ) -> Result<Vec<T>, Halt> {
        // No lock is ever waited for: a worker has its own scratch, and a task its own result.
        let scratch: Vec<Mutex<&mut S>> = scratch.iter_mut().map(Mutex::new).collect();
        let results: Vec<Mutex<Option<T>>> = (0..count).map(|_| Mutex::new(None)).collect();
        self.share_out(scratch.len().min(count), count, &|worker, index| {
            let mut scratch = scratch[worker].lock().unwrap_or_else(PoisonError::into_inner);
            let result = Some(task(&mut scratch, index)?);
            *results[index].lock().unwrap_or_else(PoisonError::into_inner) = result;
            Ok(())
        })?;
        Ok(results.into_iter().filter_map(|result| result.into_inner().ok()?).collect())
    }

    /// Runs a task on each of `items`, which it may change.
    pub fn map_mut<S: Send, T: Send>(
        &self,
        items: &mut [S],
        task: impl Fn(usize, &mut S) -> Result<T, Halt> + Sync,
    ) -> Result<Vec<T>, Halt> {
        let items: Vec<Mutex<&mut S>> = items.iter_mut().map(Mutex::new).collect();
        self.map(items.len(), |index| {
            task(index, &mut items[index].lock().unwrap_or_else(PoisonError::into_inner))
        })
    }

    /// Calls `task(worker, index)` for each index. Not generic, so that rayon is compiled once and
    /// each task is a call of its own, which a browser can swap for optimised code.
    #[inline(never)]
    fn share_out(
        &self,
        workers: usize,
        count: usize,
        task: &(dyn Fn(usize, usize) -> Result<(), Halt> + Sync),
    ) -> Result<(), Halt> {
        if let Some(replay) = self.host.replay() {
            let checked = |index| self.check().and_then(|()| task(0, index));
            return replay.run(&|| self.now(), (workers, count), &checked);
        }
        let next = AtomicUsize::new(0);
        let work = |worker: usize| loop {
            let index = next.fetch_add(1, Relaxed);
            if index >= count {
                return Ok(());
            }
            let result = self.check().and_then(|()| task(worker, index));
            result.inspect_err(|_| next.store(count, Relaxed))?;
        };
        match workers {
            0 | 1 => work(0),
            _ => (0..workers).into_par_iter().with_max_len(1).try_for_each(work),
        }
    }
}
