//! The score of a job that names none. `docs/real-tables.md` says how the penalty was chosen.

use super::{BIC_A, EquivalentSampleSize, SCORES, Score};
use crate::dataset::Dataset;
use crate::math::normal_quantile;

const LEAST_PENALTY: f64 = 1.5;
/// Among unrelated variables, about this many pairs are joined by chance.
const FALSE_EDGES: f64 = 0.5;
/// Slow series are related by chance more often than theory has it, so with lags the aim is lower.
const FALSE_EDGES_WITH_LAGS: f64 = 0.03;

impl Score {
    /// The additive score's usual penalty. The pairs that can be joined by chance grow with the square of the variables,
    /// so it grows with their logarithm, and faster on few rows. It is in quarters, to be easy to quote.
    pub fn additive_penalty(dataset: &Dataset) -> f64 {
        let variables = dataset.width().max(2) as f64;
        let has_lags = dataset.schema().variables().iter().any(|own| own.role.lag > 0);
        let false_edges = if has_lags { FALSE_EDGES_WITH_LAGS } else { FALSE_EDGES };
        let critical = normal_quantile(false_edges / (variables * (variables - 1.0)));
        // Slopes on the past are less sure where each person has few visits.
        let (rows, people) = (dataset.rows().max(3) as f64, dataset.design().persons() as f64);
        let spread = if has_lags { 1.0 + people / rows } else { 1.0 };
        let for_chance = spread * critical * critical / libm::log(rows);
        (4.0 * for_chance.max(libm::log(variables) / 2.0).max(LEAST_PENALTY)).round() / 4.0
    }

    pub fn default_for(dataset: &Dataset) -> Self {
        let ess = EquivalentSampleSize::ONE;
        if dataset.needs_regressions() {
            Self { kind: BIC_A, ess, penalty: Self::additive_penalty(dataset) }
        } else {
            Self { kind: &SCORES[0], ess, penalty: 1.0 }
        }
    }
}
