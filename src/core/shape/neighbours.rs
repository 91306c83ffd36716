//! The few variables that explain each one best along straight lines.

use super::sample::{Sample, products};
use crate::control::{Control, Halt, Lease};
use crate::count::sum_of_products;
use crate::dataset::Factor;
use crate::math::{Matrix, add_multiple};

/// A variable has at most this many neighbours.
const MOST_NEIGHBOURS: usize = 12;

/// The correlations of a sample's straight columns.
pub struct Correlations {
    pub factors: Vec<Factor>,
    pub matrix: Matrix,
    rows: f64,
    _lease: Lease,
}

impl Correlations {
    pub fn of(sample: &Sample, control: &Control) -> Result<Self, Halt> {
        let factors: Vec<Factor> =
            (0..sample.codings.len()).flat_map(|at| sample.straight(at)).collect();
        let rows: f64 = sample.lines.iter().map(|(_, rows)| rows).sum();
        let shares: Vec<f32> = sample.lines.iter().map(|(_, own)| (own / rows) as f32).collect();
        let lease = control.memory().lease(12.0 * factors.len() as f64 * factors.len() as f64)?;
        let lower = control.map(factors.len(), |row| {
            let own = products(sample.column(factors[row]), &shares);
            Ok(Vec::from_iter(
                factors[..=row].iter().map(|&other| sum_of_products(&own, sample.column(other))),
            ))
        })?;
        let matrix = Matrix::from_fn(factors.len(), |a, b| lower[a.max(b)][a.min(b)]);
        Ok(Self { factors, matrix, rows, _lease: lease })
    }

    /// The columns that forward selection under BIC takes to explain a variable, in that order.
    pub fn neighbours(&self, child: usize, may_use: &dyn Fn(usize) -> bool) -> Vec<usize> {
        let size = self.factors.len();
        let own: Vec<usize> = (0..size).filter(|&at| self.factors[at].variable == child).collect();
        let mut covariances: Vec<Vec<f64>> =
            own.iter().map(|&at| self.matrix[at].to_vec()).collect();
        let mut variances: Vec<f64> = (0..size).map(|at| self.matrix[at][at]).collect();
        let (mut taken, mut factor) = (Vec::new(), Vec::<Vec<f64>>::new());
        let least = libm::log(self.rows.max(8.0)) / self.rows;
        while taken.len() < MOST_NEIGHBOURS.min(self.rows as usize / 10 + 1) {
            let explained = |at: usize| -> f64 {
                let part = |(row, &column): (&Vec<f64>, &usize)| {
                    row[at] * row[at] / variances[column].max(1e-5)
                };
                covariances.iter().zip(&own).map(part).sum::<f64>() / variances[at]
            };
            let open = (0..size).filter(|&at| {
                variances[at] > 1e-4
                    && self.factors[at].variable != child
                    && may_use(self.factors[at].variable)
            });
            let best = open.map(|at| (at, explained(at))).max_by(|a, b| a.1.total_cmp(&b.1));
            let Some((best, _)) = best.filter(|best| best.1 > least * own.len() as f64) else {
                break;
            };
            let (mut column, scale) = (self.matrix[best].to_vec(), 1.0 / variances[best].sqrt());
            factor.iter().for_each(|earlier| add_multiple(&mut column, -earlier[best], earlier));
            column.iter_mut().for_each(|entry| *entry *= scale);
            variances
                .iter_mut()
                .zip(&column)
                .for_each(|(variance, entry)| *variance -= entry * entry);
            covariances
                .iter_mut()
                .zip(&own)
                .for_each(|(row, &at)| add_multiple(row, -column[at], &column));
            factor.push(column);
            taken.push(best);
        }
        taken
    }

    /// The variables of those columns.
    pub fn neighbouring_variables(
        &self,
        child: usize,
        may_use: &dyn Fn(usize) -> bool,
    ) -> Vec<usize> {
        let mut variables = Vec::new();
        for variable in
            self.neighbours(child, may_use).into_iter().map(|at| self.factors[at].variable)
        {
            variables.extend((!variables.contains(&variable)).then_some(variable));
        }
        variables
    }
}
