//! From the open families with some number of parents to those with one more.

use super::frontier::{CLOSED, Frontier, OpenFamily, RUN};
use super::rules::Rules;
use super::scored_sets::{Cursor, ScoredSets};
use crate::control::{Control, Halt, Lease};
use crate::count::VariableSet;
use crate::score::Family;

/// The families that were scored last.
pub struct Level {
    /// Those of them that may have supersets to score.
    pub frontier: Frontier,
    /// F of their sets, child included.
    pub joints: ScoredSets,
    /// F of their parents.
    parents: ScoredSets,
    _lease: Lease,
}

/// Families that beat their subsets, each with its child.
pub type Kept = Vec<(usize, Family)>;

impl Level {
    /// The families with no parent. `least` holds the score of each variable's required family, which
    /// is a subset of every family that is admitted, and so the first to beat.
    pub fn first(rules: &Rules, least: &[f64], control: &Control) -> Result<Self, Halt> {
        let (empty, mut frontier) = (VariableSet::default(), Frontier::new(1));
        for (rank, &variable) in rules.bound.ranking().iter().enumerate() {
            frontier.push(empty.toggled(rank), &[least[variable]]);
        }
        let joints = scored(frontier.sets.clone(), rules, control)?;
        let parents = scored(vec![empty], rules, control)?;
        Ok(Self { frontier, joints, parents, _lease: control.memory().lease(0.0)? })
    }

    pub fn next(&self, rules: &Rules, control: &Control) -> Result<(Self, Kept), Halt> {
        let open = self.open_supersets(rules, control)?;
        let mut lease = control.memory().lease(0.0)?;
        let parents = self.parents_of(&open, rules, &mut lease, control)?;
        let is_symmetric = rules.bound.is_symmetric();
        let open = if is_symmetric {
            self.close_by_entropy(open, &parents, rules, control)?
        } else {
            open
        };
        lease.resize((parents.sets.len() + open.sets.len()) as f64 * ScoredSets::BYTES_EACH)?;
        let joints = scored(open.sets.clone(), rules, control)?;
        let (frontier, kept) = open.map_runs(control, |run| {
            let mut kept = Vec::new();
            let part = open.revised(run, &parents.sets, |family| {
                let of_parents = parents.values[listed(family)];
                let gain =
                    if is_symmetric { 0.0 } else { rules.bound.gain(family.child, family.parents) };
                judge(family, joints.values[family.index] - of_parents + gain, rules, &mut kept)
            });
            (part, kept)
        })?;
        Ok((Self { frontier, joints, parents, _lease: lease }, kept))
    }

    fn open_supersets(&self, rules: &Rules, control: &Control) -> Result<Frontier, Halt> {
        let close = |set: VariableSet, best: &mut [f64]| {
            if best.len() == 2 {
                rules.close_forbidden(set, best);
            }
            rules.close_by_penalty(set, best);
        };
        let variables = rules.constraints.variables();
        let supersets = |run| (self.frontier.supersets(run, variables, close), Vec::<()>::new());
        Ok(self.frontier.map_runs(control, supersets)?.0)
    }

    /// F of the parents of every `open` family. A set that held no open family itself is scored now.
    fn parents_of(
        &self,
        open: &Frontier,
        rules: &Rules,
        lease: &mut Lease,
        control: &Control,
    ) -> Result<ScoredSets, Halt> {
        let (_, mut missing) = open.map_runs(control, |run| {
            let mut missing = Vec::new();
            let nothing = open.revised(run, &self.joints.sets, |family| {
                missing.extend(family.listed.is_none().then_some(family.parents));
                CLOSED
            });
            missing.sort_unstable();
            missing.dedup();
            (nothing, missing)
        })?;
        missing.sort();
        missing.dedup();
        let sets = (missing.len() + self.joints.sets.len()) as f64;
        lease.resize(3.0 * sets * ScoredSets::BYTES_EACH)?;
        Ok(self.joints.merged(&scored(missing, rules, control)?))
    }

    fn close_by_entropy(
        &self,
        open: Frontier,
        parents: &ScoredSets,
        rules: &Rules,
        control: &Control,
    ) -> Result<Frontier, Halt> {
        let break_even = control.map(parents.sets.len().div_ceil(RUN), |run| {
            let mut cursors = Cursor::for_each_member(&self.parents.sets, self.frontier.size);
            let price = |index: usize| {
                let set = (parents.sets[index], parents.values[index]);
                rules.break_even_price(set, &self.parents, &mut cursors)
            };
            Ok((run * RUN..parents.sets.len()).take(RUN).map(price).collect::<Vec<f64>>())
        })?;
        let revise = |family: OpenFamily| {
            let price = break_even[listed(family) / RUN][listed(family) % RUN];
            if rules.penalty.prices[family.child] >= price { CLOSED } else { family.best }
        };
        let revised = |run| (open.revised(run, &parents.sets, revise), Vec::<()>::new());
        Ok(open.map_runs(control, revised)?.0)
    }
}

fn scored(sets: Vec<VariableSet>, rules: &Rules, control: &Control) -> Result<ScoredSets, Halt> {
    Ok(ScoredSets { values: rules.bound.values(&sets, control)?, sets })
}

#[inline(always)]
fn listed(family: OpenFamily) -> usize {
    family.listed.unwrap_or_else(|| unreachable!("the parents of an open family were not scored"))
}

/// Keeps a family that beats its subsets. Returns the best score that its supersets must beat.
#[inline(always)]
fn judge(family: OpenFamily, score: f64, rules: &Rules, kept: &mut Kept) -> f64 {
    let mut best = family.best;
    if score > best + rules.margin
        && let Some((child, parents)) = rules.admitted(family.child, family.parents)
    {
        best = score;
        kept.push((child, Family { score, parents }));
    }
    if rules.can_extend(family.child, family.parents, best) { best } else { CLOSED }
}
