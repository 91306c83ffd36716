//! For every set of variables, the most that the others can add to a network on it.

use std::ops::Range;

use dagsmith_core::control::{Control, Halt, Lease};
use dagsmith_core::score::Candidates;

use super::parent_graph::ParentGraph;
use super::subset_table::SubsetTable;

pub struct Completions {
    /// By the variables that are left.
    table: SubsetTable<Vec<f64>>,
    all: usize,
    _lease: Lease,
}

impl Completions {
    /// Beyond this the table takes minutes, if it fits at all.
    pub const MOST_VARIABLES: usize = 26;

    pub fn new(candidates: &Candidates, control: &Control) -> Result<Self, Halt> {
        let n = candidates.variables();
        let (all, _lease) = ((1usize << n) - 1, control.memory().lease(8.0 * (1u64 << n) as f64)?);
        let bits: Vec<usize> = (0..n).collect();
        let graphs: Vec<_> =
            candidates.lists().iter().map(|list| ParentGraph::sparse(list, &bits)).collect();
        let fill = |sets: Range<usize>, earlier: &[(usize, &Vec<f64>)]| {
            let mut block: Vec<f64> = Vec::with_capacity(sets.len());
            for (place, left) in sets.enumerate() {
                let low = (0..n)
                    .filter(|bit| place >> bit & 1 == 1)
                    .map(|bit| (bit, block[place ^ 1 << bit]));
                let rests = low.chain(earlier.iter().map(|(bit, other)| (*bit, other[place])));
                let start = if left == 0 { 0.0 } else { f64::NEG_INFINITY };
                let with_first = |best: f64, (first, rest): (usize, f64)| {
                    best.max(rest + graphs[first].best((all ^ left) as u64, best - rest))
                };
                block.push(rests.filter(|(_, rest)| rest.is_finite()).fold(start, with_first));
            }
            block
        };
        Ok(Self { table: SubsetTable::new(n, fill, control)?, all, _lease })
    }

    pub fn after(&self, placed: usize) -> f64 {
        let (block, place) = self.table.find(self.all ^ placed);
        block[place]
    }
}
