//! Local search by adding, deleting and reversing single arcs.

mod neighbourhoods;
mod position;
mod tabu;

pub use neighbourhoods::{FamilyKey, Neighbourhood, Neighbourhoods};
pub use position::{Position, Shape};
pub use tabu::{RESTARTS, START, TABU_LENGTH, TabuOptions, climb, disturb, tabu};
