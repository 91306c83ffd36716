//! A parent limit for a table of numbers. A parent costs a linear model one slope, not a larger table,
//! so real networks have families that a limit of 3 would cut.

use dagsmith_core::control::Control;
use dagsmith_core::graph::Dag;
use dagsmith_learn::{Incumbent, Problem, quick_order};

/// High enough that it seldom binds.
pub const GENEROUS_LIMIT: u32 = 12;

/// A quick search's network under the problem's own limit, and the most parents that it uses. A proof
/// grows dearer with every parent, and need not look beyond those.
pub fn parents_needed(problem: Problem, control: &Control) -> (Dag, usize) {
    let mut incumbent = Incumbent::new(problem, None);
    // The search that follows says so if it is stopped.
    _ = quick_order(problem, &mut incumbent, control);
    let dag = incumbent.dag().clone();
    let most = dag.parent_sets().iter().map(|parents| parents.len()).max().unwrap_or(0);
    (dag, most)
}
