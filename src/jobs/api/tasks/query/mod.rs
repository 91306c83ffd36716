//! The `query` task: every variable's distribution, given what is observed and what is set.

mod findings;
mod matching;
mod uncertainty;

use dagsmith_core::control::{Control, Halt, MemoryBudget};
use dagsmith_core::math::normal_quantile;
use dagsmith_model::{
    Belief, Beliefs, Finding, Model, bytes_per_sample, exact_beliefs, exact_bytes, sampled_beliefs,
};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::inputs::{Names, Terms};
use crate::api::options::{EstimatorName, Settings};
use crate::api::protocol::{Arc, Failure, StoppedBy, checked_count, checked_replicates};
use crate::api::reports::StudyStatus;
use findings::{Statements, findings};
use matching::{Beyond, beyond_the_table, matching_rows};
use uncertainty::{Draws, Redraws, Scale, interval};

const DEFAULT_SAMPLES: u32 = 100_000;
const MOST_SAMPLES: usize = 10_000_000;
/// Samples of a network with numbers are kept, so by default they hold at most this many values.
const DEFAULT_VALUES: usize = 1_000_000;
/// Replicates all use the same random numbers, so fewer samples shift their answers together and hardly part them.
const REPLICATE_SHARE: usize = 20;
const FEWEST_SAMPLES: usize = 200;

