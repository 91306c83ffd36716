//! Solving a node's LP by rounds of pricing and cutting. That gives the duals which descent on the
//! smoothed dual only approaches, and a vertex to branch on.

use std::sync::Arc;

use dagsmith_core::control::Halt;
use fixedbitset::FixedBitSet;

use super::inequalities::{LEAST_VIOLATION, Row};
use super::lagrangian::DualBound;
use super::lp::RestrictedLp;
use super::node::FocusNode;
use super::{pricing, rounding, separation};

/// LPs built for one node, each with the columns that the last one's duals called for.
const PRICING_ROUNDS: usize = 3;

/// Cuts added to each LP. Each costs a solve, and dual descent has found most cuts already.
const CUTS_PER_ROUND: usize = 3;

/// `smoothed` is the bound at the node's multipliers. `None` if the LP solver meets numerical
/// trouble.
pub fn run(focus: &mut FocusNode, smoothed: &DualBound) -> Result<Option<RestrictedLp>, Halt> {
    let columns = focus.columns;
    // The first LP has the incumbent's families, where they are not fixed.
    let mut retained = FixedBitSet::with_capacity(columns.count());
    retained.extend(
        focus.best.choice.iter().enumerate().map(|(child, index)| columns.of(child).start + index),
    );
    // The cost of an artificial column: well above the gap at the root.
    let penalty = 10.0 * (columns.offset - focus.best.score) + 1.0;
    let (mut latest, mut rounds) = (None, 0);
    loop {
        focus.control.check()?;
        let bounds = [smoothed, latest.as_ref().unwrap_or(smoothed)];
        let chosen = pricing::choose(
            columns,
            &focus.node.unfixed,
            bounds,
            &retained,
            focus.node.rows.len(),
            rounds,
        );
        let (rows, seconds) = (focus.node.rows.clone(), focus.control.seconds_left());
        let Some(fresh) = RestrictedLp::solve(columns, chosen, rows, penalty, seconds) else {
            return focus.control.check().map(|()| None);
        };
        focus.work += 10.0 * fresh.warm_solve_work();
        let Some(lp) = add_cuts(focus, fresh)? else { return Ok(None) };
        let duals = lp.duals();
        let bound = focus.tighten(DualBound::new(columns, &focus.node.unfixed, &lp.rows, &duals));
        focus.node.rows.clone_from(&lp.rows);
        focus.node.multipliers.resize(lp.rows.len(), 0.0);
        rounds += 1;
        // How much of the bound is owed to columns that the LP lacks.
        let pricing_gap = focus.node.bound - (columns.offset + lp.objective());
        if focus.gap() <= 0.0 || pricing_gap < 0.3 * focus.gap() || rounds == PRICING_ROUNDS {
            // The children's warm start. Halfway to the LP's duals is tighter, and not yet at a
            // vertex of the dual, where coordinate descent is slow.
            if bound.value <= smoothed.value {
                focus
                    .node
                    .multipliers
                    .iter_mut()
                    .zip(duals)
                    .for_each(|(multiplier, dual)| *multiplier = (*multiplier + dual) / 2.0);
            }
            return Ok(Some(lp));
        }
        retained = pricing::worth_keeping(columns, &lp, &bound);
        latest = Some(bound);
    }
}

/// Adds the best few cuts that the LP's solution violates, re-solving after each, and then rounds
/// the solution to a network.
fn add_cuts(focus: &mut FocusNode, mut lp: RestrictedLp) -> Result<Option<RestrictedLp>, Halt> {
    let mut solution = lp.primal(focus.columns);
    if focus.columns.offset + lp.objective() > focus.cutoff() {
        let (cuts, work) =
            separation::separate(focus, &solution, &lp.rows, true, focus.node.bound.to_bits())?;
        focus.work += work;
        let most = lp.rows.len() + CUTS_PER_ROUND;
        for cut in cuts {
            if lp.rows.len() < most && cut.violation(&solution) > LEAST_VIOLATION {
                focus.control.check()?;
                focus.work += lp.warm_solve_work();
                let Some(tighter) =
                    lp.with_row(Arc::new(Row::new(cut, focus.columns, &focus.node.unfixed)))
                else {
                    return Ok(None);
                };
                lp = tighter;
                solution = lp.primal(focus.columns);
            }
        }
    }
    focus.best.improve(rounding::round(focus.columns, &solution));
    Ok(Some(lp))
}
