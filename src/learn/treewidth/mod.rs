//! The best network that can be found whose moral graph has at most a given treewidth.

mod climb;
mod search;

pub use search::learn_within;
