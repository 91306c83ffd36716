//! The marginal likelihood under a Dirichlet prior of one row for each cell.

use crate::dataset::Dataset;
use crate::score::{Citation, CountScore, FamilyCounts, LocalScore, Parameters, ScoreKind};

pub const KIND: ScoreKind = ScoreKind {
    id: "k2",
    name: "K2",
    phrase: "the K2 score",
    citation: Some(Citation {
        cited: "Cooper and Herskovits, 1992",
        authors: "Cooper, G. F. and Herskovits, E.",
        title: "A Bayesian method for the induction of probabilistic networks from data",
        venue: "Machine Learning",
        pages: "9, 309–347",
    }),
    ..ScoreKind::of_categories(on)
};

fn on(dataset: &Dataset, _: Parameters) -> Box<dyn LocalScore + '_> {
    CountScore::of_families(dataset, |terms, FamilyCounts { r, parents, joint, .. }| {
        terms.dirichlet(1.0, joint) - terms.dirichlet(r, parents)
    })
}
