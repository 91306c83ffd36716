//! The `predict` task: how well a network predicts one variable, and its predictions for new rows.

mod new_rows;
mod validation;

use dagsmith_core::control::{Control, Halt, Ledger};
use dagsmith_core::dataset::Dataset;
use dagsmith_core::graph::ParentSet;
use dagsmith_core::math::x_ln_x;
use dagsmith_learn::{EXACT, Structure, TABU};
use dagsmith_model::{Association, Families};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::learn::LearnSettings;
use crate::api::context::Context;
use crate::api::inputs::{Names, Prepared};
use crate::api::options::{
    Algorithm, DEFAULT_FOLDS, EstimatorName, MethodChoice, ParentLimit, Settings,
};
use crate::api::protocol::{Arc, Failure, Pdag, StoppedBy, checked_folds};
use crate::api::reports::{Study, StudyStatus};
use crate::study::{ArcSource, Folds, GENEROUS_LIMIT, Prediction};
use new_rows::{NewPredictions, PredictedRow};
use validation::Validation;

/// Up to here a proof in every fold is quick, whatever the table holds.
const MOST_VARIABLES_PROVED: usize = 20;

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct PredictTask {
    target: String,
    /// Without them, a network is learned in each fold.
    arcs: Option<Vec<Arc>>,
    /// Unless another is named: `exact` up to 20 variables, and `tabu` beyond or where the target is put last.
    #[serde(flatten)]
    method: MethodChoice,
    estimator: Option<EstimatorName>,
    /// With 0, nothing is cross-validated.
    folds: Option<u32>,
    /// A table with a header, as delimited text.
    new_rows: Option<String>,
    /// Report the new rows and their predictions as CSV `text`, and not as `rows`.
    as_table: Option<bool>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PredictReport {
    pub variables: Vec<String>,
    /// Those in which the target is known. The others take no part.
    pub known_rows: usize,
    pub status: StudyStatus,
    pub stopped_by: Option<StoppedBy>,
    pub seconds: f64,
    #[ts(type = "number")]
    pub seed: u64,
    /// For each search.
    pub time_limit: f64,
    /// Null for a number.
    pub states: Option<Vec<String>>,
    /// The network of all the rows, which predicts the new ones unless the method averages many.
    pub arcs: Vec<Arc>,
    pub cpdag: Pdag,
    pub pdag: Pdag,
    /// Given only if it is false: the class has no DAG, and `arcs` are a stand-in.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub has_dag: Option<bool>,
    /// The target's Markov blanket in it, or in any of the networks that are averaged.
    pub blanket: Vec<String>,
    /// The other variables, the most telling first.
    pub ranking: Vec<Telling>,
    /// How it was learned. Null if the job gave the `arcs`.
    pub learning: Option<LearnSettings>,
    /// Given only if it is true: the target was given no children, and the parents that predict it best.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub target_last: Option<bool>,
    /// Given only if it is true: the target is forecast from earlier steps, and `baseline` is of "the same as last time".
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub forecast: Option<bool>,
    /// Of a single series: the forecast for the step after its last row.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub next: Option<PredictedRow>,
    #[serde(flatten)]
    pub validation: Validation,
    #[serde(flatten)]
    pub new: NewPredictions,
}

/// What one variable alone tells about the target.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Telling {
    pub variable: String,
    /// Their mutual information beyond chance, in nats.
    pub information: f64,
    /// Of the target's entropy, or of its variance if it is a number.
    pub share: f64,
}

fn ranking(
    families @ &Families { dataset, .. }: &Families,
    target: usize,
    control: &Control,
) -> Result<Vec<Telling>, Halt> {
    let (names, counts) = (Names(dataset.schema()), dataset.state_counts(target).iter());
    let entropy: f64 =
        counts.map(|&count| -x_ln_x(f64::from(count) / f64::from(dataset.total_count()))).sum();
    let others: Vec<usize> = (0..dataset.width()).filter(|&other| other != target).collect();
    let mut ranking = control.map(others.len(), |place| {
        let information = Association::new(
            families,
            [target, others[place]],
            &ParentSet::default(),
            true,
            control,
        )?
        .beyond_chance();
        let share = match names.0.is_continuous(target) {
            true => 1.0 - libm::exp(-2.0 * information),
            false => (information / entropy.max(f64::MIN_POSITIVE)).min(1.0),
        };
        Ok(Telling { variable: names.name(others[place]).into(), information, share })
    })?;
    ranking.sort_by(|a, b| b.information.total_cmp(&a.information));
    Ok(ranking)
}

impl PredictTask {
    /// Whether the job leaves all of the learning to the engine, on a table with kept numbers.
    fn puts_target_last(&self, settings: &Settings, dataset: &Dataset) -> bool {
        let has_rules = settings.constraints.as_ref().is_some_and(|own| !own.is_empty());
        dataset.schema().has_continuous()
            && settings.is_additive()
            && self.arcs.is_none()
            && self.method.algorithm.is_none()
            && self.method.treewidth().is_none()
            && matches!(settings.max_parents, None | Some(ParentLimit::AtMost(GENEROUS_LIMIT)))
            && !has_rules
    }

    fn algorithm(&self, settings: &Settings, dataset: &Dataset) -> Algorithm {
        let is_proved =
            dataset.width() <= MOST_VARIABLES_PROVED && !self.puts_target_last(settings, dataset);
        let usual = if is_proved { EXACT } else { TABU };
        self.method.algorithm.unwrap_or(Algorithm(usual))
    }

