//! The distribution of one unknown number, given the rest of a row, as weighted points.

use dagsmith_core::math::{ln_sum_exp, normal_density};

use super::gaussian::JointNormal;
use super::local::Local;

/// Points lie on either side of the mean, this many deviations apart.
const POINTS: i32 = 24;
const STEP: f64 = 0.25;
/// If one of them has more than this share of the weight, the peak is narrower than they can tell. Those within so many
/// nats of it are then each cut into so many.
const COARSE: f64 = 0.3;
const NEAR: f64 = 25.0;
const PARTS: i32 = 8;

pub struct Quadrature {
    /// Values in ascending order, each with its probability.
    pub points: Vec<(f64, f64)>,
    /// Of the families' density, with the number integrated out.
    pub ln_total: f64,
}

impl Quadrature {
    /// The families that are linear in it make it normal, and the others weigh that.
    pub fn new(unknown: usize, families: &[&Local], row: &mut [f64]) -> Self {
        let joint = JointNormal::new(&[unknown], families, row);
        let (mean, deviation) = (row[unknown], joint.deviation(0));
        let (linear, others): (Vec<&Local>, Vec<&Local>) =
            families.iter().partition(|local| local.is_linear_in(&[unknown]));
        let ln_peak: f64 = linear.iter().map(|local| local.ln_density(row)).sum();
        let mut weigh = |z: f64| {
            row[unknown] = mean + deviation * z;
            (z, others.iter().map(|local| local.ln_density(row)).sum::<f64>() - z * z / 2.0)
        };
        let mut points: Vec<(f64, f64)> =
            (-POINTS..=POINTS).map(|point| weigh(STEP * f64::from(point))).collect();
        let total = |points: &[(f64, f64)]| ln_sum_exp(points.iter().map(|own| own.1));
        let (highest, mut step) = (points.iter().map(|own| own.1).fold(f64::MIN, f64::max), STEP);
        if libm::exp(highest - total(&points)) > COARSE {
            step /= f64::from(PARTS);
            let is_near = |at: &usize| {
                points[at.saturating_sub(1)..].iter().take(3).any(|own| own.1 > highest - NEAR)
            };
            let near: Vec<f64> = (0..points.len()).filter(is_near).map(|at| points[at].0).collect();
            let parts = near
                .into_iter()
                .flat_map(|z| (-PARTS / 2..PARTS / 2).map(move |part| z + step * f64::from(part)));
            points = parts.map(weigh).collect();
        }
        let total = total(&points);
        Self {
            points: points
                .into_iter()
                .map(|(z, own)| (mean + deviation * z, libm::exp(own - total)))
                .collect(),
            ln_total: ln_peak + total + libm::log(step * deviation),
        }
    }

    /// The points of a normal distribution.
    pub fn of_normal(mean: f64, deviation: f64) -> impl Iterator<Item = (f64, f64)> {
        let points = (-POINTS..=POINTS).map(|point| STEP * f64::from(point));
        points.map(move |z| (mean + deviation * z, STEP * normal_density(z)))
    }

    /// The value below which a share lies, with each point's weight spread evenly about it.
    pub fn quantile(&self, share: f64) -> f64 {
        let gaps = self.points.windows(2).map(|pair| pair[1].0 - pair[0].0);
        let (step, mut left) = (gaps.fold(f64::MAX, f64::min), share);
        for &(value, weight) in &self.points {
            if left < weight {
                return value + step * (left / weight - 0.5);
            }
            left -= weight;
        }
        self.points.last().map_or(0.0, |last| last.0)
    }
}
