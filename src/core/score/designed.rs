//! Any score, on a table with a study design. Each variable is scored on the rows that count for it: a reading within people
//! and where it was left alone, and a trait once for each person.

use super::enumerated::Enumerated;
use super::{
    Families, Family, FamilyScores, IndependenceTest, LocalScore, NeighbourScorer, Pruning,
    ScoreParts, SupersetBound, TestResult,
};
use crate::control::{Control, Halt};
use crate::dataset::{Shapes, Term};
use crate::graph::{Constraints, ParentSet};

/// About what a family's traits add to the work of scoring it, in nanoseconds.
const LEVEL_COST: f64 = 1500.0;

impl ScoreParts<'_> {
    fn own(&self, child: usize) -> &dyn LocalScore {
        &*self.scores[self.part_of(child)].1
    }

    /// If one score serves all the variables.
    fn only(&self) -> Option<&dyn LocalScore> {
        (self.scores.len() == 1).then(|| &*self.scores[0].1)
    }

    fn each(&self) -> impl Iterator<Item = &dyn LocalScore> {
        self.scores.iter().map(|(_, score)| &**score as _)
    }

    fn level_gain(&self, child: usize, readings: &ParentSet, traits: &ParentSet) -> f64 {
        self.levels.as_ref().map_or(0.0, |levels| levels.gain(child, readings, traits))
    }

    /// One test, from one for each of the `scores`.
    pub fn tester_of<'a>(
        &'a self,
        testers: Vec<Box<dyn IndependenceTest + 'a>>,
    ) -> Box<dyn IndependenceTest + 'a> {
        Box::new(ByPart { parts: self, each: testers })
    }
}

impl LocalScore for ScoreParts<'_> {
    fn variables(&self) -> usize {
        self.roles.len()
    }

    fn family(&self, child: usize, parents: &ParentSet) -> f64 {
        let [own, traits] = &self.split(child, parents.iter());
        self.own(child).family(child, own) + self.level_gain(child, own, traits)
    }

    fn is_equivalent(&self) -> bool {
        self.only().is_some_and(LocalScore::is_equivalent)
    }

    fn shapes(&self) -> Option<&Shapes> {
        self.scores[0].1.shapes()
    }

    fn terms(&self, child: usize, parents: &ParentSet) -> Vec<&Term> {
        self.own(child).terms(child, &self.split(child, parents.iter())[0])
    }

    fn parts(&self) -> Option<&ScoreParts<'_>> {
        Some(self)
    }

    fn is_estimated(&self) -> bool {
        self.each().any(LocalScore::is_estimated)
    }

    fn rounding_error(&self) -> f64 {
        self.each().map(LocalScore::rounding_error).fold(0.0, f64::max)
    }

    fn can_extend(&self, parents: &ParentSet) -> bool {
        self.each().all(|score| score.can_extend(parents))
    }

    fn family_cost(&self) -> f64 {
        self.scores[0].1.family_cost() + LEVEL_COST * f64::from(self.levels.is_some())
    }

    fn neighbourhood_cost(&self) -> f64 {
        let of_levels = LEVEL_COST * f64::from(self.levels.is_some()) * self.variables() as f64;
        self.scores[0].1.neighbourhood_cost() + of_levels
    }

    fn neighbour_scorers(
        &self,
        control: &Control,
    ) -> Result<Vec<Box<dyn NeighbourScorer + '_>>, Halt> {
        let by_part = self.each().map(|score| score.neighbour_scorers(control));
        let mut by_part = by_part.collect::<Result<Vec<_>, Halt>>()?;
        let next = || by_part.iter_mut().map(Vec::pop).collect::<Option<Vec<_>>>();
        Ok(std::iter::from_fn(next)
            .map(|each| Box::new(ByPart { parts: self, each }) as _)
            .collect())
    }

    fn family_scores(&self, control: &Control) -> Result<Box<dyn FamilyScores + '_>, Halt> {
        if self.levels.is_none() {
            let each = self.each().map(|score| score.family_scores(control));
            return Ok(Box::new(ByPart { parts: self, each: each.collect::<Result<_, Halt>>()? }));
        }
        let possible = |child: usize| {
            let may_be =
                |&own: &usize| own != child && self.roles[own].may_be_parent_of(self.roles[child]);
            (0..self.variables()).filter(may_be).collect()
        };
        let family = Box::new(|child, parents: &ParentSet| self.family(child, parents));
        let possible = (0..self.variables()).map(possible).collect();
        Ok(Box::new(Enumerated::new(
            possible,
            family,
            self.family_cost(),
            self.rounding_error(),
            control,
        )?))
    }

    fn superset_bound(
        &self,
        max_parents: usize,
        control: &Control,
    ) -> Result<Option<Box<dyn SupersetBound + '_>>, Halt> {
        self.only().map_or(Ok(None), |score| score.superset_bound(max_parents, control))
    }
}

