//! Separating cluster constraints by branch and bound, for the violated ones that a greedy search misses.
//!
//! Each variable in turn is put inside the cluster or outside it. A member's family whose parents are all outside stays
//! uncovered whatever follows, and once those weigh one, no violated cluster lies below.

use dagsmith_core::graph::ParentSet;

use super::fractional::SupportGraph;
#[cfg(test)]
use super::fractional::WeightedFamily;
use super::inequalities::{Inequality, LEAST_VIOLATION};

/// A further cluster from one start must be violated by this much more.
const IMPROVEMENT: f64 = 0.03;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Undecided,
    Inside,
    Outside,
}

struct Search<'a> {
    graph: &'a SupportGraph<'a>,
    sides: Vec<Side>,
    members: Vec<usize>,
    /// In the order in which they were put there, so that this can be undone.
    outside: Vec<usize>,
    /// By family: its parents that are not outside.
    possible_parents: Vec<usize>,
    /// By variable: the weight of its families that have none.
    lost: Vec<f64>,
    /// The uncovered weight to beat, and the cluster that set it.
    threshold: f64,
    best: Option<ParentSet>,
    work_left: f64,
}

/// For each of some places in an order of the variables: the most violated cluster whose first member is there, as far as
/// `effort` can tell. Adds those to `found`, and returns the work done.
pub fn separate(
    graph: &SupportGraph,
    (order, places): (&[usize], impl Iterator<Item = usize>),
    effort: f64,
    found: &mut Vec<Inequality>,
) -> f64 {
    let n = graph.uses.len();
    let mut lost = vec![0.0; n];
    for (child, family) in graph.families.iter().filter(|own| own.1.parents.is_empty()) {
        lost[*child] = family.weight;
    }
    let mut search = Search {
        graph,
        sides: vec![Side::Undecided; n],
        members: Vec::new(),
        outside: Vec::new(),
        possible_parents: graph.families.iter().map(|own| own.1.parents.len()).collect(),
        lost,
        threshold: 0.0,
        best: None,
        work_left: 0.0,
    };
    let mut work = 0.0;
    for place in places {
        (search.threshold, search.work_left) = (1.0 - LEAST_VIOLATION, effort);
        order[search.outside.len()..place].iter().for_each(|&earlier| search.put_outside(earlier));
        search.with_member(order[place], &[]);
        found.extend(search.best.take().map(Inequality::Cluster));
        work += effort - search.work_left;
    }
    work
}

impl Search<'_> {
    fn put_outside(&mut self, variable: usize) {
        self.sides[variable] = Side::Outside;
        self.outside.push(variable);
        for &index in &self.graph.uses[variable] {
            self.possible_parents[index] -= 1;
            let (child, family) = self.graph.families[index];
            self.lost[child] += f64::from(self.possible_parents[index] == 0) * family.weight;
        }
        self.work_left -= 5.0 * self.graph.uses[variable].len() as f64;
    }

    fn take_back(&mut self, kept: usize) {
        for variable in self.outside.drain(kept..) {
            self.sides[variable] = Side::Undecided;
            for &index in &self.graph.uses[variable] {
                let (child, family) = self.graph.families[index];
                self.lost[child] -= f64::from(self.possible_parents[index] == 0) * family.weight;
                self.possible_parents[index] += 1;
            }
        }
    }

    /// Puts outside every variable that could not join. Returns whether a better cluster may be left.
    fn propagate(&mut self) -> bool {
        loop {
            let room = self.threshold - self.members.iter().map(|&own| self.lost[own]).sum::<f64>();
            if room <= 0.0 {
                return false;
            }
            let before = self.outside.len();
            for variable in 0..self.sides.len() {
                if self.lost[variable] >= room && self.sides[variable] == Side::Undecided {
                    self.put_outside(variable);
                }
            }
            self.work_left -= 2.0 * self.sides.len() as f64;
            if self.outside.len() == before {
                return true;
            }
        }
    }

    /// Searches the clusters that `joining` joins. `uncovered` has the members' families with no parent inside.
    fn with_member(&mut self, joining: usize, uncovered: &[usize]) {
        let (graph, kept) = (self.graph, self.outside.len());
        self.sides[joining] = Side::Inside;
        self.members.push(joining);
        let is_uncovered = |&index: &usize| {
            graph.families[index].1.parents.iter().all(|own| self.sides[own] != Side::Inside)
        };
        let uncovered =
            Vec::from_iter(uncovered.iter().copied().chain(graph.of(joining)).filter(is_uncovered));
        // What each variable would cover by joining.
        let (mut covers, mut weight) = (vec![0.0; self.sides.len()], 0.0);
        for family in uncovered.iter().map(|&index| graph.families[index].1) {
            weight += family.weight;
            family.parents.iter().for_each(|parent| covers[parent] += family.weight);
        }
        self.work_left -= 100.0 + 15.0 * uncovered.len() as f64;
        if weight < self.threshold {
            (self.threshold, self.best) =
                (weight - IMPROVEMENT, Some(self.members.iter().copied().collect()));
        }
        while self.work_left > 0.0 && self.propagate() {
            let helps = |&own: &usize| covers[own] > 0.0 && self.sides[own] == Side::Undecided;
            let gain = |own: usize| covers[own] - self.lost[own];
            let next = (0..covers.len()).filter(helps).max_by(|&a, &b| gain(a).total_cmp(&gain(b)));
            let Some(next) = next else { break };
            self.with_member(next, &uncovered);
            self.put_outside(next);
        }
        self.take_back(kept);
        self.members.pop();
        self.sides[joining] = Side::Undecided;
    }
}

#[cfg(test)]
mod tests {
    use dagsmith_core::math::Random;

    use super::*;

    #[test]
    fn it_finds_the_most_violated_of_all_clusters() {
        const N: usize = 8;
        let mut violated = 0;
        for seed in 0..400 {
            let mut random = Random::new(seed, 0);
            let mut parents_of = |child: usize| {
                let drawn = (0..random.below(4)).map(|_| (child + 1 + random.below(N - 1)) % N);
                ParentSet::from_iter(drawn)
            };
            let sets = Vec::from_iter((0..N).map(|child| [0; 3].map(|_| parents_of(child))));
            let solution = Vec::from_iter(sets.iter().map(|own| {
                let weighted = own.iter().zip([0.6, 0.3, 0.1]);
                Vec::from_iter(weighted.map(|(parents, weight)| WeightedFamily { parents, weight }))
            }));
            let most = |cuts: Vec<Inequality>| {
                cuts.iter().map(|cut| cut.violation(&solution)).fold(0.0, f64::max)
            };
            let all = (1..1 << N).map(|bits| (0..N).filter(|own| bits >> own & 1 == 1).collect());
            let (order, mut found) = (random.permutation(N), Vec::new());
            separate(&SupportGraph::new(&solution), (&order, 0..N), 1e12, &mut found);
            let truth = most(all.map(Inequality::Cluster).collect());
            assert!((most(found) - truth).abs() < 1e-9, "seed {seed}");
            violated += usize::from(truth > LEAST_VIOLATION);
        }
        // Both kinds of solution must be among the cases.
        assert!(violated >= 20 && 400 - violated > 20, "{violated}");
    }
}
