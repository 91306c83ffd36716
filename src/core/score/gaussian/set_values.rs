//! F of every set of variables up to a size, for a score of a covariance matrix.

use std::sync::{Arc, Mutex, PoisonError};

use super::determinants::Determinants;
use super::term_gains::{LEAST_NEW, Scratch, TermGains};
use crate::control::{Control, Halt, Lease};
use crate::dataset::Covariance;
use crate::graph::Constraints;
use crate::math::choose;
use crate::score::set_pruning::{RankedFamily, SetPruning};
use crate::score::{Families, FamilyScores, Pruning};

/// This many sets are scored in well under a millisecond.
const UNCHECKED_SETS: usize = 10_000;

/// A score whose F of a set depends on its number of columns and on the log determinant of their
/// correlations.
pub struct SetFunction {
    pub covariance: Arc<Covariance>,
    /// Added to the diagonal of the correlations.
    pub ridge: f64,
    /// By the number of columns: F is the first, plus the second times the log determinant.
    pub coefficients: Vec<(f64, f64)>,
    /// What each variable adds to the F of any set that holds it.
    pub offsets: Vec<f64>,
    /// What a family adds to its difference in F, if the score has curves and products and the table shows any.
    pub gains: Option<TermGains>,
}

impl SetFunction {
    /// Without the offsets.
    #[inline]
    pub fn value(&self, (columns, ln_determinant): (usize, f64)) -> f64 {
        let (constant, slope) = self.coefficients[columns];
        constant + slope * ln_determinant
    }

    /// From the totals of a family's parents, and of them with the child.
    #[inline]
    pub fn family(&self, child: usize, [parents, joint]: [(usize, f64); 2]) -> f64 {
        self.value(joint) - self.value(parents) + self.offsets[child]
    }

    #[inline]
    pub fn gain(
        &self,
        child: usize,
        parents: impl Iterator<Item = usize> + Clone,
        scratch: &mut Scratch,
    ) -> f64 {
        let gains = self.gains.as_ref().filter(|gains| gains.has_terms(child));
        gains.map_or(0.0, |gains| gains.gain(child, parents, scratch))
    }

    /// Of [`Self::gain`] with so many parents, in nanoseconds.
    pub fn gain_cost(&self, parents: usize) -> f64 {
        self.gains.as_ref().map_or(0.0, |gains| gains.cost(parents))
    }

    pub fn determinants(&self) -> Determinants<'_> {
        Determinants::new(&self.covariance, self.ridge)
    }

    /// A pivot is right to about 1e-15, and a score is N/2 times its logarithm.
    pub fn rounding_error(&self) -> f64 {
        let least =
            self.covariance.least_residual.min(if self.gains.is_some() { LEAST_NEW } else { 1.0 });
        self.covariance.rows as f64 * (1e-13 + 1e-15 / (least + self.ridge))
    }
}

pub struct SetValues<'a> {
    function: &'a SetFunction,
    /// By size from the empty set, and then in colexicographic order.
    levels: Vec<Vec<f64>>,
    /// The levels that the estimates take as scored.
    reached: usize,
    lease: Lease,
}

impl<'a> SetValues<'a> {
    pub fn new(function: &'a SetFunction, control: &Control) -> Result<Self, Halt> {
        let levels = vec![vec![function.value((0, 0.0))]];
        Ok(Self { function, levels, reached: 1, lease: control.memory().lease(0.0)? })
    }

    fn variables(&self) -> usize {
        self.function.offsets.len()
    }

    /// Fills `values` with F of the supersets of `set` that add `more` variables below `end`.
    fn extend(
        &self,
        set: &mut Determinants,
        (more, end): (usize, usize),
        values: &mut std::slice::IterMut<f64>,
        control: &Control,
    ) -> Result<(), Halt> {
        if more == 1 {
            (0..end)
                .zip(values)
                .for_each(|(last, value)| *value = self.function.value(set.with(last)));
            return Ok(());
        }
        for next in more - 1..end {
            if more > 2 && values.len() > UNCHECKED_SETS {
                control.check()?;
            }
            set.push_before(next, next + 1);
            self.extend(set, (more - 1, next), values, control)?;
            set.pop();
        }
        Ok(())
    }

    /// One task for each highest member, whose sets lie together.
    fn level(&self, size: usize, control: &Control) -> Result<Vec<f64>, Halt> {
        let (n, mut sets) = (self.variables(), control.per_thread(|| self.function.determinants()));
        if size == 1 {
            return Ok((0..n).map(|only| self.function.value(sets[0].with(only))).collect());
        }
        let count = |among: usize, size: usize| choose(among, size).round() as usize;
        let mut level = vec![0.0; count(n, size)];
        let mut rest = &mut level[..];
        // The largest go first, so that the threads end together.
        let mut part = |top: usize| {
            (top, Mutex::new(rest.split_off_mut(count(top, size)..).unwrap_or_default()))
        };
        let parts: Vec<_> = (size - 1..n).rev().map(&mut part).collect();
        control.map_with(&mut sets, parts.len(), |set, index| {
            let (top, values) = (parts[index].0, parts[index].1.lock());
            control
                .phase("Scoring parent sets", Some(1.0 - choose(top + 1, size) / choose(n, size)));
            set.clear();
            set.push_before(top, top + 1);
            self.extend(
                set,
                (size - 1, top),
                &mut values.unwrap_or_else(PoisonError::into_inner).iter_mut(),
                control,
            )
        })?;
        drop(parts);
        Ok(level)
    }
}

impl FamilyScores for SetValues<'_> {
    fn cost_to(&self, max_parents: usize) -> f64 {
        let n = self.variables();
        let width = self.function.covariance.deviations.len() as f64 / n as f64;
        let each = |size: usize| {
            20.0 * width * width + (12.0 + self.function.gain_cost(size - 1)) * size as f64
        };
        (self.reached..=max_parents + 1).map(|size| choose(n, size) * each(size)).sum()
    }

    fn bytes_to(&self, max_parents: usize) -> f64 {
        let n = self.variables();
        let values: f64 = (self.reached..=max_parents + 1).map(|size| 8.0 * choose(n, size)).sum();
        values + SetPruning::bytes(n, max_parents)
    }

    fn raise_to(&mut self, max_parents: usize, control: &Control) -> Result<(), Halt> {
        for size in self.levels.len()..=max_parents + 1 {
            self.lease.grow(8.0 * choose(self.variables(), size))?;
            let level = self.level(size, control)?;
            self.levels.push(level);
        }
        self.reached = self.reached.max(max_parents + 2);
        Ok(())
    }

    fn rewind(&mut self) {
        self.reached = 1;
    }

    fn families(
        &self,
        constraints: &Constraints,
        pruning: Pruning,
        control: &Control,
    ) -> Result<Families, Halt> {
        let (ranking, offsets): (&Vec<usize>, _) =
            (&(0..self.variables()).collect(), &self.function.offsets);
        let scorer = |size: usize| {
            let (smaller, larger) = (&self.levels[size - 1], &self.levels[size]);
            move |scratch: &mut Scratch,
                  RankedFamily { child, parents, joint },
                  members: &[usize]| {
                let gain = self.function.gain(child, members.iter().copied(), scratch);
                larger[joint] - smaller[parents] + offsets[child] + gain
            }
        };
        let margin = pruning.margin(self.function.rounding_error());
        SetPruning { ranking, constraints, margin }.families(
            &mut control.per_thread(Scratch::default),
            scorer,
            control,
        )
    }
}
