//! The fields that any job may have, their defaults, and their checks.

use dagsmith_core::control::MemoryBudget;
use dagsmith_core::dataset::Dataset;
use dagsmith_core::graph::Constraints;
use dagsmith_core::score::Score;
use serde::Deserialize;
use ts_rs::TS;

use super::ids::ScoreName;
use super::knowledge::ConstraintsChoice;
use super::parent_limit::ParentLimit;
use super::score_choice::ScoreChoice;
use crate::api::inputs::{Names, Numbers, Prepare};
use crate::api::protocol::{Failure, Limits};

pub const DEFAULT_MAX_PARENTS: u32 = 3;
pub const DEFAULT_SEED: u64 = 1;
pub const DEFAULT_TIME_LIMIT: f64 = 60.0;
pub const DEFAULT_MEMORY_LIMIT: f64 = 2000.0;

/// In megabytes. A browser's 4 GB address space must also hold the table and the allocator's waste.
const MOST_MEMORY: f64 = if cfg!(target_pointer_width = "32") { 3000.0 } else { f64::INFINITY };

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Settings {
    pub prepare: Option<Prepare>,
    pub score: Option<ScoreChoice>,
    pub max_parents: Option<ParentLimit>,
    pub constraints: Option<ConstraintsChoice>,
    #[ts(type = "number", optional)]
    pub seed: Option<u64>,
    /// Seconds for one learning run, scoring included.
    pub time_limit: Option<f64>,
    /// Seconds for the whole job, however many runs it makes.
    pub budget: Option<f64>,
    /// Megabytes that searching may hold, beside the table itself.
    pub memory_limit: Option<f64>,
}

impl Settings {
    pub const FIELDS: [&str; 8] = [
        "prepare",
        "score",
        "maxParents",
        "constraints",
        "seed",
        "timeLimit",
        "budget",
        "memoryLimit",
    ];

    /// Where numbers are left open, one of `scores` that is for categories asks for bins.
    pub fn suiting(mut self, scores: impl IntoIterator<Item = ScoreChoice>) -> Self {
        if scores.into_iter().any(ScoreChoice::is_for_categories) {
            let prepare = self.prepare.get_or_insert_default();
            prepare.numbers = Some(prepare.stated_numbers().map_or(Numbers::Bin, Into::into));
        }
        self
    }

    /// Whether kept numbers have the additive model, which goes with the additive score.
    pub fn is_additive(&self) -> bool {
        self.score.and_then(|score| score.name.kind()).is_none_or(|kind| kind.is_additive)
    }

    /// Whether a parent limit that is left open is chosen for the table.
    pub fn suits_limit_to(&self, dataset: &Dataset) -> bool {
        self.is_additive() && dataset.needs_regressions()
    }

    pub fn names_score(&self) -> bool {
        self.score.is_some_and(|score| score.name != ScoreName::Unnamed)
    }

    pub fn score(&self, dataset: &Dataset) -> Result<Score, Failure> {
        self.score.unwrap_or_default().checked(dataset)
    }

    /// As a report gives it.
    pub fn score_choice(&self, dataset: &Dataset) -> ScoreChoice {
        self.score.unwrap_or_default().explicit(dataset)
    }

    pub fn parent_limit(&self) -> ParentLimit {
        self.max_parents.unwrap_or(ParentLimit::AtMost(DEFAULT_MAX_PARENTS))
    }

    pub fn max_parents(&self, names: Names) -> u32 {
        self.parent_limit().among(names.count())
    }

    /// The job's constraints under a parent limit.
    pub fn constraints(&self, names: Names, max_parents: u32) -> Result<Constraints, Failure> {
        self.constraints.clone().unwrap_or_default().checked(names, max_parents)
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(DEFAULT_SEED)
    }

    pub fn time_limit(&self) -> Result<f64, Failure> {
        checked_seconds(
            self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT),
            "the time limit (`timeLimit`)",
        )
    }

    pub fn limits(&self) -> Result<Limits, Failure> {
        let seconds =
            checked_seconds(self.budget.unwrap_or(f64::INFINITY), "the overall `budget`")?;
        Ok(Limits { memory: self.memory()?, seconds })
    }

    fn memory(&self) -> Result<MemoryBudget, Failure> {
        match self.memory_limit.unwrap_or(DEFAULT_MEMORY_LIMIT) {
            megabytes if megabytes > 0.0 => Ok(MemoryBudget::new(1e6 * megabytes.min(MOST_MEMORY))),
            megabytes => Err(Failure::invalid_job(format!(
                "the memory limit (`memoryLimit`) must be above 0, but is {megabytes}"
            ))),
        }
    }
}

fn checked_seconds(seconds: f64, what: &str) -> Result<f64, Failure> {
    Some(seconds)
        .filter(|&seconds| seconds >= 0.0)
        .ok_or_else(|| Failure::invalid_job(format!("{what} cannot be negative, but is {seconds}")))
}

/// A seed from the system's randomness, short enough to write down.
pub fn fresh_seed() -> Result<u32, Failure> {
    let bits = getrandom::u32().map_err(|error| {
        Failure::new("no-randomness", format!("no random seed could be drawn: {error}"))
    })?;
    Ok(bits % 1_000_000)
}
