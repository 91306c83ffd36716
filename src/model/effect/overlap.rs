//! The rows that could have been in either arm, and what they have in common.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::graph::ParentSet;

use super::propensity::Propensity;
use super::sheet::Sheet;

/// A fitted model always finds a few rows unlikely. They stay in unless they are this share of all.
const LEAST_SHARE: f64 = 0.03;
/// A variable describes the rows that are left if it alone rules out this share of the others.
const TELLING: f64 = 0.25;

#[derive(Clone)]
pub enum Limit {
    States(Vec<usize>),
    /// As the dataset has its numbers.
    Range([f64; 2]),
}

#[derive(Clone)]
pub struct Overlap {
    pub rows_left_out: f64,
    /// The values that some variables have in the rows that are left.
    pub limits: Vec<(usize, Limit)>,
}

fn limit_of(sheet: &Sheet, variable: usize, is_kept: &[bool], left_out: f64) -> Option<Limit> {
    let own = sheet.question.dataset.values(variable);
    let value = |place: usize| {
        let line = sheet.lines[place];
        own.numbers.get(line).copied().unwrap_or(own.codes[line].into())
    };
    let places = |kept: bool| {
        (0..is_kept.len()).filter(move |&at| is_kept[at] == kept && !sheet.is_gap(variable, at))
    };
    let mut kept = Vec::from_iter(places(true).map(value));
    kept.sort_by(f64::total_cmp);
    kept.dedup();
    let range = [*kept.first()?, *kept.last()?];
    let is_outside = |&place: &usize| match own.numbers.is_empty() {
        true => !kept.contains(&value(place)),
        false => !(range[0]..=range[1]).contains(&value(place)),
    };
    let outside: f64 = places(false).filter(is_outside).map(|place| sheet.weights[place]).sum();
    (outside >= TELLING * left_out).then(|| match own.numbers.is_empty() {
        true => Limit::States(kept.iter().map(|&state| state as usize).collect()),
        false => Limit::Range(range),
    })
}

/// `None` if the arms overlap throughout. Otherwise also gives the lines in which they do.
pub fn overlap(
    sheet: &Sheet,
    (propensity, adjusted): (&Propensity, &ParentSet),
    control: &Control,
) -> Result<Option<(Overlap, Vec<usize>)>, Halt> {
    let weights = sheet.observed_weights(&[sheet.question.contrast.cause]);
    let (arms, places) = (propensity.arms(sheet, &weights, control)?, 0..weights.len());
    let is_kept = Vec::from_iter(
        places.clone().map(|at| arms.iter().all(|arm| arm.chances[at] >= arm.least)),
    );
    let rows_left_out: f64 =
        places.clone().filter(|&at| !is_kept[at]).map(|at| sheet.weights[at]).sum();
    let least = if let Propensity::Strata(_) = propensity { 0.0 } else { LEAST_SHARE };
    Ok((rows_left_out > least * sheet.weights.iter().sum::<f64>()).then(|| {
        let limit =
            |variable| Some((variable, limit_of(sheet, variable, &is_kept, rows_left_out)?));
        let overlap =
            Overlap { rows_left_out, limits: adjusted.iter().filter_map(limit).collect() };
        (overlap, places.filter(|&at| is_kept[at]).map(|at| sheet.lines[at]).collect())
    }))
}
