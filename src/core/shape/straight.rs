//! The numbers that are straight sums of others, with noise that is no bell curve.
//!
//! Such a relation is curved when it is read backwards, so a score with curves and normal noise would turn it round.
//! They are found as DirectLiNGAM finds its order (Shimizu et al., 2011), but from the end: a number whose residuals
//! are independent of the variables that are left is taken away, until none is.

use super::neighbours::Correlations;
use super::sample::{Sample, add_column, products};
use super::selection::Selection;
use crate::control::{Control, Halt};
use crate::count::sum_of_products;
use crate::dataset::Kind;

/// Residuals are independent if no chi-squared statistic is above this plus twice the log of the variables.
const CRITICAL: f64 = 7.0;
/// Fewer rows cannot tell that they are.
const FEWEST_ROWS: f64 = 200.0;
/// They are no bell curve if their negentropy is above this many nats, and their statistic of Jarque and Bera above that.
const LEAST_NEGENTROPY: f64 = 0.02;
const JARQUE_BERA: f64 = 8.0;

/// `values` have a weighted mean of 0.
fn is_far_from_normal(values: &[f32], weights: &[f32], rows: f64) -> bool {
    let squares = products(values, values);
    let weighted = products(&squares, weights);
    let variance = sum_of_products(&squares, weights) / rows;
    let skewness = sum_of_products(&weighted, values) / rows / (variance * variance.sqrt());
    let excess = sum_of_products(&weighted, &squares) / rows / (variance * variance) - 3.0;
    let negentropy = skewness * skewness / 12.0 + excess * excess / 48.0;
    negentropy > LEAST_NEGENTROPY && 2.0 * rows * negentropy > JARQUE_BERA
}

/// `None` if the residuals of a number on its neighbours change with a variable that is left, in their mean or their size.
/// Otherwise, whether they are far from normal.
fn independent_residuals(
    sample: &Sample,
    child: usize,
    neighbours: &[usize],
    is_left: &[bool],
) -> Option<bool> {
    let selection = Selection::new(sample, child, neighbours, 1.0)
        .filter(|own| own.response.rows >= FEWEST_ROWS)?;
    let (residuals, rows) = (selection.response.residuals(), selection.response.rows);
    let weights = sample.weights(child, neighbours);
    let mut sizes: Vec<f32> = residuals.iter().map(|residual| residual.abs()).collect();
    let mean = sum_of_products(&sizes, &weights) / rows;
    add_column(&mut sizes, -mean, &vec![1.0; weights.len()]);
    let critical = CRITICAL + 2.0 * libm::log(is_left.len() as f64);
    let is_unrelated = |signal: &[f32]| {
        let weighted = products(signal, &weights);
        let most = critical * sum_of_products(&weighted, signal);
        let others = (0..is_left.len()).filter(|&other| is_left[other] && other != child);
        let mut columns = neighbours
            .iter()
            .copied()
            .chain(others)
            .flat_map(|other| sample.straight(other).chain(selection.curves_of(other, 2)));
        columns.all(|factor| {
            let along = sum_of_products(&weighted, sample.column(factor));
            along * along <= most
        })
    };
    (is_unrelated(&sizes) && is_unrelated(residuals))
        .then(|| is_far_from_normal(residuals, &weights, rows))
}

/// By variable. The sample's numbers are as they stand.
pub fn straight_numbers(sample: &Sample, control: &Control) -> Result<Vec<bool>, Halt> {
    let variables = sample.dataset.schema().variables();
    let is_number = |&at: &usize| variables[at].continuous && variables[at].kind == Kind::Number;
    let (mut is_left, mut is_straight) =
        (vec![true; variables.len()], vec![false; variables.len()]);
    let mut open: Vec<usize> = (0..variables.len()).filter(is_number).collect();
    let is_far = |&variable: &usize| {
        let weights = sample.weights(variable, &[]);
        is_far_from_normal(
            sample.values(variable),
            &weights,
            weights.iter().map(|&own| f64::from(own)).sum(),
        )
    };
    if !open.iter().any(is_far) {
        return Ok(is_straight);
    }
    let correlations = Correlations::of(sample, control)?;
    // One that is related to nothing has no direction to get wrong.
    let mut is_related = vec![false; variables.len()];
    loop {
        let tested = control.map(open.len(), |place| {
            let neighbours =
                correlations.neighbouring_variables(open[place], &|other| is_left[other]);
            Ok((independent_residuals(sample, open[place], &neighbours, &is_left), neighbours))
        })?;
        for (&variable, (found, neighbours)) in open.iter().zip(tested) {
            is_related[variable] |= !neighbours.is_empty();
            is_left[variable] = found.is_none();
            is_straight[variable] = found == Some(true) && is_related[variable];
        }
        let before = open.len();
        open.retain(|&variable| is_left[variable]);
        if open.len() == before {
            return Ok(is_straight);
        }
    }
}
