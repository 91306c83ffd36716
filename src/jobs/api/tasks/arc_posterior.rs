//! The `arc-posterior` task: the probability of every arc, over all the networks that are allowed.

use dagsmith_core::control::{Control, Ledger};
use dagsmith_learn::{
    ArcPosterior, EXACT, Options, Posterior, Problem, WORK, exact_posterior_bytes,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::score::ScoreReport;
use crate::api::context::Context;
use crate::api::inputs::Names;
use crate::api::options::{ScoreChoice, Settings};
use crate::api::protocol::{Arc, Failure, checked_work};
use crate::api::reports::Study;

/// Up to here the sums take some seconds at most.
const MOST_SUMMED_UNASKED: usize = 18;
/// Up to here the best network is proved in a small part of the time that the probabilities take.
const MOST_VARIABLES_PROVED: usize = 24;
/// Beyond this, arcs that no sample has are left out of the report.
const MOST_WITH_EVERY_PAIR: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum PosteriorMethod {
    Exact,
    Sample,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ArcPosteriorTask {
    /// Unless one is named: `exact` up to 18 variables, and `sample` beyond.
    method: Option<PosteriorMethod>,
    /// For `sample`: its budget, in units that take one to three seconds on two threads.
    work: Option<f64>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ArcPosteriorReport {
    #[serde(flatten)]
    pub study: Study,
    /// What gave `arcs`. Exact sums that were stopped leave a short sample.
    pub method: PosteriorMethod,
    /// The likeliest first. Empty if it was stopped before any were known.
    pub arcs: Vec<ArcProbability>,
    /// Of a sample.
    pub convergence: Option<Convergence>,
    /// Null unless each variable's parents were chosen among only so many candidates.
    pub candidate_parents: Option<usize>,
    /// Up to 24 variables, the network that exact search gives. Beyond that, or after a stop, the best that was met.
    pub network: Option<ScoreReport>,
    pub score: ScoreChoice,
    pub max_parents: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ArcProbability {
    pub from: String,
    pub to: String,
    pub probability: f64,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Convergence {
    pub chains: usize,
    pub samples: usize,
    /// The largest of any arc, from the spread of the chains' estimates.
    pub standard_error: f64,
    /// Whether that is at most 0.025, once the chains have started apart.
    pub converged: bool,
}

impl ArcPosteriorTask {
    fn checked_method(
        &self,
        variables: usize,
        settings: &Settings,
    ) -> Result<PosteriorMethod, Failure> {
        let bytes = exact_posterior_bytes(variables);
        let fits = settings.limits()?.memory.has_room(bytes);
        match self.method {
            None if fits && variables <= MOST_SUMMED_UNASKED => Ok(PosteriorMethod::Exact),
            Some(PosteriorMethod::Exact) if !fits => {
                let size = if bytes < 1e15 {
                    format!("{:.0} MB", (bytes / 1e6).ceil())
                } else {
                    "more than a petabyte".into()
                };
                let message = format!(
                    "exact probabilities for {variables} variables need {size}, which is over the memory limit; sample them (`method`), or use fewer columns"
                );
                Err(Failure::new("too-large", message))
            }
            method => Ok(method.unwrap_or(PosteriorMethod::Sample)),
        }
    }
}

fn listed_arcs(names: Names, found: &[(usize, usize, f64)]) -> Vec<ArcProbability> {
    let (n, mut arcs) = (names.count(), found.to_vec());
    arcs.retain(|arc| arc.2 > 0.0);
    if n <= MOST_WITH_EVERY_PAIR && !found.is_empty() {
        let mut is_listed = vec![false; n * n];
        arcs.iter().for_each(|&(from, to, _)| is_listed[from * n + to] = true);
        arcs.extend(
            (0..n * n)
                .filter(|&at| !is_listed[at] && at / n != at % n)
                .map(|at| (at / n, at % n, 0.0)),
        );
    }
    arcs.sort_by(|a, b| b.2.total_cmp(&a.2));
    let named = |(from, to, probability)| {
        let Arc(from, to) = names.arc(from, to);
        ArcProbability { from, to, probability }
    };
    arcs.into_iter().map(named).collect()
}

/// The probabilities are set beside the network that exact search gives, and not beside one of their own.
fn take_optimum(problem: Problem, found: &Ledger<Posterior>, control: &Control) {
    control.phase("Finding the best network", None);
    let outcome = dagsmith_learn::learn(problem, &EXACT.into(), None, &control.quiet());
    if outcome.ending.halt().is_none() {
        found.update(|found| found.best = Some(outcome.best.structure.dag().clone()));
    }
}

pub fn run(
    task: &ArcPosteriorTask,
    mut context: Context<ArcPosteriorReport>,
) -> Result<ArcPosteriorReport, Failure> {
    let method = task.checked_method(context.prepared()?.dataset.width(), context.settings)?;
    let work = checked_work(task.work.unwrap_or(Options::default().number(&WORK)))?;
    let (settings, table) = (&context.searching(EXACT)?, context.completed()?);
    let (dataset, names) = (table.dataset(), Names(table.dataset().schema()));
    let (score, max_parents) =
        (&*settings.score(dataset)?.on(dataset), settings.max_parents(names));
    let constraints = &settings.constraints(names, max_parents)?;
    let problem = Problem { dataset: Some(dataset), score, constraints, seed: settings.seed() };
    let (found, time_limit) = (&Ledger::<Posterior>::default(), settings.time_limit()?);
    let report = |study| {
        found.read(|found| ArcPosteriorReport {
            study,
            method: if found.convergence.is_some() { PosteriorMethod::Sample } else { method },
            arcs: listed_arcs(names, &found.arcs),
            convergence: found.convergence.map(
                |dagsmith_learn::Convergence { chains, samples, standard_error, converged }| {
                    Convergence { chains, samples, standard_error, converged }
                },
            ),
            candidate_parents: found.candidate_parents,
            network: found
                .best
                .as_ref()
                .map(|dag| ScoreReport::new(names, problem, dag, &score.network(dag))),
            score: settings.score_choice(dataset),
            max_parents,
        })
    };
    context.study(
        dataset,
        || found.has_news(),
        report,
        |control| {
            let (posterior, control) =
                (ArcPosterior { problem, found }, &control.within(time_limit));
            match method {
                PosteriorMethod::Exact => posterior.exact(control),
                PosteriorMethod::Sample => posterior.sample(work, control),
            }?;
            if names.count() <= MOST_VARIABLES_PROVED {
                take_optimum(problem, found, control);
            }
            Ok(())
        },
    )
}
