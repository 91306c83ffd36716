//! Generalised linear models on columns, by Newton's method.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::count::long_dot;
use dagsmith_core::math::{Cholesky, Matrix, add_multiple, dot};

use crate::gaussian::factor;

const MOST_STEPS: usize = 50;
/// No step moves a row's predictor further than this.
const LONGEST_STEP: f64 = 4.0;
/// The fit ends when a step would gain less than this, in nats.
const CONVERGED: f64 = 1e-9;

#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    Identity,
    /// For yes or no.
    Logit,
    /// For an amount whose spread grows with its mean, as in a gamma model.
    Log,
}

impl Link {
    pub fn mean(self, predictor: f64) -> f64 {
        match self {
            Self::Identity => predictor,
            Self::Logit => 1.0 / (1.0 + libm::exp(-predictor.clamp(-30.0, 30.0))),
            Self::Log => libm::exp(predictor.clamp(-30.0, 30.0)),
        }
    }

    /// Of the mean on the predictor.
    pub fn slope(self, mean: f64) -> f64 {
        match self {
            Self::Identity => 1.0,
            Self::Logit => mean * (1.0 - mean),
            Self::Log => mean,
        }
    }

    /// Up to a factor.
    pub fn variance(self, mean: f64) -> f64 {
        if self == Self::Log { mean * mean } else { self.slope(mean) }
    }

    /// What a row's residual is multiplied by in the gradient.
    pub fn pull(self, mean: f64) -> f64 {
        self.slope(mean) / self.variance(mean)
    }

    /// A row's weight in the Hessian.
    pub fn curvature(self, outcome: f64, mean: f64) -> f64 {
        if self == Self::Log { outcome / mean } else { self.slope(mean) }
    }
}

pub fn times(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a * b).collect()
}

/// Regressors by column. The first is the intercept, and the others have a variance of about 1.
pub struct Regressors(pub Vec<Vec<f64>>);

impl Regressors {
    pub fn new(lines: usize, columns: impl Iterator<Item = Vec<f64>>) -> Self {
        Self([vec![1.0; lines]].into_iter().chain(columns).collect())
    }

    /// By line.
    pub fn combined(&self, coefficients: &[f64]) -> Vec<f64> {
        let mut sum = vec![0.0; self.0[0].len()];
        self.0
            .iter()
            .zip(coefficients)
            .for_each(|(own, &slope)| add_multiple(&mut sum, slope, own));
        sum
    }

    /// By column.
    pub fn along(&self, values: &[f64]) -> Vec<f64> {
        self.0.iter().map(|own| long_dot(own, values)).collect()
    }

    /// Of their weighted products. The least ridge settles the slopes that the rows leave open.
    pub fn factor(&self, weights: &[f64], ridge: f64, control: &Control) -> Result<Cholesky, Halt> {
        let (mut products, least) =
            (Matrix::zeros(self.0.len()), 1e-11 * weights.iter().sum::<f64>());
        for (place, column) in self.0.iter().enumerate() {
            control.check()?;
            let weighted = times(column, weights);
            for (sum, other) in products[place].iter_mut().zip(&self.0[..=place]) {
                *sum = long_dot(&weighted, other);
            }
            products[place][place] += if place > 0 { ridge.max(least) } else { least };
        }
        factor(&products, control)
    }
}

pub struct Glm {
    pub coefficients: Vec<f64>,
    /// By line.
    pub predictors: Vec<f64>,
    /// Of the Hessian.
    pub factor: Cholesky,
}

impl Glm {
    /// `ridge` is the precision of a normal prior on each slope.
    pub fn fit(
        (link, ridge): (Link, f64),
        regressors: &Regressors,
        outcomes: &[f64],
        weights: &[f64],
        control: &Control,
    ) -> Result<Self, Halt> {
        let mut coefficients = vec![0.0; regressors.0.len()];
        let mut predictors = vec![0.0; outcomes.len()];
        for steps in 1.. {
            let rows = outcomes.iter().zip(&predictors).zip(weights);
            let (pulls, curvatures): (Vec<f64>, Vec<f64>) = rows
                .map(|((&outcome, &predictor), weight)| {
                    let mean = link.mean(predictor);
                    (
                        weight * link.pull(mean) * (outcome - mean),
                        weight * link.curvature(outcome, mean),
                    )
                })
                .unzip();
            let mut gradient = regressors.along(&pulls);
            add_multiple(&mut gradient[1..], -ridge, &coefficients[1..]);
            let (factor, mut step) =
                (regressors.factor(&curvatures, ridge, control)?, gradient.clone());
            factor.solve(&mut step);
            let moves = regressors.combined(&step);
            let longest = moves.iter().fold(0.0, |longest, own| own.abs().max(longest));
            let share =
                if link == Link::Identity { 1.0 } else { (LONGEST_STEP / longest).min(1.0) };
            add_multiple(&mut coefficients, share, &step);
            add_multiple(&mut predictors, share, &moves);
            if link == Link::Identity || dot(&step, &gradient) < CONVERGED || steps == MOST_STEPS {
                return Ok(Self { coefficients, predictors, factor });
            }
        }
        unreachable!("the steps are counted")
    }
}
