//! The `near-best` task: every equivalence class that explains the table nearly as well as the best.

use dagsmith_core::control::Ledger;
use dagsmith_core::graph::{self, Dag};
use dagsmith_learn::{EXACT, NearBest, NearBestSearch, Problem};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::inputs::Names;
use crate::api::options::ScoreChoice;
use crate::api::protocol::{Arc, Failure, Pdag, Status, checked_count};
use crate::api::reports::Study;

const DEFAULT_BAYES_FACTOR: f64 = 20.0;
const DEFAULT_LIMIT: u32 = 1000;

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct NearBestTask {
    /// How many times likelier than a listed network the best may be; 20 by default.
    bayes_factor: Option<f64>,
    /// The most classes to list; 1,000 by default.
    limit: Option<u32>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct NearBestReport {
    #[serde(flatten)]
    pub study: Study,
    /// One for each class, best first.
    pub networks: Vec<NearNetwork>,
    /// Whether it is proved that no other class is within the factor.
    pub complete: bool,
    /// Whether it is proved that no other class scores more than the last, though the `limit` may have cut the list.
    pub exhaustive: bool,
    /// Of the search for the best network.
    pub best_status: Status,
    /// The edges that all the listed networks have, whichever way they point.
    pub shared: Vec<Arc>,
    pub bayes_factor: f64,
    pub limit: usize,
    pub score: ScoreChoice,
    pub max_parents: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct NearNetwork {
    pub arcs: Vec<Arc>,
    pub score: f64,
    /// Its class, also directed by the constraints.
    pub pdag: Pdag,
}

pub fn run(
    task: &NearBestTask,
    mut context: Context<NearBestReport>,
) -> Result<NearBestReport, Failure> {
    let bayes_factor = task.bayes_factor.unwrap_or(DEFAULT_BAYES_FACTOR);
    if bayes_factor < 1.0 {
        return Err(Failure::invalid_job(format!(
            "the Bayes factor (`bayesFactor`) must be at least 1, but is {bayes_factor}"
        )));
    }
    let limit = checked_count(
        task.limit.unwrap_or(DEFAULT_LIMIT),
        1..=100_000,
        "the number of networks",
        "limit",
    )?;
    let (settings, table) = (&context.searching(EXACT)?, context.completed()?);
    let (dataset, names) = (table.dataset(), Names(table.dataset().schema()));
    let (score, max_parents) =
        (&*settings.score(dataset)?.on(dataset), settings.max_parents(names));
    let constraints = &settings.constraints(names, max_parents)?;
    let problem = Problem { dataset: Some(dataset), score, constraints, seed: settings.seed() };
    let search = NearBestSearch { problem, ln_factor: libm::log(bayes_factor), limit };
    let (found, time_limit) = (Ledger::<NearBest>::default(), settings.time_limit()?);
    let network = |(dag, score): &(Dag, f64)| NearNetwork {
        arcs: names.arcs(dag),
        score: *score,
        pdag: names.pdag(&graph::Pdag::with_knowledge(dag, constraints)),
    };
    let report = |study| {
        found.read(|found| {
            let listed = &found.networks[..found.networks.len().min(limit)];
            let edges = listed.iter().take(1).flat_map(|(best, _)| best.arcs());
            let shared = edges.filter(|&(a, b)| listed.iter().all(|(dag, _)| dag.adjacent(a, b)));
            NearBestReport {
                study,
                networks: listed.iter().map(network).collect(),
                complete: found.is_exhaustive && found.networks.len() <= limit,
                exhaustive: found.is_exhaustive,
                best_status: found.ending.map_or(Status::Stopped, Into::into),
                shared: shared.map(|(a, b)| names.arc(a, b)).collect(),
                bayes_factor,
                limit,
                score: settings.score_choice(dataset),
                max_parents,
            }
        })
    };
    context.study(
        dataset,
        || found.has_news(),
        report,
        |control| search.run(&found, &control.within(time_limit)),
    )
}
