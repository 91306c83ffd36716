//! What the folds of a prediction showed.

use indexmap::IndexMap;
use serde::Serialize;
use ts_rs::TS;

use crate::study::{self, Calibrated, Folds, Measure, Tested};

/// For a category the first three, and for a number the last two. One that the folds cannot tell is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum MeasureName {
    Accuracy,
    LogLoss,
    Auc,
    Rmse,
    R2,
}

const OF_STATES: [(MeasureName, Measure); 3] = [
    (MeasureName::Accuracy, Measure::Accuracy),
    (MeasureName::LogLoss, Measure::LogLoss),
    (MeasureName::Auc, Measure::Auc),
];
const OF_NUMBERS: [(MeasureName, Measure); 2] =
    [(MeasureName::Rmse, Measure::Rmse), (MeasureName::R2, Measure::RSquared)];

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Validation {
    /// Those that were done.
    pub folds: usize,
    pub cross_validated: IndexMap<MeasureName, f64>,
    /// Their 95% intervals.
    pub intervals: IndexMap<MeasureName, [f64; 2]>,
    /// Of always guessing the training rows' commonest state, with their shares, or their mean. For a forecast, of
    /// the same as last time.
    pub baseline: IndexMap<MeasureName, f64>,
    /// The rows by their state, and then by the state that was predicted. Empty for a number.
    pub confusion: Vec<Vec<f64>>,
    /// One for each state against the rest, or one for a number.
    pub curves: Vec<PredictionCurves>,
    /// The searches that count with the best network found before a limit.
    pub stopped_searches: usize,
    /// The tested rows whose gaps were sampled, and not summed out exactly.
    pub sampled_rows: usize,
    /// If there are any: the folds whose class had no DAG, so that a stand-in predicted.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub stand_ins: Option<usize>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PredictionCurves {
    /// Points of false positive rate and true positive rate. Empty for a number.
    pub roc: Vec<[f64; 2]>,
    pub calibration: Vec<CalibrationBin>,
}

/// Rows with like predictions: their mean prediction, and their share with the state or their mean.
#[derive(Clone, Debug, Serialize, TS)]
pub struct CalibrationBin {
    pub predicted: f64,
    pub observed: f64,
    pub rows: f64,
}

impl Validation {
    pub fn new(found: &Folds, planned: usize, states: Option<&[String]>) -> Self {
        let [own, guessed]: [Vec<&Tested>; 2] =
            [0, 1].map(|side| found.tested.values().map(|pair| &pair[side]).collect());
        let measured = |folds: &[&Tested]| -> Vec<_> {
            let measures = if states.is_some() { &OF_STATES[..] } else { &OF_NUMBERS };
            measures
                .iter()
                .filter_map(|&(name, measure)| Some((name, measure.of(folds, planned)?)))
                .collect()
        };
        let curves = |state: Option<usize>| PredictionCurves {
            roc: state.map_or_else(Vec::new, |state| study::roc_curve(&own, state)),
            calibration: study::calibration(&own, state)
                .into_iter()
                .map(|Calibrated { predicted, observed, rows }| CalibrationBin {
                    predicted,
                    observed,
                    rows,
                })
                .collect(),
        };
        let (network, count) = (measured(&own), states.map(<[String]>::len));
        Self {
            folds: own.len(),
            cross_validated: network.iter().map(|(name, own)| (*name, own.value)).collect(),
            intervals: network
                .iter()
                .filter_map(|(name, own)| Some((*name, own.interval?)))
                .collect(),
            baseline: measured(&guessed).into_iter().map(|(name, own)| (name, own.value)).collect(),
            confusion: count.map_or_else(Vec::new, |count| study::confusion(&own, count)),
            curves: count.map_or_else(
                || vec![curves(None)],
                |count| (0..count).map(Some).map(curves).collect(),
            ),
            stopped_searches: found.stopped,
            sampled_rows: found.sampled,
            stand_ins: Some(found.stand_ins).filter(|&folds| folds > 0),
        }
    }
}
