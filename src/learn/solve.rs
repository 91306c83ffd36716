//! Exact search on parent sets that are scored already.

use dagsmith_core::control::Control;
use dagsmith_core::score::Candidates;

use super::{Incumbent, Outcome, Problem, Proof, Selection};

/// Proves nothing unless `candidates` are all of the problem's. The search
/// starts from the best network near `order`.
pub fn solve(
    problem: Problem,
    candidates: Candidates,
    order: &[usize],
    control: &Control,
) -> Outcome {
    let mut incumbent = Incumbent::new(problem, None);
    incumbent.offer_selection(&candidates, &Selection::near_order(&candidates, order));
    let result =
        Proof::new(candidates, order, None, problem.seed, control).and_then(|mut proof| {
            proof.advance(f64::INFINITY, control, &mut |progress| {
                incumbent.offer_selection(progress.candidates, progress.best);
                incumbent.bound_by(progress.bound, progress.solver);
            })?;
            Ok(proof.proved_bound())
        });
    Outcome::new(problem, incumbent.into_standing(), result, control)
}
