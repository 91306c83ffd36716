//! Candidate families for tables too wide to score in full, grown around those that orders use.

use dagsmith_core::control::{Control, Halt, Lease};
use dagsmith_core::graph::ParentSet;
use dagsmith_core::score::{Candidates, Family};
use foldhash::{HashMap, HashSet};

use crate::local::Neighbourhoods;

/// Of the parents that could join a family, only this many of the best do.
const ADDITIONS: usize = 12;

pub struct Pool {
    scores: Vec<HashMap<ParentSet, f64>>,
    explored: HashSet<(usize, ParentSet)>,
    lease: Lease,
}

impl Pool {
    pub fn new(start: &Candidates, control: &Control) -> Result<Self, Halt> {
        let scores = start
            .lists()
            .iter()
            .map(|list| list.iter().map(|family| (family.parents.clone(), family.score)).collect());
        Ok(Self {
            scores: scores.collect(),
            explored: HashSet::default(),
            lease: control.memory().lease(0.0)?,
        })
    }

    /// Adds the first `most` of `families` that are new, with their promising neighbours.
    /// Returns how many there were.
    pub fn explore(
        &mut self,
        families: impl Iterator<Item = (usize, ParentSet)>,
        most: usize,
        neighbourhoods: &mut Neighbourhoods,
        control: &Control,
    ) -> Result<usize, Halt> {
        let fresh: Vec<_> =
            families.filter(|family| self.explored.insert(family.clone())).take(most).collect();
        for batch in fresh.chunks(256) {
            for ((child, parents), around) in
                batch.iter().zip(neighbourhoods.get(batch, Vec::new, control)?)
            {
                let gains = &around.gains;
                let mut additions: Vec<usize> = (0..gains.len())
                    .filter(|&other| gains[other] > 0.0 && !parents.contains(other))
                    .collect();
                additions.sort_by(|&a, &b| gains[b].total_cmp(&gains[a]));
                let removals = parents.iter().filter(|&parent| gains[parent].is_finite());
                let scores = &mut self.scores[*child];
                scores.entry(parents.clone()).or_insert(around.score);
                for other in additions.into_iter().take(ADDITIONS).chain(removals) {
                    scores.entry(parents.toggled(other)).or_insert(around.score + gains[other]);
                }
            }
        }
        let families: usize = self.scores.iter().map(HashMap::len).sum();
        self.lease.resize(2.0 * Family::BYTES * families as f64)?;
        Ok(fresh.len())
    }

    /// The families not known to lose to a subset.
    pub fn candidates(&self, control: &Control) -> Result<Candidates, Halt> {
        let lists = control.map(self.scores.len(), |child| {
            let scores = &self.scores[child];
            let beaten = |parents: &ParentSet, score: f64| {
                parents.iter().any(|parent| {
                    scores.get(&parents.toggled(parent)).is_some_and(|&smaller| smaller >= score)
                })
            };
            let useful = scores.iter().filter(|&(parents, &score)| !beaten(parents, score));
            Ok(useful.map(|(parents, &score)| Family { score, parents: parents.clone() }).collect())
        })?;
        Candidates::sorted(lists, control)
    }
}
