//! PC-stable (Colombo and Maathuis, 2014): a skeleton from independence tests, and then its directions.

mod orientation;
mod search;
mod skeleton;

pub use search::search;
