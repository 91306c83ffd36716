//! What the two depth-first walks over sets of variables share: a task, and where its sets go.
//! A set is only ever extended by variables lower than all its members, so each is visited once.

use std::ops::RangeInclusive;

use super::tally::Tally;
use crate::control::Halt;

/// Receives the sets of one task. Sets of one size arrive in descending colexicographic order.
pub trait SetSink {
    /// `q` is the set's number of joint states. Tallies of zero rows may occur.
    fn accept(&mut self, size: usize, q: f64, tallies: &[Tally]) -> Result<(), Halt>;

    /// Called after the task's last set.
    fn finish(&mut self);
}

/// The sets that extend `path` by lower variables: all of them if `recursive`, else by one variable.
pub(super) struct Task {
    pub path: Vec<usize>,
    pub recursive: bool,
}

/// Rows to pass over between checks for a stop.
const CHECK_EVERY: usize = 1 << 19;

/// What a walker needs beside its data: the sizes wanted, where sets go, and when to stop.
pub(super) struct Walk<'a, S> {
    sizes: &'a RangeInclusive<usize>,
    sink: S,
    /// Takes the number of sets since its last call, reports progress, and checks for a stop.
    checkpoint: &'a (dyn Fn(u64) -> Result<(), Halt> + Sync),
    unchecked_rows: usize,
    unreported_sets: u64,
}

impl<'a, S: SetSink> Walk<'a, S> {
    pub fn new(
        sizes: &'a RangeInclusive<usize>,
        sink: S,
        checkpoint: &'a (dyn Fn(u64) -> Result<(), Halt> + Sync),
    ) -> Self {
        Self { sizes, sink, checkpoint, unchecked_rows: 0, unreported_sets: 0 }
    }

    pub fn largest(&self) -> usize {
        *self.sizes.end()
    }

    pub fn wants(&self, size: usize) -> bool {
        self.sizes.contains(&size)
    }

    /// Adding a lower variable than this to a set of size `depth` cannot lead to a wanted size.
    pub fn lowest_useful(&self, depth: usize) -> usize {
        self.sizes.start().saturating_sub(depth + 1)
    }

    /// Records a pass over `rows` rows, and calls the checkpoint when one is due.
    pub fn record_work(&mut self, rows: usize) -> Result<(), Halt> {
        self.unchecked_rows += rows + 64;
        if self.unchecked_rows < CHECK_EVERY {
            return Ok(());
        }
        self.unchecked_rows = 0;
        (self.checkpoint)(std::mem::take(&mut self.unreported_sets))
    }

    pub fn finish(mut self) -> S {
        self.sink.finish();
        self.sink
    }

    pub fn emit(&mut self, size: usize, q: f64, tallies: &[Tally]) -> Result<(), Halt> {
        self.unreported_sets += 1;
        self.unchecked_rows += 4 * tallies.len();
        self.sink.accept(size, q, tallies)
    }
}
