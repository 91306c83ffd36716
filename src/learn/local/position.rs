//! A network in the middle of a local search, and the moves open to it.

use std::sync::Arc;

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::graph::ParentSet;
use fixedbitset::FixedBitSet;

use super::neighbourhoods::{FamilyKey, Neighbourhood, Neighbourhoods};
use crate::{Move, MoveKind};

/// A well-mixed number for each arc. A network's fingerprint is the exclusive or of its arcs'.
fn arc_fingerprint(from: usize, to: usize) -> u64 {
    let mixed = (((from as u64) << 32 | to as u64) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29)
        .wrapping_mul(0xbf58_476d_1ce4_e5b9)
        .rotate_left(27)
        .wrapping_mul(mixed | 1)
}

/// A DAG that knows which moves keep it acyclic.
#[derive(Clone)]
pub struct Shape {
    pub parents: Vec<ParentSet>,
    ancestors: Vec<FixedBitSet>,
    pub fingerprint: u64,
}

impl Shape {
    pub fn new(parents: Vec<ParentSet>) -> Self {
        let n = parents.len();
        let arcs = parents
            .iter()
            .enumerate()
            .flat_map(|(to, set)| set.iter().map(move |from| arc_fingerprint(from, to)));
        let fingerprint = arcs.fold(0, |all, arc| all ^ arc);
        let mut shape =
            Self { parents, ancestors: vec![FixedBitSet::with_capacity(n); n], fingerprint };
        shape.refresh(vec![true; n]);
        shape
    }

    pub fn stays_acyclic(&self, Move { kind, from, to }: Move) -> bool {
        match kind {
            MoveKind::Add => !self.ancestors[from].contains(to),
            MoveKind::Delete => true,
            MoveKind::Reverse => {
                !self.parents[to].iter().any(|other| self.ancestors[other].contains(from))
            }
        }
    }

    pub fn fingerprint_after(&self, Move { kind, from, to }: Move) -> u64 {
        let reversed = if kind == MoveKind::Reverse { arc_fingerprint(to, from) } else { 0 };
        self.fingerprint ^ arc_fingerprint(from, to) ^ reversed
    }

    /// The families that a move changes, as they would become.
    pub fn families_after(&self, Move { kind, from, to }: Move) -> Vec<FamilyKey> {
        let mut families = vec![(to, self.parents[to].toggled(from))];
        if kind == MoveKind::Reverse {
            families.push((from, self.parents[from].toggled(to)));
        }
        families
    }

    pub fn apply(&mut self, step: Move) {
        self.fingerprint = self.fingerprint_after(step);
        let top = if step.kind == MoveKind::Reverse { step.from } else { step.to };
        let stale = self
            .ancestors
            .iter()
            .enumerate()
            .map(|(node, above)| node == top || above.contains(top))
            .collect();
        for (child, parents) in self.families_after(step) {
            self.parents[child] = parents;
        }
        self.refresh(stale);
    }

    /// Works out the ancestors of the stale variables again, parents first.
    fn refresh(&mut self, mut stale: Vec<bool>) {
        let mut stack: Vec<usize> = (0..stale.len()).filter(|&node| stale[node]).collect();
        while let Some(&node) = stack.last() {
            if let Some(parent) = self.parents[node].iter().find(|&parent| stale[parent]) {
                stack.push(parent);
                continue;
            }
            stack.pop();
            if std::mem::take(&mut stale[node]) {
                let mut above = std::mem::take(&mut self.ancestors[node]);
                above.clear();
                for parent in self.parents[node].iter() {
                    above.insert(parent);
                    above.union_with(&self.ancestors[parent]);
                }
                self.ancestors[node] = above;
            }
        }
    }
}

/// A shape with the score of every move.
pub struct Position {
    pub shape: Shape,
    around: Vec<Arc<Neighbourhood>>,
}

impl Position {
    pub fn new(
        shape: Shape,
        neighbourhoods: &mut Neighbourhoods,
        control: &Control,
    ) -> Result<Self, Halt> {
        let families: Vec<FamilyKey> = shape.parents.iter().cloned().enumerate().collect();
        Ok(Self { around: neighbourhoods.get(&families, Vec::new, control)?, shape })
    }

    /// The change in score from adding or removing each parent of `child`.
    pub fn gains(&self, child: usize) -> &[f64] {
        &self.around[child].gains
    }

    pub fn families(&self) -> Vec<f64> {
        self.around.iter().map(|around| around.score).collect()
    }

    /// The best acyclic move that is `allowed`. Of moves within `slack`, the first in variable order.
    #[inline(never)]
    pub fn best_move(&self, slack: f64, allowed: impl Fn(Move) -> bool) -> Option<(Move, f64)> {
        let mut best = None;
        let mut to_beat = f64::NEG_INFINITY;
        let mut consider = |step: Move, gain: f64, to_beat: &mut f64| {
            if gain > *to_beat && self.shape.stays_acyclic(step) && allowed(step) {
                (best, *to_beat) = (Some((step, gain)), gain + slack);
            }
        };
        for (to, around) in self.around.iter().enumerate() {
            let parents = &self.shape.parents[to];
            if around.best_gain > to_beat {
                for (from, &gain) in around.gains.iter().enumerate() {
                    if gain > to_beat {
                        let kind =
                            if parents.contains(from) { MoveKind::Delete } else { MoveKind::Add };
                        consider(Move { kind, from, to }, gain, &mut to_beat);
                    }
                }
            }
            for from in parents.iter() {
                let gain = around.gains[from] + self.around[from].gains[to];
                consider(Move { kind: MoveKind::Reverse, from, to }, gain, &mut to_beat);
            }
        }
        best
    }

    pub fn apply(
        &mut self,
        step: Move,
        slack: f64,
        neighbourhoods: &mut Neighbourhoods,
        control: &Control,
    ) -> Result<(), Halt> {
        let changed = self.shape.families_after(step);
        self.shape.apply(step);
        let likely = || self.likely_families(step, slack, control.threads());
        let around = neighbourhoods.get(&changed, likely, control)?;
        changed.iter().zip(around).for_each(|((child, _), around)| self.around[*child] = around);
        Ok(())
    }

    /// The families that the best moves elsewhere in the network would make.
    fn likely_families(&self, last: Move, slack: f64, moves: usize) -> Vec<FamilyKey> {
        let mut taken = vec![last];
        let mut families = Vec::new();
        for _ in 0..moves {
            let changes = |step: Move, node: usize| {
                step.to == node || (step.kind == MoveKind::Reverse && step.from == node)
            };
            let clashes = |a: Move, b: Move| {
                changes(a, b.to) || changes(b, a.to) || (a.from, a.to) == (b.to, b.from)
            };
            let Some((step, _)) =
                self.best_move(slack, |step| !taken.iter().any(|&other| clashes(step, other)))
            else {
                break;
            };
            families.extend(self.shape.families_after(step));
            taken.push(step);
        }
        families
    }
}
