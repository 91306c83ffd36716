//! Graphs over variables numbered from zero. Knows nothing of data or scores.

mod causal;
mod consensus;
mod constraints;
mod dag;
mod distance;
mod fingerprint;
mod orientations;
mod pag;
mod parent_set;
mod pdag;
mod reach;
mod separation;
mod triangulation;

pub use causal::CausalDag;
pub use consensus::Consensus;
pub use constraints::{Conflict, Constraints, Knowledge};
pub use dag::{Cycle, Dag, descends};
pub use distance::{
    Change, EdgeChange, differences, differences_under_rules, normalized, normalized_shd, shd,
};
pub use fingerprint::{class_fingerprint, family_fingerprint};
pub use orientations::RuledClass;
pub use pag::{Endpoint, Pag};
pub use parent_set::ParentSet;
pub use pdag::{Mark, Pdag, Relation};
pub use triangulation::Triangulation;
