//! Numbers as they come: their logarithms, their outliers, and the curves and products that explain them. Never scores.
//!
//! `docs/real-tables.md` defines each step.

mod coding;
mod curves;
mod lines;
mod marginal;
mod moments;
mod neighbours;
mod predictors;
mod repeated;
mod response;
mod sample;
mod screening;
mod selection;
mod straight;

pub use coding::{codings_of, codings_to_adjust};
pub use moments::{measure_shapes, shapes_of};
pub use predictors::predictors_of;
pub use selection::TermFinder;
