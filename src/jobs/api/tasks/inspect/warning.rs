//! One thing that a person should be told about their table, and what they can do about it.

use serde::Serialize;
use ts_rs::TS;

use crate::api::inputs::{ColumnChoice, Prepare, ReadChoice};
use crate::api::protocol::Failure;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Warning {
    pub code: String,
    pub message: String,
    /// The name in the file of the column that it is about.
    pub column: Option<String>,
    /// Given only if there are some.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub remedies: Option<Vec<Remedy>>,
}

/// A change that undoes a guess, or takes up an offer.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Remedy {
    pub label: &'static str,
    /// To be laid over the job's own `prepare`, field by field within `read`, `join` and each column.
    pub prepare: Prepare,
}

impl Warning {
    pub fn new(code: &str, message: impl ToString) -> Self {
        let Failure { code, message, .. } = Failure::new(code, message);
        Self { code, message, column: None, remedies: None }
    }

    /// `what` follows the column's name.
    pub fn about((source, name): (&str, &str), code: &str, what: impl std::fmt::Display) -> Self {
        Self { column: Some(source.into()), ..Self::new(code, format!("column \"{name}\" {what}")) }
    }

    pub fn offering(mut self, label: &'static str, prepare: Prepare) -> Self {
        self.remedies.get_or_insert_default().push(Remedy { label, prepare });
        self
    }

    pub fn offering_to_read(self, label: &'static str, read: ReadChoice) -> Self {
        self.offering(label, Prepare { read: Some(read), ..Prepare::default() })
    }

    /// Offers a change to the column that it is about.
    pub fn offering_for_column(self, label: &'static str, choice: ColumnChoice) -> Self {
        let columns = self.column.clone().map(|source| [(source, choice)].into());
        self.offering(label, Prepare { columns, ..Prepare::default() })
    }
}

/// The first few, for a message.
pub fn quoted<'a>(texts: impl Iterator<Item = &'a String>) -> Option<String> {
    Some(texts.take(6).map(|text| format!("\"{text}\"")).collect::<Vec<_>>().join(", "))
        .filter(|list| !list.is_empty())
}
