//! Predicting one variable in every fold, from a network that has seen nothing of the fold's test rows.

use std::collections::{BTreeMap, BTreeSet};

use dagsmith_core::control::{Control, Halt, Ledger};
use dagsmith_core::dataset::{Dataset, Schema, Transform, Values};
use dagsmith_core::graph::{Dag, ParentSet};
use dagsmith_core::math::add_multiple;
use dagsmith_core::shape::predictors_of;
use dagsmith_learn::{Problem, Structure, learn};
use dagsmith_model::{Fitting, Predictions, Predictor, fit_observed};
use dagsmith_tables::recipe::{Labelled, LabelledFold};
use fixedbitset::FixedBitSet;

use super::accuracy::Tested;
use super::pace::Pace;
use super::{Strategy, completed_sample};

pub enum ArcSource {
    Given(Dag),
    Learned(Box<Strategy>),
    /// The target has no children, and the parents that predict it best. The strategy learns the other arcs, which serve
    /// only for gaps, and its rules must keep the target out of them.
    TargetLast(Box<Strategy>),
}

/// What has been found so far.
#[derive(Default)]
pub struct Folds {
    /// The network of all the rows, and the target's Markov blanket in any of the networks that predict.
    pub whole: Option<(Structure, ParentSet)>,
    /// By fold: the network's predictions, and those from the training outcomes alone.
    pub tested: BTreeMap<usize, [Tested; 2]>,
    /// The searches that a limit ended, and the rows whose gaps could only be sampled.
    pub stopped: usize,
    pub sampled: usize,
    /// The folds whose class had no DAG, so that a stand-in predicted.
    pub stand_ins: usize,
}

pub struct Prediction<'a> {
    pub labelled: Labelled<'a>,
    pub target: usize,
    pub arcs: ArcSource,
    pub fitting: Fitting,
    pub folds: usize,
    pub seed: u64,
    pub time_limit: f64,
}

