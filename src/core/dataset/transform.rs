//! From a number in the table to the value that a linear model sees, and back.

use super::bins::Distribution;
use crate::math::normal_quantile;

#[derive(Clone, Debug, PartialEq)]
pub enum Transform {
    Identity,
    /// Van der Waerden's normal scores, Φ⁻¹(rank / (N + 1)), with tied rows at their mean rank. Holds
    /// the distinct numbers in ascending order, and the score of each.
    NormalScores {
        numbers: Vec<f64>,
        scores: Vec<f64>,
    },
}

/// Linear between the points, and level beyond them.
fn interpolate(from: &[f64], to: &[f64], value: f64) -> f64 {
    match from.partition_point(|&known| known <= value) {
        0 => to.first().copied().unwrap_or(0.0),
        above if above == from.len() => to[above - 1],
        above => {
            let share = (value - from[above - 1]) / (from[above] - from[above - 1]);
            to[above - 1] + share * (to[above] - to[above - 1])
        }
    }
}

impl Transform {
    pub fn normal_scores(distribution: &Distribution) -> Self {
        let (all, mut below) = (distribution.rows() as f64, 0.0);
        let scored = distribution.iter().map(|(number, rows)| {
            let rank = below + (f64::from(rows) + 1.0) / 2.0;
            below += f64::from(rows);
            (number, normal_quantile(rank / (all + 1.0)))
        });
        let (numbers, scores) = scored.unzip();
        Self::NormalScores { numbers, scores }
    }

    pub fn apply(&self, number: f64) -> f64 {
        match self {
            Self::Identity => number,
            Self::NormalScores { numbers, scores } => interpolate(numbers, scores, number),
        }
    }

    pub fn undo(&self, value: f64) -> f64 {
        match self {
            Self::Identity => value,
            Self::NormalScores { numbers, scores } => interpolate(scores, numbers, value),
        }
    }
}
