//! Tabu search inside the skeleton that independence tests leave.

use dagsmith_core::control::Halt;
use dagsmith_core::score::Citation;

use crate::{
    ALPHA, Learner, Problem, ProvedBound, RESTARTS, Search, TABU_LENGTH, TEST, TRACE, local,
};

pub const LEARNER: Learner = Learner {
    id: "mmhc",
    name: "Max-min hill climbing",
    about: "MMHC: independence tests choose the candidate edges, then tabu search picks among them.",
    phrase: "max-min hill climbing",
    citation: Some(Citation {
        cited: "Tsamardinos et al., 2006",
        authors: "Tsamardinos, I., Brown, L. and Aliferis, C.",
        title: "The max-min hill-climbing Bayesian network structure learning algorithm",
        venue: "Machine Learning",
        pages: "65, 31–78",
    }),
    options: &[RESTARTS, TABU_LENGTH, TRACE, ALPHA, TEST],
    needs_rows: true,
    ..Learner::quick(run)
};

fn run(
    Search { problem, options, cache, incumbent, control }: Search,
) -> Result<Option<ProvedBound>, Halt> {
    let neighbours = cache.skeleton(problem, options.into(), control)?;
    let constraints =
        &problem.constraints.clone().forbidding(|from, to| !neighbours[to].contains(from));
    local::tabu(Problem { constraints, ..problem }, &options.into(), incumbent, control)?;
    Ok(None)
}
