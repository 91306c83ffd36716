//! The network of the required arcs alone, from which every search starts.

use dagsmith_core::control::Halt;

use crate::{Learner, ProvedBound, Search};

pub const LEARNER: Learner = Learner {
    id: "empty",
    name: "Baseline",
    about: "No arcs but those that you require.",
    phrase: "the empty network",
    builds: Some("has no arcs but those required, as a baseline"),
    headline: Some("A baseline, with no arc learned from the table"),
    ..Learner::quick(run)
};

fn run(_: Search) -> Result<Option<ProvedBound>, Halt> {
    Ok(None)
}
