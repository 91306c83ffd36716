//! The log-likelihood, with no penalty.

use crate::dataset::Dataset;
use crate::score::{CountScore, LocalScore, Parameters, ScoreKind};

pub const KIND: ScoreKind = ScoreKind {
    id: "loglik",
    name: "Log-likelihood",
    phrase: "the log-likelihood",
    price: |_| 0.0,
    ..ScoreKind::of_categories(on)
};

fn on(dataset: &Dataset, _: Parameters) -> Box<dyn LocalScore + '_> {
    CountScore::of_sets(dataset, |terms, _, counts| terms.sum_x_ln_x(counts))
}
