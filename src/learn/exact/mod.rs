//! Exact search: the best acyclic choice of one candidate family for each variable, with a proof.
//! It sees only scores, never the data. `docs/exact-search.md` explains the method.
//!
//! *Work* and *effort* are deterministic estimates of time, in units of about a nanosecond.

mod astar;
mod certificate;
mod completions;
mod components;
mod dp;
mod ilp;
mod order_graph;
mod outlook;
mod parent_graph;
mod portfolio;
mod search;
mod strategy;
mod subproblem;
mod subset_table;

pub use certificate::{Certificate, Claim, Flaw, ProvedBound};
pub use completions::Completions;
pub use parent_graph::without_bit;
pub use search::Proof;
pub use strategy::exact;
