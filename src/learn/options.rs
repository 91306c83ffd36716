//! The options of all learners. Each learner reads those that it lists, and ignores the others.

use dagsmith_core::graph::Dag;

use super::{SkeletonOptions, TabuOptions};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LearnerOption {
    Restarts,
    TabuLength,
    Start,
    Trace,
    Alpha,
    Test,
    Work,
    Treewidth,
}

#[derive(Clone, Debug)]
pub struct Options {
    pub tabu: TabuOptions,
    pub tests: SkeletonOptions,
    /// A budget, in units that take one to two seconds on two browser threads.
    pub work: f64,
    /// A network that is known already. A long search never returns a worse one, if the constraints admit it.
    pub known: Option<Dag>,
    /// The required arcs must keep to it.
    pub max_treewidth: Option<usize>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            tabu: TabuOptions::default(),
            tests: SkeletonOptions::default(),
            work: 2.0,
            known: None,
            max_treewidth: None,
        }
    }
}
