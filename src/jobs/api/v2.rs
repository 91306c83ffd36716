//! Runs any job.

use dagsmith_core::control::{Host, Ledger};
use serde::Serialize;
use ts_rs::TS;

use super::context::Context;
use super::inputs::Source;
pub use super::inputs::{Chosen, Provenance, Signature};
use super::job::Job;
pub use super::protocol::Mark;
use super::protocol::{Failure, Update, Watcher};
use super::reports::FinishedFold;
pub use super::tasks::Report;
pub use super::tasks::arc_posterior::ArcPosteriorReport;
pub use super::tasks::association::AssociationReport;
pub use super::tasks::compare_groups::CompareGroupsReport;
pub use super::tasks::effect::{Effect, EffectReport};
pub use super::tasks::near_best::NearBestReport;
pub use super::tasks::predict::PredictReport;
pub use super::tasks::test_network::TestNetworkReport;

#[derive(Clone, Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Progress {
    /// In plain words.
    pub phase: String,
    /// How much of the phase is done, if that can be known.
    pub fraction: Option<f64>,
    pub seconds: f64,
    /// Of the best network so far.
    pub score: Option<f64>,
    pub upper_bound: Option<f64>,
    /// What the job would report if it were stopped now. Sent only when that has changed.
    pub partial: Option<Report>,
}

/// What the program that runs a job supplies.
#[derive(Clone, Copy)]
pub struct Runtime<'a> {
    pub host: &'a dyn Host,
    /// May be called from any of the pool's threads, one at a time.
    pub on_progress: Option<&'a (dyn Fn(Progress) + Sync)>,
}

/// Checks a job and runs it on a file.
pub fn run(
    job: serde_json::Value,
    source: &mut Source,
    runtime: Runtime,
) -> Result<Report, Failure> {
    resume(job, source, &[], runtime)
}

/// As [`run`]. A `compare` job takes the `earlier` results, and makes only the rest. One that is
/// said to be optimal is made again unless it meets the constraints and has its recorded score.
pub fn resume(
    job: serde_json::Value,
    source: &mut Source,
    earlier: &[FinishedFold],
    runtime: Runtime,
) -> Result<Report, Failure> {
    let Job { settings, task } = Job::parse(job)?;
    let best = Ledger::new((None, None));
    let on_update = runtime.on_progress.map(|on_progress| {
        move |Update { phase, fraction, seconds, partial }| {
            if let Some(Report::Learn(report)) = &partial {
                best.update(|best| *best = (Some(report.network.score), report.upper_bound));
            }
            let (score, upper_bound) = best.read(|&best| best);
            on_progress(Progress { phase, fraction, seconds, score, upper_bound, partial });
        }
    });
    let (host, faults) = (runtime.host, &Ledger::default());
    source.latest = Default::default();
    let report = task.run(Context {
        settings: &settings,
        source,
        earlier,
        watcher: Watcher { host, faults, on_update: on_update.as_ref().map(|send| send as _) },
        preliminary: Default::default(),
        started: host.now(),
    });
    source.latest.faults = faults.read(|faults| faults.iter().cloned().collect());
    report
}

/// The result of [`run`] as plain data, for callers in other languages.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Answer {
    Report(Box<Report>),
    Failure(Failure),
}

impl From<Result<Report, Failure>> for Answer {
    fn from(result: Result<Report, Failure>) -> Self {
        result.map_or_else(Self::Failure, |report| Self::Report(Box::new(report)))
    }
}
