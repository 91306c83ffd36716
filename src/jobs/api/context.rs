//! What a task can ask for: its file in the form that it needs, and a watch over its work.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::Dataset;
use dagsmith_core::graph::Dag;
use dagsmith_core::score::Score;

use super::inputs::{Names, OpenNetwork, Prepared, Source};
use super::options::{EstimatorName, Settings, check_size};
use super::protocol::{Arc, Failure, Limits, Update, Watcher};
use super::reports::{FinishedFold, Study, StudyStatus};
use crate::study::Completion;

/// What every task is given. `R` is the kind of report that it makes.
pub struct Context<'a, R> {
    pub settings: &'a Settings,
    pub source: &'a mut Source,
    pub earlier: &'a [FinishedFold],
    pub watcher: Watcher<'a, R>,
    pub preliminary: Preliminary,
    /// When the job began, by the host's clock.
    pub started: f64,
}

/// What came before the task's own work, such as estimating the gaps. It counts toward the job's time and its status.
#[derive(Default)]
pub struct Preliminary {
    pub seconds: f64,
    pub halt: Option<Halt>,
    completion: Option<std::sync::Arc<Completion>>,
    /// The best network that was met on the way.
    pub network: Option<Dag>,
}

/// A table that can be scored.
pub struct Completed {
    pub prepared: std::sync::Arc<Prepared>,
    /// If it has gaps to estimate.
    pub completion: Option<std::sync::Arc<Completion>>,
}

impl Completed {
    pub fn dataset(&self) -> &Dataset {
        self.completion.as_ref().map_or(&self.prepared.dataset, |completion| &completion.dataset)
    }
}

/// The share of a run's time that estimating the gaps may take.
const ESTIMATING_SHARE: f64 = 0.7;

impl<'a, R> Context<'a, R> {
    /// Runs a task whose own reports `wrap` turns into the caller's.
    pub fn run<S>(
        self,
        wrap: fn(S) -> R,
        task: impl FnOnce(Context<S>) -> Result<S, Failure>,
    ) -> Result<R, Failure> {
        let Self {
            settings,
            source,
            earlier,
            watcher: Watcher { host, faults, on_update },
            preliminary,
            started,
        } = self;
        let on_update = on_update.map(|send| move |update: Update<S>| send(update.map(wrap)));
        let watcher = Watcher { host, faults, on_update: on_update.as_ref().map(|send| send as _) };
        task(Context { settings, source, earlier, watcher, preliminary, started }).map(wrap)
    }

