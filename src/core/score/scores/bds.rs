//! BDeu with the prior spread over the observed parent configurations only.

use crate::dataset::Dataset;
use crate::score::{Citation, CountScore, FamilyCounts, LocalScore, Parameters, ScoreKind};

pub const KIND: ScoreKind = ScoreKind {
    id: "bds",
    name: "BDs",
    phrase: "the BDs score",
    citation: Some(Citation {
        cited: "Scutari, 2016",
        authors: "Scutari, M.",
        title: "An empirical-Bayes score for discrete Bayesian networks",
        venue: "Proceedings of Machine Learning Research",
        pages: "52, 438–448",
    }),
    has_prior: true,
    ..ScoreKind::of_categories(on)
};

fn on(dataset: &Dataset, Parameters { ess, .. }: Parameters) -> Box<dyn LocalScore + '_> {
    CountScore::of_families(dataset, move |terms, FamilyCounts { r, parents, joint, .. }| {
        let prior = ess / parents.sum(|rows| f64::from(rows > 0));
        terms.dirichlet(prior / r, joint) - terms.dirichlet(prior, parents)
    })
}
