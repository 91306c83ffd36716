//! The `check-rules` task: whether any network can obey the rules. It fails as a search would, but counts nothing.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::inputs::Names;
use crate::api::protocol::Failure;
use crate::study::GENEROUS_LIMIT;

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(type = "Record<never, never>")]
pub struct CheckRulesTask {}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CheckRulesReport {
    pub variables: Vec<String>,
}

pub fn run(
    _: &CheckRulesTask,
    mut context: Context<CheckRulesReport>,
) -> Result<CheckRulesReport, Failure> {
    let (prepared, settings) = (context.prepared()?, context.settings);
    let names = Names(prepared.dataset.schema());
    let is_open = settings.max_parents.is_none() && settings.suits_limit_to(&prepared.dataset);
    settings
        .constraints(names, if is_open { GENEROUS_LIMIT } else { settings.max_parents(names) })?;
    Ok(CheckRulesReport { variables: names.all() })
}
