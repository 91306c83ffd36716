//! The `arc-strength` task: how often each edge survives resampling the rows.

use dagsmith_core::control::{Control, Halt, Ledger};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::inputs::{Names, Prepared};
use crate::api::options::{
    Algorithm, DEFAULT_REPLICATES, DEFAULT_RESAMPLER, DEFAULT_THRESHOLD, MethodChoice, Settings,
};
use crate::api::protocol::{Arc, Failure, Mark, checked_replicates};
use crate::api::reports::Study;
use crate::study::{Bootstrap, Support, Votes};

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ArcStrengthTask {
    /// `tabu` unless another is named.
    #[serde(flatten)]
    pub method: MethodChoice,
    pub replicates: Option<u32>,
    /// The least strength of an edge in the averaged network; 0.5 by default.
    pub threshold: Option<f64>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ArcStrengthReport {
    #[serde(flatten)]
    pub study: Study,
    #[serde(flatten)]
    pub strength: StrengthResult,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct StrengthResult {
    pub algorithm: Algorithm,
    /// Those that were done.
    pub replicates: usize,
    /// Those that count with the best network found before a limit.
    pub stopped_replicates: usize,
    /// Every edge that any replicate has, once, strongest first.
    pub edges: Vec<EdgeStrength>,
    pub threshold: f64,
    /// The averaged network, which is acyclic. Its colliders are those of most replicates, where the edges allow that.
    pub arcs: Vec<Arc>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct EdgeStrength {
    pub from: String,
    pub to: String,
    /// The share of replicates that join the two variables.
    pub strength: f64,
    /// Among those, the share whose class points this way, an undirected edge counting half. At least 0.5.
    pub direction: f64,
    /// Its arc in the averaged network at any threshold up to `strength`, unless no direction fits.
    pub arc: Option<Arc>,
    /// From `fci`: the kinds of edge that it is in those replicates, commonest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub kinds: Option<Vec<EdgeKind>>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct EdgeKind {
    /// At `from`, and at `to`.
    pub marks: [Mark; 2],
    pub share: f64,
}

/// A checked job, and what it has found so far.
pub struct StrengthPlan<'a> {
    names: Names<'a>,
    algorithm: Algorithm,
    threshold: f64,
    pub bootstrap: Bootstrap<'a>,
    pub votes: Ledger<Votes>,
}

impl ArcStrengthTask {
    pub fn plan<'a>(
        &self,
        settings: &Settings,
        table: &'a Prepared,
    ) -> Result<StrengthPlan<'a>, Failure> {
        let (names, algorithm) =
            (Names(table.dataset.schema()), self.method.algorithm.unwrap_or(DEFAULT_RESAMPLER));
        let threshold = self.threshold.unwrap_or(DEFAULT_THRESHOLD);
        if !(0.0..=1.0).contains(&threshold) {
            return Err(Failure::invalid_job(format!(
                "the `threshold` must be from 0 to 1, but is {threshold}"
            )));
        }
        let strategy = self.method.for_samples(algorithm, settings, &table.dataset)?;
        let replicates = self.replicates.unwrap_or(DEFAULT_REPLICATES);
        let bootstrap = Bootstrap {
            population: table.population()?,
            strategy,
            replicates: checked_replicates(replicates)?,
            seed: settings.seed(),
            time_limit: settings.time_limit()?,
        };
        Ok(StrengthPlan { names, algorithm, threshold, bootstrap, votes: Ledger::default() })
    }
}

impl StrengthPlan<'_> {
    pub fn run(&self, control: &Control) -> Result<(), Halt> {
        self.bootstrap.run(&self.votes, control)
    }

    pub fn result(&self) -> StrengthResult {
        let Self { names, algorithm, threshold, .. } = *self;
        self.votes.read(|votes| {
            let edge = |Support { from, to, strength, direction, arc }| {
                let kinds = votes.marks([from, to]).into_iter();
                let kinds =
                    kinds.map(|(marks, share)| EdgeKind { marks: marks.map(Into::into), share });
                let (Arc(from, to), arc) =
                    (names.arc(from, to), arc.map(|(from, to)| names.arc(from, to)));
                let kinds = Some(Vec::from_iter(kinds)).filter(|all| !all.is_empty());
                EdgeStrength { from, to, strength, direction, arc, kinds }
            };
            let supports = votes.supports(&self.bootstrap.strategy.constraints, threshold);
            let edges: Vec<EdgeStrength> = supports.into_iter().map(edge).collect();
            let strong = edges.iter().filter(|edge| edge.strength >= threshold);
            let arcs = strong.filter_map(|edge| edge.arc.clone()).collect();
            StrengthResult {
                algorithm,
                replicates: votes.replicates,
                stopped_replicates: votes.stopped,
                edges,
                threshold,
                arcs,
            }
        })
    }
}

pub fn run(
    task: &ArcStrengthTask,
    mut context: Context<ArcStrengthReport>,
) -> Result<ArcStrengthReport, Failure> {
    let settings = context.searching(task.method.algorithm.unwrap_or(DEFAULT_RESAMPLER).0)?;
    let prepared = context.prepared()?;
    let plan = task.plan(&settings, &prepared)?;
    context.study(
        &prepared.dataset,
        || plan.votes.has_news(),
        |study| ArcStrengthReport { study, strength: plan.result() },
        |control| plan.run(control),
    )
}
