//! Scoring the open families one size after another, until none is left or the limit is reached.

use super::level::Level;
use super::rules::Rules;
use crate::control::{Control, Halt, Lease};
use crate::graph::{Constraints, ParentSet};
use crate::score::{
    Candidates, Families, Family, FamilyScores, LocalScore, Pruning, SupersetBound,
};

/// The work of finding and pruning a set, for each of its members.
const COST_PER_MEMBER: f64 = 60.0;

/// These serve only [`Candidates::PRUNING`], under the background knowledge that they were made with.
pub struct BoundedScores<'a> {
    rules: Rules<'a>,
    level: Level,
    /// For each variable the families that are kept.
    lists: Vec<Vec<Family>>,
    /// By number of parents, up to the next to be scored: the work as it was foreseen.
    costs: Vec<f64>,
    /// The fewest parents that the estimates take as not yet scored.
    reached: usize,
    lease: Lease,
}

impl<'a> BoundedScores<'a> {
    pub fn new(
        score: &dyn LocalScore,
        bound: Box<dyn SupersetBound + 'a>,
        constraints: &Constraints,
        control: &Control,
    ) -> Result<Self, Halt> {
        let margin = Candidates::PRUNING.margin(score.rounding_error());
        let rules = Rules::new(bound, constraints.without_limit(), margin);
        let (required, least) = (constraints.required(), score.network(constraints.required()));
        let level = Level::first(&rules, &least, control)?;
        let list =
            |(parents, score): (&ParentSet, f64)| vec![Family { score, parents: parents.clone() }];
        let pairs = least.len() as f64 / 2.0 * rules.bound.cost(&level.joints.sets);
        let lists = required.parent_sets().iter().zip(least).map(list).collect();
        let lease = control.memory().lease(0.0)?;
        Ok(Self { rules, level, lists, costs: vec![0.0, pairs], reached: 1, lease })
    }

    /// Supposes that the sets after `next` cost as much each as its own, and grow in number with the
    /// open ones, as far as their size allows.
    fn cost_after(&self, next: &Level) -> f64 {
        let (size, n) = (next.frontier.size as f64, self.lists.len() as f64);
        let sets = &next.joints.sets;
        let cost = self.rules.bound.cost(sets) + COST_PER_MEMBER * size * sets.len() as f64;
        let growth = next.frontier.sets.len() as f64 / self.level.frontier.sets.len() as f64;
        cost * growth * ((n - size) / (size + 1.0)) / ((n - size + 1.0) / size)
    }
}

impl FamilyScores for BoundedScores<'_> {
    fn cost_to(&self, max_parents: usize) -> f64 {
        self.costs.get(self.reached).filter(|_| max_parents >= self.reached).copied().unwrap_or(0.0)
    }

    fn foreseen_limit(&self, wanted: usize) -> usize {
        if self.needs_no_more_than(self.reached - 1) { wanted } else { wanted.min(self.reached) }
    }

    fn bytes_to(&self, _: usize) -> f64 {
        0.0
    }

    fn raise_to(&mut self, max_parents: usize, control: &Control) -> Result<(), Halt> {
        while self.level.frontier.size <= max_parents && !self.level.frontier.sets.is_empty() {
            control.phase("Scoring parent sets", None);
            let (next, kept) = self.level.next(&self.rules, control)?;
            self.lease.grow(kept.len() as f64 * Family::BYTES)?;
            kept.into_iter().for_each(|(child, family)| self.lists[child].push(family));
            self.costs.push(self.cost_after(&next));
            self.level = next;
        }
        self.reached = self.reached.max(max_parents + 1);
        Ok(())
    }

    fn rewind(&mut self) {
        self.reached = 1;
    }

    fn needs_no_more_than(&self, parents: usize) -> bool {
        self.level.frontier.sets.is_empty() && self.level.frontier.size <= parents + 1
    }

    fn families(
        &self,
        constraints: &Constraints,
        pruning: Pruning,
        control: &Control,
    ) -> Result<Families, Halt> {
        let is_served = pruning == Candidates::PRUNING
            && constraints.without_limit().covers(&self.rules.constraints)
            && self.rules.constraints.covers(constraints);
        assert!(is_served, "bounded scores were asked for families that their bounds left out");
        let is_within = |family: &&Family| family.parents.len() <= constraints.max_parents();
        let lists: Vec<Vec<Family>> = self
            .lists
            .iter()
            .map(|list| list.iter().filter(is_within).cloned().collect())
            .collect();
        let families: usize = lists.iter().map(Vec::len).sum();
        Ok(Families { lists, lease: control.memory().lease(families as f64 * Family::BYTES)? })
    }
}
