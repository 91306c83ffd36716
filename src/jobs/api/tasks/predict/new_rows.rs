//! Reading a job's `newRows`, and reporting what is predicted for them.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::{Dataset, Schema, Transform, Variable};
use dagsmith_core::graph::Dag;
use dagsmith_model::Predictions;
use dagsmith_tables::design::advanced;
use dagsmith_tables::plan::Condition;
use dagsmith_tables::readers::{ReadOptions, read_text_table};
use dagsmith_tables::recipe::{NewCases, Outside, Recipe, Unlike};
use dagsmith_tables::table::{Table, TextColumn};
use dagsmith_tables::writing::write_table;
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use ts_rs::TS;

use crate::api::inputs::{Names, Prepared};
use crate::api::protocol::Failure;
use crate::study::{Prediction, likeliest};

#[derive(Clone, Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct NewPredictions {
    /// One for each new row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<Vec<PredictedRow>>,
    /// With `asTable`: the new rows as CSV, followed by their predictions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// What the new rows lack, or have that the table never had, in sentences.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notes: Option<Vec<String>>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PredictedRow {
    pub prediction: Predicted,
    /// For a category.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(type = "Record<string, number>", optional)]
    pub probabilities: Option<IndexMap<String, f64>>,
    /// If there are any: the columns in which it lies outside the table's values, or outside its chosen rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub outside: Option<Vec<String>>,
}

/// The likeliest state, or a number's mean.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(untagged)]
pub enum Predicted {
    State(String),
    Number(f64),
}

pub struct NewRows {
    table: Table,
    cases: NewCases,
}

/// Every row after the header is a case, so nothing is guessed about titles or totals.
pub fn read(
    text: &str,
    (prepared, recipe, conditions): (&Prepared, &Recipe, &[Condition]),
    schema: &Schema,
    target: usize,
    control: &Control,
) -> Result<NewRows, Failure> {
    let options = ReadOptions { encoding: Some("utf-8".into()), ..ReadOptions::of_cases() };
    let (table, _) =
        read_text_table("new rows.csv", text.as_bytes(), &options, control).map_err(|error| {
            let failure = Failure::from(error);
            Failure::new(&failure.code, format!("the new rows could not be read. {failure}"))
        })?;
    let (first, filter) = ((&prepared.reshaped, &prepared.plan, recipe), prepared.filter.as_ref());
    let is_forecast = schema.role(target).is_forecast();
    let mut cases =
        NewCases::new(&table, first, (filter, conditions), (schema, is_forecast), control)?;
    if cases.absent.len() == schema.width() {
        let some = Names(schema).list(schema.column_order().iter().copied().take(3));
        let message = format!(
            "the new rows have none of the table's columns; their first line must name some, such as {some}"
        );
        return Err(Failure::new("unknown-variable", message));
    }
    cases.absent.retain(|&own| own != target && !(is_forecast && schema.role(own).is_forecast()));
    cases.outside.retain(|outside| outside.column != schema.variables()[target].name);
    Ok(NewRows { table, cases })
}

/// The step after the last row of a single series whose `target` is forecast.
pub fn last_step(
    (prepared @ Prepared { reshaped, plan, .. }, recipe): (&Prepared, &Recipe),
    schema: &Schema,
    target: usize,
    control: &Control,
) -> Result<Option<NewRows>, Halt> {
    if !schema.role(target).is_forecast() || plan.group.is_some() {
        return Ok(None);
    }
    let last =
        plan.design.moments.iter().enumerate().max_by_key(|own| own.1).map_or(0, |own| own.0);
    let table = advanced(&prepared.table().with_rows(&[last]), prepared.table(), plan);
    let cases =
        NewCases::new(&table, (reshaped, plan, recipe), (None, &[]), (schema, true), control)?;
    Ok(Some(NewRows { table, cases }))
}

