//! The network that the long searches start from.

use dagsmith_core::control::{Control, Halt};

use super::chow_liu::chow_liu_tree;
use super::local::{Neighbourhoods, TabuOptions, climb};
use super::{Incumbent, Problem};

/// With less work than this in all the neighbourhoods, a climb ends in a fraction of a second.
const QUICK_CLIMB: f64 = 1e8;

/// Tabu search, and a forest that no result falls below. On thousands of variables the forest comes
/// first, since climbing from no arcs takes many seconds to get as far. Elsewhere the climb starts from
/// no arcs, because that start decides which of several tied optima a job gives.
pub fn first_network<'a>(
    problem: Problem<'a>,
    incumbent: &mut Incumbent,
    control: &Control,
) -> Result<Neighbourhoods<'a>, Halt> {
    let forest = |incumbent: &mut Incumbent| match offer_forest(problem, incumbent, control) {
        Err(Halt::Memory) => Ok(()),
        result => result,
    };
    let is_quick =
        problem.score.variables() as f64 * problem.score.neighbourhood_cost() < QUICK_CLIMB;
    if !is_quick {
        forest(incumbent)?;
    }
    let mut neighbourhoods = Neighbourhoods::new(problem, control)?;
    climb(&mut neighbourhoods, &TabuOptions::default(), incumbent, control)?;
    if is_quick {
        forest(incumbent)?;
    }
    Ok(neighbourhoods)
}

/// The Chow-Liu tree, without the arcs that lower the score.
fn offer_forest(
    problem: Problem,
    incumbent: &mut Incumbent,
    control: &Control,
) -> Result<(), Halt> {
    if problem.dataset.is_none() || problem.constraints.least_limit() > 1 {
        return Ok(());
    }
    let required = problem.constraints.required();
    let least = problem.score.network(required);
    let (tree, mut families) = chow_liu_tree(problem, &least, control)?;
    let mut parents = tree.parent_sets().to_vec();
    for child in 0..parents.len() {
        if families[child] <= least[child] {
            (families[child], parents[child]) = (least[child], required.parents(child).clone());
        }
    }
    incumbent.offer(&families, || parents);
    Ok(())
}
