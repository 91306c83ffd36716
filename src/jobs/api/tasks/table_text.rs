//! The `table-text` task: a table of any format as CSV, which a `predict` job takes for its `newRows`.

use dagsmith_tables::readers::ReadOptions;
use dagsmith_tables::writing::write_table;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::protocol::{Failure, sentence};

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(type = "Record<never, never>")]
pub struct TableTextTask {}

#[derive(Clone, Debug, Serialize, TS)]
pub struct TableTextReport {
    /// With a header, and every cell as it was read.
    pub text: String,
    /// A blank row counts, so that every case keeps its place.
    pub rows: usize,
    /// What was skipped or guessed, in sentences.
    pub notes: Vec<String>,
    /// If a workbook's sheet was not named and several hold a table: those, of which the caller should choose one.
    pub sheets: Vec<String>,
}

pub fn run(
    _: &TableTextTask,
    mut context: Context<TableTextReport>,
) -> Result<TableTextReport, Failure> {
    let options = context.settings.prepare.clone().unwrap_or_default().read_options()?;
    let options = ReadOptions { blank_cases: true, ..options };
    context.reading(|source, control| {
        let (table, reading) = &*source.table(&options, control)?;
        let holds_table = |sheet: &&String| {
            source
                .table(&ReadOptions { sheet: Some((*sheet).clone()), ..options.clone() }, control)
                .is_ok()
        };
        let is_open = options.sheet.is_none() && reading.sheets.len() > 1;
        let sheets: Vec<String> =
            reading.sheets.iter().filter(|_| is_open).filter(holds_table).cloned().collect();
        control.check()?;
        Ok(TableTextReport {
            text: write_table(table, false),
            rows: table.rows(),
            notes: reading.notices.iter().map(|notice| sentence(&notice.to_string())).collect(),
            sheets: if sheets.len() > 1 { sheets } else { Vec::new() },
        })
    })
}
