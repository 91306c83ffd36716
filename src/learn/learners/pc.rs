//! The class that independence tests imply, whatever the score.

use dagsmith_core::control::Halt;
use dagsmith_core::score::Citation;

use crate::directions::directed_by_experiments;
use crate::{ALPHA, Learner, Problem, ProvedBound, Search, TEST, TRACE, pc};

pub const LEARNER: Learner = Learner {
    id: "pc",
    name: "PC-stable",
    about: "Removes each edge that an independence test explains away, then directs the rest. It uses no score.",
    phrase: "the PC-stable algorithm",
    citation: Some(Citation {
        cited: "Colombo and Maathuis, 2014",
        authors: "Colombo, D. and Maathuis, M.",
        title: "Order-independent constraint-based causal structure learning",
        venue: "Journal of Machine Learning Research",
        pages: "15, 3921–3962",
    }),
    headline: Some("PC-stable found this class by independence tests, not by its score"),
    options: &[TRACE, ALPHA, TEST],
    needs_rows: true,
    ..Learner::quick(run)
};

fn run(
    Search { problem, options, incumbent, control, .. }: Search,
) -> Result<Option<ProvedBound>, Halt> {
    let constraints = &directed_by_experiments(problem.constraints, problem.score);
    pc::search(Problem { constraints, ..problem }, options, incumbent, control)?;
    Ok(None)
}
