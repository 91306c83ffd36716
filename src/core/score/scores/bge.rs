//! The marginal likelihood of standardised numbers under a normal-Wishart prior, with bnlearn's
//! defaults: α_μ = 1, α_w = n + 2, the sample's means, and so the prior matrix t I with t = ½.

use std::f64::consts::PI;

use crate::count::covariance_of;
use crate::dataset::Dataset;
use crate::math::ln_gamma;
use crate::score::{Citation, GaussianScore, LocalScore, Parameters, ScoreKind, Takes};

pub const KIND: ScoreKind = ScoreKind {
    id: "bge",
    name: "BGe",
    phrase: "the BGe score on standardised columns",
    citation: Some(Citation {
        cited: "Kuipers et al., 2014",
        authors: "Kuipers, J., Moffa, G. and Heckerman, D.",
        title: "Addendum on the scoring of Gaussian directed acyclic graphical models",
        venue: "Annals of Statistics",
        pages: "42(4), 1689–1691",
    }),
    takes: Takes::Numbers,
    ..ScoreKind::of_categories(on)
};

const T: f64 = 0.5;

fn on(dataset: &Dataset, _: Parameters) -> Box<dyn LocalScore + '_> {
    let rows = dataset.free_rows() as f64;
    // The posterior matrix is t I + (N − 1) R.
    let spread = (rows - 1.0).max(1.0);
    let mut ln_gamma_ratio = 0.0;
    let coefficients = |columns: usize| {
        let d = columns as f64;
        let (prior, posterior) = ((d + 2.0) / 2.0, (rows + d + 2.0) / 2.0);
        if columns > 0 {
            ln_gamma_ratio += ln_gamma(posterior) - ln_gamma(prior);
        }
        let per_column = prior * libm::log(T)
            - posterior * libm::log(spread)
            - (rows * libm::log(PI) + libm::log(rows + 1.0)) / 2.0;
        (ln_gamma_ratio + d * per_column, -posterior)
    };
    GaussianScore::of_sets(covariance_of(dataset), T / spread, coefficients, |_| 0.0)
}
