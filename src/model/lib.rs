//! Networks with probabilities: fitting, likelihood, sampling and inference. Never scores or searches.
//!
//! A *row* here is one `f64` for each variable: a category's state, or a number in standard units.

mod association;
mod belief;
mod cases;
mod completion;
mod effect;
mod elimination;
mod equations;
mod estimator;
mod exact;
mod families;
mod finding;
mod gaussian;
mod junction_tree;
mod likelihood;
mod local;
mod logistic;
mod network;
mod own_units;
mod partial;
mod prediction;
mod quadrature;
mod regression;
mod relation;
mod residuals;
mod sampling;
mod tables;
mod unknowns;
mod within;

pub use association::Association;
pub use belief::{Belief, Beliefs};
pub use completion::{
    complete, copies_for, fit_observed, ln_likelihoods, refit_observed, rounds_for,
};
pub use effect::{
    Analysis, Contrast, Limit, Means, Overlap, Question, Sample, Unknown, robust_test,
};
pub use estimator::Estimator;
pub use exact::{exact_beliefs, exact_bytes};
pub use families::Families;
pub use finding::Finding;
pub use likelihood::HeldOut;
pub use local::{Distribution, Local};
pub use network::{Fitting, Model};
pub use partial::{Observed, Partial};
pub use prediction::{Predictions, Predictor};
pub use regression::parameters;
pub use relation::{Course, Curve, Relation};
pub use residuals::Residuals;
pub use sampling::{bytes_per_sample, sampled_beliefs};
pub use tables::{MOST_CELLS, each_cell, family_counts, table_cells};
