//! Log determinants of the submatrices of a correlation matrix, by Cholesky updates.

use std::ops::Range;

use crate::dataset::Covariance;
use crate::math::{Cholesky, LEAST_PIVOT, add_multiple};

/// A set of variables that grows and shrinks like a stack, with every column regressed on it. Adding
/// any one variable to the set then changes the determinant by a factor that is already at hand.
pub struct Determinants<'a> {
    covariance: &'a Covariance,
    /// Added to the diagonal.
    ridge: f64,
    /// For each of the set's columns, every column's entry in that column of the Cholesky factor.
    factor: Vec<Vec<f64>>,
    /// Before each of the set's columns and after the last: every column's residual variance.
    residuals: Vec<Vec<f64>>,
    /// For the empty set and after each variable: the number of columns, and the log determinant.
    totals: Vec<(usize, f64)>,
    block: Cholesky,
}

impl<'a> Determinants<'a> {
    pub fn new(covariance: &'a Covariance, ridge: f64) -> Self {
        let (factor, residuals, block) = Default::default();
        Self { covariance, ridge, factor, residuals, totals: vec![(0, 0.0)], block }
    }

    /// The set's number of columns and log determinant.
    pub fn total(&self) -> (usize, f64) {
        self.totals[self.totals.len() - 1]
    }

    pub fn clear(&mut self) {
        self.totals.truncate(1);
    }

    pub fn pop(&mut self) {
        self.totals.pop();
    }

    pub fn push(&mut self, variable: usize) {
        self.push_before(variable, self.covariance.variables());
    }

    /// Until this is popped, only variables below `end` may be added. `variable` is among those.
    #[inline(never)]
    pub fn push_before(&mut self, variable: usize, end: usize) {
        let (matrix, width) = (self.covariance.for_learning(), self.covariance.starts[end]);
        let (mut depth, mut ln_determinant) = self.total();
        if self.residuals.is_empty() {
            self.residuals.push((0..matrix.size()).map(|at| matrix[at][at] + self.ridge).collect());
        }
        for column in self.covariance.columns(variable) {
            if self.factor.len() == depth {
                self.factor.push(vec![0.0; matrix.size()]);
                self.residuals.push(vec![0.0; matrix.size()]);
            }
            let (earlier, own) = self.factor.split_at_mut(depth);
            let (before, after) = self.residuals.split_at_mut(depth + 1);
            let (own, before, after) = (&mut own[0][..width], &before[depth], &mut after[0]);
            let pivot = before[column].max(LEAST_PIVOT);
            own.copy_from_slice(&matrix[column][..width]);
            earlier.iter().for_each(|other| add_multiple(own, -other[column], other));
            let scale = 1.0 / pivot.sqrt();
            for ((entry, after), before) in own.iter_mut().zip(after).zip(before) {
                *entry *= scale;
                *after = before - *entry * *entry;
            }
            (depth, ln_determinant) = (depth + 1, ln_determinant + libm::log(pivot));
        }
        self.totals.push((depth, ln_determinant));
    }

    /// [`Self::total`] of the set with `variable`, which it must not hold.
    #[inline]
    pub fn with(&mut self, variable: usize) -> (usize, f64) {
        let ((depth, ln_determinant), columns) = (self.total(), self.covariance.columns(variable));
        let ln_residual = if columns.len() == 1 && depth > 0 {
            libm::log(self.residuals[depth][columns.start].max(LEAST_PIVOT))
        } else {
            self.ln_residual_block(columns.clone(), depth)
        };
        (depth + columns.len(), ln_determinant + ln_residual)
    }

    #[inline(never)]
    fn ln_residual_block(&mut self, columns: Range<usize>, depth: usize) -> f64 {
        let (matrix, factor) = (self.covariance.for_learning(), &self.factor[..depth]);
        self.block.clear();
        for row in columns.clone() {
            let residual = |place: usize| {
                let column = columns.start + place;
                matrix[row][column] - factor.iter().map(|own| own[row] * own[column]).sum::<f64>()
            };
            self.block.push(residual, |pivot| pivot + self.ridge);
        }
        self.block.ln_determinant()
    }

    /// [`Self::total`] of `parents`, and of them with `child`, whatever the set. Only their own columns
    /// are looked at.
    pub fn of_family(
        &mut self,
        child: usize,
        parents: impl Iterator<Item = usize>,
    ) -> [(usize, f64); 2] {
        let (covariance, mut columns) = (self.covariance, Vec::new());
        self.block.clear();
        let mut add = |variables: &mut dyn Iterator<Item = usize>| {
            for column in variables.flat_map(|variable| covariance.columns(variable)) {
                columns.push(column);
                let row = &covariance.for_learning()[column];
                self.block.push(|place| row[columns[place]], |pivot| pivot + self.ridge);
            }
            (columns.len(), self.block.ln_determinant())
        };
        [add(&mut { parents }), add(&mut std::iter::once(child))]
    }
}
