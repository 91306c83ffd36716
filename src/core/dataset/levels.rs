//! The second moments that an edge from a trait to a reading's level needs.

use std::ops::Range;

use crate::math::Matrix;

/// Only the lower triangles are filled.
#[derive(Debug)]
pub struct Levels {
    pub people: usize,
    /// By variable: its columns in the two matrices.
    pub columns: Vec<Range<usize>>,
    /// Of the readings about each person's own level.
    pub within: Matrix,
    /// Of those levels and of the traits, over the people.
    pub between: Matrix,
    /// By variable: how many of a number's own units make one of its column, and whether that holds only near its middle.
    pub units: Vec<(f64, bool)>,
}
