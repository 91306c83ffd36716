//! Partially directed graphs: equivalence classes, and what background knowledge adds to them.

use std::collections::BinaryHeap;

use super::reach::reached;
use super::{Constraints, Dag, ParentSet};

/// How an edge is drawn, seen from its lower-numbered end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Forward,
    Backward,
    Undirected,
}

/// What a neighbour is to a variable. The edge to a sibling is undirected.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Parent,
    Child,
    Sibling,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pdag {
    /// By variable: its neighbours in ascending order, each with their edge's mark.
    around: Vec<Vec<(usize, Mark)>>,
}

impl Pdag {
    pub fn empty(variables: usize) -> Self {
        Self { around: vec![Vec::new(); variables] }
    }

    /// The graph with every arc directed as it is.
    pub fn from_dag(dag: &Dag) -> Self {
        let mut pdag = Self::empty(dag.variables());
        dag.arcs().for_each(|(from, to)| pdag.set_arc(from, to));
        pdag
    }

    /// The CPDAG: an arc is directed when all Markov-equivalent DAGs agree on it (Meek, 1995).
    pub fn equivalence_class(dag: &Dag) -> Self {
        Self::completed(dag, |_, _| false)
    }

    /// The CPDAG, further oriented by any experiments and by the constraints, which `dag` must meet.
    pub fn with_knowledge(dag: &Dag, constraints: &Constraints) -> Self {
        Self::completed(dag, |from, to| {
            constraints.requires(from, to)
                || !constraints.allows(to, from)
                || constraints.are_set_apart(from, to)
        })
    }

    /// Meek's rules are sound, so only the direction that `dag` has can ever be compelled.
    fn completed(dag: &Dag, known: impl Fn(usize, usize) -> bool) -> Self {
        let mut pdag = Self::empty(dag.variables());
        let mut open = Vec::new();
        for &to in dag.topological_order() {
            for from in dag.parents(to).iter() {
                let collides =
                    dag.parents(to).iter().any(|other| other != from && !dag.adjacent(other, from));
                if collides || known(from, to) {
                    pdag.set_arc(from, to);
                } else {
                    pdag.set_undirected(from, to);
                    open.push((from, to));
                }
            }
        }
        pdag.direct_compelled(open, |_, _, _| true);
        pdag
    }

    /// Adds the arc, or directs or reverses the edge that is there.
    pub fn set_arc(&mut self, from: usize, to: usize) {
        self.set(from, to, if from < to { Mark::Forward } else { Mark::Backward });
    }

    /// Adds the edge, or takes away the direction of the arc that is there.
    pub fn set_undirected(&mut self, a: usize, b: usize) {
        self.set(a, b, Mark::Undirected);
    }

    fn set(&mut self, a: usize, b: usize, mark: Mark) {
        assert_ne!(a, b, "an edge needs two ends");
        for (end, other) in [(a, b), (b, a)] {
            let own = &mut self.around[end];
            match own.binary_search_by_key(&other, |edge| edge.0) {
                Ok(place) => own[place].1 = mark,
                Err(place) => own.insert(place, (other, mark)),
            }
        }
    }

    pub fn remove(&mut self, a: usize, b: usize) {
        for (end, other) in [(a, b), (b, a)] {
            self.around[end].retain(|edge| edge.0 != other);
        }
    }

    /// Directs edges by Meek's (1995) four rules until none applies. If there is an
    /// [`extension`](Self::extension), those are the edges on which all extensions agree.
    pub fn apply_meek_rules(&mut self) {
        self.direct_compelled(self.open_arcs(), |_, _, _| true);
    }

    /// The same for a graph that may have no extension. An edge is left alone if its arrow would close a cycle.
    pub fn apply_meek_rules_without_cycles(&mut self) {
        self.direct_compelled(self.open_arcs(), |graph, from, to| {
            !graph.has_directed_path(to, from)
        });
    }

    fn open_arcs(&self) -> Vec<(usize, usize)> {
        let undirected = self.edges().filter(|&(_, _, directed)| !directed);
        undirected.flat_map(|(a, b, _)| [(a, b), (b, a)]).collect()
    }

    /// Makes those of the `open` arcs that the rules compel, and that are `allowed`.
    fn direct_compelled(
        &mut self,
        mut open: Vec<(usize, usize)>,
        allowed: fn(&Self, usize, usize) -> bool,
    ) {
        loop {
            let before = open.len();
            open.retain(|&(from, to)| {
                if self.undirected(from, to) && self.compels(from, to) && allowed(self, from, to) {
                    self.set_arc(from, to);
                }
                self.undirected(from, to)
            });
            if open.len() == before {
                return;
            }
        }
    }

