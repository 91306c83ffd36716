//! The fast paths that every score of counts shares.

mod count_bound;
mod count_score;
mod counted_families;
mod lean_pruning;
mod prune;
mod scorer;
mod set_tables;
mod tallied;

pub use count_score::{CountScore, MOST_CONFIGURATIONS};
pub use prune::families as families_of_tables;
pub use scorer::indicators_of;
pub use set_tables::SetTables;
pub use tallied::TalliedScore;
