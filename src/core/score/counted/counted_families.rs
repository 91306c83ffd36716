//! Every family within a limit, from tables of sets that are stored as far as memory allows.

use super::set_tables::SetTables;
use super::{lean_pruning, prune};
use crate::control::{Control, Halt, MemoryBudget};
use crate::graph::Constraints;
use crate::score::set_pruning::SetPruning;
use crate::score::{Families, FamilyScores, Formula, Pruning, Terms};

/// A faster way is taken only if this many times its memory is free, as the solvers need room too.
const HEADROOM: f64 = 2.0;

pub struct CountedFamilies<'a> {
    pub tables: SetTables<'a>,
    pub formula: &'a Formula,
    pub memory: MemoryBudget,
}

impl CountedFamilies<'_> {
    /// Whether the largest sets of this limit would be counted during pruning, and never stored.
    fn streams(&self, max_parents: usize) -> bool {
        self.tables.allows_lean_pruning(max_parents)
            && !self.memory.has_room(HEADROOM * self.tables.bytes_to(max_parents))
    }
}

impl FamilyScores for CountedFamilies<'_> {
    fn cost_to(&self, max_parents: usize) -> f64 {
        self.tables.cost_to(max_parents)
    }

    /// Lean pruning takes far longer where many families are kept, which only doing it shows.
    fn foreseen_limit(&self, wanted: usize) -> usize {
        let streamed = (1..=wanted).find(|&limit| self.streams(limit));
        streamed.map_or(wanted, |limit| limit - 1)
    }

    fn bytes_to(&self, max_parents: usize) -> f64 {
        let may_stream = self.tables.allows_lean_pruning(max_parents);
        self.tables.bytes_to(max_parents - usize::from(may_stream))
    }

    fn raise_to(&mut self, max_parents: usize, control: &Control) -> Result<(), Halt> {
        self.tables.raise_to(max_parents - usize::from(self.streams(max_parents)), control)
    }

    fn rewind(&mut self) {
        self.tables.rewind();
    }

    fn families(
        &self,
        constraints: &Constraints,
        pruning: Pruning,
        control: &Control,
    ) -> Result<Families, Halt> {
        let (tables, limit) = (&self.tables, constraints.max_parents());
        let bytes = HEADROOM * SetPruning::bytes(constraints.variables(), limit);
        let is_short = tables.levels.len() <= limit + 1 || !control.memory().has_room(bytes);
        match self.formula.set_form().filter(|_| is_short && tables.allows_lean_pruning(limit)) {
            Some(formula) => {
                let margin = pruning.margin(Terms::rounding_error(tables.dataset.rows()));
                lean_pruning::families(tables, &**formula, (constraints, margin), control)
            }
            None => prune::families(tables, self.formula, constraints, pruning, control),
        }
    }
}
