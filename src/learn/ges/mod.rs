//! Greedy equivalence search (Chickering, 2002), with the turning phase of Hauser and Bühlmann (2012).

mod class;
mod operators;
mod search;

pub use class::{Class, Operator};
pub use operators::Operators;
pub use search::search;
