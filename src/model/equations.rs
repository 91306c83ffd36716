//! Weighted rows, and the sums over them that a regression solves.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::math::Matrix;

use super::gaussian::factor;
use super::local::Design;

/// Calls its argument with each row and the share of a case that it stands for, unless it is halted.
pub type EachRow<'a> = &'a dyn Fn(&mut dyn FnMut(&[f64], f64)) -> Result<(), Halt>;

/// The normal equations of a weighted least-squares problem.
pub struct Equations {
    pub products: Matrix,
    targets: Vec<f64>,
}

impl Equations {
    /// Of so many systems, and of the factor of the one that is being solved.
    pub fn bytes(design: &Design, systems: usize) -> f64 {
        8.0 * (systems + 1) as f64 * design.width as f64 * (design.width + 2) as f64
    }

    pub fn new(design: &Design, ridge: f64) -> Self {
        let products =
            Matrix::from_fn(design.width, |row, column| ridge * f64::from(row == column));
        Self { products, targets: vec![0.0; design.width] }
    }

    /// `terms` ascend by place.
    pub fn add(&mut self, terms: &[(usize, f64)], weight: f64, weighted_target: f64) {
        for (count, &(place, value)) in terms.iter().enumerate() {
            let row = &mut self.products[place];
            terms[..=count].iter().for_each(|&(other, with)| row[other] += weight * value * with);
            self.targets[place] += weighted_target * value;
        }
    }

    pub fn solved(mut self, control: &Control) -> Result<Vec<f64>, Halt> {
        factor(&self.products, control)?.solve(&mut self.targets);
        Ok(self.targets)
    }
}
