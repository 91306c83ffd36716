//! The learners' options, as forms, flags and methods paragraphs need them.

use dagsmith_learn::{LearnerOption, OptionKind};
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
pub struct OptionEntry {
    /// In a job.
    pub field: &'static str,
    /// In a form. Null if it is only for programs.
    pub label: Option<&'static str>,
    /// In the command's help.
    pub help: &'static str,
    /// For a methods paragraph, when the value is 1 and when it is not. `{}` stands for the value.
    pub phrases: Option<[&'static str; 2]>,
    pub takes: OptionType,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum OptionType {
    Whole {
        default: Option<u32>,
    },
    Number {
        default: f64,
    },
    /// Each choice's id and name. The first is the default.
    Choice {
        choices: Vec<(&'static str, &'static str)>,
    },
    Switch,
    Network,
}

impl From<&LearnerOption> for OptionEntry {
    fn from(&LearnerOption { field, label, help, phrases, ref kind, .. }: &LearnerOption) -> Self {
        let takes = match *kind {
            OptionKind::Whole { default, .. } => OptionType::Whole { default },
            OptionKind::Number { default, .. } => OptionType::Number { default },
            OptionKind::Choice(choices) => OptionType::Choice { choices: choices.into() },
            OptionKind::Switch => OptionType::Switch,
            OptionKind::Network => OptionType::Network,
        };
        Self { field, label, help, phrases, takes }
    }
}