impl Prediction<'_> {
    /// Whether a variable can be used. A forecast is made before any reading of its own step is known.
    pub fn is_known(&self, schema: &Schema, variable: usize) -> bool {
        !(schema.role(self.target).is_forecast() && schema.role(variable).is_forecast())
    }

    /// Learns the network of `whole`, the dataset of all the rows, and returns those that predict new rows.
    pub fn learn_whole(
        &self,
        whole: &Dataset,
        found: &Ledger<Folds>,
        control: &Control,
    ) -> Result<Vec<Dag>, Halt> {
        control.phase("Learning from all the rows", None);
        let share = control.seconds_left() / if self.folds > 0 { 3.0 } else { 1.5 };
        let (structure, halt) = self.structure_of((whole, true), control, || {
            control.quiet().within(share.min(self.time_limit))
        })?;
        let predictors = structure.predictors().to_vec();
        let blanket = predictors
            .iter()
            .flat_map(|dag| Vec::from_iter(dag.markov_blanket(self.target).iter()));
        let blanket = BTreeSet::from_iter(blanket).into_iter().collect();
        found.update(|found| {
            (found.whole, found.stopped) = (Some((structure, blanket)), usize::from(halt.is_some()))
        });
        Ok(predictors)
    }

    pub fn cross_validate(&self, found: &Ledger<Folds>, control: &Control) -> Result<(), Halt> {
        let words = ("Cross-validating", "folds");
        let pace = Pace::new(control, words, self.folds, self.folds, self.time_limit);
        let bytes = self.labelled.population.bytes_per_sample();
        control.side_by_side(self.folds, bytes, |fold, lane| {
            self.test(fold, found, &pace, lane).map(|()| pace.step_done())
        })
    }

    /// `clock` starts the search's own time, once the gaps are estimated. Without `has_use_for_rest`, the arcs that do not
    /// lead to a target that comes last are not learned.
    fn structure_of<'c>(
        &self,
        (training, has_use_for_rest): (&Dataset, bool),
        control: &Control,
        clock: impl FnOnce() -> Control<'c>,
    ) -> Result<(Structure, Option<Halt>), Halt> {
        let Strategy { method, score, constraints } = match &self.arcs {
            ArcSource::Given(dag) => return Ok((Structure::Dag(dag.clone()), None)),
            ArcSource::Learned(strategy) | ArcSource::TargetLast(strategy) => &**strategy,
        };
        let (dataset, control) =
            (&*completed_sample(training, self.seed, control)?, &control.quiet());
        let search = || {
            let score = &*score.within(dataset, control)?;
            let problem = Problem { dataset: Some(dataset), score, constraints, seed: self.seed };
            let outcome = learn(problem, method, None, &clock());
            Ok((outcome.best.structure, outcome.ending.halt()))
        };
        if let ArcSource::Learned(_) = self.arcs {
            return search();
        }
        let predictors = predictors_of(
            dataset,
            self.target,
            &|own| self.is_known(dataset.schema(), own),
            control,
        )?;
        let (rest, halt) = if has_use_for_rest {
            search()?
        } else {
            (Structure::Dag(Dag::empty(dataset.width())), None)
        };
        let mut parents = rest.dag().parent_sets().to_vec();
        parents[self.target] = predictors;
        let dag = Dag::new(parents).unwrap_or_else(|_| unreachable!("the target has no children"));
        Ok((Structure::Dag(dag), halt))
    }

    fn test(
        &self,
        fold: usize,
        found: &Ledger<Folds>,
        pace: &Pace,
        lane: &Control,
    ) -> Result<(), Halt> {
        let LabelledFold { training, test, transform, trained_outcomes, outcomes, previous } =
            self.labelled.fold((fold, self.folds), lane)?;
        let has_gaps = training.has_gaps()
            || test.dataset.has_gaps()
            || test.filled.iter().any(|own| !own.is_clear());
        let (structure, halt) =
            self.structure_of((&training, has_gaps), lane, || pace.start(lane, true))?;
        let Predictions { values, sampled, .. } = self.averaged(
            (&training, structure.predictors(), &transform),
            (&test.dataset, Some(&test.filled)),
            lane,
        )?;
        let weights: Vec<f64> =
            (0..outcomes.len()).map(|line| test.dataset.weight(line).into()).collect();
        let guess = self.guess(&training, &trained_outcomes);
        let guesses = match previous {
            Some(previous) => same_as_last_time(&guess, &trained_outcomes, previous),
            None => guess.repeat(outcomes.len()),
        };
        let tested = [values, guesses].map(|predictions| Tested {
            outcomes: outcomes.clone(),
            weights: weights.clone(),
            predictions,
        });
        found.update(|found| {
            found.tested.insert(fold, tested);
            found.stopped += usize::from(halt.is_some());
            found.sampled += sampled;
            found.stand_ins += usize::from(structure.has_stand_in());
        });
        Ok(())
    }

    /// The mean of the predictions of `dags`, fitted to `training`, in which the target went through `transform`.
    pub fn averaged(
        &self,
        (training, dags, transform): (&Dataset, &[Dag], &Transform),
        (cases, filled): (&Dataset, Option<&[FixedBitSet]>),
        control: &Control,
    ) -> Result<Predictions, Halt> {
        let (mut mean, schema) = (Predictions::default(), cases.schema());
        let hidden = |variable: usize| match cases.values(variable).clone() {
            own if self.is_known(schema, variable) => own,
            own => Values { gaps: (0..cases.lines()).collect(), ..own },
        };
        let forecast = schema.role(self.target).is_forecast();
        let forecast =
            forecast.then(|| cases.with_values((0..cases.width()).map(hidden).collect()));
        let cases = forecast.as_ref().unwrap_or(cases);
        for (place, dag) in
            dags.iter().enumerate().filter(|&(place, dag)| !dags[..place].contains(dag))
        {
            let share = dags[place..].iter().filter(|&other| other == dag).count() as f64
                / dags.len() as f64;
            let network = fit_observed(training, dag, self.fitting, control)?;
            let own = Predictor::new(&network, self.target, transform)
                .predict(cases, filled, self.seed, control)?;
            mean.values.resize(own.values.len(), 0.0);
            add_multiple(&mut mean.values, share, &own.values);
            mean.sampled = mean.sampled.max(own.sampled);
            mean.with_outliers = mean.with_outliers.max(own.with_outliers);
        }
        Ok(mean)
    }

    /// The share of each state, or the mean of a number.
    fn guess(&self, training: &Dataset, outcomes: &[f64]) -> Vec<f64> {
        let target = &training.schema().variables()[self.target];
        if target.continuous {
            return vec![outcomes.iter().sum::<f64>() / outcomes.len() as f64];
        }
        let mut counts = vec![0.0; target.answers().len()];
        outcomes.iter().for_each(|&state| counts[state as usize] += 1.0);
        self.fitting.estimator.probabilities(&counts, counts.len())
    }
}

/// For each line of a test, the outcome before it, or the `guess` if that is unknown. A state is given the share of the
/// training rows that stayed as they were, and the others share the rest.
fn same_as_last_time(
    guess: &[f64],
    trained: &[f64],
    [before, tested]: [Vec<Option<f64>>; 2],
) -> Vec<f64> {
    let stayed = before.iter().zip(trained).filter(|&(before, &own)| *before == Some(own)).count();
    let stays = (stayed + 1) as f64 / (before.iter().flatten().count() + 2) as f64;
    let of_line = |before: Option<f64>| match (before, guess.len()) {
        (None, _) => guess.to_vec(),
        (Some(number), 1) => vec![number],
        (Some(own), states) => {
            let stays = stays.max(1.001 / states as f64);
            let chance = |state| {
                if state == own as usize { stays } else { (1.0 - stays) / (states - 1) as f64 }
            };
            (0..states).map(chance).collect()
        }
    };
    tested.into_iter().flat_map(of_line).collect()
}
