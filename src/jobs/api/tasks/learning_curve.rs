//! The `learning-curve` task: whether more rows would help.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::compare::CompareTask;
use crate::api::context::Context;
use crate::api::protocol::{Failure, checked_sizes};
use crate::api::reports::{Comparison, Difference, Study};
use crate::study::halving_sizes;

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct LearningCurveTask {
    #[serde(flatten)]
    compare: CompareTask,
    /// Training rows. By default all that every fold has, and up to four halvings of that.
    sizes: Option<Vec<u32>>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct LearningCurveReport {
    #[serde(flatten)]
    pub study: Study,
    pub folds: usize,
    pub points: Vec<CurvePoint>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CurvePoint {
    /// Training rows.
    pub rows: usize,
    #[serde(flatten)]
    pub comparison: Comparison,
    /// Each strategy's loss here minus its loss at the next smaller size. Absent at the smallest.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub changes: Option<Vec<Option<Difference>>>,
}

pub fn run(
    task: &LearningCurveTask,
    context: Context<LearningCurveReport>,
) -> Result<LearningCurveReport, Failure> {
    let settings = task.compare.settings(context.settings);
    let mut context = context.under(&settings);
    let prepared = context.prepared()?;
    let mut design = task.compare.design(&mut context, &prepared)?;
    let folds = design.validation.folds;
    let (fewest, most) = design.validation.population.training_rows(folds);
    design.validation.sizes = match &task.sizes {
        Some(sizes) => checked_sizes(sizes, most)?,
        None => halving_sizes(fewest),
    };
    design.run(&context, |study, at| {
        let sizes = &design.validation.sizes;
        let comparisons: Vec<Comparison> = (0..sizes.len()).map(at).collect();
        let points = sizes.iter().zip(&comparisons).map(|(&rows, comparison)| {
            let smaller = sizes.iter().zip(&comparisons).filter(|&(&fewer, _)| fewer < rows);
            let before = smaller.max_by_key(|&(&fewer, _)| fewer);
            let changes = before.map(|(_, before)| comparison.changes_from(before, folds));
            CurvePoint { rows, comparison: comparison.clone(), changes }
        });
        LearningCurveReport { study, folds, points: points.collect() }
    })
}
