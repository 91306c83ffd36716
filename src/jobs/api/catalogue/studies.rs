//! What a form for a study starts from, beyond a job's own defaults.

use serde::Serialize;
use ts_rs::TS;

use crate::api::options::{Algorithm, DEFAULT_RESAMPLER, DEFAULT_THRESHOLD};
use crate::study::{MOST_HALVING_SIZES, SLIGHT_GAIN};

/// A job has no budget unless it gives one. A form gives these, since one press on a wide table must
/// not cost hours.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct StudyDefaults {
    /// Seconds for a comparison.
    pub compare_budget: f64,
    /// Seconds for a trust check. It is split among hundreds of searches, and a smaller one would cut
    /// their proofs short.
    pub trust_budget: f64,
    /// The share of that which is kept for a sweep under the user's own order.
    pub order_share: f64,
    /// The most points that a learning curve has when no sizes are named.
    pub most_sizes: usize,
    pub resampler: Algorithm,
    pub threshold: f64,
    /// The share of the loss under which `conclude` calls a gain slight.
    pub slight_gain: f64,
}

impl Default for StudyDefaults {
    fn default() -> Self {
        Self {
            compare_budget: 300.0,
            trust_budget: 600.0,
            order_share: 0.2,
            most_sizes: MOST_HALVING_SIZES,
            resampler: DEFAULT_RESAMPLER,
            threshold: DEFAULT_THRESHOLD,
            slight_gain: SLIGHT_GAIN,
        }
    }
}
