//! The `learn` task: a network, and exactly what is known about it.

use dagsmith_core::control::{Halt, Ledger};
use dagsmith_core::graph::Dag;
use dagsmith_learn::{
    Ending, Method, Outcome, Problem, Remark, Standing, Structure, first_of_ties, learn,
};
use serde::Serialize;
use ts_rs::TS;

use super::score::ScoreReport;
use crate::api::context::{Context, Preliminary};
use crate::api::inputs::Names;
use crate::api::options::{Algorithm, MethodChoice, ScoreChoice, ScoreName, Settings};
use crate::api::protocol::{Arc, Failure, SolverName, Status, StoppedBy};
use crate::api::reports::MethodFindings;

pub type LearnTask = MethodChoice;

mirror! {
    #[serde(rename_all = "lowercase")]
    MoveKind = dagsmith_learn::MoveKind { Add, Delete, Reverse }
}

/// One step of a local search. The arc is as it stood before a deletion or reversal.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Move {
    pub kind: MoveKind,
    pub arc: Arc,
    /// After the step.
    pub score: f64,
}

/// The settings that a run really had.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LearnSettings {
    pub algorithm: Algorithm,
    pub score: ScoreChoice,
    pub max_parents: u32,
    #[ts(type = "number")]
    pub seed: u64,
    pub time_limit: f64,
}

