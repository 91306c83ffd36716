//! The files in which other programs keep networks and local scores.

mod jkl;
mod network;

pub use jkl::{JklError, read_jkl, write_jkl};
pub use network::{
    NetworkError, NetworkFile, NetworkFormat, NetworkOptions, Renaming, TypedVariable,
    read_network, typed_network, write_network,
};
