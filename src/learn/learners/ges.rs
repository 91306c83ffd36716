//! Greedy search over equivalence classes.

use crate::control::Halt;
use crate::learn::{Learner, LearnerOption, ProvedBound, Search, ges};
use crate::score::Citation;

pub const LEARNER: Learner = Learner {
    id: "ges",
    name: "Greedy equivalence search",
    about: "GES: adds, removes and turns edges, and takes networks with the same independences as one.",
    phrase: "greedy equivalence search with a turning phase",
    citation: Some(Citation {
        cited: "Chickering, 2002",
        authors: "Chickering, D.",
        title: "Optimal structure identification with greedy search",
        venue: "Journal of Machine Learning Research",
        pages: "3, 507–554",
    }),
    options: &[LearnerOption::Trace],
    ..Learner::quick(run)
};

fn run(
    Search { problem, options, incumbent, control, .. }: Search,
) -> Result<Option<ProvedBound>, Halt> {
    ges::search(problem, options.tabu.trace, incumbent, control)?;
    Ok(None)
}
