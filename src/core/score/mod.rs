//! Decomposable scores, candidate parent sets and independence tests. Never searches.
//!
//! Scores are in nats, and higher is better. A [`LocalScore`] scores one family at a time, its
//! [`FamilyScores`] hold every family within a parent limit, and [`Candidates`] are those of them
//! that an optimum may need.

mod bounded;
mod candidates;
mod citation;
mod counted;
mod default;
mod designed;
mod discounted;
mod enumerated;
mod families;
mod formula;
mod gaussian;
mod independence;
mod information;
mod kind;
mod level_score;
mod listed;
mod local_score;
mod ranks;
mod scores;
mod set_pruning;
mod superset_bound;

pub use bounded::BoundedScores;
pub use candidates::Candidates;
pub use citation::{Citation, UAI};
pub use counted::{
    CountScore, MOST_CONFIGURATIONS, SetTables, TalliedScore, families_of_tables, indicators_of,
};
pub use families::{Families, Family, FamilyScores, Pruning};
pub use formula::{Counts, FamilyCounts, Formula, Terms};
pub use gaussian::GaussianScore;
pub use independence::{DegreesOfFreedom, IndependenceTest, IndependenceTester, TestResult};
pub use information::Information;
pub use kind::{EquivalentSampleSize, Parameters, Score, ScoreKind, Takes};
pub use listed::ListedScore;
pub use local_score::{LocalScore, NeighbourScorer, ScoreParts};
pub use scores::{BIC_A, SCORES};
pub use superset_bound::{Penalty, SupersetBound, Widths};
