//! The `compose` task: a network file from variables and probabilities that the job lists. It reads no file.

use dagsmith_exchange::{TypedVariable, typed_network};
use serde::Deserialize;
use ts_rs::TS;

use super::export::{ExportReport, NetworkFormat};
use crate::api::context::Context;
use crate::api::protocol::Failure;

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ComposeTask {
    variables: Vec<ComposedVariable>,
    /// `bif` by default.
    format: Option<NetworkFormat>,
}

#[derive(Clone, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ComposedVariable {
    name: String,
    states: Vec<String>,
    parents: Vec<String>,
    /// One row for each combination of the parents' states, the last parent's changing fastest.
    probabilities: Vec<Vec<f64>>,
}

pub type ComposeReport = ExportReport;

pub fn run(task: &ComposeTask, _: Context<ComposeReport>) -> Result<ComposeReport, Failure> {
    if task.variables.is_empty() {
        return Err(Failure::new("invalid-network", "a network needs at least one variable"));
    }
    let typed = |ComposedVariable { name, states, parents, probabilities }| TypedVariable {
        name,
        states,
        parents,
        probabilities,
    };
    let network = typed_network(task.variables.iter().cloned().map(typed).collect())
        .map_err(|cause| Failure::new("invalid-network", cause))?;
    Ok(ExportReport::new(&network, task.format.unwrap_or(NetworkFormat::Bif).into()))
}
