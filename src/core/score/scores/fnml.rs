//! Factorised normalised maximum likelihood: each parent configuration pays its own regret.

use crate::dataset::Dataset;
use crate::score::{Citation, CountScore, FamilyCounts, LocalScore, Parameters, ScoreKind};

pub const KIND: ScoreKind = ScoreKind {
    id: "fnml",
    name: "fNML",
    phrase: "the fNML score",
    citation: Some(Citation {
        cited: "Silander et al., 2008",
        authors: "Silander, T., Roos, T., Kontkanen, P. and Myllymäki, P.",
        title: "Factorized normalized maximum likelihood criterion for learning Bayesian network structures",
        venue: "Proceedings of the European Workshop on Probabilistic Graphical Models",
        pages: "257–272",
    }),
    ..ScoreKind::of_categories(on)
};

fn on(dataset: &Dataset, _: Parameters) -> Box<dyn LocalScore + '_> {
    CountScore::of_families(dataset, |terms, FamilyCounts { r, parents, joint, .. }| {
        let regret = parents.sum(|rows| terms.regret(r, rows));
        terms.sum_x_ln_x(joint) - terms.sum_x_ln_x(parents) - regret
    })
}
