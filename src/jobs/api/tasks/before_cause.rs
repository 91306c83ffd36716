//! The `before-cause` task: a network's proposal of what comes before a cause.

use dagsmith_core::graph::Pdag;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::inputs::Names;
use crate::api::precedence::Precedence;
use crate::api::protocol::{Arc, Failure};

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct BeforeCauseTask {
    /// Without them, only the tiers and the table's design have a say.
    arcs: Option<Vec<Arc>>,
    cause: String,
    outcome: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct BeforeCauseReport {
    pub before: Vec<String>,
}

pub fn run(
    task: &BeforeCauseTask,
    mut context: Context<BeforeCauseReport>,
) -> Result<BeforeCauseReport, Failure> {
    let prepared = context.prepared()?;
    let (schema, names) = (prepared.dataset.schema(), Names(prepared.dataset.schema()));
    let [cause, outcome] = names.pair([(&task.cause, "`cause`"), (&task.outcome, "`outcome`")])?;
    let order = Precedence {
        schema,
        rules: &context.settings.constraints(names, u32::MAX)?,
        cause,
        outcome,
    };
    let dag = task.arcs.as_ref().map(|arcs| names.dag(arcs, "the arcs")).transpose()?;
    let before = match dag {
        Some(dag) => {
            order.before(&order.class(&dag).map_or(Pdag::equivalence_class(&dag), |own| own.pdag))
        }
        None => (0..names.count())
            .filter(|&own| own != outcome && order.known(own) == Some(true))
            .collect(),
    };
    Ok(BeforeCauseReport { before: names.of(&before.iter().filter(|&own| own != cause).collect()) })
}
