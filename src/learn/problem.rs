//! What is to be learned.

use dagsmith_core::dataset::Dataset;
use dagsmith_core::graph::Constraints;
use dagsmith_core::score::LocalScore;

#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub score: &'a dyn LocalScore,
    pub constraints: &'a Constraints,
    /// The table that is scored. `None` if the scores came from a file.
    pub dataset: Option<&'a Dataset>,
    pub seed: u64,
}

impl<'a> Problem<'a> {
    /// For a learner that says it `needs_rows`, which is never run without them.
    pub fn rows(self) -> &'a Dataset {
        self.dataset.unwrap_or_else(|| unreachable!("a learner that needs rows was run on scores"))
    }
}

/// Scores closer than this to `score` count as equal to it: the difference is rounding error.
pub fn tolerance(score: f64) -> f64 {
    1e-9 + 1e-11 * score.abs()
}
