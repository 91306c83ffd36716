//! Exact search by branch and cut alone.

use dagsmith_core::control::Halt;
use dagsmith_core::score::{Citation, UAI};

use crate::exact::exact;
use crate::{Learner, ProvedBound, Search, Solver, TREEWIDTH};

pub const LEARNER: Learner = Learner {
    id: "ilp",
    name: "Integer programming",
    about: "Branch and cut. Suits wider tables with a low parent limit.",
    phrase: "integer programming",
    citation: Some(Citation {
        cited: "Bartlett and Cussens, 2013",
        authors: "Bartlett, M. and Cussens, J.",
        title: "Advances in Bayesian network learning using integer programming",
        venue: UAI,
        pages: "182–191",
    }),
    options: &[TREEWIDTH],
    proves: true,
    is_long: true,
    ..Learner::quick(run)
};

fn run(search: Search) -> Result<Option<ProvedBound>, Halt> {
    exact(search, Some(Solver::Ilp))
}
