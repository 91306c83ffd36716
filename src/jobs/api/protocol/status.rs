//! How a run ended, and what may be said of its network.

use dagsmith_core::control::Halt;
use dagsmith_learn::{Ending, Solver};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Proved best among all DAGs that meet the job's parent limit and constraints.
    Optimal,
    /// The method finished, and proves nothing about all DAGs.
    Heuristic,
    /// Time, memory or the user ended it.
    Stopped,
}

impl Status {
    /// What can be promised of `expected` runs, given the statuses of those that were made.
    pub fn of_all(runs: impl Iterator<Item = Self>, expected: usize) -> Self {
        let runs: Vec<Self> = runs.collect();
        if runs.len() < expected || runs.contains(&Self::Stopped) {
            Self::Stopped
        } else if runs.contains(&Self::Heuristic) {
            Self::Heuristic
        } else {
            Self::Optimal
        }
    }
}

impl From<Ending> for Status {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::ProvedOptimal(_) => Self::Optimal,
            Ending::Converged => Self::Heuristic,
            Ending::Stopped(_) => Self::Stopped,
        }
    }
}

mirror! {
    #[serde(rename_all = "lowercase")]
    StoppedBy = Halt { Time, Memory, User }
}

mirror! {
    #[serde(rename_all = "lowercase")]
    SolverName = Solver { #[serde(rename = "dp")] Subsets, AStar, Ilp }
}
