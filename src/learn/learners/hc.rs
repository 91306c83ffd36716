//! Hill climbing, which is tabu search with no tabu list.

use dagsmith_core::control::Halt;

use crate::{Learner, ProvedBound, RESTARTS, START, Search, TRACE, TREEWIDTH, TabuOptions, local};

pub const LEARNER: Learner = Learner {
    id: "hc",
    name: "Hill climbing",
    about: "Changes one arc at a time until no change helps.",
    phrase: "hill climbing",
    options: &[RESTARTS, START, TRACE, TREEWIDTH],
    ..Learner::quick(run)
};

fn run(
    Search { problem, options, incumbent, control, .. }: Search,
) -> Result<Option<ProvedBound>, Halt> {
    local::tabu(problem, &TabuOptions { length: 0, ..options.into() }, incumbent, control)?;
    Ok(None)
}
