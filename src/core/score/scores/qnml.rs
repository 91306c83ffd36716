//! Quotient normalised maximum likelihood: a set pays the regret of one variable with its joint states.

use crate::dataset::Dataset;
use crate::score::{Citation, CountScore, LocalScore, Parameters, ScoreKind};

pub const KIND: ScoreKind = ScoreKind {
    id: "qnml",
    name: "qNML",
    phrase: "the qNML score",
    citation: Some(Citation {
        cited: "Silander et al., 2018",
        authors: "Silander, T., Leppä-aho, J., Jääsaari, E. and Roos, T.",
        title: "Quotient normalized maximum likelihood criterion for learning Bayesian network structures",
        venue: "Proceedings of the International Conference on Artificial Intelligence and Statistics",
        pages: "948–957",
    }),
    ..ScoreKind::of_categories(on)
};

fn on(dataset: &Dataset, _: Parameters) -> Box<dyn LocalScore + '_> {
    let rows = dataset.total_count();
    CountScore::of_sets(dataset, move |terms, q, counts| {
        terms.sum_x_ln_x(counts) - terms.regret(q, rows)
    })
}
