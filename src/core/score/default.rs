//! The score of a job that names none. `docs/real-tables.md` says how the penalty was chosen.

use super::{BIC_G, EquivalentSampleSize, SCORES, Score};
use crate::dataset::{Dataset, Kind, Schema};

const LEAST_PENALTY: f64 = 1.5;
/// What a table of nothing but ordered scales adds, as a share: their corrected correlations are
/// noisier than a number's.
const FOR_SCALES: f64 = 0.75;

/// The pairs that can be joined by chance grow with the square of the variables, so the penalty grows
/// with their logarithm. It is in quarters, to be easy to quote.
fn penalty(schema: &Schema) -> f64 {
    let variables = schema.width() as f64;
    let scales =
        schema.variables().iter().filter(|own| own.continuous && own.kind == Kind::Ordered);
    let for_width = (libm::log(variables) / 2.0).max(LEAST_PENALTY);
    (4.0 * for_width * (1.0 + FOR_SCALES * scales.count() as f64 / variables)).round() / 4.0
}

impl Score {
    pub fn default_for(dataset: &Dataset) -> Self {
        let ess = EquivalentSampleSize::ONE;
        if dataset.schema().has_continuous() {
            Self { kind: BIC_G, ess, penalty: penalty(dataset.schema()) }
        } else {
            Self { kind: &SCORES[0], ess, penalty: 1.0 }
        }
    }
}
