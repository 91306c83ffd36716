//! Relax and cut: lowering a node's dual bound without the LP. Each round descends on the smoothed
//! dual, adds the cuts that its fractional solution violates, and may lower the temperature.

use std::sync::Arc;

use dagsmith_core::control::Halt;

use super::inequalities::{Inequality, Row};
use super::lagrangian::DualBound;
use super::node::FocusNode;
use super::smoothing::SmoothedDual;
use super::{rounding, separation};

/// Passes over the multipliers before a round's cuts are found, and again after.
const SWEEPS: usize = 12;

/// The root returns to the tree after this much work, so that its progress is seen and can be paused.
const ROOT_SLICE: f64 = 5e7;

pub enum Descent {
    /// The bound reached the cutoff.
    Pruned,
    /// The root used up its slice of work.
    Paused,
    /// The bound stopped falling. This is the bound at the last multipliers.
    Stalled(DualBound),
}

pub fn run(focus: &mut FocusNode) -> Result<Descent, Halt> {
    let is_root = focus.node.origin.is_none();
    let mut bound = tighten_at_own_multipliers(focus);
    while focus.gap() > 0.0 {
        if focus.node.schedule.has_stalled(is_root) {
            return Ok(Descent::Stalled(bound));
        }
        if is_root && focus.work > ROOT_SLICE {
            return Ok(Descent::Paused);
        }
        focus.control.check()?;
        let entropy = descend_and_cut(focus, &bound);
        let before = std::mem::replace(&mut bound, tighten_at_own_multipliers(focus)).value;
        let gap = focus.gap();
        focus.node.schedule.update(before - bound.value, gap, entropy, is_root);
    }
    Ok(Descent::Pruned)
}

fn tighten_at_own_multipliers(focus: &mut FocusNode) -> DualBound {
    focus.tighten(DualBound::new(
        focus.columns,
        &focus.node.unfixed,
        &focus.node.rows,
        &focus.node.multipliers,
    ))
}

/// One round. Updates the node's rows and multipliers, and returns the entropy reached.
fn descend_and_cut(focus: &mut FocusNode, bound: &DualBound) -> f64 {
    let (columns, node) = (focus.columns, &mut focus.node);
    let mut smoothed = SmoothedDual::new(columns, &node.unfixed, bound, node.schedule.temperature);
    node.rows
        .iter()
        .zip(&node.multipliers)
        .for_each(|(row, &multiplier)| smoothed.add_row(row, multiplier));
    smoothed.descend(SWEEPS);
    let solution = smoothed.primal(columns);
    focus.best.improve(rounding::round(columns, &solution));
    let (mut cuts, work) = separation::separate(
        &solution,
        &node.rows,
        node.schedule.with_matroid_cuts,
        bound.value.to_bits(),
    );
    cuts.truncate(3 * columns.variables() / 2);
    node.schedule.with_matroid_cuts |= cuts.len() < columns.variables() / 2;
    for cut in cuts {
        let row = Row::new(cut, columns, &node.unfixed);
        smoothed.add_row(&row, 0.0);
        node.rows.push(Arc::new(row));
    }
    smoothed.descend(SWEEPS);
    focus.work += work + smoothed.work;
    // A cut with a zero multiplier adds nothing to the bound. A branching row defines the node.
    let rows = node.rows.drain(..).zip(smoothed.multipliers());
    (node.rows, node.multipliers) = rows
        .filter(|(row, multiplier)| {
            *multiplier > 0.0 || matches!(row.inequality, Inequality::Branch { .. })
        })
        .unzip();
    smoothed.entropy()
}
