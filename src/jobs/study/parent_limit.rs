//! A parent limit for a table of numbers. A parent costs a linear model one slope, not a larger table,
//! so real networks have families that a limit of 3 would cut.

use dagsmith_core::control::Control;
use dagsmith_core::graph::Dag;
use dagsmith_learn::{Method, ORDER, OptionValue, Options, Problem, WORK, learn};

/// High enough that it seldom binds.
pub const GENEROUS_LIMIT: u32 = 12;

/// Of order search: about a tenth of a second.
const EFFORT: f64 = 0.1;

/// A quick search's network under the problem's own limit, and the most parents that it uses. A proof
/// grows dearer with every parent, and need not look beyond those.
pub fn parents_needed(problem: Problem, control: &Control) -> (Dag, usize) {
    let method = Method {
        learner: ORDER,
        options: Options::default().with(&WORK, OptionValue::Number(EFFORT)),
    };
    let dag = learn(problem, &method, None, control).best.structure.dag().clone();
    let most = dag.parent_sets().iter().map(|parents| parents.len()).max().unwrap_or(0);
    (dag, most)
}
