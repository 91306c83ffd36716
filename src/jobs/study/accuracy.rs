//! How near some folds' predictions came to their outcomes.

use dagsmith_core::math::{add_multiple, normal_quantile};

use super::statistics::{CONFIDENCE, Difference};

/// Maximum likelihood can call an outcome impossible, and its loss must stay finite.
const LEAST_PROBABILITY: f64 = 1e-15;

/// One fold's test lines. An outcome is a state or a number.
#[derive(Clone)]
pub struct Tested {
    pub outcomes: Vec<f64>,
    pub weights: Vec<f64>,
    /// Line after line: each state's probability, or a number.
    pub predictions: Vec<f64>,
}

/// The first of the most probable states.
pub fn likeliest(probabilities: &[f64]) -> usize {
    (0..probabilities.len())
        .rev()
        .max_by(|&a, &b| probabilities[a].total_cmp(&probabilities[b]))
        .unwrap_or(0)
}

impl Tested {
    pub fn width(&self) -> usize {
        self.predictions.len() / self.outcomes.len()
    }

    /// Each line's prediction, outcome and weight.
    pub fn lines(&self) -> impl Iterator<Item = (&[f64], f64, f64)> {
        let lines =
            self.predictions.chunks_exact(self.width()).zip(&self.outcomes).zip(&self.weights);
        lines.map(|((prediction, &outcome), &weight)| (prediction, outcome, weight))
    }

    fn sum(&self, term: impl Fn(&[f64], f64) -> f64) -> f64 {
        self.lines().map(|(prediction, outcome, weight)| weight * term(prediction, outcome)).sum()
    }
}

/// From the highest probability of `state` down: for each value, the rows that have another state and that one.
pub fn ranked<'a>(folds: impl Iterator<Item = &'a Tested>, state: usize) -> Vec<[f64; 2]> {
    let line = |(prediction, outcome, weight): (&[f64], f64, f64)| {
        (prediction[state], outcome == state as f64, weight)
    };
    let mut lines: Vec<_> = folds.flat_map(Tested::lines).map(line).collect();
    lines.sort_by(|a, b| b.0.total_cmp(&a.0));
    let count = |tied: &[(f64, bool, f64)]| {
        [false, true].map(|has| tied.iter().filter(|line| line.1 == has).map(|line| line.2).sum())
    };
    lines.chunk_by(|a, b| a.0 == b.0).map(count).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Accuracy,
    LogLoss,
    /// Each state against the rest, averaged over the states. Only rows of one fold are compared: pooling the
    /// folds would pull it below one half wherever there is nothing to learn (Forman and Scholz, 2010).
    Auc,
    Rmse,
    RSquared,
}

pub struct Measured {
    pub value: f64,
    pub interval: Option<[f64; 2]>,
}

impl Measure {
    /// What it needs of a fold, as terms that add up over the folds. `centre` is near the outcomes.
    fn sums(self, fold: &Tested, centre: f64) -> Vec<f64> {
        let rows = fold.sum(|_, _| 1.0);
        let squares =
            || fold.sum(|predicted, outcome| (predicted[0] - outcome) * (predicted[0] - outcome));
        match self {
            Self::Accuracy => {
                vec![rows, fold.sum(|own, outcome| f64::from(likeliest(own) as f64 == outcome))]
            }
            Self::LogLoss => {
                vec![
                    rows,
                    fold.sum(|own, outcome| {
                        -libm::log(own[outcome as usize].max(LEAST_PROBABILITY))
                    }),
                ]
            }
            Self::Auc => (0..fold.width()).flat_map(|state| ordered_pairs(fold, state)).collect(),
            Self::Rmse => vec![rows, squares()],
            Self::RSquared => {
                let spread = fold.sum(|_, outcome| (outcome - centre) * (outcome - centre));
                vec![rows, squares(), fold.sum(|_, outcome| outcome - centre), spread]
            }
        }
    }

    fn value(self, sums: &[f64]) -> Option<f64> {
        let value = match self {
            Self::Accuracy | Self::LogLoss => sums[1] / sums[0],
            Self::Auc => {
                let areas = sums.chunks(2).filter(|own| own[0] > 0.0).map(|own| own[1] / own[0]);
                areas.clone().sum::<f64>() / areas.count() as f64
            }
            Self::Rmse => (sums[1].max(0.0) / sums[0]).sqrt(),
            Self::RSquared => 1.0 - sums[1] / (sums[3] - sums[2] * sums[2] / sums[0]),
        };
        value.is_finite().then_some(value)
    }

    fn range(self) -> [f64; 2] {
        match self {
            Self::Accuracy | Self::Auc => [0.0, 1.0],
            Self::LogLoss | Self::Rmse => [0.0, f64::INFINITY],
            Self::RSquared => [f64::NEG_INFINITY, 1.0],
        }
    }

    /// Over the folds that are done, of `planned`. The interval is from the jackknife over them, widened as a
    /// [`Difference`] is.
    pub fn of(self, folds: &[&Tested], planned: usize) -> Option<Measured> {
        let centre = folds.first()?.outcomes[0];
        let by_fold: Vec<Vec<f64>> = folds.iter().map(|fold| self.sums(fold, centre)).collect();
        let mut total = vec![0.0; by_fold[0].len()];
        by_fold.iter().for_each(|sums| add_multiple(&mut total, 1.0, sums));
        let (value, count) = (self.value(&total)?, folds.len() as f64);
        let pseudo_value = |sums: &Vec<f64>| {
            let mut others = total.clone();
            add_multiple(&mut others, -1.0, sums);
            Some(count * value - (count - 1.0) * self.value(&others)?)
        };
        let pseudo_values: Option<Vec<f64>> = by_fold.iter().map(pseudo_value).collect();
        let interval =
            pseudo_values.and_then(|values| Difference::new(values, planned)).map(|spread| {
                // Folds that all agree would otherwise claim certainty from a few rows.
                let [low, high] = if self == Self::Accuracy {
                    wilson_interval(value, total[0])
                } else {
                    [value; 2]
                };
                let [least, most] = self.range();
                [
                    low.min(value - spread.margin).max(least),
                    high.max(value + spread.margin).min(most),
                ]
            });
        Some(Measured { value, interval })
    }
}

/// The pairs of a row with `state` and one without, and how many are in the right order. A tie counts half.
fn ordered_pairs(fold: &Tested, state: usize) -> [f64; 2] {
    let (mut others, mut own, mut right) = (0.0, 0.0, 0.0);
    for [without, with] in ranked([fold].into_iter(), state) {
        right += without * (own + with / 2.0);
        (others, own) = (others + without, own + with);
    }
    [others * own, right]
}

fn wilson_interval(share: f64, rows: f64) -> [f64; 2] {
    let z = normal_quantile((1.0 + CONFIDENCE) / 2.0);
    let margin = z * (rows * share * (1.0 - share) + z * z / 4.0).sqrt();
    [-margin, margin].map(|side| (rows * share + z * z / 2.0 + side) / (rows + z * z))
}
