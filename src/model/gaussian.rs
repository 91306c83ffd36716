//! The joint normal distribution of some unknown numbers, given the rest of a row.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::math::{Cholesky, LN_TWO_PI, Matrix, add_multiple, dot};

use super::local::{Distribution, Local};

/// As [`Cholesky::of`], for a matrix that may be large enough to take seconds.
pub fn factor(matrix: &Matrix, control: &Control) -> Result<Cholesky, Halt> {
    let mut factor = Cholesky::default();
    for row in 0..matrix.size() {
        if row % 16 == 15 {
            control.check()?;
        }
        factor.push(|column| matrix[row][column], |pivot| pivot);
    }
    Ok(factor)
}

pub struct JointNormal {
    pub means: Vec<f64>,
    /// Of the inverse of the covariance.
    precision: Cholesky,
}

impl JointNormal {
    /// Under those of `families` that are linear in the unknowns, as each unknown's own must be. Leaves the means in
    /// `row`.
    pub fn new(unknown: &[usize], families: &[&Local], row: &mut [f64]) -> Self {
        let (precision, targets) = Self::equations(unknown, families, row);
        Self::solved(unknown, Cholesky::of(&precision), targets, row)
    }

    /// The same for any number of unknowns.
    pub fn within(
        unknown: &[usize],
        families: &[&Local],
        row: &mut [f64],
        control: &Control,
    ) -> Result<Self, Halt> {
        let (precision, targets) = Self::equations(unknown, families, row);
        Ok(Self::solved(unknown, factor(&precision, control)?, targets, row))
    }

    /// The inverse of the covariance, and its product with the means.
    fn equations(unknown: &[usize], families: &[&Local], row: &mut [f64]) -> (Matrix, Vec<f64>) {
        unknown.iter().for_each(|&variable| row[variable] = 0.0);
        let (mut precision, mut means) = (Matrix::zeros(unknown.len()), vec![0.0; unknown.len()]);
        let mut slopes = vec![0.0; unknown.len()];
        for Local { child, design, distribution, .. } in
            families.iter().filter(|own| own.is_linear_in(unknown))
        {
            let Distribution::Linear { coefficients, deviation } = distribution else { continue };
            // The family's residual is `known` plus `slopes` times the unknowns.
            let known = row[*child] - design.predict(coefficients, row);
            let of_parents = design.parents.iter().filter(|parent| parent.arity.is_none());
            let terms = of_parents.map(|parent| (parent.variable, -coefficients[parent.place]));
            slopes.fill(0.0);
            for (variable, slope) in terms.chain([(*child, 1.0)]) {
                if let Some(place) = unknown.iter().position(|&other| other == variable) {
                    slopes[place] = slope;
                }
            }
            let weight = 1.0 / (deviation * deviation);
            precision.add_outer(weight, &slopes);
            add_multiple(&mut means, -weight * known, &slopes);
        }
        (precision, means)
    }

    fn solved(
        unknown: &[usize],
        precision: Cholesky,
        mut means: Vec<f64>,
        row: &mut [f64],
    ) -> Self {
        precision.solve(&mut means);
        unknown.iter().zip(&means).for_each(|(&variable, &mean)| row[variable] = mean);
        Self { means, precision }
    }

    /// Takes independent standard normals, and makes them a draw.
    pub fn draw(&self, normals: &mut [f64]) {
        self.precision.backward(normals);
        add_multiple(normals, 1.0, &self.means);
    }

    pub fn deviation(&self, place: usize) -> f64 {
        let mut unit = vec![0.0; self.means.len()];
        unit[place] = 1.0;
        self.precision.forward(&mut unit);
        dot(&unit, &unit).sqrt()
    }

    /// At the means. The joint density there, divided by this, is the density of the rest of the row.
    pub fn ln_peak(&self) -> f64 {
        (self.precision.ln_determinant() - self.means.len() as f64 * LN_TWO_PI) / 2.0
    }
}
