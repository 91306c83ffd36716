//! Networks with probabilities: fitting, likelihood, sampling and inference. Never scores or searches.

mod elimination;
mod estimator;
mod fit;
mod fitted;
mod junction_tree;
mod likelihood;
mod mixed;
mod network;
mod sampling;

pub use estimator::Estimator;
pub use fit::{family_counts, fit_tables};
pub use fitted::Model;
pub use junction_tree::JunctionTree;
pub use likelihood::HeldOut;
pub use mixed::{
    Adjusted, Association, Belief, Beliefs, Contrast, Distribution, Estimate, Local, MixedNetwork,
    Predictions, Predictor, Residuals, complete, copies_for, exact_beliefs, fit_observed,
    ln_likelihoods, sampled_beliefs,
};
pub use network::{Finding, MOST_CELLS, Network, Posterior, each_cell, table_cells};
pub use sampling::{Sampler, weigh_samples};
