//! The tree of greatest likelihood (Chow and Liu, 1968).

mod branching;
mod tree;

pub use branching::heaviest_branching;
pub use tree::chow_liu_tree;
