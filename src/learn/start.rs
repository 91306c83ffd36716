//! The network that the long searches start from.

use dagsmith_core::control::{Control, Halt};

use super::chow_liu::chow_liu_tree;
use super::local::{Neighbourhoods, TabuOptions, climb};
use super::{Incumbent, Problem};

/// A forest that no result falls below, then tabu search. The forest comes first because, on thousands of
/// variables, climbing from no arcs takes many seconds to get as far.
pub fn first_network<'a>(
    problem: Problem<'a>,
    incumbent: &mut Incumbent,
    control: &Control,
) -> Result<Neighbourhoods<'a>, Halt> {
    match offer_forest(problem, incumbent, control) {
        Ok(()) | Err(Halt::Memory) => {}
        Err(halt) => return Err(halt),
    }
    let mut neighbourhoods = Neighbourhoods::new(problem, control)?;
    climb(&mut neighbourhoods, &TabuOptions::default(), incumbent, control)?;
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
