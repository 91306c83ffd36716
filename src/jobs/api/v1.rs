//! The first release's way to run a job. Its [`Report`] can be matched without a wildcard, so it can
//! never gain a variant. Later tasks are refused here, and run through [`v2`].

use dagsmith_core::control::Host;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::inputs::Source;
use super::protocol::Failure;
use super::reports::FinishedFold;
use super::{tasks, v2};

macro_rules! first_tasks {
    ($($name:ident: $module:ident::$report:ident,)+) => {
        #[derive(Clone, Debug, Serialize, TS)]
        #[serde(tag = "task", rename_all = "kebab-case")]
        #[allow(clippy::large_enum_variant, reason = "a job makes one, and it is never in a list")]
        pub enum Report {
            $($name(tasks::$module::$report)),+
        }

        $(impl From<tasks::$module::$report> for Report {
            fn from(report: tasks::$module::$report) -> Self {
                Self::$name(report)
            }
        })+

        #[derive(Deserialize)]
        #[serde(rename_all = "kebab-case")]
        enum FirstTask {
            $($name),+
        }

        fn narrowed(report: v2::Report) -> Report {
            match report {
                $(v2::Report::$name(report) => report.into(),)+
                _ => unreachable!("`resume` refuses every other task"),
            }
        }
    };
}

first_tasks! {
    Inspect: inspect::InspectReport,
    Score: score::ScoreReport,
    Learn: learn::LearnReport,
    Distance: distance::DistanceReport,
    Compare: compare::CompareReport,
    LearningCurve: learning_curve::LearningCurveReport,
    PriorSweep: prior_sweep::PriorSweepReport,
    ArcStrength: arc_strength::ArcStrengthReport,
    EdgeCost: edge_cost::EdgeCostReport,
    Trust: trust::TrustReport,
    Fit: fit::FitReport,
    LocalScores: local_scores::LocalScoresReport,
    Describe: describe::DescribeReport,
    Query: query::QueryReport,
    Sample: sample::SampleReport,
    Export: export::ExportReport,
}

/// As [`v2::Progress`].
#[derive(Clone, Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    pub phase: String,
    pub fraction: Option<f64>,
    pub seconds: f64,
    pub score: Option<f64>,
    pub upper_bound: Option<f64>,
    pub partial: Option<Report>,
}

/// As [`v2::Runtime`].
#[derive(Clone, Copy)]
pub struct Runtime<'a> {
    pub host: &'a dyn Host,
    pub on_progress: Option<&'a (dyn Fn(Progress) + Sync)>,
}

/// As [`v2::run`], for the tasks that [`Report`] has.
pub fn run(job: Value, source: &mut Source, runtime: Runtime) -> Result<Report, Failure> {
    resume(job, source, &[], runtime)
}

/// As [`v2::resume`], for the tasks that [`Report`] has.
pub fn resume(
    job: Value,
    source: &mut Source,
    earlier: &[FinishedFold],
    Runtime { host, on_progress }: Runtime,
) -> Result<Report, Failure> {
    if let Some(Err(error)) = job.get("task").map(Option::<FirstTask>::deserialize) {
        let message = format!("in `task`: {error}; later tasks run through `api::v2`");
        return Err(Failure::invalid_job(message));
    }
    let on_progress = on_progress.map(|send| {
        move |v2::Progress { phase, fraction, seconds, score, upper_bound, partial }| {
            let partial = partial.map(narrowed);
            send(Progress { phase, fraction, seconds, score, upper_bound, partial });
        }
    });
    let runtime = v2::Runtime { host, on_progress: on_progress.as_ref().map(|send| send as _) };
    v2::resume(job, source, earlier, runtime).map(narrowed)
}

/// As [`v2::Answer`].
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
