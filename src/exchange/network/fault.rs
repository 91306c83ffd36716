//! What a reader refuses, before its place is turned into a line number.

/// The byte at which something is wrong, and what.
pub struct Fault(pub usize, pub String);
