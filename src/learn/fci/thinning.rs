//! The tests: which edges some set of variables explains away.

use std::collections::BTreeSet;

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::graph::{Pag, ParentSet};
use dagsmith_core::score::IndependenceTest;

use super::skeleton::Skeleton;

/// One end of an edge tries about so many sets, the smallest first.
const MOST_SETS: usize = 512;
/// In the logarithm of a p-value: what each member costs a separator, and what a test must gain to overrule the DAG.
const MEMBER_PRICE: f64 = 1.0;
const OVERRULING: f64 = 0.5;
const RESTORING_PASSES: usize = 2;

pub struct Thinning<'a> {
    skeleton: Skeleton<'a>,
    tester: &'a mut dyn IndependenceTest,
    ln_alpha: f64,
    /// Each edge with the logarithm of its p-value.
    removed: Vec<(f64, [usize; 2])>,
}

/// `members` ascend.
fn subsets(members: &[usize]) -> Vec<ParentSet> {
    let (mut sets, mut done) = (vec![ParentSet::default()], 0);
    while let Some(set) = sets.get(done).filter(|_| sets.len() < MOST_SETS).cloned() {
        let later = members.iter().filter(|&&own| Some(own) > set.iter().next_back());
        sets.extend(later.map(|&own| set.toggled(own)));
        done += 1;
    }
    sets
}

/// Those on a path from `end` on which every inner variable is a collider or lies in a triangle, and which go on to `other`.
fn possible_d_separators(pag: &Pag, end: usize, other: usize) -> Vec<usize> {
    let mut steps = Vec::from_iter(pag.neighbours(end).map(|next| (end, next)));
    let mut seen = BTreeSet::from_iter(steps.iter().copied());
    while let Some((before, at)) = steps.pop() {
        let passes = |&next: &usize| {
            let collides = pag.points_at(before, at) && pag.points_at(next, at);
            next != before && next != end && (collides || pag.adjacent(before, next))
        };
        let onward = pag.neighbours(at).filter(passes).map(|next| (at, next));
        steps.extend(onward.filter(|&step| seen.insert(step)));
    }
    let apart_from = |start, barred| pag.reached(start, |_, to| to != barred);
    let (near, far) = (apart_from(end, other), apart_from(other, end));
    let members = BTreeSet::from_iter(seen.into_iter().map(|(_, at)| at));
    members.into_iter().filter(|&own| near[own] && far[own]).collect()
}

impl<'a> Thinning<'a> {
    pub fn new(skeleton: Skeleton<'a>, tester: &'a mut dyn IndependenceTest, alpha: f64) -> Self {
        Self { skeleton, tester, ln_alpha: libm::log(alpha), removed: Vec::new() }
    }

    fn ln_p_value(&mut self, [a, b]: [usize; 2], given: &ParentSet) -> f64 {
        let (given, mut found) = (Vec::from_iter(given.iter()), f64::NEG_INFINITY);
        self.tester.test_each(a, &[b], &given, &mut |_, test| found = test.ln_p_value());
        found
    }

    /// Removes each edge that a subset of the variables `around(end, other end)` explains away, by the set that does it best.
    fn thin(
        &mut self,
        edges: Vec<[usize; 2]>,
        around: impl Fn(usize, usize) -> Vec<usize>,
        control: &Control,
    ) -> Result<(), Halt> {
        for ends @ [a, b] in edges {
            let mut sets = [subsets(&around(a, b)), subsets(&around(b, a))].concat();
            sets.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
            sets.dedup();
            let (mut best, mut highest) = (None, f64::NEG_INFINITY);
            for set in sets {
                let price = MEMBER_PRICE * set.len() as f64;
                if -price <= highest {
                    break;
                }
                control.check()?;
                let ln_p = self.ln_p_value(ends, &set);
                if ln_p > self.ln_alpha && ln_p - price > highest {
                    (best, highest) = (Some((ln_p, set)), ln_p - price);
                }
            }
            if let Some((ln_p, set)) = best {
                self.skeleton.separate(ends, set);
                self.removed.push((ln_p, ends));
            }
        }
        Ok(())
    }

    pub fn among_neighbours(&mut self, control: &Control) -> Result<(), Halt> {
        let whole = self.skeleton.graph.clone();
        let around = |end, other| whole.neighbours(end).filter(|&own| own != other).collect();
        self.thin(self.skeleton.doubtful(), around, control)
    }

    /// Some pairs are separated only with a variable that is next to neither (Spirtes, Glymour and Scheines, 2000). Each end
    /// then has two more neighbours (Claassen, Mooij and Heskes, 2013).
    pub fn among_possible_ancestors(&mut self, control: &Control) -> Result<(), Halt> {
        let (pag, mut edges) = (&self.skeleton.with_colliders(), self.skeleton.doubtful());
        edges.retain(|ends| ends.iter().all(|&end| pag.neighbours(end).count() > 2));
        self.thin(edges, |end, other| possible_d_separators(pag, end, other), control)
    }

    /// A DAG does without a further edge that is weak, and may then have a collider wrong. So each is tried both ways.
    pub fn review_colliders(&mut self, control: &Control) -> Result<(), Halt> {
        for (ends, middle, _) in self.skeleton.triples() {
            control.check()?;
            if !self.skeleton.was_tested(ends) {
                let sets = [
                    self.skeleton.separator(ends).clone(),
                    self.skeleton.separator(ends).toggled(middle),
                ];
                let [own, other] = sets.each_ref().map(|set| self.ln_p_value(ends, set));
                if other > self.ln_alpha.max(own + OVERRULING) {
                    self.skeleton.separate(ends, sets[1].clone());
                }
            }
        }
        Ok(())
    }

    /// Paths that nearly cancel pass for an independence, and the marks then conflict. So a removed edge is put back if that
    /// leaves fewer conflicts, the most doubtful first.
    pub fn without_conflicts(mut self, control: &Control) -> Result<Pag, Halt> {
        self.removed.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut pag = self.skeleton.oriented(control)?;
        let mut conflicts = self.skeleton.conflicts(&pag);
        for &(_, ends @ [a, b]) in
            self.removed.iter().cycle().take(RESTORING_PASSES * self.removed.len())
        {
            if conflicts > 0 && !pag.adjacent(a, b) {
                self.skeleton.join(ends);
                let other = self.skeleton.oriented(control)?;
                match self.skeleton.conflicts(&other) {
                    fewer if fewer < conflicts => (pag, conflicts) = (other, fewer),
                    _ => self.skeleton.graph.remove(a, b),
                }
            }
        }
        Ok(pag)
    }
}
