//! Why a job was refused.

use serde::Serialize;
use ts_rs::TS;

use super::graphs::Arc;
use crate::control::Halt;
use crate::data::PlanError;
use crate::format::{TableError, damage_behind_panic};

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

impl Failure {
    /// Starts `message` with a capital and ends it with a full stop.
    pub fn new(code: &str, message: impl ToString) -> Self {
        let message = message.to_string();
        let mut letters = message.chars();
        let mut message: String =
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        if !message.ends_with(['.', '?']) {
            message.push('.');
        }
        Self { code: code.into(), message, arcs: None }
    }

    /// The refusal that a panic stands for, if bad input can cause it.
    pub fn behind(panic: &std::panic::PanicHookInfo) -> Option<Self> {
        damage_behind_panic(panic.location()?.file()).map(Into::into)
    }

    pub fn invalid_job(message: impl ToString) -> Self {
        Self::new("invalid-job", message)
    }
}

impl From<TableError> for Failure {
    fn from(error: TableError) -> Self {
        let too_large = matches!(
            error,
            TableError::TooManyRows
                | TableError::TooManyColumns { .. }
                | TableError::SheetTooSparse(_)
                | TableError::WorkbookTooLarge { .. }
        );
        Self::new(if too_large { "too-large" } else { "unreadable-table" }, error)
    }
}

impl From<PlanError> for Failure {
    fn from(error: PlanError) -> Self {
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
                "the job ran out of time; lower the parent limit or raise the time limit",
            ),
            Halt::Memory => Self::new(
                "too-large",
                "the job needs more than the memory limit; lower the parent limit",
            ),
        }
    }
}
