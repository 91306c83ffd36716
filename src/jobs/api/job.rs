//! A job: the fields that all tasks share, and one task.

use serde::Deserialize;
use serde_json::{Map, Value};
use ts_rs::TS;

use super::options::{Settings, read_fields};
use super::protocol::Failure;
use super::tasks::{Task, TaskName};

#[derive(TS)]
pub struct Job {
    #[ts(flatten)]
    pub(super) settings: Settings,
    #[ts(flatten)]
    pub(super) task: Task,
}

impl Job {
    /// serde cannot both flatten and refuse unknown fields, so the shared fields are split off first.
    pub(super) fn parse(job: Value) -> Result<Self, Failure> {
        let Value::Object(mut fields) = job else {
            return Err(Failure::invalid_job(
                "a job must be a JSON object, such as {\"task\": \"learn\"}",
            ));
        };
        fields.retain(|_, value| !value.is_null());
        let name =
            fields.remove("task").ok_or_else(|| Failure::invalid_job("the job has no `task`"))?;
        let name = TaskName::deserialize(name)
            .map_err(|error| Failure::invalid_job(format!("in `task`: {error}")))?;
        let (shared, own): (Map<_, _>, Map<_, _>) =
            fields.into_iter().partition(|(key, _)| Settings::FIELDS.contains(&key.as_str()));
        let meant = own.keys().find_map(|key| shared_field_like(key));
        let task = Task::read(name, own).map_err(|failure| match meant {
            Some(field) => Failure::invalid_job(format!("{failure} Was `{field}` meant?")),
            None => failure,
        })?;
        let settings: Settings = read_fields(shared)?;
        let score = settings.score;
        Ok(Self { task, settings: settings.suiting(score) })
    }
}

/// A task knows only its own fields, so its refusal cannot point to a shared one that was mistyped.
fn shared_field_like(key: &str) -> Option<&'static str> {
    Settings::FIELDS.into_iter().find(|field| strsim::jaro_winkler(field, key) > 0.9)
}
