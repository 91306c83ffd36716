//! An elimination order that shows a network's moral graph to have at most a given treewidth.

use std::collections::BTreeSet;

use super::ParentSet;
use crate::math::inverse;

pub struct Triangulation {
    pub order: Vec<usize>,
    places: Vec<usize>,
    /// Each variable's neighbours when it is eliminated. They are a clique of at most `width`.
    later: Vec<ParentSet>,
    width: usize,
}

impl Triangulation {
    /// Eliminates first whichever variable adds the fewest edges. Above width 2, that can miss an order that exists.
    pub fn within(width: usize, parents: &[ParentSet]) -> Option<Self> {
        let mut graph = vec![ParentSet::default(); parents.len()];
        for (child, own) in parents.iter().enumerate() {
            make_clique(&mut graph, &own.toggled(child));
        }
        let key_of = |graph: &[ParentSet], variable: usize| {
            let around = &graph[variable];
            let apart =
                |a: usize| around.iter().filter(|&b| a < b && !graph[a].contains(b)).count();
            (around.len() <= width)
                .then(|| (around.iter().map(apart).sum::<usize>(), around.len(), variable))
        };
        let mut keys: Vec<_> = (0..graph.len()).map(|variable| key_of(&graph, variable)).collect();
        let mut ready: BTreeSet<_> = keys.iter().flatten().copied().collect();
        let mut order = Vec::with_capacity(graph.len());
        while let Some((_, _, variable)) = ready.pop_first() {
            let around = graph[variable].clone();
            around.iter().for_each(|other| graph[other].remove(variable));
            make_clique(&mut graph, &around);
            for other in around.iter() {
                keys[other].inspect(|key| _ = ready.remove(key));
                keys[other] = key_of(&graph, other);
                ready.extend(keys[other]);
            }
            order.push(variable);
        }
        (order.len() == graph.len()).then(|| Self {
            places: inverse(&order),
            order,
            later: graph,
            width,
        })
    }

    /// Makes `clique` one, if the same order then still keeps to the width. Otherwise nothing changes.
    pub fn join(&mut self, mut clique: ParentSet) -> bool {
        let mut changes = Vec::new();
        while let Some(first) = clique.iter().min_by_key(|&member| self.places[member]) {
            clique.remove(first);
            if clique.is_subset(&self.later[first]) {
                break;
            }
            self.later[first].iter().for_each(|other| clique.insert(other));
            if clique.len() > self.width {
                return false;
            }
            changes.push((first, clique.clone()));
        }
        changes.into_iter().for_each(|(variable, later)| self.later[variable] = later);
        true
    }
}

fn make_clique(graph: &mut [ParentSet], members: &ParentSet) {
    for a in members.iter() {
        members.iter().filter(|&b| b != a).for_each(|b| graph[a].insert(b));
    }
}
