//! Greedy search over equivalence classes.

use dagsmith_core::control::Halt;
use dagsmith_core::score::Citation;

use crate::{Learner, ProvedBound, Search, TRACE, TabuOptions, ges, local};

pub const LEARNER: Learner = Learner {
    id: "ges",
    name: "Greedy equivalence search",
    about: "GES: adds, removes and turns edges, and takes networks with the same independences as one.",
    phrase: "greedy equivalence search",
    citation: Some(Citation {
        cited: "Chickering, 2002",
        authors: "Chickering, D.",
        title: "Optimal structure identification with greedy search",
        venue: "Journal of Machine Learning Research",
        pages: "3, 507–554",
    }),
    extension: Some((
        "with a turning phase",
        Citation {
            cited: "Hauser and Bühlmann, 2012",
            authors: "Hauser, A. and Bühlmann, P.",
            title: "Characterization and greedy learning of interventional Markov equivalence classes of directed acyclic graphs",
            venue: "Journal of Machine Learning Research",
            pages: "13, 2409–2464",
        },
    )),
    options: &[TRACE],
    ..Learner::quick(run)
};

fn run(
    Search { problem, options, incumbent, control, .. }: Search,
) -> Result<Option<ProvedBound>, Halt> {
    let operators =
        &mut ges::Operators::new(local::Neighbourhoods::new(problem, control)?, control)?;
    ges::search(operators, options.is_on(&TRACE), incumbent, control)?;
    // Curves and experiments tell the networks of a class apart, so the best one of the last class may still be a few moves away.
    let score = problem.score;
    if (score.shapes().is_some() || score.parts().is_some()) && !score.is_equivalent() {
        local::tabu(problem, &TabuOptions::default(), incumbent, control)?;
    }
    Ok(None)
}
