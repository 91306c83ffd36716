//! BIC for an additive model of normalised numbers, with curves and products where they pay. On straight relations
//! between bell curves it is the degenerate Gaussian score, but for a correction that matters only on few rows.

use crate::dataset::Dataset;
use crate::math::{LN_TWO_PI, small_sample_factor};
use crate::score::{Citation, GaussianScore, LocalScore, Parameters, ScoreKind, Takes};
use crate::shape::shapes_of;

pub const KIND: ScoreKind = ScoreKind {
    id: "bic-a",
    name: "Additive BIC",
    phrase: "the BIC score of an additive model, with logarithms, curves and products where they pay, and outliers set aside",
    citation: Some(Citation {
        cited: "Bühlmann et al., 2014",
        authors: "Bühlmann, P., Peters, J. and Ernest, J.",
        title: "CAM: Causal additive models, high-dimensional order search and penalized regression",
        venue: "Annals of Statistics",
        pages: "42(6), 2526–2556",
    }),
    has_penalty: true,
    takes: Takes::Both,
    is_additive: true,
    ..ScoreKind::of_categories(on)
};

/// A curve or a product is the best of many, so it pays this many times the price of a slope.
const FOR_TERMS: f64 = 4.0 / 3.0;

fn on(dataset: &Dataset, Parameters { penalty, .. }: Parameters) -> Box<dyn LocalScore + '_> {
    let (rows, shapes) = (dataset.free_rows() as f64, shapes_of(dataset));
    let per_parameter = penalty * libm::log(rows) / 2.0;
    let (mut slopes, mut of_last) = (0.0, 0.0);
    let coefficients = |columns: usize| {
        // The last column has a slope on each of the others.
        of_last += columns.checked_sub(2).map_or(0.0, |earlier| small_sample_factor(rows, earlier));
        slopes += of_last;
        let d = columns as f64;
        (-rows / 2.0 * d * (1.0 + LN_TWO_PI) - per_parameter * (2.0 * d + slopes), -rows / 2.0)
    };
    let offset = |deviation: f64| -rows * libm::log(deviation);
    GaussianScore::of_sets(shapes.covariance.clone(), 0.0, coefficients, offset)
        .penalised(per_parameter)
        .with_terms(shapes, per_parameter * FOR_TERMS)
}
