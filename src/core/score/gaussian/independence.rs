//! The likelihood-ratio test of conditional independence in a linear model. Between two numbers it
//! tests their partial correlation r, with the statistic −N ln(1 − r²), as bnlearn's `mi-g`.

use super::determinants::Determinants;
use crate::dataset::Covariance;
use crate::score::{IndependenceTest, TestResult};

pub struct GaussianTester<'a> {
    rows: f64,
    set: Determinants<'a>,
    ln_residuals: Vec<f64>,
}

impl<'a> GaussianTester<'a> {
    pub fn new(covariance: &'a Covariance) -> Self {
        let set = Determinants::new(covariance, 0.0);
        Self { rows: covariance.rows as f64, set, ln_residuals: Vec::new() }
    }
}

impl IndependenceTest for GaussianTester<'_> {
    fn test_each(
        &mut self,
        x: usize,
        others: &[usize],
        given: &[usize],
        visit: &mut dyn FnMut(usize, TestResult),
    ) {
        let Self { rows, set, ln_residuals } = self;
        set.clear();
        given.iter().for_each(|&member| set.push(member));
        let before = set.total();
        ln_residuals.clear();
        ln_residuals.extend(others.iter().map(|&y| set.with(y).1 - before.1));
        set.push(x);
        let after = set.total();
        for (&y, ln_residual) in others.iter().zip(&*ln_residuals) {
            let joint = set.with(y);
            let statistic = (*rows * (ln_residual - (joint.1 - after.1))).max(0.0);
            let degrees_of_freedom = ((after.0 - before.0) * (joint.0 - after.0)) as f64;
            visit(y, TestResult { statistic, degrees_of_freedom });
        }
    }
}
