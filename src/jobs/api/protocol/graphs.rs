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

mirror! {
    /// What an edge says of the variable at one of its ends: that it is a cause of the other, nothing, or that it is not.
    #[serde(rename_all = "lowercase")]
    Mark = dagsmith_core::graph::Endpoint { Tail, Circle, Arrow }
}

/// An edge of a partial ancestral graph, with a mark for each of its variables.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct PagEdge {
    pub between: [String; 2],
    pub marks: [Mark; 2],
}

/// What of a person's own network is not in the table.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Unmeasured {
    pub variables: Vec<String>,
    /// Those that touch them.
    pub arcs: Vec<Arc>,
}
