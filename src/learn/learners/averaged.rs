//! Many networks from the posterior, which predict together.

use dagsmith_core::control::{Halt, Ledger};
use dagsmith_core::score::Citation;

use crate::{ArcPosterior, Learner, Posterior, ProvedBound, Search, Structure, WORK};

pub const LEARNER: Learner = Learner {
    id: "averaged",
    name: "Averaged model",
    about: "Draws many networks in proportion to their probability, and averages their predictions.",
    phrase: "Bayesian model averaging over networks drawn from the posterior",
    citation: Some(Citation {
        cited: "Madigan and York, 1995",
        authors: "Madigan, D. and York, J.",
        title: "Bayesian graphical models for discrete data",
        venue: "International Statistical Review",
        pages: "63(2), 215–232",
    }),
    short_name: Some("avg"),
    headline: Some(
        "This is the best network that averaging met; only Compare and Predict use the average itself",
    ),
    options: &[WORK],
    averages: true,
    is_long: true,
    ..Learner::quick(run)
};

/// A few dozen networks need a smaller part of the work than the probability of every arc.
const SHARE_OF_WORK: f64 = 0.1;
const MOST_DRAWS: usize = 48;

fn run(
    Search { problem, options, incumbent, control, .. }: Search,
) -> Result<Option<ProvedBound>, Halt> {
    let found = Ledger::<Posterior>::default();
    let result = ArcPosterior { problem, found: &found }
        .sample(SHARE_OF_WORK * options.number(&WORK), control);
    let Posterior { best, mut draws, .. } = found.update(std::mem::take);
    if let Some(dag) = best {
        incumbent.offer(&problem.score.network(&dag), || dag.parent_sets().into());
    }
    let draws = draws.split_off(draws.len().saturating_sub(MOST_DRAWS));
    if !draws.is_empty() {
        let average = Structure::Average { best: incumbent.dag().clone(), draws };
        incumbent.settle(average, incumbent.standing().families.clone());
    }
    result.map(|()| None)
}