impl NewRows {
    /// By the networks `dags`, fitted to `whole`, in which the target's numbers went through `transform`.
    pub fn predicted(
        &self,
        job: &Prediction,
        (whole, dags, transform): (&Dataset, &[Dag], &Transform),
        as_table: bool,
        control: &Control,
    ) -> Result<NewPredictions, Halt> {
        control.phase("Predicting the new rows", None);
        let Predictions { values, sampled, with_outliers } =
            job.averaged((whole, dags, transform), (&self.cases.dataset, None), control)?;
        let target = &whole.schema().variables()[job.target];
        let lines = values.chunks_exact(values.len() / self.table.rows());
        Ok(NewPredictions {
            text: as_table.then(|| self.with_predictions(target, lines.clone())),
            rows: (!as_table).then(|| {
                let row = |(row, line)| predicted_row(target, line, self.outside_in(row));
                lines.enumerate().map(row).collect()
            }),
            notes: Some(self.notes(Names(whole.schema()), sampled, with_outliers)),
        })
    }

    fn outside_in(&self, row: usize) -> Vec<String> {
        let marked = self.cases.outside.iter().filter(|outside| outside.lines.contains(row));
        let columns: IndexSet<&String> = marked.map(|outside| &outside.column).collect();
        columns.into_iter().cloned().collect()
    }

    fn with_predictions(&self, target: &Variable, lines: std::slice::ChunksExact<f64>) -> String {
        let column = |name: String, cell: &dyn Fn(&[f64]) -> String| {
            let cells: Vec<String> = lines.clone().map(cell).collect();
            TextColumn::of(name, cells.iter().map(String::as_str)).into()
        };
        let (mut table, name) = (self.table.clone(), &target.name);
        if target.continuous {
            table.columns.push(column(format!("predicted {name}"), &|line| line[0].to_string()));
        } else {
            table.columns.push(column(format!("predicted {name}"), &|line| {
                target.states[likeliest(line)].clone()
            }));
            table.columns.extend(target.answers().iter().enumerate().map(|(place, state)| {
                column(format!("P({name} = {state})"), &|line| (line[place] as f32).to_string())
            }));
        }
        if !self.cases.outside.is_empty() {
            let marks: Vec<String> =
                (0..self.table.rows()).map(|row| self.outside_in(row).join("; ")).collect();
            table.columns.push(
                TextColumn::of("outside the table".into(), marks.iter().map(String::as_str)).into(),
            );
        }
        write_table(&table, true)
    }

    fn notes(&self, names: Names, sampled: usize, with_outliers: usize) -> Vec<String> {
        let rows =
            |count: usize| format!("{count} new {}", if count == 1 { "row" } else { "rows" });
        let absent = (!self.cases.absent.is_empty()).then(|| {
            format!(
                "The new rows have no column for {}, so nothing is assumed there.",
                names.list(self.cases.absent.iter().copied())
            )
        });
        let outside = self.cases.outside.iter().map(|Outside { column, unlike, lines, example }| {
            let rows = rows(lines.count_ones(..));
            match unlike {
                Unlike::Unseen => format!("In {rows}, {column} is something that the table never had, such as \"{example}\", and counts as unknown."),
                Unlike::Beyond([least, greatest]) => format!("In {rows}, {column} is outside the table's range of {least} to {greatest}, as \"{example}\" is. No rows back such a prediction."),
                Unlike::NotChosen => format!("In {rows}, {column} is outside the rows that were chosen, as \"{example}\" is. No rows back such a prediction."),
            }
        });
        let sampled = (sampled > 0).then(|| {
            format!(
                "The gaps in {} were sampled, so those predictions are approximate.",
                rows(sampled)
            )
        });
        let slips = (with_outliers > 0).then(|| {
            format!("In {}, a value is as far out as those that were set aside in the table, and counts as unknown.", rows(with_outliers))
        });
        let step = self
            .cases
            .is_advanced
            .then(|| "Each forecast is for the step after its new row.".into());
        step.into_iter().chain(absent).chain(outside).chain(slips).chain(sampled).collect()
    }
}

fn predicted_row(target: &Variable, line: &[f64], outside: Vec<String>) -> PredictedRow {
    let outside = (!outside.is_empty()).then_some(outside);
    if target.continuous {
        return PredictedRow {
            prediction: Predicted::Number(line[0]),
            probabilities: None,
            outside,
        };
    }
    PredictedRow {
        prediction: Predicted::State(target.states[likeliest(line)].clone()),
        probabilities: Some(target.states.iter().cloned().zip(line.iter().copied()).collect()),
        outside,
    }
}
