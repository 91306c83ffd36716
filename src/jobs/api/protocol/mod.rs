//! What every job speaks, whatever its task: failures, statuses, arcs and progress.

#[macro_use]
mod mirror;

mod checks;
mod failure;
mod graphs;
mod progress;
mod stated;
mod status;

pub use checks::{checked_count, checked_folds, checked_replicates, checked_sizes, checked_work};
pub use failure::{Failure, sentence};
pub use graphs::{Arc, Mark, PagEdge, Pdag, Unmeasured};
pub use progress::{Limits, Update, Watcher};
pub use stated::Stated;
pub use status::{SolverName, Status, StoppedBy};
