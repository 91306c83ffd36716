//! Partial ancestral graphs: what all the networks with hidden common causes that fit some independences have in common.

use std::collections::BTreeMap;

use super::Pdag;
use super::reach::reached;

/// What an edge says of the variable at one of its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Endpoint {
    /// It is a cause of the other, directly or not.
    Tail,
    /// That is left open.
    Circle,
    /// It is not.
    Arrow,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pag {
    /// For each variable and each of its neighbours: the mark at that neighbour.
    far_ends: Vec<BTreeMap<usize, Endpoint>>,
}

impl Pag {
    pub fn empty(variables: usize) -> Self {
        Self { far_ends: vec![BTreeMap::new(); variables] }
    }

    pub fn variables(&self) -> usize {
        self.far_ends.len()
    }

    /// Adds the edge, or changes its marks.
    pub fn join(&mut self, [a, b]: [usize; 2], [at_a, at_b]: [Endpoint; 2]) {
        self.far_ends[b].insert(a, at_a);
        self.far_ends[a].insert(b, at_b);
    }

    pub fn remove(&mut self, a: usize, b: usize) {
        self.far_ends[a].remove(&b);
        self.far_ends[b].remove(&a);
    }

    /// The mark at `to` on its edge with `from`.
    pub fn mark(&self, from: usize, to: usize) -> Option<Endpoint> {
        self.far_ends[from].get(&to).copied()
    }

    /// Replaces a circle at `to`, and says whether there was one.
    pub fn decide(&mut self, from: usize, to: usize, mark: Endpoint) -> bool {
        let open = self.far_ends[from].get_mut(&to).filter(|own| **own == Endpoint::Circle);
        open.map(|own| *own = mark).is_some()
    }

    /// In ascending order.
    pub fn neighbours(&self, variable: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        self.far_ends[variable].keys().copied()
    }

    pub fn adjacent(&self, a: usize, b: usize) -> bool {
        self.mark(a, b).is_some()
    }

    pub fn points_at(&self, from: usize, to: usize) -> bool {
        self.mark(from, to) == Some(Endpoint::Arrow)
    }

    pub fn is_open_at(&self, from: usize, to: usize) -> bool {
        self.mark(from, to) == Some(Endpoint::Circle)
    }

    pub fn directed(&self, from: usize, to: usize) -> bool {
        self.mark(to, from) == Some(Endpoint::Tail)
    }

    pub fn may_cause(&self, from: usize, to: usize) -> bool {
        self.adjacent(from, to) && !self.points_at(to, from)
    }

    /// By variable: whether a path leads there from `start` by edges that `may_step(from, to)` along.
    pub fn reached(&self, start: usize, may_step: impl Fn(usize, usize) -> bool) -> Vec<bool> {
        let may_step = &may_step;
        reached(self.variables(), &[start], |from| {
            self.neighbours(from).filter(move |&to| may_step(from, to))
        })
    }

    /// Each once. One that has a single arrowhead has it second.
    pub fn edges(&self) -> impl Iterator<Item = ([usize; 2], [Endpoint; 2])> + '_ {
        let ends = self.far_ends.iter().enumerate();
        ends.flat_map(move |(a, own)| {
            own.iter().filter_map(move |(&b, &at_b)| {
                let at_a = self.mark(b, a)?;
                ((at_a, a) < (at_b, b)).then_some(([a, b], [at_a, at_b]))
            })
        })
    }

    /// With an arc for each edge that has a single arrowhead.
    pub fn as_pdag(&self) -> Pdag {
        let mut pdag = Pdag::empty(self.variables());
        for ([a, b], [at_a, at_b]) in self.edges() {
            if at_a == at_b { pdag.set_undirected(a, b) } else { pdag.set_arc(a, b) }
        }
        pdag
    }

    /// With variable v numbered `number[v]`.
    pub fn renumbered(&self, number: &[usize]) -> Self {
        let mut pag = Self::empty(number.len());
        self.edges().for_each(|(ends, marks)| pag.join(ends.map(|end| number[end]), marks));
        pag
    }
}
