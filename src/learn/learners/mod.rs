//! One file for each learner, which defines its `LEARNER`.

use super::{Learner, LearnerOption};

macro_rules! learners {
    ($($module:ident,)+) => {
        $(mod $module;)+

        /// In the order in which they are offered. The first is the default.
        pub const LEARNERS: &[Learner] = &[$($module::LEARNER),+];
    };
}

learners! {
    exact,
    astar,
    ilp,
    order,
    tabu,
    hc,
    ges,
    mmhc,
    pc,
    fci,
    averaged,
    chow_liu,
    empty,
}

/// Every option that any learner has, once. Learners that share a field share its declaration.
pub fn all_options() -> impl Iterator<Item = &'static LearnerOption> {
    let mut seen = std::collections::BTreeSet::new();
    LEARNERS.iter().flat_map(|learner| learner.options).filter(move |own| seen.insert(own.field))
}

// Those that other code chooses by name.
pub const EXACT: &Learner = &exact::LEARNER;
pub const ASTAR: &Learner = &astar::LEARNER;
pub const ILP: &Learner = &ilp::LEARNER;
pub const ORDER: &Learner = &order::LEARNER;
pub const TABU: &Learner = &tabu::LEARNER;
pub const HC: &Learner = &hc::LEARNER;
pub const MMHC: &Learner = &mmhc::LEARNER;
pub const AVERAGED: &Learner = &averaged::LEARNER;
pub const CHOW_LIU: &Learner = &chow_liu::LEARNER;
pub const EMPTY: &Learner = &empty::LEARNER;

pub use tabu::PLAIN;
