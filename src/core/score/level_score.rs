//! What traits explain of a reading's level, with each person counted once.
//!
//! The reading's other parents must be allowed for, and there are two ways. One takes them out of its level with the slopes
//! that they have within people. The other regresses on their levels too. The first can count a trait's effect twice if an
//! edge is turned round, and the second can reward a false parent for what it shares between people. The lesser gain counts.

use crate::dataset::{Levels, Schema};
use crate::graph::ParentSet;
use crate::math::{Cholesky, Matrix, small_sample_factor};

/// In standard units. It keeps a level that the others determine from explaining without end.
const RIDGE: f64 = 1e-6;

pub struct LevelScore<'a> {
    pub levels: &'a Levels,
    pub schema: &'a Schema,
    /// Of one slope.
    pub price: f64,
}

fn entry(matrix: &Matrix, a: usize, b: usize) -> f64 {
    matrix[a.max(b)][a.min(b)] + RIDGE * f64::from(a == b)
}

/// The log determinant of the rows of a symmetric matrix from `start` to `end`, given those before.
fn ln_rest(start: usize, end: usize, entry: impl Fn(usize, usize) -> f64) -> f64 {
    let mut factor = Cholesky::default();
    let pivots = (0..end).map(|row| factor.push(|column| entry(row, column), |pivot| pivot));
    libm::log(pivots.enumerate().filter(|own| own.0 >= start).map(|own| own.1).product())
}

impl LevelScore<'_> {
    fn columns(&self, variables: impl Iterator<Item = usize>) -> Vec<usize> {
        variables.flat_map(|variable| self.levels.columns[variable].clone()).collect()
    }

    /// The covariances over people of the `traits`, and then of the child's level without what the `readings` add to it.
    fn with_own_level(&self, [own, readings, traits]: [&[usize]; 3]) -> Matrix {
        let Levels { within, between, .. } = self.levels;
        let among = |matrix: &Matrix, a: usize| {
            Vec::from_iter(readings.iter().map(|&b| entry(matrix, a, b)))
        };
        let factor = Cholesky::of(&Matrix::from_fn(readings.len(), |a, b| {
            entry(within, readings[a], readings[b])
        }));
        let of_own = |&column: &usize| {
            let mut slopes = among(within, column);
            factor.solve(&mut slopes);
            (column, slopes)
        };
        let all: Vec<(usize, Vec<f64>)> = traits
            .iter()
            .map(|&column| (column, Vec::new()))
            .chain(own.iter().map(of_own))
            .collect();
        let with = |(own, slopes): &(usize, Vec<f64>), other: usize| {
            let added =
                slopes.iter().zip(readings).map(|(slope, &at)| slope * entry(between, at, other));
            entry(between, *own, other) - added.sum::<f64>()
        };
        Matrix::from_fn(all.len(), |a, b| {
            let added = all[b].1.iter().zip(readings).map(|(slope, &at)| slope * with(&all[a], at));
            with(&all[a], all[b].0) - added.sum::<f64>()
        })
    }

    /// The log-likelihood that the traits add, and their number of slopes.
    pub fn fit(&self, child: usize, readings: &ParentSet, traits: &ParentSet) -> (f64, usize) {
        if traits.is_empty() {
            return (0.0, 0);
        }
        // An edge from a lag cannot be turned round, and the level of the child's own lag is the child's.
        let present = self.columns(readings.iter().filter(|&own| self.schema.role(own).lag == 0));
        let own = self.columns([child].into_iter());
        let [readings, traits] = [readings, traits].map(|set| self.columns(set.iter()));
        let (between, first) = (&self.levels.between, traits.len());
        let given = |earlier: &[usize]| {
            let all = [earlier, &own].concat();
            ln_rest(earlier.len(), all.len(), |a, b| entry(between, all[a], all[b]))
        };
        let on_levels = given(&present) - given(&[&present[..], &traits].concat());
        let joint = self.with_own_level([&own, &readings, &traits]);
        let on_own = ln_rest(0, own.len(), |a, b| joint[first + a][first + b])
            - ln_rest(first, joint.size(), |a, b| joint[a][b]);
        let people = self.levels.people as f64;
        let rows = people / small_sample_factor(people, first);
        (rows / 2.0 * on_levels.min(on_own), own.len() * first)
    }

    /// The same, less the price.
    pub fn gain(&self, child: usize, readings: &ParentSet, traits: &ParentSet) -> f64 {
        let (fit, slopes) = self.fit(child, readings, traits);
        fit - self.price * slopes as f64
    }

    /// Of a number's level on each column of the traits: the slope in standard units, and in deviations between people.
    pub fn slopes(
        &self,
        child: usize,
        readings: &ParentSet,
        traits: &ParentSet,
    ) -> Vec<(usize, f64, f64)> {
        let own = self.columns([child].into_iter());
        let [readings, traits] = [readings, traits].map(|set| self.columns(set.iter()));
        let (joint, between) =
            (self.with_own_level([&own, &readings, &traits]), &self.levels.between);
        let mut slopes = joint[traits.len()][..traits.len()].to_vec();
        Cholesky::of(&Matrix::from_fn(traits.len(), |a, b| joint[a][b])).solve(&mut slopes);
        let ratio =
            |column| (entry(between, column, column) / entry(between, own[0], own[0])).sqrt();
        traits.into_iter().zip(slopes).map(|(at, slope)| (at, slope, slope * ratio(at))).collect()
    }
}
