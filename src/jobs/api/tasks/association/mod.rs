//! The `association` task: the rows behind an edge, its size, and how much of it comes from blanks.

mod blanks;
mod cells;
mod displays;
mod fitted;

use dagsmith_core::control::Halt;
use dagsmith_core::graph::ParentSet;
use dagsmith_model::{Association, Families, Relation};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::inputs::Names;
use crate::api::protocol::Failure;
use blanks::Blanks;
use cells::Cells;
use displays::Boxes;
use fitted::FittedRelation;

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
    /// Unless both are categories: the second's regression along the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub fit: Option<FittedRelation>,
    /// If there are any: the rows that are left out of all this, since either has an outlier.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub outliers: Option<u32>,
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
    /// Whether the two rise together. Null if either has more than two states and no order, or if they rise in some
    /// places and fall in others.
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
    let names = Names(prepared.dataset.schema());
    let pair @ [first, second] =
        names.pair([(&task.first, "`first`"), (&task.second, "`second`")])?;
    let given = names.given(task.given.iter().flatten(), pair)?;
    let dataset = &*context.step(|control| Ok(prepared.rows_behind(pair, control)?))?;
    let is_additive = context.settings.is_additive();
    let ([with_blanks, answered, alone], relation, codings) = context.step(|control| {
        control.phase("Measuring the association", None);
        let families = &Families::new(dataset, is_additive, control)?;
        let measure = |given: &ParentSet, blanks: bool| -> Result<_, Halt> {
            let found = Association::new(families, [second, first], given, blanks, control)?;
            let rises = Association::rises(families, [second, first], given, control)?;
            Ok(AssociationSize {
                size: found.size(),
                rises,
                information: found.information,
                rows: found.rows,
            })
        };
        let sizes = [
            measure(&given, true)?,
            measure(&given, false)?,
            measure(&ParentSet::default(), true)?,
        ];
        Ok((
            sizes,
            Relation::new(families, [second, first], &given, control)?,
            families.codings.clone(),
        ))
    })?;
    let total = |size: &AssociationSize| size.information * size.rows;
    let is_kept = total(&answered) >= total(&with_blanks);
    let encoders = prepared.encoders();
    let cells = |variable: usize| {
        Cells::new(dataset, variable, encoders[variable].transform(), &codings[variable])
    };
    let [a, b] = &pair.map(cells);
    let outliers = a.lines().filter(|&(line, _)| a.is_outlier(line) || b.is_outlier(line));
    Ok(AssociationReport {
        counts: displays::counts(a, b),
        points: displays::points(a, b),
        boxes: displays::boxes(a, b).or_else(|| displays::boxes(b, a)),
        fit: relation.map(|own| {
            FittedRelation::new(
                &own,
                [a, b],
                &Vec::from_iter(own.modifiers.iter().copied().map(cells)),
            )
        }),
        outliers: Some(outliers.map(|(_, rows)| rows).sum()).filter(|&rows| rows > 0),
        alone,
        blank_share: if is_kept { 0.0 } else { 1.0 - total(&answered) / total(&with_blanks) },
        without_blanks: (answered.rows < with_blanks.rows).then_some(answered),
        given: with_blanks,
        blanks: [Blanks::of(a, b), Blanks::of(b, a)].into_iter().flatten().collect(),
    })
}
