//! How much each variable differs between groups by itself: in its ranks, or in its states' shares.

use dagsmith_core::dataset::{Rows, Unbinned};
use dagsmith_core::math::ln_chi_squared_tail;

use super::columns::{Columns, columns_of};

pub struct Levels(Columns);

impl Levels {
    /// `all` are the rows of every group.
    pub fn new(cells: &[Unbinned], all: Rows) -> Self {
        let (lines, all) = (cells.first().map_or(0, |own| own.values.len()), &[all]);
        let columns: Vec<_> =
            cells.iter().map(|own| columns_of(&own.standardised_within(all))).collect();
        Self(Columns::new(&columns, lines, all))
    }

    /// For each variable, minus the log of the tail of Welch's statistic, which lets the groups' spreads differ.
    pub fn differences(&self, groups: &[Rows]) -> Vec<f64> {
        let columns = &self.0;
        let moments = |rows: &Rows| -> Vec<(f64, f64)> {
            let (means, size, mut squares) =
                (columns.means(rows), rows.total() as f64, vec![0.0; columns.width]);
            for (line, weight) in rows.weighted() {
                let sums = squares.iter_mut().zip(columns.row(line));
                sums.for_each(|(sum, x)| *sum += f64::from(weight) * x * x);
            }
            let with_precision = |(column, mean): (usize, f64)| {
                let (trust, variance) =
                    (columns.trust(column, size), squares[column] / size - mean * mean);
                (mean, size / (trust * variance + 1.0 - trust))
            };
            means.into_iter().enumerate().map(with_precision).collect()
        };
        let by_group: Vec<_> = groups.iter().map(moments).collect();
        let statistic = |column: usize| weighted_spread(by_group.iter().map(|own| own[column]));
        let difference = |span: &std::ops::Range<usize>| {
            let degrees = span.len() * (groups.len() - 1);
            -ln_chi_squared_tail(span.clone().map(statistic).sum(), degrees as f64)
        };
        columns.spans.iter().map(difference).collect()
    }
}

/// Of values with their weights: the weighted sum of the squared distances from their weighted mean.
pub fn weighted_spread(values: impl Iterator<Item = (f64, f64)> + Clone) -> f64 {
    let (sum, total) = values
        .clone()
        .fold((0.0, 0.0), |(sum, total), (x, weight)| (sum + weight * x, total + weight));
    values.map(|(x, weight)| weight * (x - sum / total) * (x - sum / total)).sum()
}
