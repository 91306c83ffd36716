//! Taking each person's level, and any shared trend or season, out of a dataset. Never scores.
//!
//! `docs/designs.md` defines each step.

mod centring;
mod dynamic_bias;
mod parts;
mod readings;
mod trends;

pub use centring::centred;
pub use parts::{measure_parts, parts_of};
pub use trends::{Signal, shared_trends};
