//! The score of a job that names none. `docs/real-tables.md` says how the penalty was chosen.

use super::{BIC_A, EquivalentSampleSize, SCORES, Score};
use crate::dataset::Dataset;
use crate::math::normal_quantile;

const LEAST_PENALTY: f64 = 1.5;
/// Among unrelated variables, about this many pairs are joined by chance.
const FALSE_EDGES: f64 = 0.5;

impl Score {
    /// The additive score's usual penalty. The pairs that can be joined by chance grow with the square of the variables,
    /// so it grows with their logarithm, and faster on few rows. It is in quarters, to be easy to quote.
    pub fn additive_penalty(dataset: &Dataset) -> f64 {
        let variables = dataset.width().max(2) as f64;
        let critical = normal_quantile(FALSE_EDGES / (variables * (variables - 1.0)));
        let for_chance = critical * critical / libm::log(dataset.rows().max(3) as f64);
        (4.0 * for_chance.max(libm::log(variables) / 2.0).max(LEAST_PENALTY)).round() / 4.0
    }

    pub fn default_for(dataset: &Dataset) -> Self {
        let ess = EquivalentSampleSize::ONE;
        if dataset.schema().has_continuous() {
            Self { kind: BIC_A, ess, penalty: Self::additive_penalty(dataset) }
        } else {
            Self { kind: &SCORES[0], ess, penalty: 1.0 }
        }
    }
}
