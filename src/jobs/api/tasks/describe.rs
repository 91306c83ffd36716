//! The `describe` task: what a network holds.

use dagsmith_core::graph;
use dagsmith_model::{Finding, exact_bytes};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::export::NetworkFormat;
use crate::api::context::Context;
use crate::api::inputs::Names;
use crate::api::options::EstimatorName;
use crate::api::protocol::{Arc, Failure, Pdag};
use crate::api::reports::{Equation, NamedStates, ProbabilityTable, local_distributions};

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct DescribeTask {
    /// If given, the file is a table, and this network is fitted to it.
    arcs: Option<Vec<Arc>>,
    estimator: Option<EstimatorName>,
    /// The variables whose tables are wanted.
    tables: Option<Vec<String>>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct DescribeReport {
    /// `arc-list` if the job gives the `arcs`.
    pub format: NetworkFormat,
    /// Of a network file.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub encoding: Option<String>,
    /// With no states, if the file holds only arcs.
    pub variables: Vec<NamedStates>,
    pub arcs: Vec<Arc>,
    /// If the file calls any variables unmeasured.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub latent: Option<Vec<String>>,
    pub cpdag: Pdag,
    /// Null if the file holds only arcs.
    pub exact_inference: Option<InferenceCost>,
    pub tables: Vec<ProbabilityTable>,
    /// If numbers are kept: in the place of a table, for a number or a category with one as a parent.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub equations: Option<Vec<Equation>>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct InferenceCost {
    /// At least this much.
    pub megabytes: f64,
    /// Whether that is within the job's memory limit. Never, for numbers and categories together, or with curves.
    pub fits: bool,
}

pub fn run(
    task: &DescribeTask,
    mut context: Context<DescribeReport>,
) -> Result<DescribeReport, Failure> {
    let (file, memory) =
        (context.network(task.arcs.as_deref(), task.estimator)?, context.settings.limits()?.memory);
    let (schema, dag, names) = (&file.schema, &file.dag, Names(&file.schema));
    let shown = names.variables(task.tables.iter().flatten(), "`tables`")?;
    let (tables, equations) = match file.terms() {
        Err(_) if shown.is_empty() => Default::default(),
        terms => local_distributions(terms?, &shown, None),
    };
    let nothing_known = vec![Finding::Unknown; schema.width()];
    let exact_inference =
        file.model.as_ref().map(|model| exact_bytes(model, &nothing_known)).map(|bytes| {
            InferenceCost {
                megabytes: bytes.unwrap_or(0.0) / 1e6,
                fits: bytes.is_some_and(|bytes| memory.has_room(bytes)),
            }
        });
    Ok(DescribeReport {
        format: file.format.map_or(NetworkFormat::ArcList, Into::into),
        encoding: file.encoding.map(str::to_lowercase),
        variables: schema
            .column_order()
            .iter()
            .map(|&variable| (&schema.variables()[variable]).into())
            .collect(),
        arcs: names.arcs(dag),
        latent: (!file.latent.is_empty()).then(|| names.of(&file.latent)),
        cpdag: names.pdag(&graph::Pdag::equivalence_class(dag)),
        exact_inference,
        tables,
        equations,
    })
}
