//! The words for the learners' options.

use dagsmith_learn::{LearnerOption, Options};
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct OptionEntry {
    /// In a job.
    pub field: &'static str,
    pub flag: &'static str,
    /// In a form.
    pub label: &'static str,
    /// In the command's help.
    pub help: &'static str,
    /// For a methods paragraph, when the value is 1 and when it is not. `{}` stands for the value.
    pub phrases: [&'static str; 2],
    pub is_whole: bool,
    pub default: f64,
}

impl OptionEntry {
    /// `None` for an option that is not a number with a default.
    pub(super) fn of(option: LearnerOption) -> Option<Self> {
        let defaults = Options::default();
        Some(match option {
            LearnerOption::Restarts => Self {
                field: "restarts",
                flag: "restarts",
                label: "Restarts",
                help: "Seeded restarts",
                phrases: ["{} restart", "{} restarts"],
                is_whole: true,
                default: defaults.tabu.restarts as f64,
            },
            LearnerOption::TabuLength => Self {
                field: "tabuLength",
                flag: "tabu-length",
                label: "Tabu list length",
                help: "How many recent networks may not be returned to",
                phrases: ["a tabu list of {} network", "a tabu list of {} networks"],
                is_whole: true,
                default: defaults.tabu.length as f64,
            },
            LearnerOption::Alpha => Self {
                field: "alpha",
                flag: "alpha",
                label: "Test level (α)",
                help: "The significance level of the independence tests",
                phrases: ["independence tests at level {}"; 2],
                is_whole: false,
                default: defaults.tests.alpha,
            },
            LearnerOption::Work => Self {
                field: "work",
                flag: "work",
                label: "Effort (work)",
                help: "The budget, in units that take one to two seconds",
                phrases: ["a work budget of {}"; 2],
                is_whole: false,
                default: defaults.work,
            },
            LearnerOption::Start
            | LearnerOption::Trace
            | LearnerOption::Test
            | LearnerOption::Treewidth => return None,
        })
    }
}
