//! What one run on a dataset can hand to the next.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::graph::ParentSet;
use dagsmith_core::score::{BoundedScores, Candidates, FamilyScores, LocalScore};

use super::{Problem, SkeletonOptions, skeleton};

/// For runs on one dataset with the same background knowledge. Their parent limits may differ.
/// Sharing saves time and changes no result.
#[derive(Default)]
pub struct Cache<'a> {
    families: Option<Known<'a>>,
    /// With its tests, and whether they were those of the additive model.
    skeleton: Option<((SkeletonOptions, bool), Vec<ParentSet>)>,
}

struct Known<'a> {
    score: &'a dyn LocalScore,
    max_parents: usize,
    is_bounded: bool,
    scores: Box<dyn FamilyScores + 'a>,
}

impl<'a> Cache<'a> {
    /// The scores to take the problem's candidates from. They are as new, but remember what an earlier
    /// run with this very score had scored.
    pub(super) fn family_scores(
        &mut self,
        Problem { score, constraints, .. }: Problem<'a>,
        control: &Control,
    ) -> Result<&mut (dyn FamilyScores + 'a), Halt> {
        let max_parents = constraints.max_parents();
        let earlier = self.families.take().filter(|known| std::ptr::addr_eq(known.score, score));
        let known = match earlier {
            Some(known) if known.max_parents == max_parents => known,
            _ => {
                let bound = score.superset_bound(max_parents, control)?;
                let is_bounded = bound.is_some();
                let scores = match (earlier.filter(|known| known.is_bounded == is_bounded), bound) {
                    (Some(known), _) => known.scores,
                    (None, Some(bound)) => {
                        Box::new(BoundedScores::new(score, bound, constraints, control)?)
                    }
                    (None, None) => score.family_scores(control)?,
                };
                Known { score, max_parents, is_bounded, scores }
            }
        };
        let scores = &mut *self.families.insert(known).scores;
        scores.rewind();
        Ok(scores)
    }

    pub(super) fn skeleton(
        &mut self,
        problem: Problem,
        tests: SkeletonOptions,
        control: &Control,
    ) -> Result<&[ParentSet], Halt> {
        let key = (tests, problem.score.shapes().is_some());
        let known = self.skeleton.take().filter(|(known, _)| *known == key);
        let find = || skeleton(problem, &tests, control);
        let neighbours = known.map_or_else(find, |known| Ok(known.1))?;
        Ok(&self.skeleton.insert((key, neighbours)).1)
    }

    /// All of the problem's candidates. After a proof, nothing is counted for them.
    pub fn into_candidates(
        mut self,
        problem: Problem<'a>,
        control: &Control,
    ) -> Result<Candidates, Halt> {
        let scores = self.family_scores(problem, control)?;
        scores.raise_to(problem.constraints.max_parents(), control)?;
        Candidates::new(scores, problem.constraints.clone(), control)
    }
}
