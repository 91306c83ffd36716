//! The `local-scores` task: the parent sets that survive pruning, for other exact solvers.

use dagsmith_core::math::inverse;
use dagsmith_core::score::Family;
use dagsmith_exchange::write_jkl;
use dagsmith_learn::{Cache, EXACT, Problem};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::inputs::Names;
use crate::api::protocol::Failure;

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(type = "Record<never, never>")]
pub struct LocalScoresTask {}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LocalScoresReport {
    /// In the `.jkl` format, which numbers the variables from 0 in the order of `variables`.
    pub text: String,
    pub variables: Vec<String>,
    pub parent_sets: usize,
}

pub fn run(
    _: &LocalScoresTask,
    mut context: Context<LocalScoresReport>,
) -> Result<LocalScoresReport, Failure> {
    let (settings, table) = (&context.searching(EXACT)?, context.fully_completed()?);
    let (dataset, names) = (table.dataset(), Names(table.dataset().schema()));
    let constraints = &settings.constraints(names, settings.max_parents(names))?;
    let score = &*settings.score(dataset)?.on(dataset);
    let problem = Problem { dataset: Some(dataset), score, constraints, seed: settings.seed() };
    let time_limit = settings.time_limit()?;
    let (candidates, _) = context.watcher.watch(context.limits()?, &|_| None, |control| {
        Cache::default().into_candidates(problem, &control.within(time_limit))
    });
    let (candidates, column_of) = (candidates?, inverse(dataset.schema().column_order()));
    let plain = |family: &Family| {
        (family.score, family.parents.iter().map(|parent| column_of[parent]).collect())
    };
    let lists: Vec<Vec<_>> = dataset
        .schema()
        .column_order()
        .iter()
        .map(|&child| candidates.of(child).iter().map(plain).collect())
        .collect();
    Ok(LocalScoresReport {
        text: write_jkl(&lists),
        variables: names.all(),
        parent_sets: candidates.total(),
    })
}
