//! What is drawn of some folds' predictions, all taken together.

use super::accuracy::{Tested, likeliest, ranked};

/// A curve keeps a point once it has gone this far since the last.
const ROC_STEP: f64 = 0.01;
const CALIBRATION_BINS: usize = 10;

/// The rows by their state, and then by the state that was predicted.
pub fn confusion(folds: &[&Tested], states: usize) -> Vec<Vec<f64>> {
    let mut rows = vec![vec![0.0; states]; states];
    for (prediction, outcome, weight) in folds.iter().flat_map(|fold| fold.lines()) {
        rows[outcome as usize][likeliest(prediction)] += weight;
    }
    rows
}

/// The shares of the rows without `state` and with it that pass each threshold. Empty if either has none.
pub fn roc_curve(folds: &[&Tested], state: usize) -> Vec<[f64; 2]> {
    let steps = ranked(folds.iter().copied(), state);
    let totals = [0, 1].map(|side| steps.iter().map(|step| step[side]).sum::<f64>());
    if totals.contains(&0.0) {
        return Vec::new();
    }
    let (mut curve, mut passed, mut travelled) = (vec![[0.0; 2]], [0.0; 2], 0.0);
    for (place, step) in steps.iter().enumerate() {
        passed = [0, 1].map(|side| passed[side] + step[side]);
        let point = [0, 1].map(|side| passed[side] / totals[side]);
        if point[0] + point[1] - travelled >= ROC_STEP || place + 1 == steps.len() {
            travelled = point[0] + point[1];
            curve.push(point);
        }
    }
    curve
}

/// Rows with like predictions: their mean prediction, and their mean outcome.
#[derive(Clone, Copy, Default)]
pub struct Calibrated {
    pub predicted: f64,
    pub observed: f64,
    pub rows: f64,
}

/// In bins of equal width: of the probability of `state`, or with none, of the number that was predicted.
pub fn calibration(folds: &[&Tested], state: Option<usize>) -> Vec<Calibrated> {
    let lines = || {
        folds.iter().flat_map(|fold| fold.lines()).map(|(prediction, outcome, weight)| {
            let observed = state.map_or(outcome, |state| f64::from(outcome == state as f64));
            (prediction[state.unwrap_or(0)], observed, weight)
        })
    };
    let widen =
        |(low, high): (f64, f64), (own, _, _): (f64, f64, f64)| (low.min(own), high.max(own));
    let (low, high) =
        if state.is_some() { (0.0, 1.0) } else { lines().fold((f64::MAX, f64::MIN), widen) };
    let mut bins = [Calibrated::default(); CALIBRATION_BINS];
    for (predicted, observed, weight) in lines() {
        let place = (CALIBRATION_BINS as f64 * (predicted - low) / (high - low)) as usize;
        let bin = &mut bins[place.min(CALIBRATION_BINS - 1)];
        bin.rows += weight;
        bin.predicted += weight / bin.rows * (predicted - bin.predicted);
        bin.observed += weight / bin.rows * (observed - bin.observed);
    }
    bins.into_iter().filter(|bin| bin.rows > 0.0).collect()
}
