//! All that the additive score needs of a dataset. `shape::shapes_of` computes it.

use std::sync::Arc;

use super::basis::{Coding, Term};
use super::covariance::Covariance;

#[derive(Debug)]
pub struct Shapes {
    pub codings: Arc<[Coding]>,
    /// Of the normalised numbers, with their outliers replaced, and of the categories.
    pub covariance: Arc<Covariance>,
    /// By child.
    pub terms: Vec<Vec<ScreenedTerm>>,
}

/// A term that a child's families may take, if they hold its variables.
#[derive(Debug)]
pub struct ScreenedTerm {
    pub term: Term,
    /// How much more it gains by chance than a well-behaved column does. Its price is multiplied by this.
    pub inflation: f64,
    /// Its correlations with the covariance's columns, and then with its child's terms up to itself.
    pub correlations: Vec<f64>,
}
