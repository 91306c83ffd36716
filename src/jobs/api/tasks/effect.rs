//! The `effect` task: what a cause does to an outcome, under each set of parents that the network's class and the
//! rules allow the cause (Maathuis, Kalisch and Bühlmann, 2009).

use dagsmith_core::control::Ledger;
use dagsmith_core::graph::{Contradiction, ParentSet, Pdag, RuledClass};
use dagsmith_model::{Adjusted, Contrast};
use dagsmith_tables::choices::Numbers;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::inputs::Names;
use crate::api::protocol::{self, Arc, Failure, checked_replicates};
use crate::api::reports::Study;
use crate::study::{Resampled, percentile_interval, resample_effects};

/// The ends of an interval need more than an edge's support does.
const DEFAULT_REPLICATES: u32 = 1000;
const MOST_PARENT_SETS: usize = 256;

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct EffectTask {
    arcs: Vec<Arc>,
    cause: String,
    outcome: String,
    /// The two states of a cause that is a category: its first and its last by default.
    from: Option<String>,
    to: Option<String>,
    /// The state of an outcome that is a category: its last by default.
    state: Option<String>,
    replicates: Option<u32>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct EffectReport {
    #[serde(flatten)]
    pub study: Study,
    /// The states that were used. Each is null for a number, whose effect is for one of its units.
    pub from: Option<String>,
    pub to: Option<String>,
    pub state: Option<String>,
    /// Whether the units of numbers are normal scores of their ranks.
    pub ranked: bool,
    /// One for each possible set of the cause's parents.
    pub effects: Vec<Effect>,
    pub unadjusted: Effect,
    /// The variables whose edge to the cause may point either way.
    pub undecided: Vec<String>,
    /// The network's class, and the same with the directions that the rules add.
    pub cpdag: protocol::Pdag,
    pub pdag: protocol::Pdag,
    /// Those that were done.
    pub replicates: usize,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Effect {
    /// The cause's parents. If the outcome is one of them, the effect is zero.
    pub adjustment: Vec<String>,
    /// A change in a number's mean, or in a state's probability. Null if the rows cannot tell it.
    pub estimate: Option<f64>,
    /// 95%, from the percentiles of the resamples.
    pub interval: Option<[f64; 2]>,
    /// That it rests on.
    pub rows: f64,
    /// False if, with these parents, no path of arrows can lead from the cause to the outcome.
    pub has_path: bool,
}

impl EffectTask {
    fn contrast(&self, names: Names) -> Result<Contrast, Failure> {
        let [cause, outcome] =
            names.pair([(&self.cause, "`cause`"), (&self.outcome, "`outcome`")])?;
        let state_of = |variable: usize, chosen: &Option<String>, is_last: bool| {
            let own = &names.0.variables()[variable];
            let (name, answers) = (&own.name, own.answers());
            let refusal = match chosen {
                None if own.continuous => return Ok(usize::from(is_last)),
                Some(_) if own.continuous => "is a number, and has no states".into(),
                _ if answers.len() < 2 => "has only one state, so nothing can change it".into(),
                None => return Ok(if is_last { answers.len() - 1 } else { 0 }),
                Some(chosen) => match answers.iter().position(|answer| answer == chosen) {
                    Some(state) => return Ok(state),
                    None => format!("has no state \"{chosen}\"; it has {}", answers.join(", ")),
                },
            };
            Err(Failure::invalid_job(format!("the variable \"{name}\" {refusal}")))
        };
        let (from, to) = (state_of(cause, &self.from, false)?, state_of(cause, &self.to, true)?);
        if from == to {
            return Err(Failure::invalid_job(
                "the cause must go `from` one state `to` another, but both are the same",
            ));
        }
        Ok(Contrast { cause, outcome, from, to, state: state_of(outcome, &self.state, true)? })
    }
}

fn explain(Contradiction(arc): Contradiction, names: Names) -> Failure {
    let cause =
        arc.map_or("direct its edges as no equivalent network does".into(), |(from, to)| {
            format!(
                "go against its arc {}, which no equivalent network turns",
                names.path([from, to])
            )
        });
    let message =
        format!("the rules do not fit this network: they {cause}; learn a network under the rules");
    Failure::new("conflicting-constraints", message)
}

pub fn run(task: &EffectTask, mut context: Context<EffectReport>) -> Result<EffectReport, Failure> {
    let (prepared, settings) = (context.prepared()?, context.settings);
    let (dataset, names) = (&prepared.dataset, Names(prepared.dataset.schema()));
    let contrast @ Contrast { cause, outcome, .. } = task.contrast(names)?;
    let replicates = checked_replicates(task.replicates.unwrap_or(DEFAULT_REPLICATES))?;
    let (dag, rules) = (names.dag(&task.arcs, "the arcs")?, settings.constraints(names, u32::MAX)?);
    let class = RuledClass::new(&dag, &rules).map_err(|fault| explain(fault, names))?;
    let orientations = class.orientations_at(cause, MOST_PARENT_SETS).ok_or_else(|| {
        let message = format!(
            "the parents of \"{}\" could be any of more than {MOST_PARENT_SETS} sets; settle some of its edges with tiers or rules",
            task.cause
        );
        Failure::new("too-large", message)
    })?;
    // The last is the unadjusted one.
    let mut sets: Vec<ParentSet> = orientations.iter().map(|pdag| pdag.parents(cause)).collect();
    sets.push(ParentSet::default());
    let may_follow = |&own: &usize| {
        own != cause && names.0.role(own).regime > 0 && class.pdag.may_lead(cause, own)
    };
    let descendants: ParentSet = (0..names.count()).filter(may_follow).collect();
    let (adjusted, estimates): (Vec<Option<Adjusted>>, Vec<_>) = context.step(|control| {
        control.phase("Estimating the effect", None);
        let estimated = |set: &ParentSet| {
            if set.contains(outcome) {
                return Ok((None, None));
            }
            let adjusted = Adjusted::new(dataset, contrast, (set, &descendants), control)?;
            let estimate = adjusted.estimate(&|line| dataset.weight(line), control)?;
            Ok((Some(adjusted), estimate))
        };
        sets.iter().map(estimated).collect()
    })?;
    let effect = |place: usize, pdag: &Pdag, resampled: &Resampled| {
        let (is_parent, found) = (adjusted[place].is_none(), estimates[place]);
        let interval = found.and_then(|_| {
            percentile_interval(resampled, adjusted[..place].iter().flatten().count())
        });
        Effect {
            adjustment: names.of(&sets[place]),
            estimate: found.map(|found| found.value).or(is_parent.then_some(0.0)),
            interval: interval.or(is_parent.then_some([0.0; 2])),
            rows: found.map_or(0.0, |found| found.rows),
            has_path: !is_parent && pdag.may_lead(cause, outcome),
        }
    };
    let state = |variable: usize, state: usize| {
        Some(&names.0.variables()[variable])
            .filter(|own| !own.continuous)
            .map(|own| own.states[state].clone())
    };
    let (population, ledger) = (prepared.population()?, Ledger::<Resampled>::default());
    let report = |study| {
        ledger.read(|resampled| EffectReport {
            study,
            from: state(cause, contrast.from),
            to: state(cause, contrast.to),
            state: state(outcome, contrast.state),
            ranked: prepared.plan.numbers == Numbers::Rank,
            effects: orientations
                .iter()
                .enumerate()
                .map(|(place, pdag)| effect(place, pdag, resampled))
                .collect(),
            unadjusted: effect(orientations.len(), &class.pdag, resampled),
            undecided: names.of(&class.pdag.undirected_neighbours(cause).collect()),
            cpdag: names.pdag(&Pdag::equivalence_class(&dag)),
            pdag: names.pdag(&class.pdag),
            replicates: resampled.len(),
        })
    };
    let estimable: Vec<&Adjusted> = adjusted.iter().flatten().collect();
    context.study(
        dataset,
        || ledger.has_news(),
        report,
        |control| {
            resample_effects(
                &estimable,
                &population,
                (replicates, settings.seed()),
                &ledger,
                control,
            )
        },
    )
}
