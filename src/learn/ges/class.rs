//! An equivalence class, and the step from it to a neighbouring one.

use dagsmith_core::graph::{Constraints, Dag, ParentSet, Pdag};

use crate::MoveKind;

/// Adds or deletes the arc `from` → `to`, or turns an edge so that it points that way.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Operator {
    pub kind: MoveKind,
    pub from: usize,
    pub to: usize,
    /// The siblings of `to`, which are its undirected neighbours, that are its parents in the member of the class to which this is done.
    pub clique: ParentSet,
}

#[derive(Clone)]
pub struct Class {
    /// A member that meets the constraints, and its local scores.
    pub dag: Dag,
    pub families: Vec<f64>,
    /// Also directed by the constraints.
    pub pdag: Pdag,
}

impl Class {
    pub fn new(dag: Dag, families: Vec<f64>, constraints: &Constraints) -> Self {
        Self { pdag: Pdag::with_knowledge(&dag, constraints), dag, families }
    }

    pub fn score(&self) -> f64 {
        self.families.iter().sum()
    }

    /// A member of the class that the operator leads to, if there is one.
    pub fn member_after(&self, &Operator { kind, from, to, ref clique }: &Operator) -> Option<Dag> {
        let (before, mut after) = (&self.pdag, self.pdag.clone());
        let others = before.undirected_neighbours(to).filter(|&other| other != from);
        match kind {
            MoveKind::Add => {
                after.set_arc(from, to);
                clique
                    .iter()
                    .filter(|&own| !before.adjacent(own, from))
                    .for_each(|own| after.set_arc(own, to));
            }
            MoveKind::Delete => {
                after.remove(from, to);
                for child in
                    others.filter(|&other| !clique.contains(other) && before.adjacent(other, from))
                {
                    after.set_arc(to, child);
                    if before.undirected(from, child) {
                        after.set_arc(from, child);
                    }
                }
            }
            MoveKind::Reverse => {
                let mut direct = |end: usize, other: usize, is_parent: bool| match is_parent {
                    true => after.set_arc(other, end),
                    false => after.set_arc(end, other),
                };
                others.for_each(|other| direct(to, other, clique.contains(other)));
                let shared = before.undirected(from, to);
                before
                    .undirected_neighbours(from)
                    .for_each(|other| direct(from, other, shared && clique.contains(other)));
                after.set_arc(from, to);
            }
        }
        after.extension()
    }
}
