//! A value that a job gives a variable.

use serde::Deserialize;

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "a state's name or a number")]
pub enum Stated {
    Text(String),
    Number(f64),
}

impl std::fmt::Display for Stated {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Text(text) => text.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
        }
    }
}
