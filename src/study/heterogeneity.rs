//! How much each pair of variables differs between groups in its dependence.
//!
//! Each variable is regressed on its Markov blanket in a network of all the rows, which knows nothing of the groups.
//! If the groups are alike, any two variables' residuals then have the same covariance in each. An edge that one group
//! lacks, or has more weakly, or with the other sign, changes the covariance of its two ends and of no other pair: a
//! variable that follows its blanket in the same way in every group leaves a residual that covaries with nothing new.
//! Residuals on parents alone, or correlations, would spread the difference to the neighbouring edges.

use std::ops::Range;

use crate::control::{Control, Halt, Lease};
use crate::data::Dataset;
use crate::graph::Dag;
use crate::math::{add_multiple, dot, ln_chi_squared_tail};

/// A column with less than this share of its squares left is a combination of those before it.
const NOTHING_LEFT: f64 = 1e-9;

pub struct Residuals<'a> {
    dataset: &'a Dataset,
    /// Each variable's columns, which are uncorrelated and have variance 1.
    spans: Vec<Range<usize>>,
    width: usize,
    /// Line after line.
    cells: Vec<f64>,
    /// Of the product of each two columns, and never less than independent ones have.
    variances: Vec<f64>,
    _lease: Lease,
}

/// A number, or the indicators of a category's states but the first.
fn columns_of(dataset: &Dataset, variable: usize) -> Vec<Vec<f64>> {
    let values = dataset.values(variable);
    if dataset.schema().is_continuous(variable) {
        // A large offset would cost the digits that tell the values apart.
        return vec![values.numbers.iter().map(|number| number - values.numbers[0]).collect()];
    }
    let indicator = |state: usize| {
        values.codes.iter().map(|&code| f64::from(usize::from(code) == state)).collect()
    };
    (1..dataset.arity(variable)).map(indicator).collect()
}

/// By Gram and Schmidt's process, after a constant and the blanket.
fn residual_columns(dataset: &Dataset, dag: &Dag, variable: usize) -> Vec<Vec<f64>> {
    let total = f64::from(dataset.total_count());
    let mean_product = |a: &[f64], b: &[f64]| -> f64 {
        (0..a.len()).map(|line| f64::from(dataset.weight(line)) * a[line] * b[line]).sum::<f64>()
            / total
    };
    let (mut basis, mut first_own) = (vec![vec![1.0; dataset.lines()]], 0);
    for member in dag.markov_blanket(variable).iter().chain([variable]) {
        first_own = basis.len();
        for mut column in columns_of(dataset, member) {
            let whole = mean_product(&column, &column);
            for earlier in &basis {
                let share = mean_product(&column, earlier);
                add_multiple(&mut column, -share, earlier);
            }
            let left = mean_product(&column, &column);
            if left > NOTHING_LEFT * whole {
                basis.push(column.iter().map(|value| value / left.sqrt()).collect());
            }
        }
    }
    basis.split_off(first_own)
}

impl<'a> Residuals<'a> {
    pub fn new(dataset: &'a Dataset, dag: &Dag, control: &Control) -> Result<Self, Halt> {
        let most =
            dataset.schema().variables().iter().map(|own| own.dimension() as f64).sum::<f64>();
        let lease = control.memory().lease(8.0 * most * (2.0 * dataset.lines() as f64 + most))?;
        let columns = control
            .map(dataset.width(), |variable| Ok(residual_columns(dataset, dag, variable)))?;
        let mut width = 0;
        let spans = columns
            .iter()
            .map(|own| {
                width..{
                    width += own.len();
                    width
                }
            })
            .collect();
        let line = |line: usize| columns.iter().flatten().map(move |column| column[line]);
        let cells: Vec<f64> = (0..dataset.lines()).flat_map(line).collect();
        let mut variances = vec![0.0; width * width];
        for (line, row) in cells.chunks_exact(width.max(1)).enumerate() {
            let squares: Vec<f64> = row.iter().map(|value| value * value).collect();
            add_products(
                &mut variances,
                f64::from(dataset.weight(line)) / f64::from(dataset.total_count()),
                &squares,
            );
        }
        variances.iter_mut().for_each(|variance| *variance = variance.max(1.0));
        Ok(Self { dataset, spans, width, cells, variances, _lease: lease })
    }

    /// What one group needs while it is compared.
    pub fn bytes_per_group(&self) -> f64 {
        16.0 * (self.width * self.width) as f64
    }

    /// The lower triangle of the columns' covariances in some rows.
    fn covariances(&self, rows: &[usize]) -> Vec<f64> {
        let (width, lines) = (self.width, self.dataset.lines_of(rows));
        let (mut means, mut products) = (vec![0.0; width], vec![0.0; width * width]);
        let total = lines.total() as f64;
        for (line, weight) in lines.weighted() {
            let (row, share) = (&self.cells[line * width..][..width], f64::from(weight) / total);
            add_multiple(&mut means, share, row);
            add_products(&mut products, share, row);
        }
        add_products(&mut products, -1.0, &means);
        products
    }

    /// For each pair, as [`pair_index`] numbers them: minus the log of the tail of a chi-squared statistic. That only
    /// puts pairs with few and many states on one scale. What it means is for permutations to say.
    pub fn differences(&self, groups: &[Vec<usize>]) -> Vec<f64> {
        let sizes: Vec<f64> = groups.iter().map(|rows| rows.len() as f64).collect();
        let by_group: Vec<Vec<f64>> = groups.iter().map(|rows| self.covariances(rows)).collect();
        let (total, mut values) = (sizes.iter().sum::<f64>(), vec![0.0; groups.len()]);
        let mut spread = |cell: usize| {
            values.iter_mut().zip(&by_group).for_each(|(value, own)| *value = own[cell]);
            let mean = dot(&values, &sizes) / total;
            values.iter_mut().for_each(|value| *value = (*value - mean) * (*value - mean));
            dot(&values, &sizes) / self.variances[cell]
        };
        let pairs = self
            .spans
            .iter()
            .enumerate()
            .flat_map(|(high, own)| self.spans[..high].iter().map(move |other| (own, other)));
        let difference = |(own, other): (&Range<usize>, &Range<usize>)| {
            let cells = own
                .clone()
                .flat_map(|row| other.clone().map(move |column| row * self.width + column));
            let degrees = own.len() * other.len() * (groups.len() - 1);
            -ln_chi_squared_tail(cells.map(&mut spread).sum(), degrees as f64)
        };
        pairs.map(difference).collect()
    }
}

/// Adds `weight` times the products of a row's values to the lower triangle of a square matrix.
#[inline(never)]
fn add_products(matrix: &mut [f64], weight: f64, row: &[f64]) {
    for (at, (sums, value)) in matrix.chunks_exact_mut(row.len().max(1)).zip(row).enumerate() {
        add_multiple(&mut sums[..=at], weight * value, &row[..=at]);
    }
}

pub fn pair_index(a: usize, b: usize) -> usize {
    a.max(b) * (a.max(b) - 1) / 2 + a.min(b)
}
