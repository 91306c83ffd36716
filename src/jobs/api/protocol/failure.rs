//! Why a job was refused.

use dagsmith_core::control::Halt;
use dagsmith_tables::choices::PlanError;
use dagsmith_tables::readers::TableError;
use serde::Serialize;
use ts_rs::TS;

use super::graphs::Arc;

#[derive(Clone, Debug, Serialize, TS, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    /// Stable, for programs.
    pub code: String,
    /// A sentence, for people.
    pub message: String,
    /// With the code `cycle`, the arcs that form it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub arcs: Option<Vec<Arc>>,
}

/// Starts `text` with a capital and ends it with a full stop.
pub fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    let mut sentence: String =
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    if !sentence.ends_with(['.', '?']) {
        sentence.push('.');
    }
    sentence
}

impl Failure {
    /// Makes a sentence of `message`.
    pub fn new(code: &str, message: impl ToString) -> Self {
        Self { code: code.into(), message: sentence(&message.to_string()), arcs: None }
    }

    pub fn invalid_job(message: impl ToString) -> Self {
        Self::new("invalid-job", message)
    }
}

impl From<TableError> for Failure {
    fn from(error: TableError) -> Self {
        if let TableError::Stopped(halt) = error {
            return halt.into();
        }
        Self::new(if error.is_too_large() { "too-large" } else { "unreadable-table" }, error)
    }
}

impl From<PlanError> for Failure {
    fn from(error: PlanError) -> Self {
        if let PlanError::Stopped(halt) = error {
            return halt.into();
        }
        Self::new(
            if matches!(
                error,
                PlanError::TooManyStates(_)
                    | PlanError::TooManyColumns(_)
                    | PlanError::TooManyCounted(_)
                    | PlanError::TooManyToEstimate(_)
            ) {
                "too-large"
            } else if matches!(error, PlanError::NoRowLeft(..)) {
                "empty-table"
            } else {
                "invalid-recipe"
            },
            error,
        )
    }
}

/// For a task that has nothing to give until it is done.
impl From<Halt> for Failure {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::User => Self::new("stopped", "the job was stopped before it had a result"),
            Halt::Time => Self::new(
                "stopped",
                "the job ran out of time before it had a result; allow it more, or lighten it, as by a lower parent limit",
            ),
            Halt::Memory => Self::new(
                "too-large",
                "the job needs more than the memory limit; raise that, or lighten the job, as by a lower parent limit or fewer states",
            ),
        }
    }
}
