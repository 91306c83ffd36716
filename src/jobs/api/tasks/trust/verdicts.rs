//! The findings of a `trust` job, gathered edge by edge.

use dagsmith_learn::EXACT;
use indexmap::IndexMap;
use serde::Serialize;
use ts_rs::TS;

use crate::api::options::Algorithm;
use crate::api::protocol::{Arc, Status};
use crate::api::tasks::arc_strength::StrengthResult;
use crate::api::tasks::edge_cost::CostResult;
use crate::api::tasks::prior_sweep::SweepResult;
use crate::study::{self, Evidence, FEWEST_RESAMPLES, SOLID_COST, SOLID_SUPPORT};

/// An edge that no best network has is listed from this support on.
const NOTABLE_SUPPORT: f64 = 0.5;

mirror! {
    #[serde(rename_all = "kebab-case")]
    Verdict = study::Verdict { Required, Solid, DependsOnPrior, Fragile }
}

/// What a solid edge has, beside being in the best network under every prior of the grid.
#[derive(Clone, Debug, Serialize, TS)]
pub struct VerdictRule {
    support: f64,
    cost: f64,
    /// The fewest whose support counts.
    replicates: usize,
}

impl Default for VerdictRule {
    fn default() -> Self {
        Self { support: SOLID_SUPPORT, cost: SOLID_COST, replicates: FEWEST_RESAMPLES }
    }
}

#[derive(Clone, Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct EdgeVerdict {
    pub from: String,
    pub to: String,
    pub in_network: bool,
    /// Whether the network's class or the constraints decide that it points this way.
    pub directed: bool,
    /// The bootstrap's strength, and the share of it that points this way.
    pub support: Option<f64>,
    pub direction: Option<f64>,
    /// The share of the sweep's points that have it, and which those are.
    pub prior_share: Option<f64>,
    pub present: Vec<bool>,
    pub methods: Vec<Algorithm>,
    /// As `edge-cost` gives them, for the network's own edges.
    pub cost: Option<f64>,
    pub cost_status: Option<Status>,
    #[serde(skip)]
    required: bool,
    #[serde(skip)]
    least_cost: Option<f64>,
    /// Null until the sweep and the bootstrap are both complete, and if it is `unsettled`.
    pub verdict: Option<Verdict>,
    /// Given only if it is true: both are complete, but too few resamples, or searches that were not proved, leave the verdict open.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub unsettled: Option<bool>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct MethodResult {
    pub algorithm: Algorithm,
    pub arcs: Vec<Arc>,
    pub score: f64,
    pub status: Status,
}

pub struct Findings<'a> {
    pub costs: &'a CostResult,
    pub methods: &'a [MethodResult],
    pub strength: &'a StrengthResult,
    pub sweep: Option<&'a SweepResult>,
    pub complete: bool,
}

/// By the two names in alphabetical order.
struct Edges<'a>(IndexMap<[&'a str; 2], EdgeVerdict>, EdgeVerdict);

impl<'a> Edges<'a> {
    fn of(&mut self, from: &'a str, to: &'a str) -> &mut EdgeVerdict {
        let new = || EdgeVerdict { from: from.into(), to: to.into(), ..self.1.clone() };
        self.0.entry([from.min(to), from.max(to)]).or_insert_with(new)
    }
}

impl Findings<'_> {
    pub fn edges(&self) -> Vec<EdgeVerdict> {
        let points = self.sweep.map_or(&[][..], |sweep| &sweep.robustness.points);
        let support = (self.strength.replicates > 0).then_some(0.0);
        let unseen =
            EdgeVerdict { present: vec![false; points.len()], support, ..Default::default() };
        let mut edges = Edges(IndexMap::new(), unseen);
        for found in &self.costs.edges {
            let edge = edges.of(&found.from, &found.to);
            (edge.in_network, edge.required, edge.methods) =
                (true, found.required, vec![Algorithm(EXACT)]);
            (edge.cost, edge.cost_status) = (found.cost, found.cost.map(|_| found.status));
            edge.least_cost = found.least_cost;
        }
        for Arc(from, to) in self.costs.network.iter().flat_map(|best| &best.network.pdag.directed)
        {
            edges.of(from, to).directed = true;
        }
        for (index, point) in points.iter().enumerate() {
            point.arcs.iter().for_each(|Arc(from, to)| edges.of(from, to).present[index] = true);
        }
        for found in &self.strength.edges {
            let edge = edges.of(&found.from, &found.to);
            edge.support = Some(found.strength);
            edge.direction =
                Some(if edge.from == found.from { found.direction } else { 1.0 - found.direction });
        }
        for MethodResult { algorithm, arcs, .. } in self.methods {
            arcs.iter().for_each(|Arc(from, to)| edges.of(from, to).methods.push(*algorithm));
        }
        let notable = |edge: &EdgeVerdict| {
            edge.in_network || edge.present.contains(&true) || edge.support >= Some(NOTABLE_SUPPORT)
        };
        edges.0.into_values().filter(notable).map(|edge| self.judged(edge)).collect()
    }

    fn judged(&self, edge: EdgeVerdict) -> EdgeVerdict {
        let EdgeVerdict { required, in_network, support, ref present, .. } = edge;
        let found = present.iter().filter(|&&present| present).count();
        let prior_share = (!present.is_empty()).then(|| found as f64 / present.len() as f64);
        let points = self.sweep.iter().flat_map(|sweep| &sweep.robustness.points);
        let priors = present
            .iter()
            .copied()
            .zip(points.map(|point| point.status == Status::Optimal))
            .collect();
        let is_proved =
            self.costs.network.as_ref().is_some_and(|best| best.status == Status::Optimal);
        let cost = (edge.least_cost, edge.cost);
        let support = support.filter(|_| self.strength.replicates >= FEWEST_RESAMPLES);
        let verdict = Evidence { required, in_network, is_proved, support, priors, cost }.verdict();
        EdgeVerdict {
            prior_share,
            verdict: verdict.filter(|_| self.complete).map(Into::into),
            unsettled: (self.complete && verdict.is_none()).then_some(true),
            ..edge
        }
    }
}