    /// The job has the `named` settings, which are then completed.
    fn checked<'a>(
        &self,
        (named, settings): (&Settings, &Settings),
        table: &'a Prepared,
    ) -> Result<(Prediction<'a>, Option<LearnSettings>), Failure> {
        let (dataset, names) = (&table.dataset, Names(table.dataset.schema()));
        let target = names.variable(&self.target, "`target`")?;
        let (own, labelled) =
            (&names.0.variables()[target], table.labelled(target, settings.seed())?);
        let testable @ (units, _) = labelled.population.testable();
        if labelled.population.units() == 0 || (own.answers().len() < 2 && !own.continuous) {
            let message = format!(
                "the target \"{}\" has fewer than two values, so there is nothing to predict",
                own.name
            );
            return Err(Failure::invalid_job(message));
        }
        let folds = match self.folds {
            Some(0) => 0,
            None if units < 2 => 0,
            folds => checked_folds(folds.unwrap_or(DEFAULT_FOLDS.min(units as u32)), testable)?,
        };
        let (arcs, learning) = if let Some(arcs) = &self.arcs {
            (ArcSource::Given(names.dag(arcs, "the arcs")?), None)
        } else {
            let algorithm = self.algorithm(named, dataset);
            let (is_last, method) =
                (self.puts_target_last(named, dataset), self.method.by(algorithm));
            // The other arcs then only serve to fill gaps.
            let method = if is_last { method.plain_by_default() } else { method };
            let mut strategy = method.for_samples(algorithm, settings, dataset)?;
            if is_last {
                strategy.constraints =
                    strategy.constraints.forbidding(|from, to| from == target || to == target);
            }
            let used = LearnSettings::new(
                settings,
                names,
                &self.method.by(algorithm),
                settings.score_choice(dataset),
            )?;
            let source = if is_last { ArcSource::TargetLast } else { ArcSource::Learned };
            (source(Box::new(strategy)), Some(used))
        };
        let fitting = self.estimator.unwrap_or_default().checked(settings)?;
        let (seed, time_limit) = (settings.seed(), settings.time_limit()?);
        Ok((Prediction { labelled, target, arcs, fitting, folds, seed, time_limit }, learning))
    }
}

pub fn run(
    task: &PredictTask,
    mut context: Context<PredictReport>,
) -> Result<PredictReport, Failure> {
    let prepared = context.prepared()?;
    let settings = match task.arcs {
        Some(_) => context.settings.clone(),
        None => context.searching(task.algorithm(context.settings, &prepared.dataset).0)?,
    };
    let (prediction, learning) = task.checked((context.settings, &settings), &prepared)?;
    let conditions = context.settings.prepare.clone().unwrap_or_default().conditions()?;
    let (whole, recipe, ranking, [new, last]) = context.step(|control| {
        let (whole, recipe) = prediction.labelled.whole(control)?;
        let read = |text: &String| {
            new_rows::read(
                text,
                (&prepared, &recipe, &conditions),
                whole.schema(),
                prediction.target,
                control,
            )
        };
        let new = task.new_rows.as_ref().map(read).transpose()?;
        let last =
            new_rows::last_step((&prepared, &recipe), whole.schema(), prediction.target, control)?;
        let mut ranking = ranking(
            &Families::new(&whole, settings.is_additive(), control)?,
            prediction.target,
            control,
        )?;
        let is_known = |name| {
            whole.schema().find(name).is_some_and(|own| prediction.is_known(whole.schema(), own))
        };
        ranking = ranking.iter().filter(|own| is_known(&own.variable)).cloned().collect();
        Ok((whole, recipe, ranking, [new, last]))
    })?;
    let (names, target) = (Names(whole.schema()), &whole.schema().variables()[prediction.target]);
    let rules = context.settings.constraints(names, u32::MAX)?;
    let states = (!target.continuous).then(|| target.answers().to_vec());
    let ledger = Ledger::<Folds>::default();
    let report = |Study { variables, rows, status, stopped_by, seconds, seed, time_limit }| {
        let (structure, blanket) = ledger.read(|found| found.whole.clone()).unwrap_or_else(|| {
            let required = rules.required();
            (Structure::Dag(required.clone()), required.markov_blanket(prediction.target))
        });
        PredictReport {
            variables,
            known_rows: rows,
            status,
            stopped_by,
            seconds,
            seed,
            time_limit,
            arcs: names.arcs(structure.representative()),
            cpdag: names.pdag(&structure.class()),
            pdag: names.pdag(&structure.class_under(&rules)),
            has_dag: structure.has_stand_in().then_some(false),
            blanket: names
                .of(&blanket.iter().filter(|&own| prediction.is_known(names.0, own)).collect()),
            validation: ledger
                .read(|found| Validation::new(found, prediction.folds, states.as_deref())),
            states: states.clone(),
            ranking: ranking.clone(),
            learning: learning.clone(),
            target_last: matches!(prediction.arcs, ArcSource::TargetLast(_)).then_some(true),
            forecast: target.role.is_forecast().then_some(true),
            next: None,
            new: NewPredictions::default(),
        }
    };
    let (mut predicted, mut next) = (NewPredictions::default(), None);
    // The new rows come before the folds, so that a stop among those loses none of them.
    let work = |control: &Control| {
        let predictors = prediction.learn_whole(&whole, &ledger, control)?;
        let model = (&whole, &predictors[..], prediction.labelled.transform(&recipe));
        let graced = &control.with_grace(control.now());
        if let Some(new) = new {
            predicted = new.predicted(&prediction, model, task.as_table == Some(true), graced)?;
        }
        if let Some(last) = last {
            next = last
                .predicted(&prediction, model, false, graced)?
                .rows
                .and_then(|mut own| own.pop());
        }
        prediction.cross_validate(&ledger, control)
    };
    let report = context.study(&whole, || ledger.has_news(), report, work)?;
    Ok(PredictReport { new: predicted, next, ..report })
}
