//! FCI from a network that was found by score (Ogarrio, Spirtes and Ramsey, 2016).
//!
//! A DAG that fits data with hidden common causes has every edge of the true PAG, and some more. Each of those lies in a
//! triangle, so no other edge is tested. With a test that never errs, the result is the true PAG.

mod orientation;
mod skeleton;
mod thinning;

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::graph::{Constraints, Dag, Pag};
use dagsmith_core::score::IndependenceTest;

use skeleton::Skeleton;
use thinning::Thinning;

/// `start` meets the rules, and implies no independence that does not hold.
pub fn pag_from(
    start: &Dag,
    rules: &Constraints,
    (tester, alpha): (&mut dyn IndependenceTest, f64),
    control: &Control,
) -> Result<Pag, Halt> {
    let mut thinning = Thinning::new(Skeleton::new(start, rules), tester, alpha);
    thinning.among_neighbours(control)?;
    thinning.among_possible_ancestors(control)?;
    thinning.review_colliders(control)?;
    thinning.without_conflicts(control)
}
