//! The `trust` task: edge costs, other methods, the bootstrap and the prior sweep, run in turn.

mod verdicts;

use dagsmith_core::control::{Control, Halt, Ledger};
use dagsmith_learn::{CHOW_LIU, EXACT, HC, MMHC, TABU, learn};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::arc_strength::{ArcStrengthTask, StrengthResult};
use super::edge_cost::{CostPlan, CostResult};
use super::prior_sweep::{PriorSweepTask, SweepPlan, SweepResult, Varied};
use crate::api::context::Context;
use crate::api::options::{Algorithm, EssGrid, MethodChoice};
use crate::api::protocol::Failure;
use crate::api::reports::Study;
use verdicts::{EdgeVerdict, Findings, MethodResult, VerdictRule};

/// Tried beside exact search, to see which of them find each edge.
const OTHER_METHODS: [Algorithm; 4] =
    [Algorithm(TABU), Algorithm(HC), Algorithm(MMHC), Algorithm(CHOW_LIU)];

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct TrustTask {
    /// The bootstrap's, as are the next two. (serde cannot flatten its task, which flattens this.)
    #[serde(flatten)]
    method: MethodChoice,
    replicates: Option<u32>,
    threshold: Option<f64>,
    ess: Option<EssGrid>,
    /// Also sweep the prior on halvings of the rows.
    subsamples: Option<bool>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct TrustReport {
    #[serde(flatten)]
    pub study: Study,
    /// Every edge of the network or of any prior's, and every other with a support of 0.5 or more.
    pub edges: Vec<EdgeVerdict>,
    pub rule: VerdictRule,
    pub costs: CostResult,
    pub methods: Vec<MethodResult>,
    pub strength: StrengthResult,
    /// Null for a score with nothing to vary. Made by tabu search if the network was not proved.
    pub sweep: Option<SweepResult>,
}

fn try_methods(
    plan: &CostPlan,
    time_limit: f64,
    results: &Ledger<Vec<MethodResult>>,
    control: &Control,
) -> Result<(), Halt> {
    let (problem, names) = (plan.problem(), plan.names());
    for algorithm in OTHER_METHODS {
        control.phase("Trying other methods", None);
        // A method that cannot honour the constraints has no say.
        let Ok(method) = MethodChoice::of(algorithm).checked(names, problem.constraints) else {
            continue;
        };
        let outcome = learn(problem, &method, None, &control.quiet().within(time_limit));
        control.check()?;
        let (arcs, score) = (names.arcs(outcome.best.structure.dag()), outcome.best.score());
        results.update(|results| {
            results.push(MethodResult { algorithm, arcs, score, status: outcome.ending.into() })
        });
    }
    Ok(())
}

pub fn run(task: &TrustTask, mut context: Context<TrustReport>) -> Result<TrustReport, Failure> {
    let (settings, table) = (&context.searching(EXACT)?, context.completed()?);
    let costs = CostPlan::new(settings, table.dataset())?;
    let TrustTask { replicates, threshold, .. } = *task;
    let strength = ArcStrengthTask { method: task.method.clone(), replicates, threshold }
        .plan(settings, &table.prepared)?;
    let sweep_by = |algorithm| {
        let (ess, subsamples) = (task.ess.clone(), task.subsamples);
        PriorSweepTask { ess, subsamples, algorithm: Some(algorithm), ..Default::default() }
            .plan(settings, &table)
    };
    let sweeps = if Varied::of(settings.score(table.dataset())?.kind).is_some() {
        vec![sweep_by(Algorithm(TABU))?, sweep_by(Algorithm(EXACT))?]
    } else {
        Vec::new()
    };
    // Forty proofs are out of reach where one is.
    let sweep = || {
        let ending =
            costs.costs.read(|costs| costs.optimum.as_ref().map(|(optimum, _)| optimum.ending));
        sweeps.get(usize::from(ending.is_some_and(|ending| ending.is_proved())))
    };
    let (methods, time_limit) = (Ledger::default(), settings.time_limit()?);
    let report = |study| {
        let (sweep, points) =
            (sweep().map(SweepPlan::result), sweep().map_or(0, SweepPlan::points));
        let (costs, methods) = (costs.result(), methods.read(Vec::clone));
        let (replicates, strength) = (strength.bootstrap.replicates, strength.result());
        let complete = strength.replicates == replicates
            && sweep.as_ref().is_none_or(|sweep| sweep.robustness.points.len() == points);
        let edges = Findings {
            costs: &costs,
            methods: &methods,
            strength: &strength,
            sweep: sweep.as_ref(),
            complete,
        }
        .edges();
        TrustReport { study, edges, rule: VerdictRule::default(), costs, methods, strength, sweep }
    };
    let has_news = || {
        costs.costs.has_news()
            | methods.has_news()
            | strength.votes.has_news()
            | sweep().is_some_and(SweepPlan::has_news)
    };
    context.study(table.dataset(), has_news, report, |control| {
        // The verdicts do not rest on the subsamples, so those come last.
        control.in_stages(3 + usize::from(task.subsamples == Some(true)), |stage, control| {
            match (stage, sweep()) {
                (0, _) => {
                    try_methods(&costs, time_limit, &methods, control)?;
                    // A network that could not be proved says so itself.
                    costs.run(control).or_else(|_| control.check())
                }
                (2, _) => strength.run(control),
                (1, Some(sweep)) => sweep.run_whole(control),
                (_, sweep) => sweep.map_or(Ok(()), |sweep| sweep.run_subsamples(control)),
            }
        })
    })
}
