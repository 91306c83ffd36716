//! Whether groups of rows differ: in how their variables depend on each other, and apart from that in their levels.

mod columns;
mod comparison;
mod curves;
mod dependence;
mod findings;
mod levels;

pub use comparison::GroupComparison;
pub use findings::GroupFindings;
