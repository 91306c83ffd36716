//! The fast paths that every score of a covariance matrix shares. None depends on the number of rows.

mod determinants;
mod gaussian_bound;
mod gaussian_score;
mod independence;
mod set_values;
mod term_gains;

pub use gaussian_score::GaussianScore;
