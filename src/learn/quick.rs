//! A short search over orders, for a caller that needs a good network at once.

use dagsmith_core::control::{Control, Halt};

use crate::{Incumbent, Problem, orders};

/// In units of about a nanosecond: what a search gets from so many variables that may have parents on.
const MOST_WORK: f64 = 1.6e8;
const MANY_VARIABLES: f64 = 40.0;

/// The orders of few variables are soon tried, so the work grows with the cube of their number.
pub fn quick_order(
    problem: Problem,
    incumbent: &mut Incumbent,
    control: &Control,
) -> Result<(), Halt> {
    let rules = problem.constraints;
    let open = (0..rules.variables()).filter(|&own| rules.possible_parents(own).next().is_some());
    let share = (open.count() as f64 / MANY_VARIABLES).min(1.0);
    orders::order(problem, MOST_WORK * share * share * share, incumbent, control)
}
