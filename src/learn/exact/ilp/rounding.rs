//! The primal heuristic: rounding a fractional solution to a network by finding sinks.

use super::columns::Columns;
use super::fractional::FractionalSolution;
use crate::Selection;

/// Builds an order from the back, and returns the best network for it. The next sink is the variable
/// with the least weight as a parent of those unplaced. Their families that have it as a parent are
/// then dropped, and the rest are scaled up to make good the weight.
pub fn round(columns: &Columns, solution: &FractionalSolution) -> Selection {
    let n = solution.len();
    let mut remaining = solution.clone();
    let mut unplaced: Vec<usize> = (0..n).collect();
    let mut order = Vec::with_capacity(n);
    let mut weight_as_parent = vec![0.0; n];
    while !unplaced.is_empty() {
        weight_as_parent.fill(0.0);
        for family in unplaced.iter().flat_map(|&child| &remaining[child]) {
            family.parents.iter().for_each(|parent| weight_as_parent[parent] += family.weight);
        }
        let place = (0..unplaced.len())
            .min_by(|&a, &b| {
                weight_as_parent[unplaced[a]].total_cmp(&weight_as_parent[unplaced[b]])
            })
            .unwrap_or(0);
        let sink = unplaced.remove(place);
        order.push(sink);
        for &child in &unplaced {
            remaining[child].retain(|family| !family.parents.contains(sink));
            let total: f64 = remaining[child].iter().map(|family| family.weight).sum();
            remaining[child].iter_mut().for_each(|family| family.weight /= total);
        }
    }
    order.reverse();
    Selection::near_order(columns.candidates, &order)
}
