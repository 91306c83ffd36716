//! The marginal likelihood under a Dirichlet prior that is spread evenly over all joint states.

use crate::dataset::Dataset;
use crate::score::{Citation, CountScore, LocalScore, Parameters, ScoreKind};

pub const KIND: ScoreKind = ScoreKind {
    id: "bdeu",
    name: "BDeu",
    phrase: "the BDeu score",
    citation: Some(Citation {
        cited: "Heckerman et al., 1995",
        authors: "Heckerman, D., Geiger, D. and Chickering, D. M.",
        title: "Learning Bayesian networks: The combination of knowledge and statistical data",
        venue: "Machine Learning",
        pages: "20, 197–243",
    }),
    has_prior: true,
    ..ScoreKind::of_categories(on)
};

fn on(dataset: &Dataset, Parameters { ess, .. }: Parameters) -> Box<dyn LocalScore + '_> {
    CountScore::of_sets(dataset, move |terms, q, counts| terms.dirichlet(ess / q, counts))
}
