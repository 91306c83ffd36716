//! Hill climbing that goes on past a peak, and may not return to recent networks.

use dagsmith_core::control::Halt;
use dagsmith_core::score::Citation;

use crate::LearnerOption::{Restarts, Start, TabuLength, Trace, Treewidth};
use crate::{Learner, ProvedBound, Search, local};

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
    options: &[Restarts, TabuLength, Start, Trace, Treewidth],
    ..Learner::quick(run)
};

fn run(
    Search { problem, options, incumbent, control, .. }: Search,
) -> Result<Option<ProvedBound>, Halt> {
    local::tabu(problem, &options.tabu, incumbent, control)?;
    Ok(None)
}
