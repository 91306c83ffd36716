//! The parent sets worth considering for each variable, which is all that a solver sees of the data.

use std::sync::Arc;

use super::{Families, Family, FamilyScores, Pruning};
use crate::control::{Control, Halt, Lease};
use crate::graph::Constraints;

/// For each variable its families, best first. The last holds the required parents alone, so it is
/// a subset of all the others, and the last families together form a DAG.
#[derive(Clone)]
pub struct Candidates {
    lists: Vec<Vec<Family>>,
    scope: Option<Constraints>,
    _lease: Option<Arc<Lease>>,
}

impl Candidates {
    /// The rule that keeps an optimum and nothing that merely ties with a subset.
    pub const PRUNING: Pruning = Pruning::Subsets { slack: 0.0 };

    /// `scores` must have been raised to the parent limit of `constraints`. If they need no more parents
    /// than that, the limit is no part of the [`Self::scope`].
    pub fn new(
        scores: &dyn FamilyScores,
        constraints: Constraints,
        control: &Control,
    ) -> Result<Self, Halt> {
        let families = scores.families(&constraints, Self::PRUNING, control)?;
        let is_limit_idle = scores.needs_no_more_than(constraints.max_parents());
        let scope = if is_limit_idle { constraints.without_limit() } else { constraints };
        Self::complete(families, scope, control)
    }

    /// From all the families that `scope` admits and [`Self::PRUNING`] leaves.
    pub(super) fn complete(
        Families { lists, lease }: Families,
        scope: Constraints,
        control: &Control,
    ) -> Result<Self, Halt> {
        Ok(Self {
            scope: Some(scope),
            _lease: Some(Arc::new(lease)),
            ..Self::sorted(lists, control)?
        })
    }

    /// Each list must hold the required family and otherwise only supersets of it.
    /// Those that score no better than it are dropped.
    pub fn sorted(mut lists: Vec<Vec<Family>>, control: &Control) -> Result<Self, Halt> {
        control.map_mut(&mut lists, |_, list| {
            list.sort_by(|a, b| {
                let simpler = || {
                    a.parents.len().cmp(&b.parents.len()).then_with(|| a.parents.cmp(&b.parents))
                };
                b.score.total_cmp(&a.score).then_with(simpler)
            });
            let required = (0..list.len()).min_by_key(|&index| list[index].parents.len());
            list.truncate(required.map_or(0, |index| index + 1));
            Ok(())
        })?;
        Ok(Self::presorted(lists))
    }

    /// A selection: those of `lists` that no subset among them beats.
    pub fn unbeaten(
        lists: &[Vec<Family>],
        constraints: &Constraints,
        control: &Control,
    ) -> Result<Self, Halt> {
        let Families { lists, lease } =
            Families::pruned(|child| lists[child].iter().cloned(), constraints, 0.0, control)?;
        Ok(Self { _lease: Some(Arc::new(lease)), ..Self::sorted(lists, control)? })
    }

    /// From lists that are already as this type promises.
    pub fn presorted(lists: Vec<Vec<Family>>) -> Self {
        Self { lists, scope: None, _lease: None }
    }

    /// The constraints under which these hold an optimum. `None` for a mere selection of families,
    /// from which nothing can be proved.
    pub fn scope(&self) -> Option<&Constraints> {
        self.scope.as_ref()
    }

    pub fn variables(&self) -> usize {
        self.lists.len()
    }

    pub fn of(&self, child: usize) -> &[Family] {
        &self.lists[child]
    }

    pub fn lists(&self) -> &[Vec<Family>] {
        &self.lists
    }

    pub fn total(&self) -> usize {
        self.lists.iter().map(Vec::len).sum()
    }

    pub fn bytes(&self) -> f64 {
        self.total() as f64 * Family::BYTES
    }

    /// The score if cycles were allowed, which no network exceeds.
    pub fn cyclic_bound(&self) -> f64 {
        self.lists.iter().map(|list| list[0].score).sum()
    }

    /// Without the arcs for which `forbid(from, to)` holds, none of which may be required. Nothing
    /// needs scoring again: a set that was pruned lost to a subset, which is allowed if it is.
    pub fn forbidding(&self, forbid: impl Fn(usize, usize) -> bool) -> Self {
        let lists = self.lists.iter().enumerate().map(|(child, list)| {
            let allowed =
                |family: &&Family| !family.parents.iter().any(|parent| forbid(parent, child));
            list.iter().filter(allowed).cloned().collect()
        });
        let scope = self.scope.clone().map(|scope| scope.forbidding(&forbid));
        Self { scope, ..Self::presorted(lists.collect()) }
    }
}
