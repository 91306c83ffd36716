//! The family scores of a score that has no faster way: each family is scored by itself.

use super::{Families, Family, FamilyScores, Pruning};
use crate::control::{Control, Halt, Lease};
use crate::graph::{Constraints, ParentSet};
use crate::math::choose;

type ScoreOfFamily<'a> = Box<dyn Fn(usize, &ParentSet) -> f64 + Send + Sync + 'a>;

pub struct Enumerated<'a> {
    /// By child: the variables that may be its parents, ascending.
    possible: Vec<Vec<usize>>,
    family: ScoreOfFamily<'a>,
    cost_each: f64,
    rounding_error: f64,
    /// By number of parents, and then by child.
    levels: Vec<Vec<Vec<Family>>>,
    /// The levels that the estimates take as scored.
    reached: usize,
    lease: Lease,
}

impl<'a> Enumerated<'a> {
    pub fn new(
        possible: Vec<Vec<usize>>,
        family: ScoreOfFamily<'a>,
        cost_each: f64,
        rounding_error: f64,
        control: &Control,
    ) -> Result<Self, Halt> {
        let lease = control.memory().lease(0.0)?;
        Ok(Self {
            possible,
            family,
            cost_each,
            rounding_error,
            levels: Vec::new(),
            reached: 0,
            lease,
        })
    }

    fn families_with(&self, parents: usize) -> f64 {
        self.possible.iter().map(|own| choose(own.len(), parents)).sum()
    }

    fn missing(&self, max_parents: usize) -> f64 {
        (self.reached..=max_parents).map(|parents| self.families_with(parents)).sum()
    }

    /// The families of `child` in the first level that is not scored.
    fn next_level(&self, child: usize, control: &Control) -> Result<Vec<Family>, Halt> {
        let scored = |parents| Family { score: (self.family)(child, &parents), parents };
        let Some(smaller) = self.levels.last() else {
            return Ok(vec![scored(ParentSet::default())]);
        };
        let mut list = Vec::new();
        for Family { parents, .. } in &smaller[child] {
            control.check()?;
            let last = parents.iter().next_back();
            let later = self.possible[child].iter().filter(|&&added| Some(added) > last);
            list.extend(later.map(|&added| scored(parents.toggled(added))));
        }
        Ok(list)
    }
}

impl FamilyScores for Enumerated<'_> {
    fn cost_to(&self, max_parents: usize) -> f64 {
        self.missing(max_parents) * self.cost_each
    }

    fn bytes_to(&self, max_parents: usize) -> f64 {
        self.missing(max_parents) * Family::BYTES
    }

    fn raise_to(&mut self, max_parents: usize, control: &Control) -> Result<(), Halt> {
        for parents in self.levels.len()..=max_parents {
            self.lease.grow(self.families_with(parents) * Family::BYTES)?;
            let variables = self.possible.len();
            let level = control.map(variables, |child| {
                control.phase("Scoring parent sets", Some(child as f64 / variables as f64));
                self.next_level(child, control)
            })?;
            self.levels.push(level);
        }
        self.reached = self.reached.max(max_parents + 1);
        Ok(())
    }

    fn rewind(&mut self) {
        self.reached = 0;
    }

    fn families(
        &self,
        constraints: &Constraints,
        pruning: Pruning,
        control: &Control,
    ) -> Result<Families, Halt> {
        let levels = &self.levels[..=constraints.max_parents()];
        let list_of = |child: usize| levels.iter().flat_map(move |level| &level[child]).cloned();
        Families::pruned(list_of, constraints, pruning.margin(self.rounding_error), control)
    }
}
