//! Studies made of many learning runs. Each writes to a `Ledger`, so stopping keeps what is done.

mod accuracy;
mod bootstrap;
mod conclusions;
mod cross_validation;
mod curves;
mod edge_cost;
mod effect_intervals;
mod groups;
mod pace;
mod parent_limit;
mod prediction;
mod prior_sweep;
mod ranking;
mod sizes;
mod statistics;
mod structural_em;
mod verdict;

pub use accuracy::{Measure, Measured, Tested, likeliest};
pub use bootstrap::{Bootstrap, REPLICATE_STREAMS, Support, Votes};
pub use conclusions::{MoreData, MoreRows, PriorInfluence, SLIGHT_GAIN, Steadiness};
pub use cross_validation::{
    CrossValidation, EarlierRun, FoldRun, Learned, Place, Runs, Shard, Strategy,
};
pub use curves::{Calibrated, calibration, confusion, roc_curve};
pub use edge_cost::{Costs, edge_costs};
pub use effect_intervals::{Bounded, FEWEST_DRAWS, Pooled, e_values};
pub use groups::{GroupComparison, GroupFindings};
pub use parent_limit::{GENEROUS_LIMIT, parents_needed};
pub use prediction::{ArcSource, Folds, Prediction};
pub use prior_sweep::{Optimum, Sweep, Tracks, robustness_interval, stretches};
pub use ranking::Ranking;
pub use sizes::{MOST_HALVING_SIZES, halving_sizes};
pub use statistics::{CONFIDENCE, Difference, FEWEST_RESAMPLES, Spread, quantile};
pub use structural_em::{Completion, Effort, completed_sample, structural_em};
pub use verdict::{Evidence, SOLID_COST, SOLID_SUPPORT, Verdict};
