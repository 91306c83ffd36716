//! Processing one node: dual descent, then the LP if that has not pruned it, then branching.

use dagsmith_core::control::Halt;
use dagsmith_core::graph::Dag;

use super::branching::{self, Observation, PseudoCosts};
use super::dual_descent::{self, Descent};
use super::inequalities::{Indicator, Inequality, Row};
use super::lagrangian::DualBound;
use super::lp::RestrictedLp;
use super::node::{FocusNode, Node};
use super::price_and_cut;
use crate::Selection;

/// Returns nothing if the node is pruned, the node if it needs more time, or its two children.
pub fn process(focus: &mut FocusNode, costs: &PseudoCosts) -> Result<Vec<Node>, Halt> {
    let inherited = focus.node.bound;
    let open = match dual_descent::run(focus)? {
        Descent::Pruned => None,
        Descent::Paused => return Ok(vec![focus.node.clone()]),
        Descent::Stalled(bound) => Some((price_and_cut::run(focus, &bound)?, bound)),
    };
    if let Some((indicator, present, moved)) = focus.node.origin {
        let decrease = inherited - focus.node.bound.max(focus.cutoff());
        focus.observations.push(Observation {
            indicator,
            present,
            rate: decrease.max(0.0) / moved,
        });
    }
    match open {
        Some((lp, bound)) if focus.gap() > 0.0 => branch(focus, lp, &bound, costs),
        _ => Ok(Vec::new()),
    }
}

/// Branches on a fractional indicator of the LP if there is one, and otherwise on any undecided
/// arc. So the search ends even if the LP fails, or its solution is integral but cyclic.
fn branch(
    focus: &mut FocusNode,
    lp: Option<RestrictedLp>,
    bound: &DualBound,
    costs: &PseudoCosts,
) -> Result<Vec<Node>, Halt> {
    let mut chosen = None;
    if let Some(lp) = lp
        && let Some(choice) = branching::choose(
            focus.columns,
            &focus.node.unfixed,
            &lp,
            costs,
            focus.gap(),
            focus.control,
        )?
    {
        focus.work += choice.work;
        focus.observations.extend(choice.observations);
        chosen = is_undecided(focus, choice.indicator).then_some((choice.indicator, choice.weight));
    }
    match chosen.or_else(|| {
        Some((
            branching::any_undecided_arc(focus.columns, &focus.node.unfixed, &bound.reduced_costs)?,
            0.5,
        ))
    }) {
        Some((indicator, weight)) => Ok([false, true]
            .map(|present| focus.node.child(focus.columns, indicator, present, weight))
            .into()),
        None => {
            evaluate_leaf(focus);
            Ok(Vec::new())
        }
    }
}

/// Whether both branches would add something. The LP may have used columns that were fixed since,
/// or evaded a branching row through an artificial column, and repeating a branch would never end.
fn is_undecided(focus: &FocusNode, indicator: Indicator) -> bool {
    [false, true].into_iter().map(|present| Inequality::Branch { indicator, present }).all(
        |inequality| {
            focus.node.rows.iter().all(|row| row.inequality != inequality)
                && !Row::new(inequality, focus.columns, &focus.node.unfixed).support.is_clear()
        },
    )
}

/// With at most one family left for each variable, the node holds one network or none.
fn evaluate_leaf(focus: &mut FocusNode) {
    let parents: Vec<_> =
        focus.node.unfixed.ones().map(|column| focus.columns.parents(column).clone()).collect();
    if parents.len() == focus.columns.variables()
        && let Ok(dag) = Dag::new(parents)
    {
        focus
            .best
            .improve(Selection::near_order(focus.columns.candidates, dag.topological_order()));
    }
}
