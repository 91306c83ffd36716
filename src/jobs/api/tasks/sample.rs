//! The `sample` task: seeded rows from a network. A smaller sample is the start of a larger one.

use dagsmith_core::math::Random;
use dagsmith_model::Finding;
use dagsmith_tables::table::MAX_ROWS;
use dagsmith_tables::writing::{csv_cell, guarded};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::inputs::Terms;
use crate::api::options::EstimatorName;
use crate::api::protocol::{Arc, Failure, checked_count};

/// Browsers hold no string much longer.
const MOST_BYTES: f64 = 4e8;

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct SampleTask {
    /// If given, the file is a table, and this network is fitted to it.
    arcs: Option<Vec<Arc>>,
    estimator: Option<EstimatorName>,
    rows: u32,
    /// Leave out the apostrophe that keeps a spreadsheet from running a name such as `=A1`.
    verbatim: Option<bool>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SampleReport {
    /// CSV, with a header.
    pub text: String,
    pub rows: usize,
}

/// About what a kept number takes.
const NUMBER_LENGTH: f64 = 12.0;

/// To a millionth of its standard deviation, or the nearest level of an ordered scale. Whole if the table's are.
fn write_number(model: Terms, variable: usize, value: f64, levels: &[String], text: &mut String) {
    let number = model.bounded(variable, model.original(variable, value));
    let distance = |level: &(&str, f64)| (level.1 - number).abs();
    let nearest =
        model.encoder(variable).levels().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    if let Some(state) = nearest.and_then(|(name, _)| model.state(variable, name)) {
        return text.push_str(&levels[state]);
    }
    if model.model.codings[variable].is_whole {
        return text.push_str(&(number.round() + 0.0).to_string());
    }
    let spread = (model.original(variable, 1.0) - model.original(variable, -1.0)).max(1e-300);
    let decimals = (6.0 - libm::log10(spread)).clamp(0.0, 300.0) as usize;
    text.push_str(&format!("{number:.decimals$}"));
}

pub fn run(task: &SampleTask, mut context: Context<SampleReport>) -> Result<SampleReport, Failure> {
    let rows = checked_count(task.rows, 1..=MAX_ROWS, "the number of rows", "rows")?;
    let file = context.network(task.arcs.as_deref(), task.estimator)?;
    let terms @ Terms { model: network, .. } = file.terms()?;
    let cell = |text: &String| {
        if task.verbatim == Some(true) { csv_cell(text) } else { csv_cell(&guarded(text)) }
    };
    let columns = network.schema.column_order();
    let cells: Vec<Vec<String>> = columns
        .iter()
        .map(|&variable| network.schema.variables()[variable].states.iter().map(cell).collect())
        .collect();
    let mean_length = |texts: &Vec<String>| 1.0 + texts.concat().len() as f64 / texts.len() as f64;
    let length = |(&variable, texts)| {
        if network.schema.is_continuous(variable) { NUMBER_LENGTH } else { mean_length(texts) }
    };
    let bytes = rows as f64 * columns.iter().zip(&cells).map(length).sum::<f64>();
    if bytes > MOST_BYTES {
        let message = format!(
            "{rows} rows would take about {:.0} MB, and the limit is {} MB",
            bytes / 1e6,
            MOST_BYTES / 1e6
        );
        return Err(Failure::new("too-large", message));
    }
    let header: Vec<String> =
        columns.iter().map(|&variable| cell(&network.schema.variables()[variable].name)).collect();
    let mut text = header.join(",") + "\n";
    let (seed, size) = (context.settings.seed(), network.size());
    let (mut random, no_values, mut row) =
        (Random::new(seed, 0), vec![Finding::Unknown; size], vec![0.0; size]);
    context.step(|control| {
        let _lease = control.memory().lease(bytes)?;
        control.phase("Sampling", None);
        for step in 0..rows {
            control.check_step(step)?;
            network.draw(&no_values, &mut row, &mut random);
            for (&variable, cells) in columns.iter().zip(&cells) {
                if network.schema.is_continuous(variable) {
                    write_number(terms, variable, row[variable], cells, &mut text);
                } else {
                    text.push_str(&cells[row[variable] as usize]);
                }
                text.push(',');
            }
            text.pop();
            text.push('\n');
        }
        Ok(SampleReport { text, rows })
    })
}
