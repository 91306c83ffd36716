//! The `fit` task: a given network's probabilities, as a file or as tables to read.

use dagsmith_core::control::Control;
use dagsmith_core::dataset::Dataset;
use dagsmith_core::graph::Dag;
use dagsmith_exchange::NetworkFile;
use dagsmith_model::{Fitting, fit_observed};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::export::{ExportReport, NetworkFormat};
use crate::api::context::Context;
use crate::api::inputs::{Assumed, Names, file_of};
use crate::api::options::{EstimatorName, check_size};
use crate::api::protocol::{Arc, Failure, PagEdge};
use crate::api::reports::{Equation, ProbabilityTable, local_distributions};

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct FitTask {
    arcs: Vec<Arc>,
    /// Variables of the arcs that were not measured. A format that holds probabilities leaves them out.
    latent: Option<Vec<String>>,
    /// Written in the place of the arcs, in DOT, dagitty's or Tetrad's text, or a list of arcs.
    pag: Option<Vec<PagEdge>>,
    /// `bif` by default. With `tables` and no format, `text` is empty.
    format: Option<NetworkFormat>,
    estimator: Option<EstimatorName>,
    /// The variables whose tables and counts are wanted.
    tables: Option<Vec<String>>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FitReport {
    #[serde(flatten)]
    pub file: ExportReport,
    pub tables: Vec<ProbabilityTable>,
    /// If numbers are kept: in the place of a table, for a number or a category with one as a parent.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub equations: Option<Vec<Equation>>,
}

/// In a format that holds tables, for which kept numbers are fitted in their bins.
fn write_fitted(
    dataset: &Dataset,
    dag: &Dag,
    format: dagsmith_exchange::NetworkFormat,
    fitting: Fitting,
    control: &Control,
) -> Result<ExportReport, Failure> {
    let schema = dataset.schema();
    if schema.has_continuous() {
        let kept = schema.column_order().iter().filter(|&&variable| schema.is_continuous(variable));
        let binned = Some(kept.map(|&variable| Names(schema).name(variable).into()).collect());
        let file = write_fitted(&dataset.binned(), dag, format, fitting, control)?;
        return Ok(ExportReport { binned, ..file });
    }
    check_size(Names(schema), dag, dag.topological_order())?;
    let model = fit_observed(dataset, dag, fitting, control)?;
    Ok(ExportReport::new(&file_of(schema, dag, Some(&model)), format))
}

/// Without gaps a family's fit does not depend on the others, whose tables might be too large.
fn part_needed(dag: &Dag, shown: &[usize], dataset: &Dataset) -> Dag {
    dag.keeping(|_, to| dataset.has_gaps() || shown.contains(&to))
}

pub fn run(task: &FitTask, mut context: Context<FitReport>) -> Result<FitReport, Failure> {
    let fitting = task.estimator.unwrap_or_default().checked(context.settings)?;
    let prepared = context.prepared()?;
    let (dataset, names) = (&prepared.dataset, Names(prepared.dataset.schema()));
    let assumed = Assumed::new(names, &task.arcs, &task.latent)?;
    let (dag, Assumed { schema, latent, .. }) = (&assumed.measured(), &assumed);
    let pag = task.pag.as_ref().map(|edges| Names(schema).pag(edges)).transpose()?;
    let graph = NetworkFile { pag, latent: latent.clone(), ..file_of(schema, &assumed.dag, None) };
    let shown = &names.variables(task.tables.iter().flatten(), "`tables`")?;
    check_size(names, dag, shown)?;
    let format = task.format.or(task.tables.is_none().then_some(NetworkFormat::Bif));
    context.step(|control| {
        control.phase("Fitting the network", None);
        let file = format.map(dagsmith_exchange::NetworkFormat::from).map(|format| {
            match format.has_tables() {
                true => write_fitted(dataset, dag, format, fitting, control),
                false => Ok(ExportReport::new(&graph, format)),
            }
        });
        let file = file.transpose()?.unwrap_or_default();
        if shown.is_empty() {
            return Ok(FitReport { file, tables: Vec::new(), equations: None });
        }
        let fitted = prepared.fitted(part_needed(dag, shown, dataset), fitting, control)?;
        let (tables, equations) = local_distributions(fitted.terms()?, shown, Some(dataset));
        Ok(FitReport { file, tables, equations })
    })
}
