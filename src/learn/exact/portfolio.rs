//! The order in which a component tries the solvers.

use dagsmith_core::score::Candidates;

use crate::{Selection, Solver};

/// Called by a solver with its incumbent and its upper bound on all other networks.
pub type BoundCallback<'a> = &'a mut dyn FnMut(&Selection, f64);

/// The solvers to try on a component, each with its work limit, first choice last.
///
/// Dynamic programming visits 2^n states whatever the families. A* finishes at once on some
/// problems of up to about 40 variables and never on others. The integer program is the steadiest,
/// and resumes where it left off. Entries after one with no limit run only if it exhausts the memory.
pub fn portfolio(candidates: &Candidates) -> Vec<(Solver, f64)> {
    let (n, families) = (candidates.variables(), candidates.total());
    let attempts = [
        (n <= 20 || (n <= 24 && families > 300 * n), Solver::Subsets, f64::INFINITY),
        (n <= 32, Solver::AStar, 5e7),
        (n <= 42, Solver::Ilp, 4e8),
        (n <= 42, Solver::AStar, 4e9),
        (true, Solver::Ilp, f64::INFINITY),
        (true, Solver::AStar, f64::INFINITY),
    ];
    attempts
        .into_iter()
        .rev()
        .filter(|attempt| attempt.0)
        .map(|(_, solver, work_limit)| (solver, work_limit))
        .collect()
}

/// As [`portfolio`], where a job names its solver.
///
/// Copies and parities among the variables tie so many networks that branch and cut may take minutes
/// over a component that dynamic programming settles in a millisecond.
pub fn named(solver: Solver, candidates: &Candidates) -> Vec<(Solver, f64)> {
    if solver == Solver::Ilp && candidates.variables() <= 12 {
        vec![(Solver::Subsets, f64::INFINITY), (solver, 3e8)]
    } else {
        vec![(solver, f64::INFINITY)]
    }
}