impl LearnSettings {
    pub fn new(
        settings: &Settings,
        names: Names,
        method: &MethodChoice,
        score: ScoreChoice,
    ) -> Result<Self, Failure> {
        Ok(Self {
            algorithm: method.algorithm(),
            score,
            max_parents: method.parent_limit(settings.max_parents(names)),
            seed: settings.seed(),
            time_limit: settings.time_limit()?,
        })
    }
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LearnReport {
    #[serde(flatten)]
    pub network: ScoreReport,
    pub status: Status,
    /// No network within the job's parent limit and constraints scores more.
    pub upper_bound: Option<f64>,
    /// The highest parent limit under which no network scores more than this one.
    pub proved_limit: Option<u32>,
    pub stopped_by: Option<StoppedBy>,
    /// The exact solver that worked on the hardest part.
    pub solver: Option<SolverName>,
    /// With `trace`, if any was made. Tabu search goes on past the best network, which is the one reported.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub moves: Option<Vec<Move>>,
    pub seconds: f64,
    pub settings: LearnSettings,
}

impl LearnReport {
    pub fn new(
        names: Names,
        problem: Problem,
        Outcome { best, ending }: &Outcome,
        settings: &LearnSettings,
        seconds: f64,
    ) -> Self {
        let mut network =
            ScoreReport::new(names, problem, best.structure.representative(), &best.families);
        let proved = ending.is_proved();
        network.covers_all_networks = ending.covers_all_networks().then_some(true);
        network.findings = MethodFindings::new(names, best);
        if best.structure.has_stand_in() {
            let class = &best.structure.class();
            (network.cpdag, network.pdag) = (names.pdag(class), names.pdag(class));
            network.directed_by_shape = None;
        }
        let named = |remark: &Remark| match *remark {
            Remark::Move(step, score) => {
                Some(Move { kind: step.kind.into(), arc: names.arc(step.from, step.to), score })
            }
            _ => None,
        };
        let moves: Vec<Move> = best.remarks.iter().filter_map(named).collect();
        Self {
            moves: Some(moves).filter(|moves| !moves.is_empty()),
            status: (*ending).into(),
            upper_bound: if proved { Some(network.score) } else { best.upper_bound },
            proved_limit: if proved {
                Some(settings.max_parents)
            } else {
                best.proved_limit.map(|limit| limit as u32)
            },
            stopped_by: ending.halt().map(Into::into),
            solver: best.solver.map(Into::into),
            network,
            seconds,
            settings: settings.clone(),
        }
    }
}

pub fn run(task: &LearnTask, mut context: Context<LearnReport>) -> Result<LearnReport, Failure> {
    if context.source.holds_scores() {
        return run_on_scores(task, context);
    }
    let settings = &context.searching(task.algorithm().0)?;
    let table = context.completed()?;
    let (dataset, names) = (table.dataset(), Names(table.dataset().schema()));
    let used = LearnSettings::new(settings, names, task, settings.score_choice(dataset))?;
    let score = &*settings.score(dataset)?.on(dataset);
    let constraints = &settings.constraints(names, settings.max_parents(names))?;
    let problem = Problem { dataset: Some(dataset), score, constraints, seed: used.seed };
    let mut method = task.checked(names, constraints)?;
    method.options.known = context.preliminary.network.take();
    search(&method, &context, names, problem, &used, &|_| Ok(()))
}

/// The file says what the score is, and how many parents there may be unless the job does.
fn run_on_scores(task: &LearnTask, context: Context<LearnReport>) -> Result<LearnReport, Failure> {
    let algorithm = task.algorithm();
    if algorithm.0.needs_rows {
        let id = algorithm.id();
        return Err(Failure::invalid_job(format!(
            "`{id}` needs the rows of a table, and a .jkl file holds only scores"
        )));
    }
    let file = context.source.scores()?;
    let (score, names) = (&file.score, Names(&file.schema));
    let mut used = LearnSettings {
        max_parents: context
            .settings
            .max_parents
            .map_or(score.max_parents() as u32, |limit| limit.among(names.count())),
        ..LearnSettings::new(
            context.settings,
            names,
            task,
            ScoreChoice { name: ScoreName::OfFile, ..ScoreChoice::default() },
        )?
    };
    let constraints = &context.settings.constraints(names, used.max_parents)?;
    let problem = Problem { dataset: None, score, constraints, seed: used.seed };
    used.max_parents = task.parent_limit(used.max_parents);
    search(&task.checked(names, constraints)?, &context, names, problem, &used, &|dag| {
        let Some(child) = score.unlisted_in(dag) else { return Ok(()) };
        let message = format!(
            "the search found no network of the file's parent sets that meets the parent limit and the constraints: none was left for \"{}\"",
            names.name(child)
        );
        Err(Failure::new("conflicting-constraints", message))
    })
}

/// Reports only networks that pass `check`.
fn search(
    method: &Method,
    context: &Context<LearnReport>,
    names: Names,
    problem: Problem,
    used: &LearnSettings,
    check: &(dyn Fn(&Dag) -> Result<(), Failure> + Sync),
) -> Result<LearnReport, Failure> {
    let limits = context.limits()?;
    let Preliminary { seconds: spent, halt, .. } = context.preliminary;
    let report = |outcome: &Outcome, seconds: f64| {
        check(outcome.best.structure.representative())
            .map(|()| LearnReport::new(names, problem, outcome, used, spent + seconds))
    };
    let latest = Ledger::new(None);
    let remember = |standing: &Standing| latest.update(|latest| *latest = Some(standing.clone()));
    let partial = |seconds: f64| {
        let best = latest.update(Option::take)?;
        report(&Outcome { best, ending: Ending::Stopped(Halt::User) }, seconds).ok()
    };
    let (mut outcome, seconds) = context.watcher.watch(limits, &partial, |control| {
        learn(problem, method, Some(&remember), &control.within(used.time_limit - spent))
    });
    // The search for a parent limit gives this one a start, and naming that limit must not change the result.
    let is_open = method.learner.proves && problem.score.shapes().is_some();
    if let Some(dag) =
        is_open.then(|| first_of_ties(outcome.best.structure.dag(), problem)).flatten()
    {
        outcome.best.families = problem.score.network(&dag);
        outcome.best.structure = Structure::Dag(dag);
    }
    report(&Outcome { ending: halt.map_or(outcome.ending, Ending::Stopped), ..outcome }, seconds)
}
