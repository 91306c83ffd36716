//! Why work ended early.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Time,
    Memory,
    User,
}
