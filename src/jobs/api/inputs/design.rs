//! What a job's `prepare` says of a study's design.

use std::collections::BTreeMap;

use dagsmith_tables::choices::{self, RoleColumn};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The column that has some role.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a column's name, or false")]
pub enum RoleChoice {
    Column(String),
    /// For a time, `true` is the file's order. Otherwise it is the same as leaving it out.
    Flag(bool),
}

impl RoleChoice {
    pub fn of(column: Option<&str>) -> Self {
        column.map_or(Self::Flag(false), |name| Self::Column(name.into()))
    }

    pub fn column(choice: &Option<Self>) -> RoleColumn {
        match choice {
            Some(Self::Column(name)) => RoleColumn::Named(name.clone()),
            Some(Self::Flag(false)) => RoleColumn::None,
            _ => RoleColumn::Detect,
        }
    }
}

mirror! {
    #[serde(rename_all = "lowercase")]
    Level = choices::Level { Within, Between, Pooled }
}

/// Which variables were set from outside in which rows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Interventions {
    /// Without one, each key of `targets` is an indicator column that marks its own rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub column: Option<String>,
    /// From a state of the column to the variables that were set in its rows.
    #[ts(type = "Record<string, string[]>")]
    pub targets: BTreeMap<String, Vec<String>>,
}

impl From<Interventions> for choices::Interventions {
    fn from(Interventions { column, targets }: Interventions) -> Self {
        Self { column, targets }
    }
}
