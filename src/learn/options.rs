//! How a learner declares an option, and the values that a run gives them.
//!
//! A job's field, a form's control, a flag and a methods sentence all follow from the declaration.

use std::collections::BTreeMap;

use dagsmith_core::graph::Dag;

#[derive(Debug)]
pub struct LearnerOption {
    /// In a job. The flag is the same in kebab case.
    pub field: &'static str,
    pub kind: OptionKind,
    /// In a refusal, such as "the number of restarts".
    pub noun: &'static str,
    /// In the command's help.
    pub help: &'static str,
    /// In a form. Without one, it is only for programs.
    pub label: Option<&'static str>,
    /// For a methods paragraph, when the value is 1 and when it is not. `{}` stands for the value.
    pub phrases: Option<[&'static str; 2]>,
    /// If ignoring it would break a promise about the result: what it lets a learner do, to follow
    /// "only they can". A learner that lacks it then refuses it.
    pub promise: Option<&'static str>,
}

#[derive(Debug)]
pub enum OptionKind {
    /// With no default, it is off until it is given.
    Whole {
        default: Option<u32>,
        least: u32,
        most: u32,
    },
    Number {
        default: f64,
        above: f64,
        below: f64,
    },
    /// Each choice's id and name. The first is the default.
    Choice(&'static [(&'static str, &'static str)]),
    /// Off by default.
    Switch,
    /// Arcs that meet the job's constraints.
    Network,
}

impl LearnerOption {
    /// For the fields that a declaration leaves out.
    pub const fn new(field: &'static str, kind: OptionKind) -> Self {
        Self {
            field,
            kind,
            noun: "the option",
            help: "",
            label: None,
            phrases: None,
            promise: None,
        }
    }
}

impl OptionKind {
    pub const fn count(default: u32) -> Self {
        Self::Whole { default: Some(default), least: 0, most: u32::MAX }
    }
}

#[derive(Clone, Debug)]
pub enum OptionValue {
    Whole(u32),
    Number(f64),
    Choice(&'static str),
    Switch(bool),
    Network(Dag),
}

/// Each value has been checked against its option. Asking for an option as another kind is a bug.
#[derive(Clone, Debug, Default)]
pub struct Options {
    values: BTreeMap<&'static str, OptionValue>,
    /// A network that is known already. A long search never returns a worse one, if the constraints admit it.
    pub known: Option<Dag>,
}

impl Options {
    pub fn with(mut self, option: &LearnerOption, value: OptionValue) -> Self {
        self.values.insert(option.field, value);
        self
    }

    pub fn limit(&self, option: &LearnerOption) -> Option<usize> {
        match (self.values.get(option.field), &option.kind) {
            (Some(&OptionValue::Whole(value)), _) => Some(value as usize),
            (_, OptionKind::Whole { default, .. }) => default.map(|value| value as usize),
            _ => unreachable!("{} is no whole number", option.field),
        }
    }

    pub fn whole(&self, option: &LearnerOption) -> usize {
        self.limit(option).unwrap_or_else(|| unreachable!("{} has no default", option.field))
    }

    pub fn number(&self, option: &LearnerOption) -> f64 {
        match (self.values.get(option.field), &option.kind) {
            (Some(&OptionValue::Number(value)), _)
            | (_, &OptionKind::Number { default: value, .. }) => value,
            _ => unreachable!("{} is no number", option.field),
        }
    }

    pub fn choice(&self, option: &LearnerOption) -> &'static str {
        match (self.values.get(option.field), &option.kind) {
            (Some(&OptionValue::Choice(id)), _) | (_, &OptionKind::Choice(&[(id, _), ..])) => id,
            _ => unreachable!("{} is no choice", option.field),
        }
    }

    pub fn is_on(&self, option: &LearnerOption) -> bool {
        matches!(self.values.get(option.field), Some(OptionValue::Switch(true)))
    }

    pub fn network(&self, option: &LearnerOption) -> Option<&Dag> {
        match self.values.get(option.field) {
            Some(OptionValue::Network(dag)) => Some(dag),
            _ => None,
        }
    }
}

// These belong to no one family of learners.

pub const TRACE: LearnerOption = LearnerOption {
    help: "Report each move of the first climb, or each step",
    ..LearnerOption::new("trace", OptionKind::Switch)
};

pub const WORK: LearnerOption = LearnerOption {
    noun: "the budget",
    help: "The budget, in units that take one to two seconds",
    label: Some("Effort (work)"),
    phrases: Some(["a work budget of {}"; 2]),
    ..LearnerOption::new(
        "work",
        OptionKind::Number { default: 2.0, above: 0.0, below: f64::INFINITY },
    )
};

/// [`crate::learn`] keeps to it for any learner that lists it.
pub const TREEWIDTH: LearnerOption = LearnerOption {
    noun: "the treewidth",
    help: "Keep to this treewidth, so that exact inference stays cheap",
    label: Some("Most treewidth"),
    promise: Some("keep to a treewidth (`maxTreewidth`)"),
    ..LearnerOption::new(
        "maxTreewidth",
        OptionKind::Whole { default: None, least: 1, most: 10_000 },
    )
};
