//! What a reader refuses, before its place is turned into a line number.

/// The byte at which something is wrong, and what.
pub struct Fault(pub usize, pub String);

impl Fault {
    pub fn open_edge(place: usize, sign: &str) -> Self {
        let cause = format!(
            "the edge \"{sign}\" leaves a direction open, so this is a class of networks and not one; give each edge an arrow"
        );
        Self(place, cause)
    }
}
