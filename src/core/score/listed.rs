//! A score that is given as a list of families, as a `.jkl` file gives it.

use foldhash::HashMap;

use super::{Families, Family, FamilyScores, LocalScore, Pruning};
use crate::control::{Control, Halt};
use crate::graph::{Constraints, Dag, ParentSet};

pub struct ListedScore {
    scores: Vec<HashMap<ParentSet, f64>>,
    /// For each variable, what a family scores that is not listed: so little that a network with one
    /// loses to every network with none.
    unlisted: Vec<f64>,
}

impl ListedScore {
    /// Each variable must have a family, and every score must be finite.
    pub fn new(scores: Vec<HashMap<ParentSet, f64>>) -> Self {
        let lowest = |list: &HashMap<_, f64>| list.values().copied().fold(f64::INFINITY, f64::min);
        let highest = |list: &HashMap<_, f64>| list.values().copied().fold(f64::MIN, f64::max);
        let range: f64 = scores.iter().map(|list| highest(list) - lowest(list)).sum();
        // The last term keeps the gap above the tolerance of every comparison.
        let size: f64 = scores.iter().map(|list| lowest(list).abs()).sum();
        let penalty = range + 1.0 + 1e-6 * (size + range);
        Self { unlisted: scores.iter().map(|list| lowest(list) - penalty).collect(), scores }
    }

    /// The most parents that a listed family has.
    pub fn max_parents(&self) -> usize {
        self.scores.iter().flat_map(HashMap::keys).map(ParentSet::len).max().unwrap_or(0)
    }

    /// A variable whose family in `dag` is not listed.
    pub fn unlisted_in(&self, dag: &Dag) -> Option<usize> {
        (0..dag.variables()).find(|&child| !self.scores[child].contains_key(dag.parents(child)))
    }
}

impl LocalScore for ListedScore {
    fn variables(&self) -> usize {
        self.scores.len()
    }

    fn family(&self, child: usize, parents: &ParentSet) -> f64 {
        self.scores[child].get(parents).copied().unwrap_or(self.unlisted[child])
    }

    fn is_equivalent(&self) -> bool {
        false
    }

    fn family_cost(&self) -> f64 {
        50.0
    }

    fn family_scores(&self, _: &Control) -> Result<Box<dyn FamilyScores + '_>, Halt> {
        Ok(Box::new(self))
    }
}

/// Of the families that are not listed, only each variable's required one is given: it scores as
/// well as any other of them, and every solver starts from it.
impl FamilyScores for &ListedScore {
    fn cost_to(&self, _: usize) -> f64 {
        0.0
    }

    fn bytes_to(&self, _: usize) -> f64 {
        0.0
    }

    fn raise_to(&mut self, _: usize, _: &Control) -> Result<(), Halt> {
        Ok(())
    }

    fn rewind(&mut self) {}

    fn families(
        &self,
        constraints: &Constraints,
        pruning: Pruning,
        control: &Control,
    ) -> Result<Families, Halt> {
        let list_of = |child: usize| {
            let (listed, required) = (&self.scores[child], constraints.required().parents(child));
            let sets = listed.keys().chain((!listed.contains_key(required)).then_some(required));
            sets.map(move |parents| Family {
                score: self.family(child, parents),
                parents: parents.clone(),
            })
        };
        Families::pruned(list_of, constraints, pruning.margin(0.0), control)
    }
}
