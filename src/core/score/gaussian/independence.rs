//! The likelihood-ratio test of conditional independence in a linear model. Between two numbers it
//! tests their partial correlation r, with the statistic −N ln(1 − r²), as bnlearn's `mi-g`.
//!
//! With curves and products, the statistic is found with each of the two as the child, and counts what the terms gain
//! beyond their price. A side that takes a term of the other variable decides. Otherwise the smaller does, since a
//! curve of the given variables that is left out of one side passes for dependence.

use super::determinants::Determinants;
use super::term_gains::{Scratch, TermGains};
use crate::dataset::Covariance;
use crate::score::{IndependenceTest, TestResult};

pub struct GaussianTester<'a> {
    rows: f64,
    set: Determinants<'a>,
    ln_residuals: Vec<f64>,
    gains: Option<&'a TermGains>,
    scratch: Scratch,
}

impl<'a> GaussianTester<'a> {
    pub fn new(covariance: &'a Covariance, gains: Option<&'a TermGains>) -> Self {
        let set = Determinants::new(covariance, 0.0);
        Self {
            rows: covariance.rows as f64,
            set,
            ln_residuals: Vec::new(),
            gains,
            scratch: Scratch::default(),
        }
    }
}

/// What terms add to the statistic of a pair.
fn from_terms(
    gains: &TermGains,
    [x, y]: [usize; 2],
    given: &[usize],
    scratch: &mut Scratch,
) -> f64 {
    let sides = [(x, y), (y, x)].map(|(child, other)| {
        let before = gains.gain(child, given.iter().copied(), scratch);
        let after = gains.gain(child, given.iter().copied().chain([other]), scratch);
        let terms = &gains.shapes.terms[child];
        (2.0 * (after - before), scratch.taken.iter().any(|&place| terms[place].term.holds(other)))
    });
    let deciding = sides.iter().filter(|side| side.1).map(|side| side.0);
    deciding.reduce(f64::max).unwrap_or(sides[0].0.min(sides[1].0))
}

impl IndependenceTest for GaussianTester<'_> {
    fn test_each(
        &mut self,
        x: usize,
        others: &[usize],
        given: &[usize],
        visit: &mut dyn FnMut(usize, TestResult),
    ) {
        let Self { rows, set, ln_residuals, gains, scratch } = self;
        set.clear();
        given.iter().for_each(|&member| set.push(member));
        let before = set.total();
        ln_residuals.clear();
        ln_residuals.extend(others.iter().map(|&y| set.with(y).1 - before.1));
        set.push(x);
        let after = set.total();
        for (&y, ln_residual) in others.iter().zip(&*ln_residuals) {
            let joint = set.with(y);
            let more = gains.map_or(0.0, |gains| from_terms(gains, [x, y], given, scratch));
            let statistic = (*rows * (ln_residual - (joint.1 - after.1)) + more).max(0.0);
            let degrees_of_freedom = ((after.0 - before.0) * (joint.0 - after.0)) as f64;
            visit(y, TestResult { statistic, degrees_of_freedom });
        }
    }
}
