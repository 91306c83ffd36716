//! The `inspect` task: the table as it will be analysed, and every guess that went into it.

mod column_warnings;
mod design;
mod gaps;
mod number_warnings;
mod plan_warnings;
mod reading_warnings;
mod review;
mod shape_warnings;
mod value_warnings;
mod warning;

use std::collections::BTreeSet;

use dagsmith_core::shape::codings_of;
use dagsmith_tables::plan::scales;
use dagsmith_tables::readers::Reading;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::inputs::{DecimalMark, Names, Prepared, TableFormat};
use crate::api::protocol::Failure;
use column_warnings::column_warnings;
use design::{DesignSummary, design_summary, design_warnings};
use gaps::{GapSummary, gaps};
use number_warnings::number_warnings;
use plan_warnings::{about_conditions, plan_warnings};
use reading_warnings::reading_warnings;
use review::{ColumnReview, Role, review};
use shape_warnings::shape_warnings;
use value_warnings::value_warnings;
use warning::Warning;

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(type = "Record<never, never>")]
pub struct InspectTask {}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct InspectReport {
    pub rows: usize,
    pub variables: Vec<VariableSummary>,
    pub warnings: Vec<Warning>,
    /// Before any are dropped for their gaps.
    pub source_rows: usize,
    pub reading: ReadingSummary,
    /// Every column of the file, included or not.
    pub columns: Vec<ColumnReview>,
    pub gaps: GapSummary,
    /// Unless the rows are independent cases.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub design: Option<DesignSummary>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct VariableSummary {
    pub name: String,
    pub states: Vec<String>,
    /// The rows in each state.
    pub counts: Vec<u32>,
    /// Given only if it is true: it is analysed as a number, and its states serve only to show and export it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub continuous: Option<bool>,
    /// If it is an earlier step: the variable that it is a lag of, and how far back it lies.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub lag: Option<(String, usize)>,
    /// Given only if it is true: it never changes within a person, and counts once for each.
    #[serde(rename = "isTrait", skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub is_trait: Option<bool>,
    /// Given only if it is true: it was set from outside in some rows.
    #[serde(rename = "isSet", skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub is_set: Option<bool>,
}

/// How the file was read. Null where the format has no such choice.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ReadingSummary {
    pub format: TableFormat,
    pub encoding: Option<String>,
    pub separator: Option<String>,
    pub quote: Option<String>,
    pub decimal: DecimalMark,
    pub skip_rows: usize,
    pub header: bool,
    pub sheet: Option<String>,
    pub sheets: Vec<String>,
    /// The first rows that are not empty, titles and header included.
    pub preview: Vec<Vec<String>>,
    /// Always given. It is optional for the programs that make such a summary themselves.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub layout: Option<Layout>,
}

/// Which rows are no cases, as `read` takes them.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Layout {
    pub title_rows: usize,
    pub subheader_rows: usize,
    pub footer_rows: usize,
    /// The number that a spreadsheet gives each row of the preview. 0 where the format has none.
    pub preview_rows: Vec<usize>,
}

fn reading(prepared: &Prepared) -> ReadingSummary {
    let reading = prepared.reading().clone();
    let (preview_rows, preview) = reading.preview.into_iter().unzip();
    let Reading { title_rows, subheader_rows, footer_rows, .. } = reading;
    ReadingSummary {
        format: reading.format.into(),
        encoding: reading.encoding.as_deref().map(str::to_lowercase),
        separator: reading.separator.map(|letter| char::from(letter).into()),
        quote: reading.quote.map(|quote| quote.into_iter().map(char::from).collect()),
        decimal: prepared.plan.decimal.into(),
        skip_rows: reading.skip_rows,
        header: reading.header,
        sheet: reading.sheet,
        sheets: reading.sheets,
        preview,
        layout: Some(Layout { title_rows, subheader_rows, footer_rows, preview_rows }),
    }
}

pub fn run(_: &InspectTask, mut context: Context<InspectReport>) -> Result<InspectReport, Failure> {
    let prepared = context.reviewed()?;
    let dataset = &prepared.dataset;
    let summary = |&index: &usize| {
        let variable = &dataset.schema().variables()[index];
        VariableSummary {
            name: variable.name.clone(),
            states: variable.states.clone(),
            counts: dataset.observed_counts(index),
            continuous: variable.continuous.then_some(true),
            is_trait: variable.role.is_trait.then_some(true),
            is_set: (variable.role.regime > 0).then_some(true),
            lag: (variable.role.lag > 0).then(|| {
                (
                    Names(dataset.schema()).name(dataset.schema().source(index)).into(),
                    variable.role.lag,
                )
            }),
        }
    };
    let is_additive = context.settings.is_additive() && dataset.rows() > 0;
    let codings = context.reading(|_, control| codings_of(dataset, is_additive, control))?;
    let scales = scales(&prepared.plan.columns);
    let (columns, gaps) = (review(&prepared, &scales), gaps(&prepared));
    let of_columns = columns
        .iter()
        .zip(&prepared.plan.columns)
        .flat_map(|(review, plan)| column_warnings(review, plan));
    let (design, asked) =
        (design_summary(&prepared), context.settings.prepare.clone().unwrap_or_default());
    // What holds for a column holds for its lags, and is said once.
    let lags = columns.iter().filter(|own| own.role == Some(Role::Lag)).map(|own| &own.source);
    let lags = BTreeSet::from_iter(lags);
    let warnings = reading_warnings(&prepared)
        .chain(about_conditions(&prepared))
        .chain(design.iter().flat_map(|summary| design_warnings(&prepared, summary, &asked)))
        .chain(plan_warnings(&prepared, &gaps, &scales))
        .chain(shape_warnings(&prepared))
        .chain(value_warnings(&prepared))
        .chain(number_warnings(&prepared, &codings))
        .chain(of_columns)
        .filter(|own| own.column.as_ref().is_none_or(|column| !lags.contains(column)))
        .collect();
    Ok(InspectReport {
        rows: prepared.plan.rows.total(),
        variables: dataset.schema().column_order().iter().map(summary).collect(),
        warnings,
        source_rows: prepared.plan.all_rows.total(),
        reading: reading(&prepared),
        columns,
        gaps,
        design,
    })
}
