//! What cross-validation found at one training size, as both `compare` and `learning-curve` report it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::inputs::Names;
use crate::api::options::StrategyName;
use crate::api::protocol::{Arc, Status, StoppedBy};
use crate::study::{self, FoldRun, Ranking};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Comparison {
    /// In the job's order, which the matrices and `best` also use.
    pub strategies: Vec<StrategyResult>,
    /// The strategy with the lowest loss, among those with the most folds done.
    pub best: Option<usize>,
    /// Mean normalised SHD between two strategies' networks on the same fold.
    pub distances: Vec<Vec<Option<f64>>>,
    /// The row's loss minus the column's. Null with fewer than two folds in common.
    pub differences: Vec<Vec<Option<Difference>>>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct StrategyResult {
    #[serde(flatten)]
    pub strategy: StrategyName,
    /// Minus the held-out log-likelihood for each cell, in nats. Null until a fold has a network.
    pub loss: Option<f64>,
    /// 0 for the best strategy and 1 for the worst. Null unless it was tested on the same folds as the best.
    pub normalized_loss: Option<f64>,
    /// `optimal` only if every fold was proved; `stopped` if any was stopped or never ran.
    pub status: Status,
    /// Folds that count with the best network found before a stop.
    pub stopped_folds: usize,
    pub loss_spread: Option<Spread>,
    /// Normalised SHD between the networks of every two folds.
    pub fold_distances: Option<Spread>,
    /// Those that have a network.
    pub folds: Vec<FoldResult>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FoldResult {
    /// From 0.
    pub fold: usize,
    pub loss: Option<f64>,
    pub log_likelihood: f64,
    pub training_rows: usize,
    /// On the training rows.
    pub score: f64,
    pub arcs: Vec<Arc>,
    /// Given only if it is false: the class had no DAG, and the arcs, the score and the loss are those of a stand-in.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub has_dag: Option<bool>,
    pub status: Status,
    pub stopped_by: Option<StoppedBy>,
    pub seconds: f64,
}

/// A result of an earlier attempt at the same job on the same file.
#[derive(Clone, Serialize, Deserialize)]
pub struct FinishedFold {
    /// Its place in the job's strategies.
    pub strategy: usize,
    #[serde(flatten)]
    pub result: FoldResult,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Spread {
    pub mean: f64,
    pub min: f64,
    pub q1: f64,
    pub median: f64,
    pub q3: f64,
    pub max: f64,
}

impl From<study::Spread> for Spread {
    fn from(study::Spread { mean, quartiles: [min, q1, median, q3, max] }: study::Spread) -> Self {
        Self { mean, min, q1, median, q3, max }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Difference {
    pub mean: f64,
    /// The 95% interval of the corrected paired t-test.
    pub low: f64,
    pub high: f64,
    /// Whether that interval holds zero.
    pub tie: bool,
    pub by_fold: Vec<f64>,
}

impl From<study::Difference> for Difference {
    fn from(difference: study::Difference) -> Self {
        let (tie, study::Difference { by_fold, mean, margin }) = (difference.is_tie(), difference);
        Self { mean, low: mean - margin, high: mean + margin, tie, by_fold }
    }
}

fn fold_result(names: Names, fold: usize, run: &FoldRun) -> FoldResult {
    FoldResult {
        fold,
        loss: run.held_out.loss(),
        log_likelihood: run.held_out.log_likelihood,
        training_rows: run.training_rows,
        score: run.learned.score,
        arcs: names.arcs(run.learned.structure.representative()),
        has_dag: run.learned.structure.has_stand_in().then_some(false),
        status: run.learned.ending.into(),
        stopped_by: run.learned.ending.halt().map(Into::into),
        seconds: run.learned.seconds,
    }
}

fn matrix<T>(size: usize, entry: impl Fn(usize, usize) -> T) -> Vec<Vec<T>> {
    (0..size).map(|row| (0..size).map(|column| entry(row, column)).collect()).collect()
}

impl Comparison {
    pub fn new(names: Names, strategies: &[StrategyName], folds: usize, ranking: &Ranking) -> Self {
        let result = |(index, strategy): (usize, &StrategyName)| {
            let done: Vec<FoldResult> =
                ranking.runs(index).map(|(fold, run)| fold_result(names, fold, run)).collect();
            StrategyResult {
                strategy: strategy.clone(),
                loss: ranking.loss(index),
                normalized_loss: ranking.normalized_loss(index),
                status: Status::of_all(done.iter().map(|fold| fold.status), folds),
                stopped_folds: done.iter().filter(|fold| fold.status == Status::Stopped).count(),
                loss_spread: ranking.loss_spread(index).map(Into::into),
                fold_distances: ranking.distance_between_folds(index).map(Into::into),
                folds: done,
            }
        };
        Self {
            strategies: strategies.iter().enumerate().map(result).collect(),
            best: ranking.best(),
            distances: matrix(strategies.len(), |a, b| ranking.distance(a, b)),
            differences: matrix(strategies.len(), |a, b| ranking.difference(a, b).map(Into::into)),
        }
    }

    /// Each strategy's loss minus its loss in `before`, paired by fold.
    pub fn changes_from(&self, before: &Self, folds: usize) -> Vec<Option<Difference>> {
        let change = |(now, before): (&StrategyResult, &StrategyResult)| {
            let by_fold = now.folds.iter().filter_map(|run| {
                let place =
                    before.folds.binary_search_by_key(&run.fold, |other| other.fold).ok()?;
                Some(run.loss? - before.folds[place].loss?)
            });
            study::Difference::new(by_fold.collect(), folds).map(Into::into)
        };
        self.strategies.iter().zip(&before.strategies).map(change).collect()
    }
}
