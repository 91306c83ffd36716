//! The `effect` task: what a cause does to an outcome.

mod adjustments;
mod contrast;
mod estimates;
mod report;

use dagsmith_core::control::{Control, Halt, Ledger};
use dagsmith_core::dataset::{Dataset, Distribution};
use dagsmith_core::graph::{ParentSet, Pdag};
use dagsmith_core::shape::codings_to_adjust;
use dagsmith_model::{Contrast, Question};
use dagsmith_tables::choices::Numbers;
use serde::Deserialize;
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::inputs::{Assumed, Names};
use crate::api::precedence::Precedence;
use crate::api::protocol::{Arc, Failure, PagEdge, Stated, checked_replicates};
use crate::study::FEWEST_DRAWS;
use adjustments::{Adjustment, Possibility};
use contrast::Values;
use estimates::Estimate;
pub use report::{Effect, EffectReport};
use report::{EffectEstimator, GroupEffect, NoInterval};

const DEFAULT_REPLICATES: u32 = 40;
const MOST_GROUPS: usize = 20;

#[derive(Clone, Copy, PartialEq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Directions {
    /// Only those that the arcs' class and the rules fix count.
    Class,
    /// The arcs are the person's own assumptions.
    Given,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct EffectTask {
    /// Needed unless there is `adjust`.
    arcs: Option<Vec<Arc>>,
    directions: Option<Directions>,
    /// Variables of the arcs that were not measured. The directions are then taken as given.
    latent: Option<Vec<String>>,
    adjust: Option<Vec<String>>,
    /// From `fci`, to be asked whether a hidden cause is ruled out.
    pag: Option<Vec<PagEdge>>,
    cause: String,
    outcome: String,
    /// By default a category's first and last state, or two numbers from the middle of the rows.
    #[ts(type = "string | number", optional)]
    from: Option<Stated>,
    #[ts(type = "string | number", optional)]
    to: Option<Stated>,
    /// The state of an outcome that is a category: its last by default.
    state: Option<String>,
    /// Also gives the effect within each of this variable's states or bins.
    by: Option<String>,
    /// How often gaps are drawn, each time from a resample of the rows.
    replicates: Option<u32>,
}

/// What the network, the rules and the person's own list come to.
struct Plan {
    possibilities: Vec<Possibility>,
    cpdag: Pdag,
    pdag: Pdag,
    /// The mediators and the colliders of that list.
    suspects: [ParentSet; 2],
    /// By variable: whether the cause may change it.
    may_follow: Vec<bool>,
}

impl EffectTask {
    fn plan(&self, order: &Precedence) -> Result<Plan, Failure> {
        let (names, ends) = (Names(order.schema), [order.cause, order.outcome]);
        let has_latent = self.latent.as_ref().is_some_and(|own| !own.is_empty());
        let is_given = self.directions.map_or(has_latent, |own| own == Directions::Given);
        if self.arcs.is_none() && self.adjust.is_none() {
            return Err(Failure::invalid_job(
                "an effect needs a network's `arcs`, or a list to `adjust` for",
            ));
        } else if has_latent && !is_given {
            return Err(Failure::invalid_job(
                "a network with `latent` variables has no class; set `directions` to `given`",
            ));
        }
        let assumed = Assumed::new(names, self.arcs.as_deref().unwrap_or_default(), &self.latent)?;
        let (measured, graph) = (assumed.measured(), assumed.causal());
        let (mut possibilities, pdag) = match (is_given, &self.adjust) {
            (true, _) => (vec![adjustments::as_drawn(&graph, ends)], Pdag::from_dag(&measured)),
            (false, None) => adjustments::in_class(order, &measured)?,
            (false, Some(_)) => {
                let class = order.class(&measured).map(|own| own.pdag);
                (Vec::new(), class.unwrap_or_else(|| Pdag::equivalence_class(&measured)))
            }
        };
        let may_follow = match is_given {
            true => graph.dag.descendants(&ends[..1]),
            false => pdag.may_follow(&ends[..1]),
        };
        let mut suspects = Default::default();
        if let Some(adjust) = &self.adjust {
            let set: ParentSet = names.variables(adjust, "`adjust`")?.into_iter().collect();
            if let Some(end) = ends.into_iter().find(|&end| set.contains(end)) {
                let message =
                    format!("an effect cannot `adjust` for its own \"{}\"", names.name(end));
                return Err(Failure::invalid_job(message));
            }
            suspects = match is_given {
                true => {
                    adjustments::suspects(&set, (&graph.dag, &Pdag::from_dag(&graph.dag)), ends)
                }
                false => adjustments::suspects(
                    &set,
                    (&pdag.extension().unwrap_or(measured.clone()), &pdag),
                    ends,
                ),
            };
            let has_path = self.arcs.is_none() || may_follow[order.outcome];
            possibilities = vec![Possibility { adjustment: Adjustment::Set(set), has_path }];
        }
        Ok(Plan {
            possibilities,
            cpdag: Pdag::equivalence_class(&measured),
            pdag,
            suspects,
            may_follow,
        })
    }

