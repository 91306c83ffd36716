//! A formula on tallies that were counted once, so that many priors need one pass over the rows.

use std::sync::{Mutex, PoisonError};

use super::prune::families;
use super::set_tables::SetTables;
use crate::control::{Control, Halt};
use crate::graph::{Constraints, ParentSet};
use crate::math::inverse;
use crate::score::ranks::Binomials;
use crate::score::{Candidates, FamilyCounts, Formula, LocalScore, Terms};

/// Scores only the families within the limit that the tables reach.
pub struct TalliedScore<'a> {
    tables: &'a SetTables<'a>,
    formula: &'a Formula,
    /// Each variable's number in the tables.
    places: Vec<usize>,
    binomials: Binomials,
    terms: Mutex<Terms>,
}

impl<'a> TalliedScore<'a> {
    /// The tables must be [`SetTables::for_any_formula`].
    pub fn new(tables: &'a SetTables<'a>, formula: &'a Formula) -> Self {
        Self {
            tables,
            formula,
            places: inverse(tables.counter.ranking()),
            binomials: Binomials::new(tables.dataset.width(), tables.levels.len()),
            terms: Terms::new(tables.dataset).into(),
        }
    }

    pub fn candidates(
        &self,
        constraints: &Constraints,
        control: &Control,
    ) -> Result<Candidates, Halt> {
        let kept = families(self.tables, self.formula, constraints, Candidates::PRUNING, control)?;
        Candidates::complete(kept, constraints.clone(), control)
    }

    fn rank(&self, set: &ParentSet) -> usize {
        let mut members: Vec<usize> = set.iter().map(|member| self.places[member]).collect();
        members.sort_unstable();
        self.binomials.rank(&members)
    }
}

impl LocalScore for TalliedScore<'_> {
    fn variables(&self) -> usize {
        self.places.len()
    }

    fn family(&self, child: usize, parents: &ParentSet) -> f64 {
        let (levels, rank) = (&self.tables.levels[parents.len()..], self.rank(parents));
        let counts = FamilyCounts {
            r: self.tables.dataset.arity(child) as f64,
            q: levels[0].value(rank),
            parents: levels[0].counts(rank),
            joint: levels[1].counts(self.rank(&parents.toggled(child))),
        };
        self.formula.family(&mut self.terms.lock().unwrap_or_else(PoisonError::into_inner), counts)
    }

    fn is_equivalent(&self) -> bool {
        self.formula.set_form().is_some()
    }

    fn is_estimated(&self) -> bool {
        self.tables.dataset.is_estimated()
    }

    fn rounding_error(&self) -> f64 {
        Terms::rounding_error(self.tables.dataset.rows())
    }
}
