//! Exact search by A* alone.

use dagsmith_core::control::Halt;
use dagsmith_core::score::Citation;

use crate::exact::exact;
use crate::{Learner, ProvedBound, Search, Solver, TREEWIDTH};

pub const LEARNER: Learner = Learner {
    id: "astar",
    name: "A* search",
    about: "A shortest path through the orders of the variables. Suits narrow tables.",
    phrase: "A* search",
    citation: Some(Citation {
        cited: "Yuan and Malone, 2013",
        authors: "Yuan, C. and Malone, B.",
        title: "Learning optimal Bayesian networks: A shortest path perspective",
        venue: "Journal of Artificial Intelligence Research",
        pages: "48, 23–65",
    }),
    options: &[TREEWIDTH],
    proves: true,
    is_long: true,
    ..Learner::quick(run)
};

fn run(search: Search) -> Result<Option<ProvedBound>, Halt> {
    exact(search, Some(Solver::AStar))
}
