//! The covariance of a dataset's columns, in one threaded pass after their means are known.

use std::sync::Arc;

use super::polychoric::correct_scales;
use super::simd::cross_products;
use crate::control::{Control, Halt};
use crate::dataset::{Covariance, Dataset};
use crate::math::{Cholesky, Matrix, add_multiple};

/// A matrix of this many columns takes 200 MB.
pub const MOST_COVARIANCE_COLUMNS: usize = 5000;

/// A column is determined if earlier ones leave less than this share of its variance unexplained.
/// It is then given that much noise of its own, which keeps every score finite.
const DETERMINED: f64 = 1e-8;
/// A column has a part in determining another if its standardised slope is above this.
const LEAST_PART: f64 = 1e-4;

/// Lines are multiplied in blocks that stay in the cache.
const BLOCK: usize = 256;
/// Columns are taken this many at a time. They are padded to a multiple of it.
const TILE: usize = 4;
/// The work is cut into about this many tasks, whatever the number of threads.
const TASKS: usize = 16;
/// A narrow table is cut by lines, and one with more columns than this by columns.
const NARROW: usize = 128;

/// A column, centred and scaled to about 1, so that a mean near 1e9 or a spread near 1e200 is harmless.
struct Centred {
    variable: usize,
    /// The state that it indicates, or `None` for a number.
    state: Option<u8>,
    centre: f64,
    scale: f64,
}

fn columns_of(dataset: &Dataset, variable: usize) -> Vec<Centred> {
    let total = f64::from(dataset.total_count());
    if !dataset.schema().is_continuous(variable) {
        let seen = dataset.state_counts(variable).iter().enumerate().filter(|(_, rows)| **rows > 0);
        let indicator = |(state, &rows): (usize, &u32)| Centred {
            variable,
            state: Some(state as u8),
            centre: match dataset.values(variable).indicators.get(state) {
                Some(own) => own.iter().sum::<f64>() / total,
                None => f64::from(rows) / total,
            },
            scale: 1.0,
        };
        return seen.skip(1).map(indicator).collect();
    }
    let numbers = &dataset.values(variable).numbers;
    let first = numbers.first().copied().unwrap_or(0.0);
    let (mut shift, mut scale) = (0.0, 0.0f64);
    for (line, number) in numbers.iter().enumerate() {
        shift += (number - first) * (f64::from(dataset.weight(line)) / total);
        scale = scale.max((number - first).abs());
    }
    let varies = scale.is_normal();
    varies
        .then_some(Centred { variable, state: None, centre: first + shift, scale })
        .into_iter()
        .collect()
}

/// Writes each column's values in the lines from `start`, times the root of their weights.
#[inline(never)]
fn fill(dataset: &Dataset, columns: &[Centred], start: usize, block: &mut [[f64; BLOCK]]) {
    let lines = start..dataset.lines().min(start + BLOCK);
    for (column, out) in columns.iter().zip(block) {
        let (values, factor) = (dataset.values(column.variable), 1.0 / column.scale);
        if let Some(own) = column.state.and_then(|state| values.indicators.get(state as usize)) {
            let cells = out.iter_mut().zip(&own[lines.clone()]);
            cells.for_each(|(out, indicator)| *out = indicator - column.centre);
        } else if let Some(state) = column.state {
            let codes = out.iter_mut().zip(&values.codes[lines.clone()]);
            codes.for_each(|(out, &code)| *out = f64::from(code == state) - column.centre);
        } else {
            let numbers = out.iter_mut().zip(&values.numbers[lines.clone()]);
            numbers.for_each(|(out, number)| *out = (number - column.centre) * factor);
        }
        out[lines.len()..].fill(0.0);
        if let Some(weights) = dataset.weights() {
            let weighted = out.iter_mut().zip(&weights[lines.clone()]);
            weighted.for_each(|(out, &weight)| *out *= f64::from(weight).sqrt());
        }
    }
}

/// Adds the products of one tile of columns with those up to it, to its rows of the matrix.
#[inline(never)]
fn add_tile(block: &[[f64; BLOCK]], tile: usize, rows: &mut [Vec<f64>; TILE]) {
    let own = &block.as_chunks::<TILE>().0[tile];
    for (pair, others) in block[..(tile + 1) * TILE].as_chunks::<2>().0.iter().enumerate() {
        for (row, sums) in rows.iter_mut().zip(cross_products(own, others)) {
            add_multiple(&mut row[2 * pair..], 1.0, &sums);
        }
    }
}

