//! The posterior probability of each arc, under a uniform prior over the DAGs that meet the constraints.
//! A score is taken as the log of a marginal likelihood.

mod chain;
mod listing;
mod network;
mod order;
mod sampler;
mod search;
mod subsets;
mod weights;

pub use sampler::Convergence;
pub use search::{ArcPosterior, Posterior};
pub use subsets::exact_posterior_bytes;
