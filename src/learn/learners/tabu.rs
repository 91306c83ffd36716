//! Hill climbing that goes on past a peak, and may not return to recent networks.

use dagsmith_core::control::Halt;
use dagsmith_core::score::Citation;

use crate::{Learner, ProvedBound, RESTARTS, START, Search, TABU_LENGTH, TRACE, TREEWIDTH, local};

pub const LEARNER: Learner = Learner {
    id: "tabu",
    name: "Tabu search",
    about: "Changes one arc at a time, and keeps going past the first peak.",
    phrase: "tabu search",
    citation: Some(Citation {
        cited: "Glover, 1990",
        authors: "Glover, F.",
        title: "Tabu search: A tutorial",
        venue: "Interfaces",
        pages: "20(4), 74–94",
    }),
    options: &[RESTARTS, TABU_LENGTH, START, TRACE, TREEWIDTH],
    ..Learner::quick(run)
};

fn run(
    Search { problem, options, incumbent, control, .. }: Search,
) -> Result<Option<ProvedBound>, Halt> {
    local::tabu(problem, &options.into(), incumbent, control)?;
    Ok(None)
}
