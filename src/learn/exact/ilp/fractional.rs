//! Fractional solutions, which come from the LP or from the smoothed dual. They guide separation,
//! rounding and branching; no bound depends on them.

use dagsmith_core::graph::ParentSet;

/// A column with a nonzero value in a fractional solution.
#[derive(Clone, Copy)]
pub struct WeightedFamily<'a> {
    pub parents: &'a ParentSet,
    pub weight: f64,
}

/// For each variable, its families with nonzero weight, heaviest first.
pub type FractionalSolution<'a> = Vec<Vec<WeightedFamily<'a>>>;
