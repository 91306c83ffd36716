//! The `score` task: what a given network scores.

use dagsmith_core::dataset::Dataset;
use dagsmith_core::graph::{self, Dag};
use dagsmith_learn::{Problem, direct_by_shape};
use dagsmith_model::parameters;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::inputs::{Assumed, Names};
use crate::api::options::ScoreChoice;
use crate::api::protocol::{Arc, Failure, Pdag, Unmeasured};
use crate::api::reports::{ArcShape, MethodFindings, Slope, arc_shapes, slopes};

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ScoreTask {
    arcs: Vec<Arc>,
    /// Variables of the arcs that were not measured. Only the arcs between the others are scored.
    latent: Option<Vec<String>>,
}

/// A network with its score.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ScoreReport {
    pub variables: Vec<String>,
    pub rows: usize,
    pub arcs: Vec<Arc>,
    /// From a `score` job with `latent`. These are not among the `variables` and the `arcs`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub unmeasured: Option<Unmeasured>,
    /// The equivalence class.
    pub cpdag: Pdag,
    /// The equivalence class, also oriented by the constraints, by curves and products, and by Meek's rules.
    pub pdag: Pdag,
    /// If there are any: the arrows of `pdag` that only a curve or a product decides.
    #[serde(rename = "directedByShape", skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub directed_by_shape: Option<Vec<Arc>>,
    pub score: f64,
    /// The local score of each variable.
    #[ts(type = "Record<string, number>")]
    pub families: IndexMap<String, f64>,
    /// Free parameters: q (r − 1) for a table, and a regression's coefficients and variance.
    pub parameters: f64,
    /// If numbers are kept: one for each arc between two of them that is not among the `shapes`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub slopes: Option<Vec<Slope>>,
    /// If there are any: the arcs with a curve or a product.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub shapes: Option<Vec<ArcShape>>,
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
        Problem { dataset, score, constraints, .. }: Problem,
        dag: &Dag,
        families: &[f64],
    ) -> Self {
        let schema = names.0;
        let cpdag = graph::Pdag::equivalence_class(dag);
        let pdag = constraints.admits(dag).then(|| graph::Pdag::with_knowledge(dag, constraints));
        let mut pdag = pdag.unwrap_or_else(|| cpdag.clone());
        let by_shape = direct_by_shape(&mut pdag, dag, score);
        let of_family = |child: usize| {
            let terms = score.terms(child, dag.parents(child)).len()
                * schema.variables()[child].dimension();
            parameters(schema, child, dag.parents(child)) + terms as f64
        };
        Self {
            variables: names.all(),
            rows: dataset.map_or(0, Dataset::rows),
            arcs: names.arcs(dag),
            cpdag: names.pdag(&cpdag),
            pdag: names.pdag(&pdag),
            directed_by_shape: (!by_shape.is_empty())
                .then(|| by_shape.iter().map(|&(from, to)| names.arc(from, to)).collect()),
            score: families.iter().sum(),
            families: names.by_name(|variable| families[variable]),
            parameters: (0..names.count()).map(of_family).sum(),
            slopes: dataset.and_then(|dataset| slopes(dataset, dag, score)),
            shapes: Some(arc_shapes(names, dag, score)).filter(|shapes| !shapes.is_empty()),
            estimated: dataset.is_some_and(Dataset::is_estimated).then_some(true),
            measure: None,
            unmeasured: None,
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
    let assumed = Assumed::new(names, &task.arcs, &task.latent)?;
    let (dag, unmeasured) = (assumed.measured(), assumed.unmeasured());
    names.check_scorable(&dag)?;
    let score = score.on(dataset);
    let families = context.step(|control| {
        Ok(control.map(names.count(), |child| Ok(score.family(child, dag.parents(child))))?)
    })?;
    let constraints = &settings.constraints(names, u32::MAX)?;
    let problem =
        Problem { dataset: Some(dataset), score: &*score, constraints, seed: settings.seed() };
    let measure = dataset.needs_regressions().then(|| settings.score_choice(dataset));
    Ok(ScoreReport { measure, unmeasured, ..ScoreReport::new(names, problem, &dag, &families) })
}
