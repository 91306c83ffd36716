//! What is kept of every counted set of variables, so that each is counted once and not once for
//! every family that it appears in.

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};

use crate::control::{Control, Halt, Lease};
use crate::count::{SetSink, Strategy, SubsetCounter, Tally};
use crate::dataset::Dataset;
use crate::math::choose;
use crate::score::formula::SetFormula;
use crate::score::set_pruning::SetPruning;
use crate::score::{Counts, Formula, Terms};

/// The sets of one size, in descending colexicographic order.
#[derive(Default)]
pub(super) struct Level {
    /// F of each set, or its number of joint states where tallies are kept.
    values: Vec<f64>,
    /// Where each set's tallies end.
    ends: Vec<u32>,
    tallies: Vec<Tally>,
}

impl Level {
    pub fn sets(&self) -> usize {
        self.values.len()
    }

    #[inline(always)]
    pub fn value(&self, rank: usize) -> f64 {
        self.values[self.values.len() - 1 - rank]
    }

    pub fn counts(&self, rank: usize) -> Counts<'_> {
        let index = self.values.len() - 1 - rank;
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        Counts::Tallies(&self.tallies[start as usize..self.ends[index] as usize])
    }

    pub fn of_values(values: Vec<f64>) -> Self {
        Self { values, ..Self::default() }
    }

    fn bytes(&self) -> f64 {
        8.0 * self.values.len() as f64
            + 4.0 * self.ends.len() as f64
            + 8.0 * self.tallies.len() as f64
    }

    fn push(&mut self, stored: Option<(&SetFormula, &mut Terms)>, q: f64, tallies: &[Tally]) {
        if let Some((set, terms)) = stored {
            self.values.push(set(terms, q, Counts::Tallies(tallies)));
        } else {
            self.values.push(q);
            self.tallies.extend(tallies.iter().filter(|tally| tally.rows > 0));
            self.ends.push(self.tallies.len() as u32);
        }
    }

    fn joined(parts: Vec<Self>) -> Self {
        let total = |length: fn(&Self) -> usize| parts.iter().map(length).sum();
        let mut whole = Self {
            values: Vec::with_capacity(total(|part| part.values.len())),
            ends: Vec::with_capacity(total(|part| part.ends.len())),
            tallies: Vec::with_capacity(total(|part| part.tallies.len())),
        };
        for part in parts {
            whole.values.extend(part.values);
            whole.ends.extend(part.ends.iter().map(|end| end + whole.tallies.len() as u32));
            whole.tallies.extend(part.tallies);
        }
        whole
    }
}

/// Growing vectors hold up to twice their contents, and joining them needs the contents again.
const GROWTH_ALLOWANCE: f64 = 2.5;

/// A family that is kept has been compared with all its subsets, which double with each parent.
const MOST_LEAN_PARENTS: usize = 10;

/// Sets between updates of a collector's lease.
const LEASE_EVERY: usize = 4096;

struct Collector<'a> {
    stored: Option<&'a SetFormula>,
    /// Handed on through `idle`, so that later tasks find the logarithms ready.
    terms: Option<Terms>,
    levels: Vec<Level>,
    lease: Lease,
    accepted: usize,
    idle: &'a Mutex<Vec<Terms>>,
}

impl SetSink for Collector<'_> {
    #[inline]
    fn accept(&mut self, size: usize, q: f64, tallies: &[Tally]) -> Result<(), Halt> {
        self.levels[size].push(self.stored.zip(self.terms.as_mut()), q, tallies);
        self.accepted += 1;
        if self.accepted.is_multiple_of(LEASE_EVERY) {
            self.lease
                .resize(GROWTH_ALLOWANCE * self.levels.iter().map(Level::bytes).sum::<f64>())?;
        }
        Ok(())
    }

    fn finish(&mut self) {
        if let Ok(mut idle) = self.idle.lock() {
            idle.extend(self.terms.take());
        }
    }
}

/// All sets up to a size that can be raised.
pub struct SetTables<'a> {
    pub(super) dataset: &'a Dataset,
    pub(super) counter: SubsetCounter<'a>,
    /// The F that is stored, or `None` if tallies are.
    pub(super) stored: Option<Arc<SetFormula>>,
    /// By size, from the empty set.
    pub(super) levels: Vec<Level>,
    /// Larger sizes that were counted before [`Self::rewind`], largest first.
    spare: Vec<Level>,
    lease: Lease,
}

impl<'a> SetTables<'a> {
    /// Tables for one score, which need one number a set if the score allows.
    pub fn for_formula(
        dataset: &'a Dataset,
        formula: &Formula,
        control: &Control,
    ) -> Result<Self, Halt> {
        Self::new(dataset, formula.set_form().cloned(), control)
    }

