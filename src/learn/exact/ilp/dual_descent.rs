//! Relax and cut: lowering a node's dual bound without the LP. Each round descends on the smoothed
//! dual, adds the cuts that its fractional solution violates, and may lower the temperature.

use std::sync::Arc;

use dagsmith_core::control::Halt;

use super::inequalities::{Inequality, Row};
use super::lagrangian::DualBound;
use super::node::FocusNode;
use super::smoothing::SmoothedDual;
use super::{rounding, separation};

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
        let entropy = descend_and_cut(focus, &bound)?;
        let before = std::mem::replace(&mut bound, tighten_at_own_multipliers(focus)).value;
        let gap = focus.gap();
        focus.node.schedule.update(before - bound.value, gap, entropy, is_root);
        if is_root {
            focus.node.schedule.note_pace(focus.earlier_work + focus.work, gap);
        }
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
fn descend_and_cut(focus: &mut FocusNode, bound: &DualBound) -> Result<f64, Halt> {
    let (columns, node, effort) = (focus.columns, &focus.node, focus.effort());
    let mut smoothed = SmoothedDual::new(columns, &node.unfixed, bound, node.schedule.temperature);
    node.rows
        .iter()
        .zip(&node.multipliers)
        .for_each(|(row, &multiplier)| smoothed.add_row(row, multiplier));
    smoothed.descend(effort.sweeps);
    let solution = smoothed.primal(columns);
    let (with_matroid_cuts, seed) = (node.schedule.with_matroid_cuts, bound.value.to_bits());
    let (cuts, work) = separation::separate(focus, &solution, &node.rows, with_matroid_cuts, seed)?;
    let taken = cuts.len().min((effort.cuts * columns.variables() as f64) as usize);
    let rows = focus
        .control
        .map(taken, |place| Ok(Arc::new(Row::new(cuts[place].clone(), columns, &node.unfixed))))?;
    rows.iter().for_each(|row| smoothed.add_row(row, 0.0));
    smoothed.descend(effort.sweeps);
    focus.best.improve(rounding::round(columns, &solution));
    focus.work += work + smoothed.work;
    let node = &mut focus.node;
    node.rows.extend(rows);
    node.schedule.with_matroid_cuts |= cuts.len() < columns.variables() / 2;
    // A cut with a zero multiplier adds nothing to the bound. A branching row defines the node.
    let rows = node.rows.drain(..).zip(smoothed.multipliers());
    (node.rows, node.multipliers) = rows
        .filter(|(row, multiplier)| {
            *multiplier > 0.0 || matches!(row.inequality, Inequality::Branch { .. })
        })
        .unzip();
    Ok(smoothed.entropy())
}
