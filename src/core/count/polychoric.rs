//! Correlations between the normal variables that ordered scales are taken to be cuts of.
//!
//! Cutting weakens a correlation, so that a scale no longer screens its neighbours off from each
//! other, and false edges appear. By Mehler's formula, functions f and g of two standard normals with
//! correlation ρ have the covariance Σ fₖ gₖ ρᵏ, where fₖ and gₖ are their Hermite coefficients.
//! Solving that for ρ gives the polychoric correlation by the method of moments, and the polyserial
//! one where g is a number itself.

use crate::control::{Control, Halt};
use crate::dataset::{Covariance, Dataset, Kind};
use crate::math::{Cholesky, Matrix, normal_density, normal_quantile};

const TERMS: usize = 60;
/// The series converges slowly near ±1, so no correlation is corrected to beyond this.
const STRONGEST: f64 = 0.995;

/// Pairs are corrected one by one, so the matrix may fit no distribution. The correction is scaled by
/// the first of these that leaves each column [`LEAST_SHARE`] of its unexplained variance.
const STRENGTHS: [f64; 4] = [1.0, 0.75, 0.5, 0.25];
const LEAST_SHARE: f64 = 0.2;

/// Beyond this, two scales share their noise too.
const MOST_EXPLAINED: f64 = 0.8;

/// Of a scale with unit variance, from the first degree on. `None` for any other variable.
fn hermite_coefficients(dataset: &Dataset, variable: usize) -> Option<Vec<f64>> {
    let (own, values) = (&dataset.schema().variables()[variable], dataset.values(variable));
    if !own.continuous || own.kind != Kind::Ordered {
        return None;
    }
    let mut levels = vec![(0.0, 0.0); own.arity()];
    for line in (0..dataset.lines()).filter(|&line| values.is_observed(line)) {
        let (level, rows) = &mut levels[usize::from(values.codes[line])];
        (*level, *rows) = (values.numbers[line], *rows + f64::from(dataset.weight(line)));
    }
    let total: f64 = levels.iter().map(|(_, rows)| rows).sum();
    let seen = levels.into_iter().filter(|&(_, rows)| rows > 0.0);
    let seen: Vec<(f64, f64)> = seen.map(|(level, rows)| (level, rows / total)).collect();
    let mean: f64 = seen.iter().map(|(level, share)| level * share).sum();
    let variance: f64 =
        seen.iter().map(|(level, share)| (level - mean) * (level - mean) * share).sum();
    let (mut coefficients, mut below) = (vec![0.0; TERMS], 0.0);
    for pair in seen.windows(2) {
        below += pair[0].1;
        let cut = normal_quantile(below);
        let step = (pair[1].0 - pair[0].0) / variance.sqrt() * normal_density(cut);
        // Orthonormal Hermite polynomials at the cut, by their recurrence.
        let (mut previous, mut current) = (0.0, 1.0);
        for (degree, coefficient) in coefficients.iter_mut().enumerate() {
            let next_root = (degree as f64 + 1.0).sqrt();
            *coefficient += step * current / next_root;
            (previous, current) =
                (current, (cut * current - (degree as f64).sqrt() * previous) / next_root);
        }
    }
    (seen.len() > 1).then_some(coefficients)
}

/// The ρ at which the two functions have the `observed` correlation, by bisection.
fn latent(observed: f64, first: &[f64], second: &[f64]) -> f64 {
    let series =
        |rho: f64| first.iter().zip(second).rev().fold(0.0, |sum, (f, g)| (sum + f * g) * rho);
    let (mut low, mut high) = (-STRONGEST, STRONGEST);
    for _ in 0..30 {
        let middle = (low + high) / 2.0;
        *(if series(middle) < observed { &mut low } else { &mut high }) = middle;
    }
    if observed.abs() > STRONGEST { observed } else { low }
}

fn pivots(matrix: &Matrix, control: &Control) -> Result<Vec<f64>, Halt> {
    let mut factor = Cholesky::default();
    let pivot = |row| control.check().map(|()| factor.push(|at| matrix[row][at], |pivot| pivot));
    (0..matrix.size()).map(pivot).collect()
}

/// A scale is its normal variable plus noise. That noise, and its closest neighbour's, is set against what the neighbour
/// leaves unexplained, since scores and tests judge correlations that are partial.
fn reliability(correlations: &[f64], own: usize, first: f64, strength: f64) -> f64 {
    let others = correlations.iter().enumerate().filter(|&(other, _)| other != own);
    let explained = others.map(|(_, r)| r * r).fold(0.0, f64::max).min(MOST_EXPLAINED);
    let noise = strength * (1.0 / (first * first) - 1.0) * (1.0 + explained);
    (1.0 - explained) / (1.0 - explained + noise)
}

/// Leaves the covariance as it is if there is no scale to correct, or no correction gives a sound matrix.
pub(super) fn correct_scales(
    dataset: &Dataset,
    covariance: &mut Covariance,
    control: &Control,
) -> Result<(), Halt> {
    let of_columns = |variable| {
        vec![hermite_coefficients(dataset, variable); covariance.columns(variable).len()]
    };
    let series: Vec<Option<Vec<f64>>> = (0..dataset.width()).flat_map(of_columns).collect();
    if series.iter().all(Option::is_none) {
        return Ok(());
    }
    let (observed, of) =
        (&covariance.correlations, |at: usize| series[at].as_deref().unwrap_or(&[1.0]));
    let corrections = control.map(series.len(), |row| {
        let correction = |at: usize| latent(observed[row][at], of(row), of(at)) - observed[row][at];
        let is_cut = |at: usize| series[row].is_some() || series[at].is_some();
        Ok((0..row).map(|at| if is_cut(at) { correction(at) } else { 0.0 }).collect::<Vec<f64>>())
    })?;
    let before = pivots(observed, control)?;
    for strength in STRENGTHS {
        let corrected = Matrix::from_fn(series.len(), |a, b| {
            observed[a][b] + strength * corrections[a.max(b)].get(a.min(b)).unwrap_or(&0.0)
        });
        let after = pivots(&corrected, control)?;
        if after.iter().zip(&before).all(|(after, before)| *after >= LEAST_SHARE * before) {
            for (variable, &column) in covariance.starts[..dataset.width()].iter().enumerate() {
                if !covariance.columns(variable).is_empty() && series[column].is_some() {
                    covariance.reliabilities[variable] =
                        reliability(&corrected[column], column, of(column)[0], strength);
                }
            }
            covariance.polychoric = Some(corrected);
            break;
        }
    }
    Ok(())
}
