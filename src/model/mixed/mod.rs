//! Networks over numbers and categories together, and what any network says of a row with gaps.
//!
//! A *row* here is one `f64` for each variable: a category's state, or a number in standard units.

mod association;
mod beliefs;
mod cases;
mod completion;
mod effect;
mod gaussian;
mod local;
mod network;
mod prediction;
mod regression;
mod residuals;
mod unknowns;

pub use association::Association;
pub use beliefs::{Belief, Beliefs, exact_beliefs, sampled_beliefs};
pub use completion::{complete, copies_for, fit_observed, ln_likelihoods};
pub use effect::{Adjusted, Contrast, Estimate};
pub use local::{Distribution, Local};
pub use network::MixedNetwork;
pub use prediction::{Predictions, Predictor};
pub use residuals::Residuals;
