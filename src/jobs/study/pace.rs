//! Dividing a study's time among its runs, and telling how many are done.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use dagsmith_core::control::Control;

pub struct Pace<'a> {
    control: &'a Control<'a>,
    /// What is being done, and the name of its steps.
    words: (&'a str, &'a str),
    steps: usize,
    done: AtomicUsize,
    time_limit: f64,
    long_runs_left: AtomicUsize,
}

impl<'a> Pace<'a> {
    /// Of the `steps`, `long_runs` may use all the time that they are given.
    pub fn new(
        control: &'a Control<'a>,
        words: (&'a str, &'a str),
        steps: usize,
        long_runs: usize,
        time_limit: f64,
    ) -> Self {
        let pace = Self {
            control,
            words,
            steps,
            done: 0.into(),
            time_limit,
            long_runs_left: long_runs.into(),
        };
        pace.announce(0);
        pace
    }

    /// Starts a run's clock. Under an overall budget, a long run gets an even share of what is
    /// left, so that the last ones get a network too.
    pub fn start<'b>(&self, lane: &Control<'b>, long: bool) -> Control<'b> {
        if !long {
            return lane.within(self.time_limit);
        }
        let fewer = |left: usize| (left > 1).then(|| left - 1);
        let left = self.long_runs_left.fetch_update(Relaxed, Relaxed, fewer).unwrap_or(1);
        let rounds = left.div_ceil(self.control.threads() / lane.threads());
        lane.within(self.time_limit.min(lane.seconds_left() / rounds as f64))
    }

    pub fn step_done(&self) {
        self.announce(self.steps.min(self.done.fetch_add(1, Relaxed) + 1));
    }

    fn announce(&self, done: usize) {
        let (doing, unit) = self.words;
        let fraction = done as f64 / self.steps.max(1) as f64;
        self.control.phase(&format!("{doing}: {done} of {} {unit}", self.steps), Some(fraction));
    }
}
