//! All that a learner knows of a score.

use super::enumerated::Enumerated;
use super::information::Information;
use super::level_score::LevelScore;
use super::{FamilyScores, Formula, IndependenceTest, SupersetBound};
use crate::control::{Control, Halt};
use crate::dataset::{Dataset, Role, Shapes, Term};
use crate::graph::{Dag, ParentSet};

/// A score that is a sum over families. The first three methods define it. The others have plain
/// defaults, which a score overrides where it knows a faster way to the same numbers.
pub trait LocalScore: Sync {
    fn variables(&self) -> usize;

    /// Always finite.
    fn family(&self, child: usize, parents: &ParentSet) -> f64;

    /// Whether Markov-equivalent networks score the same.
    fn is_equivalent(&self) -> bool;

    /// The score as a function of counts, if it is one. That holds its set form, if it has one.
    fn formula(&self) -> Option<&Formula> {
        None
    }

    /// What it measured of the table, if it is additive.
    fn shapes(&self) -> Option<&Shapes> {
        None
    }

    /// The curves and products that a family's score includes.
    fn terms(&self, _child: usize, _parents: &ParentSet) -> Vec<&Term> {
        Vec::new()
    }

    /// One thread's test of independence in the score's own model, if that is no table of counts.
    fn tester(&self) -> Option<Box<dyn IndependenceTest + '_>> {
        None
    }

    /// What it is made of, if the table has a study design.
    fn parts(&self) -> Option<&ScoreParts<'_>> {
        None
    }

    /// What the table knows of each pair, if that is less than its rows suggest.
    fn information(&self) -> Option<&Information> {
        None
    }

    /// Whether it rests on estimated values, so that its optimum proves nothing about the table.
    fn is_estimated(&self) -> bool {
        false
    }

    /// Two scores of a family that differ by less than this may differ by rounding alone.
    fn rounding_error(&self) -> f64 {
        0.0
    }

    /// Whether a family with these parents and one more can still be scored.
    fn can_extend(&self, _parents: &ParentSet) -> bool {
        true
    }

    /// The local score of each variable.
    fn network(&self, dag: &Dag) -> Vec<f64> {
        (0..dag.variables()).map(|child| self.family(child, dag.parents(child))).collect()
    }

    /// The work of [`Self::family`], in units of about a nanosecond.
    fn family_cost(&self) -> f64 {
        1000.0
    }

    /// The work of [`NeighbourScorer::neighbours`].
    fn neighbourhood_cost(&self) -> f64 {
        self.variables() as f64 * self.family_cost()
    }

    /// One for each thread that is worth using.
    fn neighbour_scorers(
        &self,
        control: &Control,
    ) -> Result<Vec<Box<dyn NeighbourScorer + '_>>, Halt> {
        Ok(control.per_thread(|| Box::new(OneByOne(self)) as _))
    }

    /// With nothing scored yet.
    fn family_scores(&self, control: &Control) -> Result<Box<dyn FamilyScores + '_>, Halt> {
        let family = Box::new(|child, parents: &ParentSet| self.family(child, parents));
        let (cost, error) = (self.family_cost(), self.rounding_error());
        let others = |child| (0..self.variables()).filter(|&other| other != child).collect();
        let possible = (0..self.variables()).map(others).collect();
        Ok(Box::new(Enumerated::new(possible, family, cost, error, control)?))
    }

    /// `None` if the score has no bound on supersets, or none that is worth its cost under this limit.
    fn superset_bound(
        &self,
        _max_parents: usize,
        _control: &Control,
    ) -> Result<Option<Box<dyn SupersetBound + '_>>, Halt> {
        Ok(None)
    }
}

/// The scores of a table with a study design, each of which serves some of its variables.
pub struct ScoreParts<'a> {
    /// Each with the dataset that it is on.
    pub scores: Vec<(&'a Dataset, Box<dyn LocalScore + 'a>)>,
    /// By variable.
    pub roles: Vec<Role>,
    /// For the edges from traits to readings, if there are traits.
    pub levels: Option<LevelScore<'a>>,
}

impl ScoreParts<'_> {
    /// The place among the `scores` of a variable's own.
    pub fn part_of(&self, child: usize) -> usize {
        let Role { is_trait, regime, .. } = self.roles[child];
        if is_trait { self.scores.len() - 1 } else { regime }
    }

    /// Those of some parents that count in a child's own part, and then the traits that act on its level.
    pub fn split(
        &self,
        child: usize,
        parents: impl Iterator<Item = usize> + Clone,
    ) -> [ParentSet; 2] {
        let (is_trait, on_level) = (self.roles[child].is_trait, !self.roles[child].is_trait);
        let own = parents.clone().filter(|&parent| self.roles[parent].is_trait == is_trait);
        [own.collect(), parents.filter(|&parent| on_level && self.roles[parent].is_trait).collect()]
    }
}

/// One thread's means of scoring the families that are one arc away from a family.
pub trait NeighbourScorer: Send {
    /// Scores `parents` with each of `additions` added and each of its members removed, calling
    /// `visit(toggled variable, score)`. Returns the score of `parents` itself.
    fn neighbours(
        &mut self,
        child: usize,
        parents: &ParentSet,
        additions: &[usize],
        visit: &mut dyn FnMut(usize, f64),
    ) -> f64;
}

struct OneByOne<'a, S: ?Sized>(&'a S);

impl<S: LocalScore + ?Sized> NeighbourScorer for OneByOne<'_, S> {
    fn neighbours(
        &mut self,
        child: usize,
        parents: &ParentSet,
        additions: &[usize],
        visit: &mut dyn FnMut(usize, f64),
    ) -> f64 {
        for other in additions.iter().copied().chain(parents.iter()) {
            visit(other, self.0.family(child, &parents.toggled(other)));
        }
        self.0.family(child, parents)
    }
}
