//! The `separation` task: whether some variables d-separate two others.

use std::collections::BTreeSet;

use dagsmith_core::graph::{Dag, ParentSet};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::inputs::{Names, listed_schema};
use crate::api::protocol::{Arc, Failure};

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct SeparationTask {
    /// Without them, the file is a network.
    arcs: Option<Vec<Arc>>,
    first: String,
    second: String,
    given: Option<Vec<String>>,
    /// If given, the file is not read.
    variables: Option<BTreeSet<String>>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SeparationReport {
    pub separated: bool,
    /// A shortest open path, from `first` to `second`. Null if they are separated.
    pub path: Option<Vec<String>>,
    /// The variables on it at which two arrows meet. Each is given, or has a descendant that is.
    pub colliders: Vec<String>,
}

pub fn run(
    task: &SeparationTask,
    mut context: Context<SeparationReport>,
) -> Result<SeparationReport, Failure> {
    let schema = match (&task.variables, &task.arcs) {
        (Some(variables), _) => listed_schema(variables)?,
        (None, Some(_)) => context.prepared()?.dataset.schema().clone(),
        (None, None) => {
            let network = context.network(None, None)?;
            return judge(task, Names(&network.schema), &network.dag);
        }
    };
    let dag = Names(&schema).dag(task.arcs.as_deref().unwrap_or_default(), "the arcs")?;
    judge(task, Names(&schema), &dag)
}

fn judge(task: &SeparationTask, names: Names, dag: &Dag) -> Result<SeparationReport, Failure> {
    let pair @ [first, second] =
        names.pair([(&task.first, "`first`"), (&task.second, "`second`")])?;
    let given: ParentSet = names.given(task.given.iter().flatten(), pair)?;
    let path = dag.open_path(first, second, &given);
    let steps = path.iter().flat_map(|path| path.windows(3));
    let meet = steps.filter(|step| dag.has_arc(step[0], step[1]) && dag.has_arc(step[2], step[1]));
    Ok(SeparationReport {
        colliders: meet.map(|step| names.name(step[1]).into()).collect(),
        separated: path.is_none(),
        path: path.map(|path| path.into_iter().map(|at| names.name(at).into()).collect()),
    })
}
