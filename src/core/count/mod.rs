//! Contingency counts and covariances, and the only SIMD. Never scores.
//!
//! A *cell* of a set of variables is one joint state that occurs in the data. There are five ways
//! to count, equal in result: [`Cells`] is the plain one, [`PairCounter`] is for pairs,
//! [`Extender`] counts many one-variable extensions of a set in one pass, [`SubsetCounter`]
//! visits every set up to a size, and [`ListCounter`] those of a list.

mod cells;
mod covariance;
mod extend;
mod indicator_walk;
mod listed;
mod pairs;
mod polychoric;
mod simd;
mod subsets;
mod tally;
mod trie;
mod trie_walk;
mod variable_set;
mod vectors;
mod walk;

pub use cells::{Cells, Column};
pub use covariance::{MOST_COVARIANCE_COLUMNS, covariance_of, measure_covariance};
pub use extend::{Extender, Indicators};
pub use listed::ListCounter;
pub use pairs::PairCounter;
pub use subsets::{Strategy, SubsetCounter};
pub use tally::{Tally, tallies};
pub use variable_set::VariableSet;
pub use vectors::long_dot;
pub(crate) use vectors::sum_of_products;
pub use walk::SetSink;