/// One of the fast paths, with each part's own.
struct ByPart<'a, T: ?Sized> {
    parts: &'a ScoreParts<'a>,
    each: Vec<Box<T>>,
}

impl NeighbourScorer for ByPart<'_, dyn NeighbourScorer + '_> {
    fn neighbours(
        &mut self,
        child: usize,
        parents: &ParentSet,
        additions: &[usize],
        visit: &mut dyn FnMut(usize, f64),
    ) -> f64 {
        let (parts, scorer) = (self.parts, &mut self.each[self.parts.part_of(child)]);
        if parts.levels.is_none() {
            return scorer.neighbours(child, parents, additions, visit);
        }
        let [own, traits] = &parts.split(child, parents.iter());
        let is_own = |&other: &usize| parts.roles[other].is_trait == parts.roles[child].is_trait;
        let among = Vec::from_iter(additions.iter().copied().filter(is_own));
        let plain = scorer.neighbours(child, own, &among, &mut |toggled, score| {
            visit(toggled, score + parts.level_gain(child, &own.toggled(toggled), traits))
        });
        for other in additions.iter().copied().chain(parents.iter()).filter(|own| !is_own(own)) {
            let [_, traits] = &parts.split(child, parents.toggled(other).iter());
            visit(other, plain + parts.level_gain(child, own, traits));
        }
        plain + parts.level_gain(child, own, traits)
    }
}

impl FamilyScores for ByPart<'_, dyn FamilyScores + '_> {
    fn cost_to(&self, max_parents: usize) -> f64 {
        self.each.iter().map(|own| own.cost_to(max_parents)).sum()
    }

    fn bytes_to(&self, max_parents: usize) -> f64 {
        self.each.iter().map(|own| own.bytes_to(max_parents)).sum()
    }

    fn raise_to(&mut self, max_parents: usize, control: &Control) -> Result<(), Halt> {
        self.each.iter_mut().try_for_each(|own| own.raise_to(max_parents, control))
    }

    fn rewind(&mut self) {
        self.each.iter_mut().for_each(|own| own.rewind());
    }

    fn families(
        &self,
        constraints: &Constraints,
        pruning: Pruning,
        control: &Control,
    ) -> Result<Families, Halt> {
        let mut lists = vec![Vec::new(); constraints.variables()];
        let mut lease = control.memory().lease(0.0)?;
        for (part, own) in self.each.iter().enumerate() {
            let is_own = |child: usize| self.parts.part_of(child) == part;
            let rules = constraints.clone().forbidding(|_, to| !is_own(to));
            let found = own.families(&rules, pruning, control)?.lists.into_iter().enumerate();
            for (child, list) in found.filter(|(child, _)| is_own(*child)) {
                lease.grow(list.len() as f64 * Family::BYTES)?;
                lists[child] = list;
            }
        }
        Ok(Families { lists, lease })
    }
}

impl ByPart<'_, dyn IndependenceTest + '_> {
    /// In the rows that count for `child`.
    fn test(&mut self, child: usize, other: usize, given: &[usize]) -> TestResult {
        let (parts, mut result) = (self.parts, TestResult::default());
        let [own, traits] = &parts.split(child, given.iter().copied());
        match &parts.levels {
            Some(levels) if parts.roles[other].is_trait && !parts.roles[child].is_trait => {
                let [before, after] =
                    [traits, &traits.toggled(other)].map(|set| levels.fit(child, own, set));
                result.statistic = 2.0 * (after.0 - before.0).max(0.0);
                result.degrees_of_freedom = (after.1 - before.1) as f64;
            }
            _ => self.each[parts.part_of(child)].test_each(
                child,
                &[other],
                &Vec::from_iter(own.iter()),
                &mut |_, found| result = found,
            ),
        }
        result
    }
}

impl IndependenceTest for ByPart<'_, dyn IndependenceTest + '_> {
    /// Two variables that were set in different rows are independent if either one's own rows say so.
    fn test_each(
        &mut self,
        x: usize,
        others: &[usize],
        given: &[usize],
        visit: &mut dyn FnMut(usize, TestResult),
    ) {
        if let [only] = &mut self.each[..] {
            return only.test_each(x, others, given, visit);
        }
        for &y in others {
            let parts = self.parts;
            let result = match (parts.roles[x].is_trait, parts.roles[y].is_trait) {
                (true, false) => self.test(y, x, given),
                (false, false) if parts.part_of(x) != parts.part_of(y) => {
                    let [a, b] = [self.test(x, y, given), self.test(y, x, given)];
                    if a.ln_p_value() > b.ln_p_value() { a } else { b }
                }
                _ => self.test(x, y, given),
            };
            visit(y, result);
        }
    }
}
