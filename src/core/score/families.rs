//! Every family within a parent limit, and the rules by which some are left out.

use foldhash::HashMap;

use crate::control::{Control, Halt, Lease};
use crate::graph::{Constraints, ParentSet};

#[derive(Clone, Debug, PartialEq)]
pub struct Family {
    pub score: f64,
    pub parents: ParentSet,
}

impl Family {
    /// A family's share of the memory budget, with the solvers' indexes of it.
    pub const BYTES: f64 = 160.0;
}

/// Which families to leave out. A family is only ever compared with the subsets of its parents that
/// the constraints admit: swapping one of those in makes no cycle and breaks no rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pruning {
    /// None, as averaging needs.
    None,
    /// Those that a subset beats by this much or more. No network that is nearer than that to the
    /// optimum has one, and with a slack of zero an optimum survives.
    Subsets { slack: f64 },
}

impl Pruning {
    /// A family is kept if its score less its best subset's is above this.
    pub(super) fn margin(self, rounding_error: f64) -> f64 {
        match self {
            Self::None => f64::NEG_INFINITY,
            Self::Subsets { slack } => rounding_error - slack,
        }
    }
}

/// For each variable its families, in no particular order.
pub struct Families {
    pub lists: Vec<Vec<Family>>,
    pub lease: Lease,
}

/// The scores of all families up to a parent limit that can be raised.
pub trait FamilyScores: Send {
    /// The work of raising the limit to `max_parents` and pruning, in units of about a nanosecond.
    fn cost_to(&self, max_parents: usize) -> f64;

    /// The highest limit, up to `wanted`, for which [`Self::cost_to`] is more than a lower bound.
    fn foreseen_limit(&self, wanted: usize) -> usize {
        wanted
    }

    /// Whether bounds have shown that pruning leaves no family of more parents, other than a required one.
    fn needs_no_more_than(&self, _parents: usize) -> bool {
        false
    }

    /// The least memory that raising the limit to `max_parents` and pruning will ask for.
    fn bytes_to(&self, max_parents: usize) -> f64;

    fn raise_to(&mut self, max_parents: usize, control: &Control) -> Result<(), Halt>;

    /// Makes the estimates those of a fresh start, so that the next search chooses as it would alone.
    /// What has been scored will not be scored again.
    fn rewind(&mut self);

    /// Those that `constraints` admit and `pruning` leaves. The limit must have been raised to theirs.
    fn families(
        &self,
        constraints: &Constraints,
        pruning: Pruning,
        control: &Control,
    ) -> Result<Families, Halt>;
}

impl Families {
    /// Prunes families that are listed one by one. `margin` is that of the pruning rule.
    pub(super) fn pruned<I: Iterator<Item = Family>>(
        list_of: impl Fn(usize) -> I + Sync,
        constraints: &Constraints,
        margin: f64,
        control: &Control,
    ) -> Result<Self, Halt> {
        let lists = control.map(constraints.variables(), |child| {
            let admitted = |family: &Family| constraints.admits_family(child, &family.parents);
            let mut list: Vec<Family> = list_of(child).filter(admitted).collect();
            list.sort_by_key(|family| family.parents.len());
            let (mut kept, mut unbeaten) = (Vec::new(), HashMap::default());
            for family in list {
                control.check()?;
                let lead = family.score - best_subset(&family.parents, &unbeaten);
                if lead > margin.max(0.0) {
                    unbeaten.insert(family.parents.clone(), family.score);
                }
                kept.extend((lead > margin).then_some(family));
            }
            Ok(kept)
        })?;
        let families: usize = lists.iter().map(Vec::len).sum();
        Ok(Self { lists, lease: control.memory().lease(families as f64 * Family::BYTES)? })
    }
}

/// Goes through the subsets of `parents` or through `scores`, whichever are fewer.
fn best_subset(parents: &ParentSet, scores: &HashMap<ParentSet, f64>) -> f64 {
    let subsets = 1usize.checked_shl(parents.len() as u32).filter(|&count| count < scores.len());
    let Some(subsets) = subsets else {
        let within = scores.iter().filter(|(other, _)| other.is_subset(parents));
        return within.map(|(_, &score)| score).fold(f64::NEG_INFINITY, f64::max);
    };
    let subset = |mask: usize| -> ParentSet {
        let chosen = parents.iter().enumerate().filter(|(place, _)| mask >> place & 1 == 1);
        chosen.map(|(_, parent)| parent).collect()
    };
    let found = (0..subsets).filter_map(|mask| scores.get(&subset(mask)).copied());
    found.fold(f64::NEG_INFINITY, f64::max)
}
