//! Directed acyclic graphs.

use petgraph::algo::{astar, toposort};
use petgraph::graph::{DiGraph, NodeIndex};

use super::ParentSet;

/// A directed cycle: each variable is a parent of the next, and the last of the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cycle(pub Vec<usize>);

impl Cycle {
    pub fn arcs(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }
}

/// A graph that cannot hold a cycle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dag {
    parents: Vec<ParentSet>,
    order: Vec<usize>,
}

impl Dag {
    pub fn empty(variables: usize) -> Self {
        Self { parents: vec![ParentSet::default(); variables], order: (0..variables).collect() }
    }

    pub fn new(parents: Vec<ParentSet>) -> Result<Self, Cycle> {
        let mut graph = DiGraph::<(), ()>::new();
        let nodes: Vec<NodeIndex> = parents.iter().map(|_| graph.add_node(())).collect();
        for (child, set) in parents.iter().enumerate() {
            graph.extend_with_edges(set.iter().map(|parent| (nodes[parent], nodes[child])));
        }
        match toposort(&graph, None) {
            Ok(order) => {
                Ok(Self { parents, order: order.iter().map(|node| node.index()).collect() })
            }
            Err(_) => Err(shortest_cycle(&graph)),
        }
    }

    pub fn from_arcs(
        variables: usize,
        arcs: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Cycle> {
        let mut parents = vec![ParentSet::default(); variables];
        for (from, to) in arcs {
            parents[to].insert(from);
        }
        Self::new(parents)
    }

    /// With variable v numbered `number[v]`.
    pub fn renumbered(&self, number: &[usize]) -> Self {
        let mut parents = vec![ParentSet::default(); number.len()];
        self.arcs().for_each(|(from, to)| parents[number[to]].insert(number[from]));
        Self { parents, order: self.order.iter().map(|&variable| number[variable]).collect() }
    }

    pub fn variables(&self) -> usize {
        self.parents.len()
    }

    pub fn parents(&self, child: usize) -> &ParentSet {
        &self.parents[child]
    }

    pub fn parent_sets(&self) -> &[ParentSet] {
        &self.parents
    }

    /// Every variable after its parents.
    pub fn topological_order(&self) -> &[usize] {
        &self.order
    }

    pub fn has_arc(&self, from: usize, to: usize) -> bool {
        self.parents[to].contains(from)
    }

    pub fn adjacent(&self, a: usize, b: usize) -> bool {
        self.has_arc(a, b) || self.has_arc(b, a)
    }

    pub fn arcs(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.parents.iter().enumerate().flat_map(|(to, set)| set.iter().map(move |from| (from, to)))
    }
}

/// Whether a path of one arc or more leads from `ancestor` to `variable`.
pub fn descends(parents: &[ParentSet], variable: usize, ancestor: usize) -> bool {
    let (mut seen, mut open) = (vec![false; parents.len()], vec![variable]);
    while let Some(next) = open.pop() {
        open.extend(
            parents[next].iter().filter(|&parent| !std::mem::replace(&mut seen[parent], true)),
        );
    }
    seen[ancestor]
}

/// The shortest cycle makes the clearest error message.
fn shortest_cycle(graph: &DiGraph<(), ()>) -> Cycle {
    let paths = graph
        .raw_edges()
        .iter()
        .filter_map(|arc| astar(graph, arc.target(), |node| node == arc.source(), |_| 1, |_| 0));
    let path = paths.min_by_key(|&(length, _)| length).map(|(_, path)| path).unwrap_or_default();
    Cycle(path.iter().map(|node| node.index()).collect())
}
