//! The branch-and-cut tree: best bound first, in batches of a fixed size so that the number of
//! threads changes nothing.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::score::Candidates;

use super::branching::PseudoCosts;
use super::columns::Columns;
use super::node::{FocusNode, Node};
use super::processing;
use crate::exact::portfolio::BoundCallback;
use crate::orders::Chains;
use crate::{Selection, tolerance};

/// Nodes processed side by side.
const BATCH: usize = 8;

/// The share of the work spent on annealing over orders, as a primal heuristic.
const ANNEALING_SHARE: f64 = 0.08;

pub struct Tree {
    /// Ascending by bound.
    open: Vec<Node>,
    costs: PseudoCosts,
    work: f64,
}

impl Tree {
    pub fn new(candidates: &Candidates, best: &Selection) -> Self {
        Self {
            open: vec![Node::root(&Columns::new(candidates), best)],
            costs: PseudoCosts::default(),
            work: 0.0,
        }
    }

    /// Returns whether `best` was proved optimal within `effort`. If not, the search can be resumed.
    pub fn search(
        &mut self,
        candidates: &Candidates,
        best: &mut Selection,
        chains: &mut Chains,
        effort: f64,
        on_bound: BoundCallback,
        control: &Control,
    ) -> Result<bool, Halt> {
        let columns = Columns::new(candidates);
        let mut lease = control.memory().lease(0.0)?;
        let end = self.work + effort;
        loop {
            let pruned =
                self.open.partition_point(|node| node.bound <= best.score + tolerance(best.score));
            self.open.drain(..pruned);
            let Some(top) = self.open.last() else { return Ok(true) };
            on_bound(best, top.bound);
            if self.work > end {
                return Ok(false);
            }
            lease.resize(top.bytes() * (self.open.len() + 16 * BATCH) as f64)?;
            let first = self.open.len().saturating_sub(BATCH);
            let batch = &self.open[first..];
            let processed = control.map(batch.len(), |index| {
                let node = batch[batch.len() - 1 - index].clone();
                let mut focus = FocusNode {
                    columns: &columns,
                    control,
                    node,
                    best: best.clone(),
                    observations: Vec::new(),
                    earlier_work: self.work,
                    work: 0.0,
                };
                Ok((processing::process(&mut focus, &self.costs)?, focus))
            })?;
            self.open.truncate(first);
            for (successors, focus) in processed {
                best.improve(focus.best);
                focus.observations.iter().for_each(|observation| self.costs.record(observation));
                self.work += focus.work;
                for node in successors {
                    self.open
                        .insert(self.open.partition_point(|other| other.bound <= node.bound), node);
                }
            }
            // Annealing waits until it is due a quarter of all it has had, so its runs grow longer.
            let due = ANNEALING_SHARE * self.work - chains.work;
            if due > chains.work / 4.0 {
                chains.run(candidates, best, due, 8, control)?;
            }
        }
    }
}
