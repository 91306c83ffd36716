//! Summaries of a handful of numbers.

use dagsmith_core::math::student_critical_value;

pub const CONFIDENCE: f64 = 0.95;

/// Fewer have no tails to speak of, and one that disagrees is more than 5% of them.
pub const FEWEST_RESAMPLES: usize = 20;

/// Losses closer than this differ by rounding error.
pub const SAME_LOSS: f64 = 1e-12;

pub fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

/// Of ascending values, interpolated as R does by default.
pub fn quantile(sorted: &[f64], share: f64) -> f64 {
    let place = (sorted.len() - 1) as f64 * share;
    let (below, above) = (sorted[place as usize], sorted[place.ceil() as usize]);
    below + (above - below) * place.fract()
}

/// What a box plot shows.
#[derive(Clone, Copy, Debug)]
pub struct Spread {
    pub mean: f64,
    /// The least value, the three quartiles and the greatest.
    pub quartiles: [f64; 5],
}

impl Spread {
    pub fn of(mut values: Vec<f64>) -> Option<Self> {
        let mean = mean(&values)?;
        values.sort_by(f64::total_cmp);
        let quartile = |quarter: usize| quantile(&values, quarter as f64 / 4.0);
        Some(Self { mean, quartiles: std::array::from_fn(quartile) })
    }
}

/// One strategy's loss minus another's, over the folds that both have.
#[derive(Clone, Debug)]
pub struct Difference {
    pub by_fold: Vec<f64>,
    pub mean: f64,
    /// Half the width of the 95% interval.
    pub margin: f64,
}

impl Difference {
    /// Folds share training rows, so the plain paired t-test calls too many winners. The variance is
    /// widened by the ratio of test to training rows (Nadeau and Bengio, 2003).
    pub fn new(by_fold: Vec<f64>, folds: usize) -> Option<Self> {
        let (mean, pairs) = (mean(&by_fold)?, by_fold.len());
        let degrees = Some(pairs - 1).filter(|&degrees| degrees > 0)?;
        let squares: f64 = by_fold.iter().map(|value| (value - mean) * (value - mean)).sum();
        let variance = squares / degrees as f64 * (1.0 / pairs as f64 + 1.0 / (folds - 1) as f64);
        let margin = student_critical_value(CONFIDENCE, degrees) * variance.sqrt();
        Some(Self { by_fold, mean, margin })
    }

    pub fn is_tie(&self) -> bool {
        self.mean.abs() <= self.margin + SAME_LOSS
    }
}
