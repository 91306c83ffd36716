//! A node of the branch-and-cut tree, as it waits in the tree and as it is worked on.

use std::sync::Arc;

use dagsmith_core::control::Control;
use fixedbitset::FixedBitSet;

use super::branching::Observation;
use super::columns::Columns;
use super::effort::Effort;
use super::inequalities::{Indicator, Inequality, Row};
use super::lagrangian::DualBound;
use super::temperature::Schedule;
use crate::{Selection, tolerance};

/// The networks that use only unfixed columns and satisfy the branching rows.
#[derive(Clone)]
pub struct Node {
    /// The least dual bound found here or at an ancestor.
    pub bound: f64,
    /// The columns that neither branching nor a reduced cost has fixed to zero.
    pub unfixed: FixedBitSet,
    /// All branching rows, and the cuts still in use.
    pub rows: Vec<Arc<Row>>,
    /// One for each row. Children inherit them as a warm start.
    pub multipliers: Vec<f64>,
    pub schedule: Schedule,
    /// The branch that made this node, and how far it moved the indicator from its LP value.
    /// `None` at the root.
    pub origin: Option<(Indicator, bool, f64)>,
}

impl Node {
    pub fn root(columns: &Columns, best: &Selection) -> Self {
        let mut unfixed = FixedBitSet::with_capacity(columns.count());
        unfixed.insert_range(..);
        let schedule =
            Schedule::at_root((columns.offset - best.score) / columns.variables() as f64);
        Self {
            bound: columns.offset,
            unfixed,
            rows: Vec::new(),
            multipliers: Vec::new(),
            schedule,
            origin: None,
        }
    }

    /// Rows are shared with relatives, so a node is charged for a part of each.
    pub fn bytes(&self) -> f64 {
        (self.unfixed.len() as f64 / 8.0 + 128.0) * (1.0 + self.rows.len() as f64 / 3.0)
    }

    /// `weight` is the indicator's value in the LP solution.
    pub fn child(
        &self,
        columns: &Columns,
        indicator: Indicator,
        present: bool,
        weight: f64,
    ) -> Self {
        let moved = if present { 1.0 - weight } else { weight };
        let mut child = Self {
            origin: Some((indicator, present, moved)),
            schedule: self.schedule.for_child(),
            ..self.clone()
        };
        let row = Row::new(Inequality::Branch { indicator, present }, columns, &self.unfixed);
        // A right-hand side of zero fixes the row's columns, and needs no row.
        if row.inequality.rhs() == 0.0 {
            child.unfixed.difference_with(&row.support);
        } else {
            child.rows.push(Arc::new(row));
            child.multipliers.push(0.0);
        }
        child
    }
}

/// The node being processed, with its own copy of all that processing changes. Nodes of one batch
/// share nothing mutable, and the tree merges their results in a fixed order.
pub struct FocusNode<'a> {
    pub columns: &'a Columns<'a>,
    pub control: &'a Control<'a>,
    pub node: Node,
    /// The incumbent.
    pub best: Selection,
    /// For the pseudo-costs.
    pub observations: Vec<Observation>,
    /// In units of about a nanosecond: the tree's work before this node, and the node's own.
    pub earlier_work: f64,
    pub work: f64,
}

impl FocusNode<'_> {
    pub fn effort(&self) -> Effort {
        Effort::after(self.earlier_work + self.work, self.node.origin.is_none())
    }

    /// The score that a network must exceed to matter.
    pub fn cutoff(&self) -> f64 {
        self.best.score + tolerance(self.best.score)
    }

    /// The node is pruned once this is not positive.
    pub fn gap(&self) -> f64 {
        self.node.bound - self.cutoff()
    }

    /// Lowers the node's bound to `bound` if that is lower, and fixes columns by its reduced costs.
    pub fn tighten(&mut self, bound: DualBound) -> DualBound {
        self.node.bound = self.node.bound.min(bound.value);
        let cutoff = self.cutoff();
        bound.fix_columns(&mut self.node.unfixed, cutoff);
        self.work +=
            10.0 * self.columns.count() as f64 + 20.0 * self.node.unfixed.count_ones(..) as f64;
        bound
    }
}
