//! What a job means by the fields that it leaves out.

use dagsmith_core::score::{EquivalentSampleSize, SCORES};
use dagsmith_learn::TABU;
use serde::Serialize;
use ts_rs::TS;

use super::grid::EssGrid;
use super::ids::Algorithm;
use super::score_choice::ScoreChoice;
use super::settings::{
    DEFAULT_MAX_PARENTS, DEFAULT_MEMORY_LIMIT, DEFAULT_SEED, DEFAULT_TIME_LIMIT,
};
use super::strategies::{StrategyChoice, paper_strategies};

pub const DEFAULT_FOLDS: u32 = 10;
pub const DEFAULT_REPLICATES: u32 = 200;
pub const DEFAULT_THRESHOLD: f64 = 0.5;
/// What learns from each resample.
pub const DEFAULT_RESAMPLER: Algorithm = Algorithm(TABU);

/// What a job means by the fields that it leaves out.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Defaults {
    /// These two are for a table of categories. Where numbers are kept, they are chosen for the table.
    score: ScoreChoice,
    max_parents: u32,
    algorithm: Algorithm,
    #[ts(type = "number")]
    seed: u64,
    pub time_limit: f64,
    memory_limit: f64,
    pub strategies: Vec<StrategyChoice>,
    pub folds: u32,
    ess: EssGrid,
    replicates: u32,
    version: &'static str,
}

impl Default for Defaults {
    fn default() -> Self {
        Self {
            score: ScoreChoice {
                name: (&SCORES[0]).into(),
                ess: Some(EquivalentSampleSize::ONE.get()),
                penalty: None,
            },
            max_parents: DEFAULT_MAX_PARENTS,
            algorithm: Algorithm::default(),
            seed: DEFAULT_SEED,
            time_limit: DEFAULT_TIME_LIMIT,
            memory_limit: DEFAULT_MEMORY_LIMIT,
            strategies: paper_strategies(),
            folds: DEFAULT_FOLDS,
            ess: EssGrid::usual(),
            replicates: DEFAULT_REPLICATES,
            version: env!("CARGO_PKG_VERSION"),
        }
    }
}
