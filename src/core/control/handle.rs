//! The handle through which all long work checks its limits and reports its progress.

use super::{Halt, MemoryBudget, Replay};

/// What the embedding program supplies.
pub trait Host: Sync {
    /// Seconds since any fixed moment.
    fn now(&self) -> f64;
    fn stop_requested(&self) -> bool;

    fn replay(&self) -> Option<&Replay> {
        None
    }

    /// Is told of a bug that the work survived.
    fn note_fault(&self, _account: &str) {}
}

struct Timeless;

impl Host for Timeless {
    fn now(&self) -> f64 {
        0.0
    }

    fn stop_requested(&self) -> bool {
        false
    }
}

/// Seconds for which work that would otherwise leave no result goes on past a stop or a deadline.
const GRACE: f64 = 0.35;

/// Receives the current phase, in plain words, and how much of it is done.
pub type PhaseListener<'a> = &'a (dyn Fn(&str, Option<f64>) + Sync);

/// The limits and the audience of one piece of work.
#[derive(Clone)]
pub struct Control<'a> {
    pub(super) host: &'a dyn Host,
    pub(super) deadline: f64,
    /// Until then, neither a stop nor the deadline is heeded.
    pub(super) grace_ends: Option<f64>,
    pub(super) memory: MemoryBudget,
    pub(super) listener: Option<PhaseListener<'a>>,
    pub(super) parallel: bool,
}

impl<'a> Control<'a> {
    /// No time limit, every thread, nobody listening.
    pub fn new(host: &'a dyn Host, memory: MemoryBudget) -> Self {
        let (deadline, grace_ends) = (f64::INFINITY, None);
        Self { host, deadline, grace_ends, memory, listener: None, parallel: true }
    }

    /// Runs a step that cannot be given up halfway, on one thread and with no limit.
    pub fn unlimited<T>(work: impl FnOnce(&Control) -> Result<T, Halt>) -> T {
        let control = Control {
            parallel: false,
            ..Control::new(&Timeless, MemoryBudget::new(f64::INFINITY))
        };
        work(&control).unwrap_or_else(|_| unreachable!("work with no limit was stopped"))
    }

    /// Ends `seconds` from now, or at the present deadline if that is sooner.
    pub fn within(&self, seconds: f64) -> Self {
        Self { deadline: self.deadline.min(self.now() + seconds), ..self.clone() }
    }

    /// Lets work that takes only a moment from `started` finish, so that it is not lost to a stop.
    pub fn with_grace(&self, started: f64) -> Self {
        Self { grace_ends: Some(started + GRACE), ..self.clone() }
    }

    pub fn reporting_to(&self, listener: PhaseListener<'a>) -> Self {
        Self { listener: Some(listener), ..self.clone() }
    }

    /// For a step whose phases would only confuse the account of the larger task.
    pub fn quiet(&self) -> Self {
        Self { listener: None, ..self.clone() }
    }

    /// Runs stages in turn, each with an even share of the time left and of the progress bar. One
    /// that runs out of its own time or of memory does not keep the others from running.
    pub fn in_stages(
        &self,
        stages: usize,
        work: impl Fn(usize, &Control) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let mut result = Ok(());
        for index in 0..stages {
            self.check()?;
            let listener = |phase: &str, fraction: Option<f64>| {
                self.phase(phase, Some((index as f64 + fraction.unwrap_or(0.0)) / stages as f64));
            };
            let share = self.within(self.seconds_left() / (stages - index) as f64);
            result = result.and(work(index, &share.reporting_to(&listener)));
        }
        self.check().and(result)
    }

    pub fn now(&self) -> f64 {
        self.host.now()
    }

    pub fn seconds_left(&self) -> f64 {
        self.deadline - self.now()
    }

    pub fn memory(&self) -> &MemoryBudget {
        &self.memory
    }

    /// Call at least every few milliseconds of work.
    pub fn check(&self) -> Result<(), Halt> {
        let is_heeded = self.grace_ends.is_none_or(|end| self.now() >= end);
        if is_heeded && self.host.stop_requested() {
            Err(Halt::User)
        } else if self.is_cramped() {
            Err(Halt::Memory)
        } else if is_heeded && self.deadline.is_finite() && self.now() >= self.deadline {
            Err(Halt::Time)
        } else {
            Ok(())
        }
    }

    /// As [`Self::check`], in a loop whose steps take a few microseconds at most.
    #[inline]
    pub fn check_step(&self, step: usize) -> Result<(), Halt> {
        if step.is_multiple_of(512) { self.check() } else { Ok(()) }
    }

    pub fn phase(&self, phase: &str, fraction: Option<f64>) {
        if let Some(replay) = self.host.replay() {
            replay.enter(phase, self.now());
        }
        if let Some(listener) = self.listener {
            listener(phase, fraction);
        }
    }

    pub fn note_fault(&self, account: &str) {
        self.host.note_fault(account);
    }

    /// See [`Self::side_by_side`].
    pub fn is_cramped(&self) -> bool {
        self.memory.is_cramped()
    }
}
