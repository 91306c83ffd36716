//! The scores of the families one arc away from a family, counted once and remembered.

use std::sync::Arc;

use dagsmith_core::control::{Control, Halt, Lease};
use dagsmith_core::graph::ParentSet;
use dagsmith_core::score::NeighbourScorer;
use foldhash::HashMap;

use crate::Problem;

/// A child and its parents.
pub type FamilyKey = (usize, ParentSet);

pub struct Neighbourhood {
    pub score: f64,
    /// For each variable, the change in score from adding or removing it as a parent, or −∞ if the
    /// constraints rule that out.
    pub gains: Vec<f64>,
    pub best_gain: f64,
}

/// The memory is cleared when it reaches this size, or a quarter of the free budget.
const MOST_BYTES: f64 = 64e6;

pub struct Neighbourhoods<'a> {
    pub problem: Problem<'a>,
    scorers: Vec<Box<dyn NeighbourScorer + 'a>>,
    known: HashMap<FamilyKey, Arc<Neighbourhood>>,
    capacity: usize,
    _lease: Lease,
}

impl<'a> Neighbourhoods<'a> {
    pub fn new(problem: Problem<'a>, control: &Control) -> Result<Self, Halt> {
        let scorers = problem.score.neighbour_scorers(control)?;
        let each = 8.0 * problem.score.variables() as f64 + 128.0;
        let bytes = MOST_BYTES.min(control.memory().free() / 4.0);
        let _lease = control.memory().lease(bytes)?;
        Ok(Self {
            problem,
            scorers,
            known: HashMap::default(),
            capacity: (bytes / each) as usize,
            _lease,
        })
    }

    /// The neighbourhoods of `wanted`. Threads that would be idle count those of `likely`, which
    /// changes how soon later answers come and never what they are.
    pub fn get(
        &mut self,
        wanted: &[FamilyKey],
        likely: impl FnOnce() -> Vec<FamilyKey>,
        control: &Control,
    ) -> Result<Vec<Arc<Neighbourhood>>, Halt> {
        if self.known.len() > self.capacity {
            self.known.clear();
        }
        let unknown = |key: &FamilyKey| !self.known.contains_key(key);
        let mut missing: Vec<FamilyKey> =
            wanted.iter().filter(|key| unknown(key)).cloned().collect();
        let idle = missing.len().next_multiple_of(self.scorers.len()) - missing.len();
        if idle > 0 {
            missing.extend(likely().into_iter().filter(unknown).take(idle));
        }
        let problem = self.problem;
        let counted = control.map_with(&mut self.scorers, missing.len(), |scorer, index| {
            Ok(Arc::new(count(problem, &mut **scorer, &missing[index])))
        })?;
        self.known.extend(missing.into_iter().zip(counted));
        Ok(wanted.iter().map(|key| Arc::clone(&self.known[key])).collect())
    }
}

fn count(
    problem: Problem,
    scorer: &mut dyn NeighbourScorer,
    (child, parents): &FamilyKey,
) -> Neighbourhood {
    let constraints = problem.constraints;
    let room = parents.len() < constraints.max_parents() && problem.score.can_extend(parents);
    let additions: Vec<usize> = constraints
        .possible_parents(*child)
        .filter(|&other| room && !parents.contains(other))
        .collect();
    let mut gains = vec![f64::NEG_INFINITY; constraints.variables()];
    let score =
        scorer.neighbours(*child, parents, &additions, &mut |other, score| gains[other] = score);
    constraints
        .required()
        .parents(*child)
        .iter()
        .for_each(|parent| gains[parent] = f64::NEG_INFINITY);
    gains.iter_mut().for_each(|gain| *gain -= score);
    Neighbourhood {
        score,
        best_gain: gains.iter().copied().fold(f64::NEG_INFINITY, f64::max),
        gains,
    }
}
