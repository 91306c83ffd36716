//! What a search over equivalence classes has to say beside its DAG.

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

#[derive(Clone, Debug, Default)]
pub struct ClassNotes {
    /// If they were asked for.
    pub steps: Vec<ClassStep>,
    /// From PC: the v-structures a → b ← c that the tests call for, and that stronger ones or the rules prevent.
    pub conflicts: Option<Vec<[usize; 3]>>,
    /// The result, if no DAG that meets the constraints has it. The network is then only a stand-in.
    pub without_dag: Option<Pdag>,
}
