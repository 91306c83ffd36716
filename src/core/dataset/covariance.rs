//! All that a linear score needs of a dataset. `count::covariance_of` computes it.

use std::ops::Range;

use crate::math::Matrix;

/// The second moments of a dataset's *columns*: one for each continuous variable, and for a category
/// an indicator of each state that occurs but the first. A constant has none.
#[derive(Debug)]
pub struct Covariance {
    pub rows: usize,
    /// The first column of each variable, then the number of columns.
    pub starts: Vec<usize>,
    /// Each column's standard deviation, by maximum likelihood.
    pub deviations: Vec<f64>,
    /// Positive definite, as the diagonal of a determined column is a little above 1.
    pub correlations: Matrix,
    /// The same with the correlations of ordered scales corrected for their coarseness, if there are any.
    pub polychoric: Option<Matrix>,
    /// By variable. A corrected correlation is as sure as Pearson's on a share of the rows: the product of these.
    pub reliabilities: Vec<f64>,
    /// Each variable that earlier ones determine, with those.
    pub determined: Vec<(usize, Vec<usize>)>,
    /// The least share of a column's variance that the earlier columns leave unexplained.
    pub least_residual: f64,
}

impl Covariance {
    pub fn variables(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn columns(&self, variable: usize) -> Range<usize> {
        self.starts[variable]..self.starts[variable + 1]
    }

    /// The correlations that scores and tests use.
    pub fn for_learning(&self) -> &Matrix {
        self.polychoric.as_ref().unwrap_or(&self.correlations)
    }
}
