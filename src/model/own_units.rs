//! Weakening or giving up the logarithm of a variable without children, where that fits its mean better.
//!
//! A logarithm is chosen for the whole distribution. Where it leaves noise that is no bell curve, as many zeros do, the
//! mean that it implies can be far off.

use std::sync::Arc;

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::{Dataset, Logarithm, Normalizer};

use super::cases::Cases;
use super::equations::EachRow;
use super::families::Families;
use super::local::{Distribution, Local};
use super::network::Model;
use super::regression::Form;
use crate::Estimator;

/// Gauss and Hermite's five points for a normal distribution, with their weights.
const POINTS: [(f64, f64); 5] = [
    (-2.856_970, 0.011_257_4),
    (-1.355_626, 0.222_075_9),
    (0.0, 0.533_333_4),
    (1.355_626, 0.222_075_9),
    (2.856_970, 0.011_257_4),
];
/// The squared errors must fall by this many of their standard errors.
const CLEARLY: f64 = 1.0;
/// A milder logarithm has its origin further out by this many times its distance from the middle of the rows.
const SHIFT: f64 = 1.5;

/// Each case's squared error in the table's units, over `unit` squared, raised for the coefficients as in Mallows's Cp.
fn errors(
    local: &Local,
    own: &Normalizer,
    unit: f64,
    rows: EachRow,
) -> Result<Vec<(f64, f64)>, Halt> {
    let Distribution::Linear { coefficients, deviation } = &local.distribution else {
        return Ok(Vec::new());
    };
    let (mut errors, mut cases) = (Vec::new(), 0.0);
    rows(&mut |_, weight| cases += weight)?;
    let optimism = 1.0 + 2.0 * local.design.width as f64 / cases;
    let mut add = |row: &[f64], weight: f64| {
        let middle = local.design.predict(coefficients, row);
        let mean: f64 =
            POINTS.iter().map(|(z, share)| share * own.original(middle + deviation * z)).sum();
        let error = (own.original(row[local.child]) - mean) / unit;
        errors.push((optimism * error * error, weight));
    };
    rows(&mut add).map(|()| errors)
}

/// The child's distribution under a normalizer, with each case's error.
fn tried(
    network: &Model,
    dataset: &Dataset,
    child: usize,
    normalizer: Normalizer,
    control: &Control,
) -> Result<(Local, Vec<(f64, f64)>), Halt> {
    let (parents, mut codings) = (network.dag.parents(child), network.codings.to_vec());
    codings[child].normalizer = normalizer;
    let families = Families::coded(dataset, codings.into(), true);
    let is_observed = |line: usize| dataset.values(child).is_observed(line);
    let cases = Cases::among(
        dataset,
        &families.codings,
        parents.iter().chain([child]).collect(),
        is_observed,
        control,
    )?;
    let rows: EachRow = &|visit| cases.each_row(visit, control);
    let design = match normalizer == *network.normalizer(child) {
        true => network.locals[child].design.clone(),
        false => families.design(child, parents, Form::Linear, control)?,
    };
    let local =
        Form::Linear.fit(child, dataset.arity(child), design, rows, Estimator::Laplace, control)?;
    let unit = network.normalizer(child).unit_at(network.normalizer(child).original(0.0));
    errors(&local, &normalizer, unit, rows).map(|errors| (local, errors))
}

/// With a milder logarithm or with none, if that is clearly better than the one before.
fn milder(
    network: &Model,
    dataset: &Dataset,
    child: usize,
    control: &Control,
) -> Result<Option<(Normalizer, Local)>, Halt> {
    let own = *network.normalizer(child);
    let Some(logarithm @ Logarithm { origin, ends, .. }) = own.logarithm else { return Ok(None) };
    let further = Logarithm { origin: origin - SHIFT * (own.original(0.0) - origin), ..logarithm };
    let is_one_sided = !(ends[0]..ends[1]).contains(&origin);
    let (mut best, mut before) = (None, tried(network, dataset, child, own, control)?.1);
    for logarithm in is_one_sided.then_some(Some(further)).into_iter().chain([None]) {
        let normalizer =
            Normalizer { logarithm, ..own }.standardizing(dataset.observed_numbers(child));
        let (local, after) = tried(network, dataset, child, normalizer, control)?;
        let falls =
            || before.iter().zip(&after).map(|(before, after)| (before.0 - after.0, before.1));
        let fall: f64 = falls().map(|(fall, rows)| rows * fall).sum();
        if fall > CLEARLY * falls().map(|(fall, rows)| rows * fall * fall).sum::<f64>().sqrt() {
            (best, before) = (Some((normalizer, local)), after);
        }
    }
    Ok(best)
}

/// `dataset` is the one that it was last fitted to.
pub fn in_best_units(
    mut network: Model,
    dataset: &Dataset,
    control: &Control,
) -> Result<Model, Halt> {
    let found = control.map(network.size(), |child| {
        let is_last = network.is_additive
            && network.children[child].is_empty()
            && !network.dag.parents(child).is_empty();
        if is_last { milder(&network, dataset, child, control) } else { Ok(None) }
    })?;
    for (normalizer, local) in found.into_iter().flatten() {
        let child = local.child;
        Arc::make_mut(&mut network.codings)[child].normalizer = normalizer;
        network.locals[child] = local;
    }
    Ok(network)
}
