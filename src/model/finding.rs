//! What a question says of each variable.

/// A category's state, or a number in standard units.
#[derive(Clone, Copy, PartialEq)]
pub enum Finding {
    Unknown,
    Observed(f64),
    /// Set from outside, which cuts it off from its parents (Pearl's do-operator).
    Set(f64),
}

impl Finding {
    pub fn value(self) -> Option<f64> {
        match self {
            Self::Unknown => None,
            Self::Observed(value) | Self::Set(value) => Some(value),
        }
    }

    pub fn is_observed(self) -> bool {
        matches!(self, Self::Observed(_))
    }
}