    /// The same work under other settings.
    pub fn under<'b>(self, settings: &'b Settings) -> Context<'b, R>
    where
        'a: 'b,
    {
        let Self { source, earlier, watcher, preliminary, started, .. } = self;
        Context { settings, source, earlier, watcher, preliminary, started }
    }

    /// Runs the reading of the file, which only a stop can end: the limits are for the work on it.
    pub fn reading<T>(&mut self, read: impl FnOnce(&mut Source, &Control) -> T) -> T {
        let read = |control: &Control| read(self.source, &control.with_grace(self.started));
        self.watcher.watch(Limits::none(), &|_| None, read).0
    }

    /// Runs a step that has nothing to give until it is done, within what is left of the job's limits.
    pub fn step<T>(
        &mut self,
        work: impl FnOnce(&Control) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let work = |control: &Control| work(&control.with_grace(self.started));
        let (result, seconds) = self.watcher.watch(self.limits()?, &|_| None, work);
        self.preliminary.seconds += seconds;
        result
    }

    /// The file as the job's recipe makes it, even if nothing is left of it.
    pub fn reviewed(&mut self) -> Result<std::sync::Arc<Prepared>, Failure> {
        let prepare = self.settings.prepare.clone().unwrap_or_default();
        let prepared = self.reading(|source, control| source.prepare(prepare.clone(), control))?;
        self.source.latest.chosen.add_design(&prepare, prepared.design_recipe());
        self.source.latest.chosen.add_treatment(&prepare, &prepared.plan);
        Ok(prepared)
    }

    /// As [`Self::reviewed`], refusing a table with nothing to learn from.
    pub fn prepared(&mut self) -> Result<std::sync::Arc<Prepared>, Failure> {
        let prepared = self.reviewed()?;
        match (prepared.dataset.width(), prepared.dataset.rows()) {
            (0, _) if !prepared.plan.all_rows.lines.is_empty() => Err(Failure::new(
                "empty-table",
                "every column is left out, as an identifier, date, free text or constant or by choice; include some",
            )),
            _ if prepared.plan.all_rows.lines.is_empty() => {
                Err(Failure::new("empty-table", "every count is 0, so the table has no rows"))
            }
            (_, 0) => Err(Failure::new(
                "empty-table",
                "every row has a gap, so dropping incomplete rows leaves none; keep gaps as a state, or leave out the emptiest columns",
            )),
            _ => Ok(prepared),
        }
    }

    /// As [`Self::prepared`], with its gaps estimated if the recipe says so, and measured for the job's score.
    pub fn completed(&mut self) -> Result<Completed, Failure> {
        let table = self.estimated()?;
        let needs_pass =
            |score: &Score| score.kind.is_additive || !table.dataset().design().is_plain();
        if let Some(score) = self.settings.score(table.dataset()).ok().filter(needs_pass) {
            self.step(|control| Ok(score.measure(table.dataset(), control)?))?;
        }
        Ok(table)
    }

    fn estimated(&mut self) -> Result<Completed, Failure> {
        let (prepared, settings) = (self.prepared()?, self.settings);
        if !prepared.dataset.has_gaps() || self.preliminary.completion.is_some() {
            return Ok(Completed { prepared, completion: self.preliminary.completion.clone() });
        }
        // A job that will be refused should not wait for that.
        settings.score(&prepared.dataset)?;
        let (limits, time_limit) = (settings.limits()?, settings.time_limit()?);
        let allowed = ESTIMATING_SHARE * time_limit.min(limits.seconds);
        let (completion, seconds) = self.watcher.watch(limits, &|_| None, |control| {
            prepared.completion(settings.seed(), &control.within(allowed))
        });
        self.preliminary = Preliminary {
            seconds: self.preliminary.seconds + seconds,
            halt: completion.halt,
            network: Some(completion.dag.clone()),
            completion: Some(completion.clone()),
        };
        Ok(Completed { prepared, completion: Some(completion) })
    }

    /// As [`Self::completed`], for a report that could not say that the estimates were cut short.
    pub fn fully_completed(&mut self) -> Result<Completed, Failure> {
        let table = self.completed()?;
        self.preliminary.halt.map_or(Ok(table), |halt| Err(halt.into()))
    }

    /// What is left of the job's limits.
    pub fn limits(&self) -> Result<Limits, Failure> {
        let limits = self.settings.limits()?;
        Ok(Limits { seconds: limits.seconds - self.preliminary.seconds, ..limits })
    }

    /// The network that a question is put to: `arcs` fitted to the file's table, or else the file's own.
    pub fn network(
        &mut self,
        arcs: Option<&[Arc]>,
        estimator: Option<EstimatorName>,
    ) -> Result<std::sync::Arc<OpenNetwork>, Failure> {
        let Some(arcs) = arcs else {
            if estimator.is_some() {
                return Err(Failure::invalid_job("an `estimator` needs the `arcs` to fit"));
            }
            return self
                .source
                .network(self.settings.prepare.clone().unwrap_or_default().network_options());
        };
        let fitting = estimator.unwrap_or_default().checked(self.settings)?;
        let prepared = self.prepared()?;
        let names = Names(prepared.dataset.schema());
        let dag = names.dag(arcs, "the arcs")?;
        check_size(names, &dag, dag.topological_order())?;
        self.step(|control| {
            control.phase("Fitting the network", None);
            Ok(prepared.fitted(dag, fitting, &control.quiet())?)
        })
    }

    /// Runs `work`, and makes a report from its ledgers at the end and whenever they have news.
    pub fn study(
        &self,
        dataset: &Dataset,
        has_news: impl Fn() -> bool + Sync,
        report: impl Fn(Study) -> R + Sync,
        work: impl FnOnce(&Control) -> Result<(), Halt>,
    ) -> Result<R, Failure> {
        let (seed, time_limit) = (self.settings.seed(), self.settings.time_limit()?);
        let account = |halt: Option<Halt>, seconds: f64| Study {
            variables: Names(dataset.schema()).all(),
            rows: dataset.rows(),
            status: if halt.is_some() { StudyStatus::Stopped } else { StudyStatus::Finished },
            stopped_by: halt.map(Into::into),
            seconds: self.preliminary.seconds + seconds,
            seed,
            time_limit,
        };
        let partial = |seconds| has_news().then(|| report(account(Some(Halt::User), seconds)));
        let (halt, seconds) = self.watcher.watch(self.limits()?, &partial, |control| {
            // A stop during the last runs leaves none undone, and is a stop all the same.
            work(control).and_then(|()| control.check()).err()
        });
        Ok(report(account(halt.or(self.preliminary.halt), seconds)))
    }
}
