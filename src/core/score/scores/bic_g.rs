//! BIC for a linear Gaussian model, in which a category enters as indicators of its states: the
//! degenerate Gaussian score.

use crate::count::covariance_of;
use crate::dataset::Dataset;
use crate::math::LN_TWO_PI;
use crate::score::{Citation, GaussianScore, LocalScore, Parameters, ScoreKind, Takes};

pub const KIND: ScoreKind = ScoreKind {
    id: "bic-g",
    name: "Gaussian BIC",
    phrase: "the degenerate Gaussian BIC score",
    citation: Some(Citation {
        cited: "Andrews et al., 2019",
        authors: "Andrews, B., Ramsey, J. and Cooper, G. F.",
        title: "Learning high-dimensional directed acyclic graphs with mixed data-types",
        venue: "Proceedings of Machine Learning Research",
        pages: "104, 4–21",
    }),
    has_penalty: true,
    takes: Takes::Both,
    ..ScoreKind::of_categories(on)
};

fn on(dataset: &Dataset, Parameters { penalty, .. }: Parameters) -> Box<dyn LocalScore + '_> {
    let rows = dataset.free_rows() as f64;
    let per_parameter = penalty * libm::log(rows) / 2.0;
    let coefficients = |columns: usize| {
        let d = columns as f64;
        (-rows / 2.0 * d * (1.0 + LN_TWO_PI) - per_parameter * d * (d + 3.0) / 2.0, -rows / 2.0)
    };
    GaussianScore::of_sets(covariance_of(dataset), 0.0, coefficients, |deviation| {
        -rows * libm::log(deviation)
    })
    .penalised(per_parameter)
}
