//! One of the conditions in a job's `prepare.where`.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::protocol::Failure;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Condition {
    /// Any column, whether it is a variable or not.
    column: String,
    /// Cell texts or states. `(missing)` stands for every gap.
    #[serde(rename = "in", skip_serializing_if = "Option::is_none")]
    among: Option<Vec<String>>,
    /// Both ends count as within. A gap is within no range.
    #[serde(skip_serializing_if = "Option::is_none")]
    min: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max: Option<f64>,
}

impl Condition {
    pub(super) fn checked(&self) -> Result<dagsmith_tables::plan::Condition, Failure> {
        let Self { column, among, min, max } = self.clone();
        let has_range = min.or(max).is_some();
        if among.is_none() && !has_range {
            let message = format!("the condition on \"{column}\" needs `in`, `min` or `max`");
            return Err(Failure::invalid_job(message));
        }
        let range = has_range.then(|| min.unwrap_or(f64::MIN)..=max.unwrap_or(f64::MAX));
        Ok(dagsmith_tables::plan::Condition { column, among, range })
    }
}
