//! The `conclude` task: what a study's report answers. It reads no file, and only the few fields
//! named here, so it serves partial reports and those that an earlier release stored.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::protocol::{Failure, Status};
use crate::api::reports::{AcrossTables, Compared};
use crate::study::{self, Steadiness};

mirror! {
    #[serde(rename_all = "kebab-case")]
    PriorInfluence = study::PriorInfluence { No, Perhaps, Yes }
}

mirror! {
    #[serde(rename_all = "kebab-case")]
    MoreRows = study::MoreRows { NoneToRemove, Removes, Weakens, Mixed, NoBetter }
}

mirror! {
    #[serde(rename_all = "kebab-case")]
    MoreData = study::MoreData { Helps, HelpsSlightly, Unclear }
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ConcludeTask {
    /// A `prior-sweep` report, or the `sweep` of a `trust` report.
    #[ts(optional, type = "SweepResult")]
    sweep: Option<Sweep>,
    #[ts(optional, type = "LearningCurveReport")]
    curve: Option<Curve>,
    /// `compare` reports of the same strategies on several tables.
    #[ts(optional, type = "Array<CompareReport>")]
    comparisons: Option<Vec<Compared>>,
}

/// Each is null if the report that it needs is not given, or holds too little to tell.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ConcludeReport {
    pub prior_influence: Option<PriorInfluence>,
    pub more_rows: Option<MoreRows>,
    /// For each size that was swept on the whole grid, the ESS values in its robustness interval.
    pub values_held: Vec<usize>,
    /// For the strategy that is best at the curve's end.
    pub more_data: Option<MoreData>,
    pub across_tables: Option<AcrossTables>,
}

#[derive(Deserialize)]
struct Sweep {
    grid: Vec<f64>,
    points: Vec<SweepPoint>,
    classes: Vec<Stretch>,
    sizes: Vec<Size>,
}

#[derive(Deserialize)]
struct SweepPoint {
    ess: f64,
    status: Status,
}

#[derive(Deserialize)]
struct Stretch {
    from: f64,
    to: f64,
    class: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Size {
    points_interval: Option<[f64; 2]>,
    arc_counts: Vec<usize>,
    arc_spread: usize,
}

impl Sweep {
    fn influence(&self) -> Option<study::PriorInfluence> {
        let class_of = |&SweepPoint { ess, status }| {
            let stretch = self.classes.iter().find(|run| (run.from..=run.to).contains(&ess))?;
            Some((stretch.class, status == Status::Optimal))
        };
        study::PriorInfluence::of(&self.points.iter().filter_map(class_of).collect::<Vec<_>>())
    }

    fn finished_sizes(&self) -> Vec<Steadiness> {
        let steadiness = |size: &Size| {
            let [low, high] = size.points_interval?;
            let values_held = self.grid.iter().filter(|ess| (low..=high).contains(ess)).count();
            Some(Steadiness { values_held, arc_spread: size.arc_spread })
        };
        let finished = self.sizes.iter().filter(|size| size.arc_counts.len() == self.grid.len());
        finished.filter_map(steadiness).collect()
    }
}

#[derive(Deserialize)]
struct Curve {
    points: Vec<CurvePoint>,
}

#[derive(Deserialize)]
struct CurvePoint {
    rows: usize,
    best: Option<usize>,
    strategies: Vec<Strategy>,
    changes: Option<Vec<Option<Change>>>,
}

#[derive(Deserialize)]
struct Strategy {
    loss: Option<f64>,
}

#[derive(Deserialize)]
struct Change {
    mean: f64,
    tie: bool,
}

impl Curve {
    fn last_step(&self) -> Option<study::MoreData> {
        let more = self.points.iter().max_by_key(|point| point.rows)?;
        let smaller = self.points.iter().filter(|point| point.rows < more.rows);
        let (fewer, best) = (smaller.max_by_key(|point| point.rows)?, more.best?);
        let change = more.changes.as_ref()?.get(best)?.as_ref()?;
        let (before, after) = (fewer.strategies.get(best)?.loss?, more.strategies.get(best)?.loss?);
        Some(study::MoreData::of(before, after, !change.tie && change.mean < 0.0))
    }
}

pub fn run(task: &ConcludeTask, _: Context<ConcludeReport>) -> Result<ConcludeReport, Failure> {
    let (sweep, curve) = (task.sweep.as_ref(), task.curve.as_ref());
    if sweep.is_none() && curve.is_none() && task.comparisons.is_none() {
        return Err(Failure::invalid_job(
            "give the report of a `sweep` or of a `curve`, or `comparisons`",
        ));
    }
    let sizes = sweep.map(Sweep::finished_sizes).unwrap_or_default();
    let more_rows = sweep.and_then(|sweep| study::MoreRows::of(&sizes, sweep.grid.len()));
    Ok(ConcludeReport {
        prior_influence: sweep.and_then(Sweep::influence).map(Into::into),
        more_rows: more_rows.map(Into::into),
        values_held: sizes.iter().map(|size| size.values_held).collect(),
        more_data: curve.and_then(Curve::last_step).map(Into::into),
        across_tables: task.comparisons.as_deref().map(AcrossTables::of).transpose()?,
    })
}
