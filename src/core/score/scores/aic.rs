//! The log-likelihood, less 1 for each free parameter.

use crate::dataset::Dataset;
use crate::score::{Citation, CountScore, LocalScore, Parameters, ScoreKind};

pub const KIND: ScoreKind = ScoreKind {
    id: "aic",
    name: "AIC",
    phrase: "the AIC score",
    citation: Some(Citation {
        cited: "Akaike, 1974",
        authors: "Akaike, H.",
        title: "A new look at the statistical model identification",
        venue: "IEEE Transactions on Automatic Control",
        pages: "19(6), 716–723",
    }),
    price: |_| 1.0,
    ..ScoreKind::of_categories(on)
};

fn on(dataset: &Dataset, _: Parameters) -> Box<dyn LocalScore + '_> {
    CountScore::penalised(dataset, 1.0)
}
