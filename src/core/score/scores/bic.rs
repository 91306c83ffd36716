//! The log-likelihood, less ln(N) / 2 for each free parameter.

use crate::dataset::Dataset;
use crate::score::{Citation, CountScore, LocalScore, Parameters, ScoreKind};

pub const KIND: ScoreKind = ScoreKind {
    id: "bic",
    name: "BIC",
    phrase: "the BIC score",
    citation: Some(Citation {
        cited: "Schwarz, 1978",
        authors: "Schwarz, G.",
        title: "Estimating the dimension of a model",
        venue: "Annals of Statistics",
        pages: "6(2), 461–464",
    }),
    has_penalty: true,
    ..ScoreKind::of_categories(on)
};

fn on(dataset: &Dataset, Parameters { penalty, .. }: Parameters) -> Box<dyn LocalScore + '_> {
    CountScore::penalised(dataset, libm::log(dataset.rows() as f64) / 2.0 * penalty)
}
