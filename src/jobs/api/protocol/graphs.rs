//! Graphs as jobs and reports write them.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// From parent to child.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Arc(pub String, pub String);

/// A partially directed graph.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Pdag {
    pub directed: Vec<Arc>,
    pub undirected: Vec<Arc>,
}
