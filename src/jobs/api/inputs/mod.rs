//! A job's file, and what is made of it: a dataset, a network or scores.

mod assumed;
mod binary;
mod condition;
mod design;
mod names;
mod open_network;
mod prepare;
mod prepared;
mod score_file;
mod signature;
mod source;
mod treatment;

pub use assumed::Assumed;
pub use design::{Level, RoleChoice};
pub use names::{Names, listed_schema};
pub use open_network::{OpenNetwork, Terms, file_of};
pub use prepare::{
    BinMethod, Bins, ColumnChoice, ColumnKind, DecimalMark, Prepare, ReadChoice, TableFormat,
};
pub use prepared::{Prepared, check_covariance_size};
pub use signature::{Chosen, Provenance, Signature};
pub use source::Source;
pub use treatment::{Missing, Numbers};
