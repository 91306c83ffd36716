//! The `association` task: the rows behind an edge, its size, and how much of it comes from blanks.

mod blanks;
mod cells;
mod displays;

use dagsmith_core::control::Halt;
use dagsmith_core::graph::ParentSet;
use dagsmith_model::Association;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::inputs::Names;
use crate::api::protocol::Failure;
use blanks::Blanks;
use cells::Cells;
use displays::Boxes;

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct AssociationTask {
    first: String,
    /// It is modelled as the child.
    second: String,
    given: Option<Vec<String>>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct AssociationReport {
    /// For two categories: the rows by the state of the first, and then of the second. Gaps are `(missing)`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(type = "Record<string, Record<string, number>>", optional)]
    pub counts: Option<IndexMap<String, IndexMap<String, u32>>>,
    /// For two numbers: the first, the second and their rows. One with many values is rounded to a grid.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub points: Option<Vec<[f64; 3]>>,
    /// For a number and a category.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub boxes: Option<Boxes>,
    pub alone: AssociationSize,
    pub given: AssociationSize,
    /// Given the same, in the rows where neither is blank. Null unless a blank is a state of one.
    pub without_blanks: Option<AssociationSize>,
    /// The share of the association, given those, that is gone without the blanks.
    pub blank_share: f64,
    /// One for each of the two that has any.
    pub blanks: Vec<Blanks>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct AssociationSize {
    /// From 0 to 1. Between numbers, the size of their partial correlation.
    pub size: f64,
    /// Whether the two rise together. Null if either has more than two states and no order.
    pub rises: Option<bool>,
    /// The conditional mutual information, in nats.
    pub information: f64,
    pub rows: f64,
}

pub fn run(
    task: &AssociationTask,
    mut context: Context<AssociationReport>,
) -> Result<AssociationReport, Failure> {
    let prepared = context.prepared()?;
    let (dataset, names) = (&prepared.dataset, Names(prepared.dataset.schema()));
    let pair @ [first, second] =
        names.pair([(&task.first, "`first`"), (&task.second, "`second`")])?;
    let given = names.given(task.given.iter().flatten(), pair)?;
    let [with_blanks, answered, alone] = context.step(|control| {
        control.phase("Measuring the association", None);
        let measure = |given: &ParentSet, blanks: bool| -> Result<_, Halt> {
            let found = Association::new(dataset, [second, first], given, blanks, control)?;
            let rises = Association::rises(dataset, [second, first], given, control)?;
            Ok(AssociationSize {
                size: found.size(),
                rises,
                information: found.information,
                rows: found.rows,
            })
        };
        Ok([measure(&given, true)?, measure(&given, false)?, measure(&ParentSet::default(), true)?])
    })?;
    let total = |size: &AssociationSize| size.information * size.rows;
    let is_kept = total(&answered) >= total(&with_blanks);
    let encoders = prepared.encoders();
    let [a, b] =
        &pair.map(|variable| Cells::new(dataset, variable, encoders[variable].transform()));
    Ok(AssociationReport {
        counts: displays::counts(a, b),
        points: displays::points(a, b),
        boxes: displays::boxes(a, b).or_else(|| displays::boxes(b, a)),
        alone,
        blank_share: if is_kept { 0.0 } else { 1.0 - total(&answered) / total(&with_blanks) },
        without_blanks: (answered.rows < with_blanks.rows).then_some(answered),
        given: with_blanks,
        blanks: [Blanks::of(a, b), Blanks::of(b, a)].into_iter().flatten().collect(),
    })
}