/// By variable, and then by state.
type ByState<T> = IndexMap<String, IndexMap<String, T>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum InferenceMethod {
    Exact,
    LikelihoodWeighting,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct QueryTask {
    /// If given, the file is a table, and this network is fitted to it.
    arcs: Option<Vec<Arc>>,
    estimator: Option<EstimatorName>,
    /// States that are observed, by variable. With `arcs`, a cell's text stands for its state, and a
    /// kept number takes its value.
    #[ts(type = "Record<string, string | number>", optional)]
    evidence: Statements,
    /// States that are set from outside. This reads the arcs as causes.
    #[ts(type = "Record<string, string | number>", optional)]
    interventions: Statements,
    /// By default `exact`, unless the network has both numbers and categories, or a curve or product of an unknown number.
    method: Option<InferenceMethod>,
    /// For likelihood weighting; 100,000 by default.
    samples: Option<u32>,
    /// With `arcs`: how many times the probabilities are drawn afresh, to give each answer an interval.
    replicates: Option<u32>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct QueryReport {
    /// `stopped` if a limit ended the `replicates`. The answer itself is always whole.
    pub status: StudyStatus,
    #[ts(type = "Record<string, Record<string, number>>")]
    pub marginals: IndexMap<String, IndexMap<String, f64>>,
    /// The kept numbers, which are not among the `marginals`.
    #[ts(optional)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub numbers: Option<IndexMap<String, NumberBelief>>,
    /// A density, if a number is observed.
    pub evidence_probability: f64,
    /// Its logarithm, which does not underflow.
    pub log_evidence_probability: f64,
    pub approximate: bool,
    /// The number of unweighted samples that an approximate answer is worth.
    pub effective_samples: Option<f64>,
    /// With `arcs`: the table's rows that have all the evidence. A number matches within its bin, unless it is `beyond`.
    #[ts(optional)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matching_rows: Option<u32>,
    /// With `arcs`, if there are any: the numbers that are observed or set outside the range of the table's rows.
    #[ts(optional)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub beyond: Option<Vec<Beyond>>,
    /// With `replicates`: those that were done, and what ended them if they were not all.
    #[ts(optional)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replicates: Option<usize>,
    #[ts(optional)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped_by: Option<StoppedBy>,
    /// With 20 or more `replicates` done: 95% intervals of the `marginals`, which take the arcs as given.
    #[ts(type = "Record<string, Record<string, [number, number]>>", optional)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub intervals: Option<ByState<[f64; 2]>>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct NumberBelief {
    pub mean: f64,
    /// Holds the number in the middle 95% of such cases. It takes the fitted network as given.
    pub interval: [f64; 2],
    /// With `replicates`: the 95% interval of the mean.
    #[ts(optional)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_interval: Option<[f64; 2]>,
}

#[derive(Clone, Copy)]
struct Effort<'a> {
    settings: &'a Settings,
    /// The number of samples is divided by it.
    share: usize,
    control: &'a Control<'a>,
}

impl QueryTask {
    fn observed(&self) -> String {
        let pairs = self.evidence.iter().flatten().map(|(name, state)| format!("{name} = {state}"));
        pairs.collect::<Vec<_>>().join(", ")
    }

    /// Unless it is named, exact inference is used where there is any. Tables that need too much memory for it are
    /// refused, since their answers are otherwise always exact.
    fn is_exact(
        &self,
        model: &Model,
        findings: &[Finding],
        memory: &MemoryBudget,
    ) -> Result<bool, Failure> {
        match (self.method, exact_bytes(model, findings)) {
            (Some(InferenceMethod::LikelihoodWeighting), _) | (None, None) => Ok(false),
            (_, None) => Err(Failure::invalid_job(
                "a network of both numbers and categories has no exact inference, and nor has one with a curve of a number that is unknown; leave out `method`, and it is sampled",
            )),
            (_, Some(bytes)) if memory.has_room(bytes) => Ok(true),
            _ if model.tables().is_none() => Ok(false),
            (_, Some(bytes)) => {
                let message = format!(
                    "exact inference on this network needs at least {:.0} MB, and the memory limit is {} MB; likelihood weighting (`method`: `likelihood-weighting`) gives an approximate answer",
                    (bytes / 1e6).ceil(),
                    memory.free() / 1e6
                );
                Err(Failure::new("too-large", message))
            }
        }
    }

    fn samples(&self, model: &Model, memory: &MemoryBudget) -> Result<usize, Failure> {
        let bytes = bytes_per_sample(model);
        let most = MOST_SAMPLES.min((memory.free() / bytes) as usize).max(1);
        let few = if bytes > 0.0 { DEFAULT_VALUES / model.size() } else { usize::MAX };
        let usual = few.clamp(2000, DEFAULT_SAMPLES as usize).min(most) as u32;
        checked_count(self.samples.unwrap_or(usual), 1..=most, "the number of samples", "samples")
    }

    fn beliefs(
        &self,
        model: &Model,
        findings: &[Finding],
        Effort { settings, share, control }: Effort,
    ) -> Result<Beliefs, Failure> {
        let memory = &settings.limits()?.memory;
        let (beliefs, cause) = if self.is_exact(model, findings, memory)? {
            let cause = format!(
                "the evidence is impossible: the network gives probability 0 to {}",
                self.observed()
            );
            (exact_beliefs(model, findings, control)?, cause)
        } else {
            let samples = self.samples(model, memory)?;
            let cause = format!(
                "none of {samples} samples agreed with the evidence ({}), so it is impossible or too unlikely to sample",
                self.observed()
            );
            let drawn = samples.div_ceil(share).max(samples.min(FEWEST_SAMPLES));
            (sampled_beliefs(model, findings, drawn, settings.seed(), control)?, cause)
        };
        beliefs.ok_or_else(|| Failure::new("impossible-evidence", cause))
    }

    fn answer(&self, terms: Terms, effort: Effort) -> Result<QueryReport, Failure> {
        let findings = findings(terms, (&self.evidence, &self.interventions))?;
        Ok(QueryReport::new(terms, self.beliefs(terms.model, &findings, effort)?))
    }
}

impl QueryReport {
    /// Every probability, and then every mean.
    fn figures(&self) -> Vec<f64> {
        let means = self.numbers.iter().flat_map(IndexMap::values).map(|own| own.mean);
        self.marginals.values().flat_map(IndexMap::values).copied().chain(means).collect()
    }

    fn add_intervals(&mut self, draws: &Draws) {
        let (mut place, worth) = (0.., self.effective_samples.unwrap_or(f64::INFINITY));
        let mut next = |scale, estimate: f64, deviation: f64| {
            interval(draws, place.next().unwrap_or(0), scale, estimate, deviation / worth.sqrt())
        };
        let of_states = |(name, own): (&String, &IndexMap<String, f64>)| {
            let ends = |(state, &p): (&String, &f64)| {
                (state.clone(), next(Scale::Probability, p, (p * (1.0 - p)).max(0.0).sqrt()))
            };
            (name.clone(), own.iter().map(ends).collect())
        };
        self.intervals = Some(self.marginals.iter().map(of_states).collect());
        for own in self.numbers.iter_mut().flat_map(IndexMap::values_mut) {
            let deviation = (own.interval[1] - own.interval[0]) / (2.0 * normal_quantile(0.975));
            own.mean_interval = Some(next(Scale::Number, own.mean, deviation));
        }
    }

    fn new(terms: Terms, Beliefs { by_variable, ln_evidence, effective_samples }: Beliefs) -> Self {
        let (schema, mut marginals, mut numbers) =
            (&terms.model.schema, IndexMap::new(), IndexMap::new());
        for &variable in schema.column_order() {
            let (name, belief) = (Names(schema).name(variable).into(), &by_variable[variable]);
            if let Belief::States(probabilities) = belief {
                let states = schema.variables()[variable].states.iter().cloned();
                marginals.insert(name, states.zip(probabilities.iter().copied()).collect());
            } else {
                let original = |value| terms.original(variable, value);
                let interval =
                    [0.025, 0.975].map(|p| terms.bounded(variable, original(belief.quantile(p))));
                let mean = terms.bounded(variable, belief.mean_of(original));
                numbers.insert(name, NumberBelief { mean, interval, mean_interval: None });
            }
        }
        Self {
            status: StudyStatus::Finished,
            marginals,
            numbers: (!numbers.is_empty()).then_some(numbers),
            evidence_probability: libm::exp(ln_evidence).min(f64::MAX),
            log_evidence_probability: ln_evidence,
            approximate: effective_samples.is_some(),
            effective_samples,
            matching_rows: None,
            beyond: None,
            replicates: None,
            stopped_by: None,
            intervals: None,
        }
    }
}

pub fn run(task: &QueryTask, mut context: Context<QueryReport>) -> Result<QueryReport, Failure> {
    let file = context.network(task.arcs.as_deref(), task.estimator)?;
    let (terms @ Terms { model, .. }, settings) = (file.terms()?, context.settings);
    let table = task.arcs.as_ref().map(|_| context.prepared()).transpose()?;
    let replicates = task.replicates.map(checked_replicates).transpose()?;
    if replicates.is_some() && table.is_none() {
        return Err(Failure::invalid_job(
            "intervals (`replicates`) need a table, and the `arcs` to fit to it",
        ));
    }
    let mut report =
        context.step(|control| task.answer(terms, Effort { settings, share: 1, control }))?;
    let Some(table) = &table else { return Ok(report) };
    report.matching_rows = Some(matching_rows(&table.dataset, terms, &task.evidence));
    report.beyond = beyond_the_table(terms, [&task.evidence, &task.interventions]);
    let Some(replicates) = replicates else { return Ok(report) };
    let fitting = task.estimator.unwrap_or_default().checked(settings)?;
    let redraws = Redraws { table, model, fitting, replicates, seed: settings.seed() };
    let again = |drawn: &Model, control: &Control| {
        match task.answer(terms.of(drawn), Effort { settings, share: REPLICATE_SHARE, control }) {
            Ok(answer) => Ok(Some(answer.figures())),
            // A resample can lack the rows that make the evidence possible.
            Err(failure) if failure.code == "impossible-evidence" => Ok(None),
            Err(_) => control.check().and(Err(Halt::Memory)),
        }
    };
    let figures = report.figures().len();
    let (draws, halt) = context.step(|control| redraws.answers(figures, again, control))?;
    if draws.are_enough() {
        report.add_intervals(&draws);
    }
    let status = if halt.is_some() { StudyStatus::Stopped } else { StudyStatus::Finished };
    Ok(QueryReport {
        status,
        replicates: Some(draws.count()),
        stopped_by: halt.map(Into::into),
        ..report
    })
}
