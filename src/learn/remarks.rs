//! What a search has to say beside its result.

use dagsmith_core::graph::{ParentSet, Pdag};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassStepKind {
    /// PC removes the edges that sets of one size separate.
    Separate,
    /// PC directs the v-structures, and then what follows from them.
    Collide,
    Propagate,
    /// The operators of GES.
    Insert,
    Delete,
    Turn,
}

#[derive(Clone, Debug)]
pub struct ClassStep {
    pub kind: ClassStepKind,
    /// The pairs that it changed, each with the set that separates it, if it was tested.
    pub changes: Vec<((usize, usize), ParentSet)>,
    pub after: Pdag,
    pub score: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MoveKind {
    Add,
    Delete,
    Reverse,
}

/// A change to the arc `from` → `to`, as it is before a deletion or reversal.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub kind: MoveKind,
    pub from: usize,
    pub to: usize,
}

#[derive(Clone, Debug)]
pub enum Remark {
    /// Of a local search, with the score after it.
    Move(Move, f64),
    Step(ClassStep),
    /// The v-structures a → b ← c that the tests call for, and that stronger ones or the rules prevent.
    Conflicts(Vec<[usize; 3]>),
    /// The order that shows a bound on treewidth.
    EliminationOrder(Vec<usize>),
}