    /// Tables that keep each set's tallies, and so serve every score and every prior.
    pub fn for_any_formula(dataset: &'a Dataset, control: &Control) -> Result<Self, Halt> {
        Self::new(dataset, None, control)
    }

    fn new(
        dataset: &'a Dataset,
        stored: Option<Arc<SetFormula>>,
        control: &Control,
    ) -> Result<Self, Halt> {
        let mut empty = Level::default();
        let mut terms = Terms::new(dataset);
        empty.push(
            stored.as_deref().map(|set| (set, &mut terms)),
            1.0,
            &[Tally { rows: dataset.total_count(), cells: 1 }],
        );
        let lease = control.memory().lease(0.0)?;
        Ok(Self {
            dataset,
            counter: SubsetCounter::new(dataset),
            stored,
            levels: vec![empty],
            spare: Vec::new(),
            lease,
        })
    }

    /// Makes the tables as new, except that what they have counted will not be counted again.
    pub fn rewind(&mut self) {
        self.spare.extend(self.levels.drain(1..).rev());
    }

    fn missing_sizes(&self, max_parents: usize) -> RangeInclusive<usize> {
        self.levels.len()..=max_parents + 1
    }

    /// The work of raising the tables to `max_parents` and pruning, in units of about a nanosecond.
    pub fn cost_to(&self, max_parents: usize) -> f64 {
        let sizes = self.missing_sizes(max_parents);
        let per_member = if self.stored.is_some() { 12.0 } else { 120.0 };
        let pruning: f64 =
            sizes.clone().map(|size| choose(self.dataset.width(), size) * size as f64).sum();
        self.counter.plan(&sizes).1 + per_member * pruning
    }

    /// Whether `lean_pruning` can be used.
    pub(super) fn allows_lean_pruning(&self, max_parents: usize) -> bool {
        self.stored.is_some() && (1..=MOST_LEAN_PARENTS).contains(&max_parents)
    }

    /// The least memory that raising the tables to `max_parents` and pruning will ask for.
    pub fn bytes_to(&self, max_parents: usize) -> f64 {
        let n = self.dataset.width();
        let per_set = if self.stored.is_some() { 8.0 } else { 40.0 };
        let tables =
            per_set * self.missing_sizes(max_parents).map(|size| choose(n, size)).sum::<f64>();
        let is_lean = self.allows_lean_pruning(max_parents);
        let pruning = if is_lean { 0.0 } else { SetPruning::bytes(n, max_parents) };
        (GROWTH_ALLOWANCE * tables).max(tables + pruning)
    }

    /// Counts the sets that families of up to `max_parents` parents need.
    pub fn raise_to(&mut self, max_parents: usize, control: &Control) -> Result<(), Halt> {
        for _ in self.missing_sizes(max_parents) {
            self.levels.extend(self.spare.pop());
        }
        if self.missing_sizes(max_parents).is_empty() {
            return Ok(());
        }
        let strategy = self.counter.plan(&self.missing_sizes(max_parents)).0;
        self.raise_by(strategy, max_parents, control)
    }

    /// As [`Self::raise_to`], counting in a given way.
    pub fn raise_by(
        &mut self,
        strategy: Strategy,
        max_parents: usize,
        control: &Control,
    ) -> Result<(), Halt> {
        let sizes = self.missing_sizes(max_parents);
        if sizes.is_empty() {
            return Ok(());
        }
        if !control.memory().has_room(self.bytes_to(max_parents)) {
            return Err(Halt::Memory);
        }
        let idle = Mutex::new(Vec::new());
        let new_collector = |_: &[usize]| {
            let reused = idle.lock().ok().and_then(|mut idle| idle.pop());
            Ok(Collector {
                stored: self.stored.as_deref(),
                terms: reused.or_else(|| self.stored.is_some().then(|| Terms::new(self.dataset))),
                levels: (0..=max_parents + 1).map(|_| Level::default()).collect(),
                lease: control.memory().lease(0.0)?,
                accepted: 0,
                idle: &idle,
            })
        };
        let phase = format!(
            "Scoring sets of up to {max_parents} {}",
            if max_parents == 1 { "parent" } else { "parents" }
        );
        let progress = |fraction| control.phase(&phase, Some(fraction));
        progress(0.0);
        let mut parts = self.counter.count(&sizes, strategy, new_collector, progress, control)?;
        let join = |size: usize| {
            Level::joined(
                parts.iter_mut().map(|part| std::mem::take(&mut part.levels[size])).collect(),
            )
        };
        let levels: Vec<Level> = sizes.map(join).collect();
        drop(parts);
        self.lease.grow(levels.iter().map(Level::bytes).sum())?;
        self.levels.extend(levels);
        Ok(())
    }
}
