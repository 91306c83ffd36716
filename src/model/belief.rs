//! The answer to a question: every variable's distribution.

use dagsmith_core::math::normal_quantile;

/// Numbers are in standard units.
pub enum Belief {
    /// The probability of each state.
    States(Vec<f64>),
    Normal {
        mean: f64,
        deviation: f64,
    },
    /// Values in ascending order, each with its probability.
    Sample(Vec<(f64, f64)>),
}

impl Belief {
    /// A normal distribution is summed at this many of its quantiles.
    const POINTS: usize = 400;

    /// Of a number: the value below which a share `p` lies.
    pub fn quantile(&self, p: f64) -> f64 {
        match self {
            Self::States(_) => f64::NAN,
            Self::Normal { mean, deviation } => mean + deviation * normal_quantile(p),
            Self::Sample(values) => {
                let mut left = p;
                let reached = values.iter().find(|(_, share)| {
                    left -= share;
                    left <= 0.0
                });
                reached.or(values.last()).map_or(f64::NAN, |&(value, _)| value)
            }
        }
    }

    /// Of a number: the mean of a function of it. That of a linear function is exact.
    pub fn mean_of(&self, function: impl Fn(f64) -> f64) -> f64 {
        if let Self::Sample(values) = self {
            return values.iter().map(|&(value, share)| share * function(value)).sum();
        }
        let at = |point: usize| function(self.quantile((point as f64 + 0.5) / Self::POINTS as f64));
        let middle = function(self.quantile(0.5));
        middle
            + (0..Self::POINTS).map(|point| at(point) - middle).sum::<f64>() / Self::POINTS as f64
    }
}

pub struct Beliefs {
    pub by_variable: Vec<Belief>,
    /// The log density of the observations in their own units, under the interventions.
    pub ln_evidence: f64,
    /// The number of unweighted samples that it is worth, unless it is exact.
    pub effective_samples: Option<f64>,
}
