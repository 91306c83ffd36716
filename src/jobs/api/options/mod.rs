//! The fields that tasks share, with their defaults and their checks.

mod defaults;
mod estimator;
mod fields;
mod grid;
mod ids;
mod knowledge;
mod method;
mod parent_limit;
mod score_choice;
mod settings;
mod strategies;

pub use defaults::{
    DEFAULT_FOLDS, DEFAULT_REPLICATES, DEFAULT_RESAMPLER, DEFAULT_THRESHOLD, Defaults,
};
pub use estimator::{EstimatorName, check_size};
pub use fields::read_fields;
pub use grid::{EssGrid, tidy};
pub use ids::{Algorithm, ScoreName};
pub use knowledge::ConstraintsChoice;
pub use method::MethodChoice;
pub use parent_limit::ParentLimit;
pub use score_choice::ScoreChoice;
pub use settings::{DEFAULT_MAX_PARENTS, Settings, fresh_seed};
pub use strategies::{StrategyChoice, StrategyName, checked_strategies, paper_strategies};
