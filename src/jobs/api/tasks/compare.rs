//! The `compare` task: which learning strategy predicts unseen rows best.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use dagsmith_core::control::Ledger;
use dagsmith_core::dataset::Dataset;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::inputs::{Names, Prepared};
use crate::api::options::{
    DEFAULT_FOLDS, Settings, StrategyChoice, StrategyName, checked_strategies, paper_strategies,
};
use crate::api::protocol::{Failure, Status, checked_folds};
use crate::api::reports::{Comparison, FinishedFold, Study};
use crate::study::{CrossValidation, EarlierRun, Place, Ranking, Runs, Shard};

/// A partial report holds every run so far. Past this many, the next waits for a tenth more, so that
/// the reports of leave-one-out together take time in proportion to its folds.
const MOST_RUNS_REPORTED_SINGLY: usize = 400;

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct CompareTask {
    strategies: Option<Vec<StrategyChoice>>,
    folds: Option<u32>,
    /// If false, row p is tested in fold p % folds.
    shuffle: Option<bool>,
    /// `[k, n]` makes only every nth run, starting with the kth.
    shard: Option<(u32, u32)>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CompareReport {
    #[serde(flatten)]
    pub study: Study,
    pub folds: usize,
    #[serde(flatten)]
    pub comparison: Comparison,
}

/// A checked job, ready to run.
pub struct Design<'a> {
    pub validation: CrossValidation<'a>,
    dataset: &'a Dataset,
    strategies: Vec<StrategyName>,
}

impl CompareTask {
    /// A strategy's own score counts as the job's does, in asking for bins.
    pub fn settings(&self, settings: &Settings) -> Settings {
        settings.clone().suiting(self.strategies.iter().flatten().filter_map(StrategyChoice::score))
    }

    pub fn design<'a, R>(
        &self,
        context: &mut Context<R>,
        table: &'a Prepared,
    ) -> Result<Design<'a>, Failure> {
        let choices = self.strategies.clone().unwrap_or_else(paper_strategies);
        context.note_score(&table.dataset);
        // Strategies that name no limit share one, which is a proof's if any of them aims at one.
        let open = choices.iter().filter_map(StrategyChoice::open_to_limit);
        let settings = &match open.max_by_key(|learner| learner.proves) {
            Some(learner) => context.searching(learner)?,
            None => context.settings.clone(),
        };
        let (seed, population, rows) = (settings.seed(), table.population()?, table.dataset.rows());
        let folds = self.folds.unwrap_or(DEFAULT_FOLDS);
        let folds = checked_folds(folds, population.testable())?;
        let (named, strategies) = checked_strategies(&choices, settings, &table.dataset)?;
        let validation = CrossValidation {
            population: if self.shuffle == Some(false) {
                population
            } else {
                population.shuffled(seed)
            },
            folds,
            sizes: vec![rows],
            strategies,
            seed,
            time_limit: settings.time_limit()?,
            earlier: Default::default(),
            shard: self.shard.map_or(Ok(Shard::WHOLE), checked_shard)?,
        };
        Ok(Design { validation, dataset: &table.dataset, strategies: named })
    }
}

fn checked_shard((number, count): (u32, u32)) -> Result<Shard, Failure> {
    if !(1..=count).contains(&number) {
        return Err(Failure::invalid_job(format!(
            "a `shard` is [k, n] with k from 1 to n, but is [{number}, {count}]"
        )));
    }
    Ok(Shard { first: number as usize - 1, count: count as usize })
}

impl Design<'_> {
    /// `report` is given a function from the index of a size to its comparison.
    pub fn run<R>(
        &self,
        context: &Context<R>,
        report: impl Fn(Study, &dyn Fn(usize) -> Comparison) -> R + Sync,
    ) -> Result<R, Failure> {
        let (ledger, folds) = (Ledger::default(), self.validation.folds);
        let comparison = |size| {
            ledger.read(|runs| {
                let ranking = Ranking::new(runs, size, self.strategies.len(), folds);
                Comparison::new(Names(self.dataset.schema()), &self.strategies, folds, &ranking)
            })
        };
        let next_report = AtomicUsize::new(0);
        let has_news = || {
            let runs = ledger.read(Runs::len);
            let is_due = runs >= next_report.load(Relaxed) && ledger.has_news();
            if is_due && runs > MOST_RUNS_REPORTED_SINGLY {
                next_report.store(runs + runs / 10, Relaxed);
            }
            is_due
        };
        context.study(
            self.dataset,
            has_news,
            |study| report(study, &comparison),
            |control| self.validation.run(&ledger, control),
        )
    }

    fn remember(
        &mut self,
        FinishedFold { strategy, result }: &FinishedFold,
    ) -> Result<(), Failure> {
        let dag = Names(self.dataset.schema()).dag(&result.arcs, "an earlier result")?;
        let place = Place { size: 0, strategy: *strategy, fold: result.fold };
        let (halt, was_proved) =
            (result.stopped_by.map(Into::into), result.status == Status::Optimal);
        let run =
            EarlierRun { dag, score: result.score, halt, was_proved, seconds: result.seconds };
        self.validation.earlier.insert(place, run);
        Ok(())
    }
}

pub fn run(task: &CompareTask, context: Context<CompareReport>) -> Result<CompareReport, Failure> {
    let settings = task.settings(context.settings);
    let mut context = context.under(&settings);
    let prepared = context.prepared()?;
    let mut design = task.design(&mut context, &prepared)?;
    // A record of a stand-in lacks its class.
    context
        .earlier
        .iter()
        .filter(|fold| fold.result.has_dag.is_none())
        .try_for_each(|fold| design.remember(fold))?;
    let folds = design.validation.folds;
    design.run(&context, |study, at| CompareReport { study, folds, comparison: at(0) })
}
