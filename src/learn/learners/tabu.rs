//! Hill climbing that goes on past a peak, and may not return to recent networks.

use dagsmith_core::control::Halt;
use dagsmith_core::score::Citation;

use crate::ges::{self, Operators};
use crate::local::{Neighbourhoods, TabuOptions};
use crate::{
    Learner, LearnerOption, OptionKind, ProvedBound, RESTARTS, START, Search, TABU_LENGTH, TRACE,
    TREEWIDTH, local,
};

pub const PLAIN: LearnerOption = LearnerOption {
    help: "Climb from no arcs, without a search over classes first",
    ..LearnerOption::new("plain", OptionKind::Switch)
};

pub const LEARNER: Learner = Learner {
    id: "tabu",
    name: "Tabu search",
    about: "Changes one arc at a time, and keeps going past the first peak.",
    phrase: "tabu search",
    citation: Some(Citation {
        cited: "Glover, 1990",
        authors: "Glover, F.",
        title: "Tabu search: A tutorial",
        venue: "Interfaces",
        pages: "20(4), 74–94",
    }),
    options: &[RESTARTS, TABU_LENGTH, START, PLAIN, TRACE, TREEWIDTH],
    ..Learner::quick(run)
};

/// Past this many variables, working out the class after every step costs more than all the counting.
const MOST_FOR_CLASSES: usize = 1000;

/// A climb from no arcs must direct its first edges by chance, and seldom undoes what follows from that. So a short greedy
/// search over classes, which leaves directions open, gives it a start. The two share their counts.
fn run(
    Search { problem, options, incumbent, control, .. }: Search,
) -> Result<Option<ProvedBound>, Halt> {
    let (is_plain, options) = (options.is_on(&PLAIN), &TabuOptions::from(options));
    if is_plain
        || options.start.is_some()
        || options.trace
        || problem.score.variables() > MOST_FOR_CLASSES
    {
        return local::tabu(problem, options, incumbent, control).map(|()| None);
    }
    let operators = &mut Operators::new(Neighbourhoods::new(problem, control)?, control)?;
    operators.largest_clique = 1;
    ges::search(operators, false, incumbent, control)?;
    local::climb(&mut operators.neighbourhoods, options, incumbent, control)?;
    Ok(None)
}
