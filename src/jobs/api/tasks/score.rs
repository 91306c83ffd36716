//! The `score` task: what a given network scores.

use dagsmith_core::dataset::Dataset;
use dagsmith_core::graph::{self, Constraints, Dag};
use dagsmith_model::parameters;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::inputs::Names;
use crate::api::options::ScoreChoice;
use crate::api::protocol::{Arc, Failure, Pdag};
use crate::api::reports::{MethodFindings, Slope, slopes};

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ScoreTask {
    arcs: Vec<Arc>,
}

/// A network with its score.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ScoreReport {
    pub variables: Vec<String>,
    pub rows: usize,
    pub arcs: Vec<Arc>,
    /// The equivalence class.
    pub cpdag: Pdag,
    /// The equivalence class, also oriented by the constraints and Meek's rules.
    pub pdag: Pdag,
    pub score: f64,
    /// The local score of each variable.
    #[ts(type = "Record<string, number>")]
    pub families: IndexMap<String, f64>,
    /// Free parameters: q (r − 1) for a table, and a regression's coefficients and variance.
    pub parameters: f64,
    /// If numbers are kept: one for each arc between two of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub slopes: Option<Vec<Slope>>,
    /// Given only if it is true: the score is of expected counts, since gaps were estimated.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub estimated: Option<bool>,
    /// From a `score` job on kept numbers: the score that this is, which the engine may have chosen.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub measure: Option<ScoreChoice>,
    /// From a search, and only if it is true: the network is proved best whatever the parent limit.
    #[serde(rename = "coversAllNetworks", skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub covers_all_networks: Option<bool>,
    #[serde(flatten)]
    pub findings: MethodFindings,
}

impl ScoreReport {
    /// A network that breaks the constraints gains no directions from them.
    pub fn new(
        names: Names,
        dataset: Option<&Dataset>,
        dag: &Dag,
        families: &[f64],
        constraints: &Constraints,
    ) -> Self {
        let schema = names.0;
        let cpdag = graph::Pdag::equivalence_class(dag);
        let pdag = constraints.admits(dag).then(|| graph::Pdag::with_knowledge(dag, constraints));
        Self {
            variables: names.all(),
            rows: dataset.map_or(0, Dataset::rows),
            arcs: names.arcs(dag),
            cpdag: names.pdag(&cpdag),
            pdag: names.pdag(pdag.as_ref().unwrap_or(&cpdag)),
            score: families.iter().sum(),
            families: names.by_name(|variable| families[variable]),
            parameters: (0..names.count())
                .map(|child| parameters(schema, child, dag.parents(child)))
                .sum(),
            slopes: dataset.and_then(|dataset| slopes(dataset, dag)),
            estimated: dataset.is_some_and(Dataset::is_estimated).then_some(true),
            measure: None,
            covers_all_networks: None,
            findings: MethodFindings::default(),
        }
    }
}

pub fn run(task: &ScoreTask, mut context: Context<ScoreReport>) -> Result<ScoreReport, Failure> {
    let settings = context.settings;
    let table = context.fully_completed()?;
    let (dataset, score) = (table.dataset(), settings.score(table.dataset())?);
    let names = Names(dataset.schema());
    context.note_score(dataset);
    let dag = names.dag(&task.arcs, "the arcs")?;
    names.check_scorable(&dag)?;
    let score = score.on(dataset);
    let families = context.step(|control| {
        Ok(control.map(names.count(), |child| Ok(score.family(child, dag.parents(child))))?)
    })?;
    let constraints = &settings.constraints(names, u32::MAX)?;
    let measure = names.0.has_continuous().then(|| settings.score_choice(dataset));
    Ok(ScoreReport {
        measure,
        ..ScoreReport::new(names, Some(dataset), &dag, &families, constraints)
    })
}
