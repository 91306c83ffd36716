//! Finding whose each row is and when it was taken, and making the table that is analysed from that.
//!
//! `docs/designs.md` gives each rule.

mod arranged;
mod experiments;
mod finding;
mod lags;
mod people;
mod resemblance;
mod rewriting;
mod sequence;
mod shifts;
mod signals;
mod times;

pub use arranged::planned;
pub use lags::{advanced, lag_name};
