//! Scoring only the families that bounds on supersets leave open, which needs no parent limit.
//! `docs/exact-search.md` gives the bounds, and why they hold.

mod frontier;
mod level;
mod rules;
mod scored_sets;
mod scores;

pub use scores::BoundedScores;
