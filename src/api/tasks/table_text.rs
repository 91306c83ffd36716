//! The `table-text` task: a table of any format as CSV, which a `predict` job takes for its `newRows`.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::protocol::Failure;
use crate::format::write_table;

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(type = "Record<never, never>")]
pub struct TableTextTask {}

#[derive(Clone, Debug, Serialize, TS)]
pub struct TableTextReport {
    /// With a header, and every cell as it was read.
    pub text: String,
    pub rows: usize,
}

pub fn run(
    _: &TableTextTask,
    context: Context<TableTextReport>,
) -> Result<TableTextReport, Failure> {
    let options = context.settings.prepare.clone().unwrap_or_default().read_options()?;
    let read =
        context.watcher.watch_to_the_end(|control| context.source.table(&options, control))?;
    Ok(TableTextReport { text: write_table(&read.0, false), rows: read.0.rows() })
}
