//! Every strategy on every fold, at one or more training sizes (Malone et al., 2015).

use std::collections::BTreeMap;

use dagsmith_core::control::{Control, Halt, Ledger};
use dagsmith_core::dataset::{Dataset, Encoded};
use dagsmith_core::design::centred;
use dagsmith_core::graph::{Constraints, Dag, Pdag};
use dagsmith_core::score::Score;
use dagsmith_learn::{
    Cache, Certificate, Claim, Ending, Method, Problem, ProvedBound, Structure, learn_sharing,
};
use dagsmith_model::HeldOut;
use dagsmith_tables::recipe::Population;

use super::completed_sample;
use super::pace::Pace;

/// A method with its score and parent limit.
pub struct Strategy {
    pub method: Method,
    pub score: Score,
    pub constraints: Constraints,
}

/// Indexes into a study's sizes, strategies and folds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub size: usize,
    pub strategy: usize,
    pub fold: usize,
}

/// The costly part of a run.
pub struct Learned {
    pub structure: Structure,
    pub score: f64,
    pub ending: Ending,
    pub seconds: f64,
}

/// A run as an earlier attempt recorded it.
pub struct EarlierRun {
    pub dag: Dag,
    pub score: f64,
    pub halt: Option<Halt>,
    pub was_proved: bool,
    pub seconds: f64,
}

impl EarlierRun {
    /// `None` if it is said to be optimal, but breaks the constraints or does not have its score.
    fn checked(&self, problem: Problem) -> Option<Learned> {
        let Self { ref dag, score, halt, was_proved, seconds } = *self;
        let ending = match halt {
            Some(halt) => Ending::Stopped(halt),
            None if was_proved => {
                let bound = ProvedBound::of_earlier_optimum(score, problem.constraints.clone());
                let claim = Claim { parents: dag.parent_sets(), score };
                let checked = Certificate::check(claim, &bound, problem.score, problem.constraints);
                Ending::ProvedOptimal(checked.ok()?)
            }
            None => Ending::Converged,
        };
        Some(Learned { structure: Structure::Dag(dag.clone()), score, ending, seconds })
    }
}

pub struct FoldRun {
    pub learned: Learned,
    pub class: Pdag,
    pub training_rows: usize,
    pub held_out: HeldOut,
}

pub type Runs = BTreeMap<Place, FoldRun>;

/// Every `count`th run of a study, starting with number `first`, from 0.
#[derive(Clone, Copy)]
pub struct Shard {
    pub first: usize,
    pub count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { first: 0, count: 1 };
}

pub struct CrossValidation<'a> {
    pub population: Population<'a>,
    pub folds: usize,
    /// The most training rows, for each point of a learning curve.
    pub sizes: Vec<usize>,
    pub strategies: Vec<Strategy>,
    pub seed: u64,
    pub time_limit: f64,
    /// Runs that need not be made again.
    pub earlier: BTreeMap<Place, EarlierRun>,
    pub shard: Shard,
}

impl CrossValidation<'_> {
    pub fn run(&self, runs: &Ledger<Runs>, control: &Control) -> Result<(), Halt> {
        let batches = self.batches();
        let places = || batches.iter().flatten();
        let long = places().filter(|place| {
            self.strategies[place.strategy].method.learner.is_long
                && !self.earlier.contains_key(place)
        });
        let words = ("Cross-validating", "runs");
        let pace = Pace::new(control, words, places().count(), long.count(), self.time_limit);
        control.side_by_side(batches.len(), self.population.bytes_per_sample(), |index, lane| {
            self.run_batch(&batches[index], runs, &pace, lane)
        })
    }

    /// The runs that share one encoding of a fold and its counts. Quick methods come first, so that
    /// there is soon something to show.
    fn batches(&self) -> Vec<Vec<Place>> {
        let mut batches: BTreeMap<_, Vec<Place>> = BTreeMap::new();
        // A strategy's folds are numbered in turn, so that the slow strategies are shared out too.
        let (sizes, folds) = (self.sizes.len(), self.folds);
        let runs = self.strategies.len() * sizes * folds;
        for run in (self.shard.first..runs).step_by(self.shard.count) {
            let (strategy, size, fold) = (run / folds / sizes, run / folds % sizes, run % folds);
            let is_long = self.strategies[strategy].method.learner.is_long;
            batches.entry((is_long, size, fold)).or_default().push(Place { size, strategy, fold });
        }
        batches.into_values().collect()
    }

    fn run_batch(
        &self,
        batch: &[Place],
        runs: &Ledger<Runs>,
        pace: &Pace,
        lane: &Control,
    ) -> Result<(), Halt> {
        let Place { size, fold, .. } = batch[0];
        let (training, test) = self.population.fold((fold, self.folds), self.sizes[size], lane)?;
        let completed = completed_sample(&training, self.seed, lane)?;
        let scores = self.strategies.iter().map(|strategy| strategy.score.within(&completed, lane));
        let scores = scores.collect::<Result<Vec<_>, Halt>>()?;
        // What is learned within people is tested within people.
        let as_tested = |dataset: &'_ Dataset| -> Result<Option<Dataset>, Halt> {
            let own = match dataset.design() {
                design if !design.has_nuisance() => return Ok(None),
                design if design.people.is_empty() => dataset.clone(),
                _ => centred(dataset, lane)?.into_owned(),
            };
            Ok(Some(own.pooled()))
        };
        let fitted = as_tested(&training)?;
        let test = Encoded { dataset: as_tested(&test.dataset)?.unwrap_or(test.dataset), ..test };
        let mut cache = Cache::default();
        for place in batch {
            lane.check()?;
            let Strategy { method, score, constraints } = &self.strategies[place.strategy];
            // Strategies with equal scores use the first of them, which lets them share the cache.
            let first = self.strategies.iter().position(|other| other.score == *score);
            let is_additive = score.kind.is_additive;
            let score = &*scores[first.unwrap_or(place.strategy)];
            let problem =
                Problem { dataset: Some(&completed), score, constraints, seed: self.seed };
            // A record holds one network, which is not enough to repeat an average.
            let earlier = self.earlier.get(place).filter(|_| !method.learner.averages);
            let earlier = earlier.and_then(|run| run.checked(problem));
            let learned = earlier.unwrap_or_else(|| {
                let (started, clock) = (lane.now(), pace.start(lane, method.learner.is_long));
                let outcome = learn_sharing(problem, method, &mut cache, None, &clock);
                Learned {
                    score: outcome.best.score(),
                    structure: outcome.best.structure,
                    ending: outcome.ending,
                    seconds: lane.now() - started,
                }
            });
            if lane.is_cramped() {
                return Ok(());
            }
            // The search may have used the last of the time.
            let testing = &lane.with_grace(lane.now());
            let run = FoldRun {
                class: learned.structure.class(),
                training_rows: training.rows(),
                held_out: HeldOut::new(
                    learned.structure.predictors(),
                    fitted.as_ref().unwrap_or(&training),
                    &test,
                    (is_additive, self.seed),
                    testing,
                )?,
                learned,
            };
            if runs.update(|runs| runs.insert(*place, run)).is_none() {
                pace.step_done();
            }
        }
        Ok(())
    }
}