    /// Each state of `by` that occurs, with its own among `lines`.
    fn groups(
        &self,
        dataset: &Dataset,
        lines: &[usize],
    ) -> Result<Vec<(String, Vec<usize>)>, Failure> {
        let Some(name) = &self.by else { return Ok(Vec::new()) };
        let by = Names(dataset.schema()).variable(name, "`by`")?;
        let (own, states) = (dataset.values(by), &dataset.schema().variables()[by].states);
        let mut groups = Vec::from_iter(states.iter().map(|state| (state.clone(), Vec::new())));
        for &line in lines.iter().filter(|&&line| !own.gaps.contains(line)) {
            groups[usize::from(own.codes[line])].1.push(line);
        }
        groups.retain(|group| !group.1.is_empty());
        let refusal = match groups.len() {
            _ if [&self.cause, &self.outcome].contains(&name) => {
                "is the cause or the outcome".into()
            }
            count if count > MOST_GROUPS => {
                format!("has {count} states, and the limit is {MOST_GROUPS}")
            }
            _ => return Ok(groups),
        };
        Err(Failure::invalid_job(format!(
            "the effect cannot be given `by` \"{name}\", which {refusal}"
        )))
    }
}

/// Without those in which the outcome, or anything that may follow the cause, was set from outside.
fn lines_left_alone(
    dataset: &Dataset,
    Contrast { cause, outcome, .. }: Contrast,
    may_follow: &[bool],
) -> Vec<usize> {
    let matters = |&own: &usize| own == outcome || (own != cause && may_follow[own]);
    let set = Vec::from_iter(
        (0..dataset.width()).filter(matters).filter(|&own| dataset.schema().role(own).regime > 0),
    );
    (0..dataset.lines()).filter(|&line| !set.iter().any(|&own| dataset.is_set(own, line))).collect()
}

fn is_beyond(dataset: &Dataset, Contrast { cause, values, .. }: Contrast) -> bool {
    let range = Distribution::new(dataset.observed_numbers(cause)).range();
    range.is_some_and(|(least, most)| values.iter().any(|own| !(least..=most).contains(own)))
}

fn draw_gaps(
    estimates: &[&Estimate],
    (replicates, seed): (usize, u64),
    done: &Ledger<usize>,
    control: &Control,
) -> Result<(), Halt> {
    let replicates = if estimates.is_empty() { 0 } else { replicates };
    let _lease = control.memory().lease(200.0 * replicates as f64 * estimates.len() as f64)?;
    let draw = |replicate: usize| {
        estimates.iter().try_for_each(|own| own.draw(replicate, seed, control))?;
        let count = done.update(|done| {
            *done += 1;
            *done
        });
        control.phase("Drawing the gaps", Some(count as f64 / replicates as f64));
        Ok(())
    };
    control.map(replicates, draw).map(drop)
}

