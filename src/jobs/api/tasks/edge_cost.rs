//! The `edge-cost` task: how much worse the best network is without each of its edges.

use dagsmith_core::control::{Control, Halt, Ledger};
use dagsmith_core::dataset::Dataset;
use dagsmith_core::graph::Constraints;
use dagsmith_core::score::LocalScore;
use dagsmith_learn::{EXACT, Outcome, Problem, tolerance};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::learn::{LearnReport, LearnSettings};
use crate::api::context::Context;
use crate::api::inputs::Names;
use crate::api::options::{Algorithm, MethodChoice, Settings};
use crate::api::protocol::{Arc, Failure, Status};
use crate::api::reports::Study;
use crate::study::{Costs, edge_costs};

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(type = "Record<never, never>")]
pub struct EdgeCostTask {}

#[derive(Clone, Debug, Serialize, TS)]
pub struct EdgeCostReport {
    #[serde(flatten)]
    pub study: Study,
    #[serde(flatten)]
    pub costs: CostResult,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CostResult {
    /// The best network, as `learn` reports it. Unless it is proved, no edge has a cost.
    pub network: Option<LearnReport>,
    /// One for each of its arcs.
    pub edges: Vec<EdgeCost>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct EdgeCost {
    pub from: String,
    pub to: String,
    /// The drop in score to the best network without the edge: under BDeu, a log Bayes factor.
    /// Unless `status` is `optimal`, it is the most that the drop can be.
    pub cost: Option<f64>,
    /// The least that the drop can be.
    pub least_cost: Option<f64>,
    pub status: Status,
    /// Whether the cost is zero: an equally good network lacks the edge.
    pub tied: bool,
    /// A required arc has no cost, as no allowed network lacks it.
    pub required: bool,
}

/// A checked job, and what it has found so far.
pub struct CostPlan<'a> {
    dataset: &'a Dataset,
    score: Box<dyn LocalScore + 'a>,
    constraints: Constraints,
    settings: LearnSettings,
    pub costs: Ledger<Costs>,
}

impl<'a> CostPlan<'a> {
    pub fn new(settings: &Settings, dataset: &'a Dataset) -> Result<Self, Failure> {
        let names = Names(dataset.schema());
        Ok(Self {
            dataset,
            score: settings.score(dataset)?.on(dataset),
            constraints: settings.constraints(names, settings.max_parents(names))?,
            settings: LearnSettings::new(
                settings,
                names,
                &MethodChoice::of(Algorithm(EXACT)),
                settings.score_choice(dataset),
            )?,
            costs: Ledger::default(),
        })
    }

    pub fn names(&self) -> Names<'a> {
        Names(self.dataset.schema())
    }

    pub fn problem(&self) -> Problem<'_> {
        Problem {
            dataset: Some(self.dataset),
            score: &*self.score,
            constraints: &self.constraints,
            seed: self.settings.seed,
        }
    }

    pub fn run(&self, control: &Control) -> Result<(), Halt> {
        edge_costs(self.problem(), self.settings.time_limit, &self.costs, control)
    }

    fn edge(
        &self,
        (from, to): (usize, usize),
        optimum: &Outcome,
        without: Option<&Outcome>,
    ) -> EdgeCost {
        let best = optimum.best.score();
        let drop_to =
            |score: f64| Some(best - score).filter(|&drop| drop > tolerance(best)).unwrap_or(0.0);
        let required = self.constraints.requires(from, to);
        let cost = without.map(|without| drop_to(without.best.score()));
        let status = if required { Some(optimum) } else { without }
            .map_or(Status::Stopped, |run| run.ending.into());
        let bound = without.and_then(|without| without.best.upper_bound).map(drop_to);
        let Arc(from, to) = self.names().arc(from, to);
        let least_cost = if status == Status::Optimal { cost } else { bound };
        EdgeCost { from, to, cost, least_cost, status, tied: cost == Some(0.0), required }
    }

    pub fn result(&self) -> CostResult {
        self.costs.read(|costs| {
            let Some((optimum, seconds)) = &costs.optimum else {
                return CostResult { network: None, edges: Vec::new() };
            };
            CostResult {
                network: Some(LearnReport::new(
                    self.names(),
                    self.problem(),
                    optimum,
                    &self.settings,
                    *seconds,
                )),
                edges: optimum
                    .best
                    .structure
                    .dag()
                    .arcs()
                    .map(|arc| self.edge(arc, optimum, costs.without.get(&arc)))
                    .collect(),
            }
        })
    }
}

pub fn run(
    _: &EdgeCostTask,
    mut context: Context<EdgeCostReport>,
) -> Result<EdgeCostReport, Failure> {
    let (settings, table) = (context.searching(EXACT)?, context.completed()?);
    let plan = CostPlan::new(&settings, table.dataset())?;
    context.study(
        table.dataset(),
        || plan.costs.has_news(),
        |study| EdgeCostReport { study, costs: plan.result() },
        |control| plan.run(control),
    )
}
