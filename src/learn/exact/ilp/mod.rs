//! Branch and cut with one binary variable, or *column*, for each candidate family (Bartlett and
//! Cussens, 2013). *Variable* on its own means a variable of the network.
//!
//! No bound is taken from the LP solver. Each is the value of a Lagrangian relaxation over all
//! unfixed columns, which is valid for any non-negative multipliers, and each network is built from
//! an order. An inaccurate or failed LP therefore slows the search but cannot make it wrong.
//!
//! Read `tree` and `processing` for the outline, and `lagrangian` for the bound.

mod branching;
mod cluster_cuts;
mod columns;
mod dual_descent;
mod effort;
mod exact_clusters;
mod fractional;
mod inequalities;
mod lagrangian;
mod lp;
mod matroid_cuts;
mod node;
mod packing_cuts;
mod price_and_cut;
mod pricing;
mod processing;
mod rounding;
mod separation;
mod smoothing;
mod temperature;
mod tree;

pub use tree::Tree;