/// The lower triangle of the sums of products.
fn scatter(dataset: &Dataset, columns: &[Centred], control: &Control) -> Result<Matrix, Halt> {
    let (tiles, blocks) = (columns.len().div_ceil(TILE), dataset.lines().div_ceil(BLOCK));
    let (stripes, runs) = if columns.len() > NARROW { (TASKS, 1) } else { (1, TASKS.min(blocks)) };
    let tiles_of = |task: usize| (task % stripes..tiles).step_by(stripes);
    let mut buffers = control.per_thread(|| vec![[0.0; BLOCK]; tiles * TILE]);
    let parts = control.map_with(&mut buffers, stripes * runs, |block, task| {
        control.phase("Measuring covariances", Some(task as f64 / (stripes * runs) as f64));
        let zeros = |tile: usize| std::array::from_fn(|_| vec![0.0; (tile + 1) * TILE]);
        let mut sums: Vec<[Vec<f64>; TILE]> = tiles_of(task).map(zeros).collect();
        for index in (task / stripes..blocks).step_by(runs) {
            control.check()?;
            fill(dataset, columns, index * BLOCK, block);
            tiles_of(task).zip(&mut sums).for_each(|(tile, rows)| add_tile(block, tile, rows));
        }
        Ok(sums)
    })?;
    let mut matrix = Matrix::zeros(columns.len());
    for (task, sums) in parts.into_iter().enumerate() {
        for (tile, rows) in tiles_of(task).zip(sums) {
            for (row, sums) in (tile * TILE..columns.len()).zip(rows) {
                add_multiple(&mut matrix[row], 1.0, &sums);
            }
        }
    }
    Ok(matrix)
}

/// Finds the determined columns by a Cholesky factorisation in the file's order, where a total
/// usually follows its parts, and raises their diagonal.
fn lift_determined(
    dataset: &Dataset,
    columns: &[Centred],
    covariance: &mut Covariance,
    control: &Control,
) -> Result<(), Halt> {
    let in_order = dataset.schema().column_order().iter();
    let order: Vec<usize> = in_order.flat_map(|&variable| covariance.columns(variable)).collect();
    let (mut factor, mut basis) = (Cholesky::default(), Vec::<usize>::new());
    for column in order {
        control.check()?;
        let row = &covariance.correlations[column];
        // N rows span N − 1 dimensions. Past those, every column is determined, and none is to blame.
        let is_spanned = basis.len() + 1 >= dataset.lines();
        let mut slopes: Vec<f64> = basis.iter().map(|&earlier| row[earlier]).collect();
        let residual = if is_spanned { 0.0 } else { 1.0 - factor.explained(&mut slopes) };
        covariance.least_residual = covariance.least_residual.min(residual.max(DETERMINED));
        if residual > DETERMINED {
            basis.push(column);
            factor.push(|place| row[basis[place]], |pivot| pivot);
            continue;
        }
        covariance.correlations[column][column] += DETERMINED;
        let own = columns[column].variable;
        if !is_spanned && covariance.determined.last().is_none_or(|last| last.0 != own) {
            factor.backward(&mut slopes);
            let parts = basis.iter().zip(slopes).filter(|(_, slope)| slope.abs() > LEAST_PART);
            let mut by: Vec<usize> = parts.map(|(&part, _)| columns[part].variable).collect();
            by.dedup();
            by.retain(|&other| other != own);
            covariance.determined.push((own, by));
        }
    }
    Ok(())
}

fn measure(dataset: &Dataset, control: &Control) -> Result<Covariance, Halt> {
    let columns = control.map(dataset.width(), |variable| Ok(columns_of(dataset, variable)))?;
    let mut starts = vec![0];
    columns.iter().for_each(|own| starts.push(starts[starts.len() - 1] + own.len()));
    let columns: Vec<Centred> = columns.into_iter().flatten().collect();
    let mut correlations = scatter(dataset, &columns, control)?;
    let norms: Vec<f64> = (0..columns.len()).map(|at| correlations[at][at].sqrt()).collect();
    for row in 0..columns.len() {
        for column in 0..row {
            let correlation = correlations[row][column] / (norms[row] * norms[column]);
            (correlations[row][column], correlations[column][row]) = (correlation, correlation);
        }
        correlations[row][row] = 1.0;
    }
    let root = f64::from(dataset.total_count()).sqrt();
    let mut covariance = Covariance {
        rows: dataset.free_rows(),
        starts,
        deviations: columns
            .iter()
            .zip(norms)
            .map(|(own, norm)| own.scale * (norm / root))
            .collect(),
        correlations,
        polychoric: None,
        reliabilities: vec![1.0; dataset.width()],
        determined: Vec::new(),
        least_residual: 1.0,
    };
    lift_determined(dataset, &columns, &mut covariance, control)?;
    // A scale that has been centred no longer has levels.
    if dataset.design().centring.is_none() {
        correct_scales(dataset, &mut covariance, control)?;
    }
    Ok(covariance)
}

/// As [`covariance_of`], on the threads of `control` and within its limits.
pub fn measure_covariance(dataset: &Dataset, control: &Control) -> Result<Arc<Covariance>, Halt> {
    let known = &dataset.measured.covariance;
    let covariance =
        known.get().cloned().map_or_else(|| measure(dataset, control).map(Arc::new), Ok)?;
    Ok(Arc::clone(known.get_or_init(|| covariance)))
}

/// Measured once for each dataset. The caller has checked that there are not too many columns.
pub fn covariance_of(dataset: &Dataset) -> Arc<Covariance> {
    Control::unlimited(|control| measure_covariance(dataset, control))
}
