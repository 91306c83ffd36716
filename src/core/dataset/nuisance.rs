//! The least-squares fit of one column to the people's levels and the shared trends.

use super::design::StudyDesign;
use crate::math::{Cholesky, Matrix, add_multiple, dot};

/// For each cell. It settles a trend that the rows leave open.
const RIDGE: f64 = 1e-9;

pub struct Nuisance<'a> {
    design: &'a StudyDesign,
    /// By person: the fit where the trends are at their means, less the column's mean.
    pub levels: Vec<f64>,
    slopes: Vec<f64>,
    offset: f64,
}

impl<'a> Nuisance<'a> {
    /// Each of the `cells` is a row and a value. A person who has none gets the level 0.
    pub fn fit(design: &'a StudyDesign, cells: &[(usize, f64)]) -> Self {
        // Each vector holds the trends, and then the value.
        let (width, all) = (design.trends.len(), cells.len().max(1) as f64);
        let read = |vector: &mut Vec<f64>, (row, value): (usize, f64)| {
            vector.clear();
            vector.extend(design.trends.iter().map(|trend| trend[row]).chain([value]));
        };
        let (mut counts, mut vector) = (vec![0.0; design.persons()], Vec::new());
        cells.iter().for_each(|&(row, _)| counts[design.person(row)] += 1.0);
        let mut means = vec![0.0; counts.len() * (width + 1)];
        let mut overall = vec![0.0; width + 1];
        for &cell in cells {
            let person = design.person(cell.0);
            read(&mut vector, cell);
            add_multiple(&mut means[person * (width + 1)..], 1.0 / counts[person], &vector);
            add_multiple(&mut overall, 1.0 / all, &vector);
        }
        let mut sums = Matrix::zeros(width + 1);
        for &cell in cells.iter().filter(|_| width > 0) {
            read(&mut vector, cell);
            add_multiple(&mut vector, -1.0, &means[design.person(cell.0) * (width + 1)..]);
            sums.add_outer(1.0, &vector);
        }
        let mut slopes = sums[width][..width].to_vec();
        Cholesky::of(&Matrix::from_fn(width, |a, b| sums[a][b] + RIDGE * all * f64::from(a == b)))
            .solve(&mut slopes);
        let intercept = |mean: &[f64]| mean[width] - dot(&slopes, mean);
        let level = |(mean, &count): (&[f64], &f64)| {
            if count > 0.0 { intercept(mean) - intercept(&overall) } else { 0.0 }
        };
        let levels = means.chunks(width + 1).zip(&counts).map(level).collect();
        Self { design, levels, offset: dot(&slopes, &overall), slopes }
    }

    /// What to take from a row's value. Over the cells it adds up to zero.
    pub fn at(&self, row: usize) -> f64 {
        let trends = self.design.trends.iter().zip(&self.slopes);
        self.levels[self.design.person(row)] - self.offset
            + trends.map(|(trend, slope)| slope * trend[row]).sum::<f64>()
    }

    /// The cells' values without it, about their mean.
    pub fn residuals(design: &StudyDesign, cells: &[(usize, f64)]) -> Vec<f64> {
        let fit = Nuisance::fit(design, cells);
        let mean = cells.iter().map(|cell| cell.1).sum::<f64>() / cells.len() as f64;
        cells.iter().map(|&(row, value)| value - fit.at(row) - mean).collect()
    }
}
