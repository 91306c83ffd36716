//! Exact search, with the solver that suits each part of the problem.

use dagsmith_core::control::Halt;

use crate::exact::exact;
use crate::{Learner, ProvedBound, Search, TREEWIDTH};

pub const LEARNER: Learner = Learner {
    id: "exact",
    name: "Exact search",
    about: "Picks the exact method that suits the table, and proves its answer if time allows.",
    phrase: "exact search",
    short_name: Some("opt"),
    options: &[TREEWIDTH],
    proves: true,
    is_long: true,
    ..Learner::quick(run)
};

fn run(search: Search) -> Result<Option<ProvedBound>, Halt> {
    exact(search, None)
}
