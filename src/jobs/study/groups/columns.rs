//! A few columns of numbers for each variable, put on one scale in all the rows or in some of them.

use std::ops::Range;

use dagsmith_core::dataset::{Rows, Unbinned};
use dagsmith_core::math::{Cholesky, Matrix, add_multiple};

/// Added to every variance, so that a column that hardly varies is not blown up.
const LEAST_VARIANCE: f64 = 1e-4;

/// A number, or the indicators of a category's states but the first.
pub fn columns_of(Unbinned { arity, values }: &Unbinned) -> Vec<Vec<Option<f64>>> {
    let indicator = |state: usize| {
        values.iter().map(|own| own.map(|own| f64::from(own as usize == state))).collect()
    };
    arity.map_or_else(|| vec![values.clone()], |arity| (1..arity).map(indicator).collect())
}

/// Each variable's columns are uncorrelated, with mean 0 and variance 1. A gap is 0.
pub struct Columns {
    pub spans: Vec<Range<usize>>,
    pub width: usize,
    /// Of each variable's first column, before it was scaled.
    pub deviations: Vec<f64>,
    /// Line after line.
    cells: Vec<f64>,
    /// Of each column. It is about the number of rows that it takes to tell its variance at all.
    kurtoses: Vec<f64>,
}

/// The columns in one group's rows, centred and scaled by that group's own means and covariances.
pub struct Sample<'a> {
    pub rows: &'a Rows,
    pub size: f64,
    /// By place among those rows: the root of its share of the group.
    pub roots: Vec<f64>,
    /// By column, and then by place. Each is multiplied by that root, so that a sum of products is a covariance.
    pub columns: Vec<Vec<f64>>,
}

impl Columns {
    /// Takes each variable's columns, and centres them within each of `groups`.
    pub fn new(by_variable: &[Vec<Vec<Option<f64>>>], lines: usize, groups: &[Rows]) -> Self {
        let mut spans: Vec<Range<usize>> = Vec::new();
        for own in by_variable {
            let start = spans.last().map_or(0, |last| last.end);
            spans.push(start..start + own.len());
        }
        let width = spans.last().map_or(0, |last| last.end);
        let mut cells = vec![0.0; lines * width];
        for (place, column) in by_variable.iter().flatten().enumerate() {
            for rows in groups {
                let known = rows
                    .weighted()
                    .filter_map(|(line, weight)| Some((line, f64::from(weight), column[line]?)));
                let (sum, size) = known.clone().fold((0.0, 0.0), |(sum, size), (_, weight, x)| {
                    (sum + weight * x, size + weight)
                });
                known.for_each(|(line, _, x)| cells[line * width + place] = x - sum / size);
            }
        }
        let total: f64 = groups.iter().map(|rows| rows.total() as f64).sum();
        let all = || {
            groups
                .iter()
                .flat_map(Rows::weighted)
                .map(|(line, weight)| (line * width, f64::from(weight) / total))
        };
        let (mut deviations, mut kurtoses) = (Vec::new(), vec![0.0; width]);
        for span in &spans {
            let mut covariance =
                Matrix::from_fn(span.len(), |a, b| LEAST_VARIANCE * f64::from(a == b));
            all().for_each(|(start, share)| {
                covariance.add_outer(share, &cells[start..][span.clone()])
            });
            deviations.push(if span.is_empty() { 1.0 } else { covariance[0][0].sqrt() });
            let factor = Cholesky::of(&covariance);
            for (start, share) in all() {
                let own = &mut cells[start..][span.clone()];
                factor.forward(own);
                let sums = kurtoses[span.clone()].iter_mut().zip(own);
                sums.for_each(|(sum, x)| *sum += share * (*x * *x) * (*x * *x));
            }
        }
        Self { spans, width, deviations, cells, kurtoses }
    }

    pub fn row(&self, line: usize) -> &[f64] {
        &self.cells[line * self.width..][..self.width]
    }

    pub fn means(&self, rows: &Rows) -> Vec<f64> {
        let (mut means, size) = (vec![0.0; self.width], rows.total() as f64);
        rows.weighted().for_each(|(line, weight)| {
            add_multiple(&mut means, f64::from(weight) / size, self.row(line))
        });
        means
    }

    /// How far so many rows are trusted for a column's variance, from 0 to 1. The rest is taken from all the rows.
    pub fn trust(&self, column: usize, size: f64) -> f64 {
        size / (size + self.kurtoses[column].max(1.0))
    }

    #[inline(never)]
    pub fn sample<'a>(&self, rows: &'a Rows) -> Sample<'a> {
        let (width, size, means) = (self.width, rows.total() as f64, self.means(rows));
        let mut cells = Vec::with_capacity(rows.lines.len() * width);
        for &line in &rows.lines {
            cells.extend(self.row(line).iter().zip(&means).map(|(x, mean)| x - mean));
        }
        for span in self.spans.iter().filter(|span| !span.is_empty()) {
            let mut own = Matrix::zeros(span.len());
            for ((_, weight), row) in rows.weighted().zip(cells.chunks_exact(width)) {
                own.add_outer(f64::from(weight) / size, &row[span.clone()]);
            }
            let trust: Vec<f64> = span.clone().map(|column| self.trust(column, size)).collect();
            let shrunk = |a: usize, b: usize| {
                own[a][b] * (trust[a] * trust[b]).sqrt() + f64::from(a == b) * (1.0 - trust[a])
            };
            let factor = Cholesky::of(&Matrix::from_fn(span.len(), shrunk));
            cells.chunks_exact_mut(width).for_each(|row| factor.forward(&mut row[span.clone()]));
        }
        let roots = Vec::from_iter(rows.weighted().map(|own| (f64::from(own.1) / size).sqrt()));
        let column = |at: usize| {
            cells[at..].iter().step_by(width).zip(&roots).map(|(&x, root)| x * root).collect()
        };
        Sample { rows, size, columns: (0..width).map(column).collect(), roots }
    }
}
