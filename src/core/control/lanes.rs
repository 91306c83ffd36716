//! Many whole runs at once, one on each thread, with the results that each would have had alone.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Control, Halt};

impl Control<'_> {
    /// Runs tasks `0..count` silently, as many at a time as have room for `bytes_each`.
    ///
    /// Each gets a share of the memory. A task that is refused something which the whole budget
    /// would have granted is *cramped*: its control tells it to stop, it must record nothing more,
    /// and it is run again later with all the memory and threads, as are the tasks not yet started.
    /// Any other task that halts ends them all.
    pub fn side_by_side(
        &self,
        count: usize,
        bytes_each: f64,
        task: impl Fn(usize, &Control) -> Result<(), Halt> + Sync,
    ) -> Result<(), Halt> {
        let room = (self.memory.free() / bytes_each) as usize;
        let lanes = self.threads().min(count).min(room);
        let crowded = AtomicBool::new(false);
        let shared = if lanes < 2 { 0 } else { count };
        let finished = self.map_with(&mut vec![(); lanes.max(1)], shared, |(), index| {
            if crowded.load(Relaxed) {
                return Ok(false);
            }
            let lane = Self { memory: self.memory.share(lanes), parallel: false, ..self.quiet() };
            let result = task(index, &lane);
            crowded.fetch_or(lane.is_cramped(), Relaxed);
            if lane.is_cramped() { Ok(false) } else { result.map(|()| true) }
        })?;
        for index in (0..count).filter(|&index| finished.get(index) != Some(&true)) {
            self.check()?;
            task(index, &self.quiet())?;
        }
        Ok(())
    }
}
