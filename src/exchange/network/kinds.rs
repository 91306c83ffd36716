//! The formats that a network can be read from or written in.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NetworkFormat {
    Bif,
    Xmlbif,
    Xdsl,
    /// With the parents in pyAgrum's order, which is the reverse of GeNIe's.
    XdslPyagrum,
    Net,
    Dot,
    Dagitty,
    Tetrad,
    ModelString,
    ArcList,
}

impl NetworkFormat {
    /// Whether it holds probabilities, and not only arcs.
    pub fn has_tables(self) -> bool {
        matches!(self, Self::Bif | Self::Xmlbif | Self::Xdsl | Self::XdslPyagrum | Self::Net)
    }
}