pub fn run(task: &EffectTask, mut context: Context<EffectReport>) -> Result<EffectReport, Failure> {
    let (prepared, settings) = (context.prepared()?, context.settings);
    let (dataset, schema, values) =
        (&prepared.dataset, prepared.dataset.schema(), &Values(&prepared));
    let names = Names(schema);
    let ends @ [cause, outcome] =
        names.pair([(&task.cause, "`cause`"), (&task.outcome, "`outcome`")])?;
    let contrast = values.contrast(ends, [&task.from, &task.to], &task.state)?;
    let replicates =
        checked_replicates(task.replicates.unwrap_or(DEFAULT_REPLICATES))?.max(FEWEST_DRAWS);
    let plan = task.plan(&Precedence {
        schema,
        rules: &settings.constraints(names, u32::MAX)?,
        cause,
        outcome,
    })?;
    let pag = task.pag.as_ref().map(|edges| names.pag(edges)).transpose()?;
    let may_be_confounded = pag.map(|pag| !pag.identifies(ends));
    let lines = &lines_left_alone(dataset, contrast, &plan.may_follow);
    let groups = task.groups(dataset, lines)?;
    let units = prepared.units()?;
    let codings = &context.step(|control| Ok(codings_to_adjust(dataset, Some(cause), control)?))?;
    let adjustment = &ParentSet::default();
    let plain = Question {
        dataset,
        codings,
        units: units.as_deref(),
        contrast,
        adjustment,
        estimates_gaps: false,
    };
    // For each possibility that has a set: in all the lines, and then in each group.
    let (unadjusted, estimates) = context.step(|control| {
        control.phase("Estimating the effect", None);
        let mut estimates = Vec::new();
        for own in &plan.possibilities {
            let all = [lines].into_iter().chain(groups.iter().map(|group| &group.1));
            estimates.push(match &own.adjustment {
                Adjustment::Set(adjustment) | Adjustment::AgainstArrows(adjustment) => {
                    let question = Question { adjustment, estimates_gaps: true, ..plain };
                    all.map(|lines| Estimate::new(question, lines, control))
                        .collect::<Result<_, _>>()?
                }
                _ => Vec::new(),
            });
        }
        Ok((Estimate::new(plain, lines, control)?, estimates))
    })?;
    let effect = |(own, estimates): (&Possibility, &Vec<Estimate>)| {
        let group = |((state, _), estimate): (&(String, _), &Estimate)| GroupEffect {
            state: state.clone(),
            effect: estimate.effect(values),
        };
        let found = estimates.split_first().map(|(whole, parts)| Effect {
            groups: groups.iter().zip(parts).map(group).collect(),
            ..whole.effect(values)
        });
        let is_slight = |own: &Effect| own.interval.is_none_or(|[low, high]| low * high <= 0.0);
        let effect = match (&own.adjustment, found) {
            (Adjustment::Impossible, _) => {
                Effect::default().without_interval(NoInterval::NoAdjustment)
            }
            (Adjustment::Set(_), Some(found)) => found,
            (Adjustment::AgainstArrows(_), Some(found)) if is_slight(&found) => found,
            _ => Effect {
                adjustment: vec![task.outcome.clone()],
                estimate: Some(0.0),
                ..Effect::default()
            }
            .without_interval(NoInterval::RuledOut),
        };
        Effect { has_path: own.has_path, ..effect }
    };
    let undecided =
        plan.pdag.undirected_neighbours(cause).filter(|_| plan.possibilities.len() > 1).collect();
    let done = Ledger::default();
    let report = |study| EffectReport {
        study,
        from: Some(values.label(cause, contrast.values[0])),
        to: Some(values.label(cause, contrast.values[1])),
        state: (!plain.is_number(outcome)).then(|| values.label(outcome, contrast.state as f64)),
        ranked: prepared.plan.numbers == Numbers::Rank,
        estimator: match (plain.is_within(), plain.is_number(cause)) {
            (true, _) => EffectEstimator::Within,
            (false, true) => EffectEstimator::Regression,
            (false, false) => EffectEstimator::DoublyRobust,
        },
        effects: plan.possibilities.iter().zip(&estimates).map(effect).collect(),
        unadjusted: Effect { has_path: plan.may_follow[outcome], ..unadjusted.effect(values) },
        undecided: names.of(&undecided),
        mediators: names.of(&plan.suspects[0]),
        colliders: names.of(&plan.suspects[1]),
        may_be_confounded,
        beyond: is_beyond(dataset, contrast),
        cpdag: names.pdag(&plan.cpdag),
        pdag: names.pdag(&plan.pdag),
        replicates: done.read(|&done| done),
    };
    let with_gaps = Vec::from_iter(estimates.iter().flatten().filter(|own| own.has_gaps()));
    context.study(
        dataset,
        || done.has_news(),
        report,
        |control| draw_gaps(&with_gaps, (replicates, settings.seed()), &done, control),
    )
}
