//! What the tasks made of many runs have in common.

use serde::Serialize;
use ts_rs::TS;

use crate::api::protocol::StoppedBy;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum StudyStatus {
    /// Every run was made. Each has a status of its own.
    Finished,
    /// The user or the overall `budget` ended it, and the report holds what was done.
    Stopped,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Study {
    pub variables: Vec<String>,
    pub rows: usize,
    pub status: StudyStatus,
    pub stopped_by: Option<StoppedBy>,
    pub seconds: f64,
    #[ts(type = "number")]
    pub seed: u64,
    /// For each run.
    pub time_limit: f64,
}
