//! The steps of a local search.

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
