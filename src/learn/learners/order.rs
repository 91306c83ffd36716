//! Annealing over variable orders, for a set amount of work.

use dagsmith_core::control::Halt;
use dagsmith_core::score::{Citation, UAI};

use crate::{Learner, ProvedBound, Search, TREEWIDTH, WORK, orders};

pub const LEARNER: Learner = Learner {
    id: "order",
    name: "Order search",
    about: "Tries orders of the variables, giving each the best parents among those before it.",
    phrase: "simulated annealing over variable orders",
    citation: Some(Citation {
        cited: "Teyssier and Koller, 2005",
        authors: "Teyssier, M. and Koller, D.",
        title: "Ordering-based search: A simple and effective algorithm for learning Bayesian networks",
        venue: UAI,
        pages: "",
    }),
    options: &[WORK, TREEWIDTH],
    is_long: true,
    ..Learner::quick(run)
};

/// The engine's units of work, of about a nanosecond on one thread, in one of a job's.
const WORK_UNIT: f64 = 1.6e9;

fn run(
    Search { problem, options, incumbent, control, .. }: Search,
) -> Result<Option<ProvedBound>, Halt> {
    orders::order(problem, options.number(&WORK) * WORK_UNIT, incumbent, control)?;
    Ok(None)
}