    /// A DAG with these edges and these arcs, and no further v-structure, if there is one (Dor and
    /// Tarsi, 1992). It is built from its last variable backwards.
    pub fn extension(&self) -> Option<Dag> {
        let mut is_placed = vec![false; self.variables()];
        // One that cannot be a sink is tried again when it loses a neighbour.
        let mut untried = BinaryHeap::from_iter(0..self.variables());
        let mut parents = vec![ParentSet::default(); self.variables()];
        while let Some(sink) = untried.pop() {
            let rest = self.relatives(sink).filter(|&(other, _)| !is_placed[other]);
            if !is_placed[sink] && self.can_be_sink(rest.clone()) {
                parents[sink] = rest.map(|(other, _)| other).collect();
                untried.extend(parents[sink].iter());
                is_placed[sink] = true;
            }
        }
        is_placed.iter().all(|&own| own).then(|| Dag::new(parents).ok())?
    }

    /// Whether all the edges to these relatives of a variable can point to it, without making a v-structure.
    fn can_be_sink(&self, relatives: impl Iterator<Item = (usize, Relation)> + Clone) -> bool {
        let shielded = |a: usize| relatives.clone().all(|(b, _)| a == b || self.adjacent(a, b));
        relatives.clone().all(|(a, relation)| match relation {
            Relation::Parent => true,
            Relation::Child => false,
            Relation::Sibling => shielded(a),
        })
    }

    /// Whether one of Meek's four rules turns the edge a − b into a → b.
    fn compels(&self, a: usize, b: usize) -> bool {
        let around = || self.neighbours(a).filter(move |&c| c != b);
        let apart = |c: usize, d: usize| c != d && self.mark(c, d).is_none();
        let loose = |c: usize| self.undirected(a, c);
        around().any(|c| {
            if self.directed(c, a) && apart(c, b) {
                return true;
            }
            self.directed(c, b)
                && (self.directed(a, c)
                    || around().filter(|&d| loose(d)).any(|d| {
                        (loose(c) && self.directed(d, b) && apart(c, d))
                            || (self.directed(d, c) && apart(d, b))
                    }))
        })
    }

    /// With each variable `v` called `number[v]`.
    pub fn renumbered(&self, number: &[usize]) -> Self {
        let mut other = Self::empty(self.variables());
        for (from, to, is_arc) in self.edges() {
            let join = if is_arc { Self::set_arc } else { Self::set_undirected };
            join(&mut other, number[from], number[to]);
        }
        other
    }

    pub fn variables(&self) -> usize {
        self.around.len()
    }

    /// Ascending, whichever way their edges point.
    pub fn neighbours(&self, variable: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        self.around[variable].iter().map(|edge| edge.0)
    }

    /// The mark between two variables, given in either order.
    #[inline]
    pub fn mark(&self, a: usize, b: usize) -> Option<Mark> {
        let (own, other) =
            if self.around[a].len() < self.around[b].len() { (a, b) } else { (b, a) };
        self.around[own].iter().find(|edge| edge.0 == other).map(|edge| edge.1)
    }

    pub fn adjacent(&self, a: usize, b: usize) -> bool {
        self.mark(a, b).is_some()
    }

    /// The neighbours in ascending order, each with what it is to `variable`.
    #[inline]
    pub fn relatives(&self, variable: usize) -> impl Iterator<Item = (usize, Relation)> + Clone {
        self.around[variable].iter().map(move |&(other, mark)| match mark {
            Mark::Undirected => (other, Relation::Sibling),
            _ if (mark == Mark::Forward) == (other < variable) => (other, Relation::Parent),
            _ => (other, Relation::Child),
        })
    }

    /// Those with an arc into `child`.
    pub fn parents(&self, child: usize) -> ParentSet {
        self.relatives(child).filter(|own| own.1 == Relation::Parent).map(|own| own.0).collect()
    }

    /// By variable: whether it is one of `starts`, or a path leads there from one by steps that `may_step` allows.
    pub fn reached(
        &self,
        starts: &[usize],
        may_step: impl Fn(usize, Relation) -> bool,
    ) -> Vec<bool> {
        reached(self.variables(), starts, |at| {
            self.relatives(at).filter(|&(next, relation)| may_step(next, relation)).map(|own| own.0)
        })
    }

    pub fn has_directed_path(&self, start: usize, end: usize) -> bool {
        self.reached(&[start], |_, relation| relation == Relation::Child)[end]
    }

    pub fn directed(&self, from: usize, to: usize) -> bool {
        self.mark(from, to) == Some(if from < to { Mark::Forward } else { Mark::Backward })
    }

    pub fn undirected(&self, a: usize, b: usize) -> bool {
        self.mark(a, b) == Some(Mark::Undirected)
    }

    /// Every edge as (from, to, whether it is directed); an undirected one starts at its lower end.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize, bool)> + '_ {
        let upward = self.around.iter().enumerate().flat_map(|(low, own)| {
            own.iter().filter(move |edge| edge.0 > low).map(move |&(high, mark)| (low, high, mark))
        });
        upward.map(|(low, high, mark)| match mark {
            Mark::Forward => (low, high, true),
            Mark::Backward => (high, low, true),
            Mark::Undirected => (low, high, false),
        })
    }
}
