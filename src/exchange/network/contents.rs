//! What a network file holds.

use dagsmith_core::dataset::Schema;
use dagsmith_core::graph::{Dag, Endpoint, Pag, ParentSet};

pub struct NetworkFile {
    pub schema: Schema,
    pub dag: Dag,
    /// By variable, laid out as a model's. Empty for a file of arcs alone.
    pub tables: Vec<Vec<f64>>,
    /// The variables that were not measured.
    pub latent: ParentSet,
    /// Written in the place of the DAG, by a format that can.
    pub pag: Option<Pag>,
}

impl NetworkFile {
    pub fn of_arcs(schema: Schema, dag: Dag) -> Self {
        Self { schema, dag, tables: Vec::new(), latent: ParentSet::default(), pag: None }
    }

    /// Of the PAG, or else the arcs by child.
    pub fn edges(&self) -> Vec<([usize; 2], [Endpoint; 2])> {
        let into = |&to: &usize| {
            self.dag
                .parents(to)
                .iter()
                .map(move |from| ([from, to], [Endpoint::Tail, Endpoint::Arrow]))
        };
        match &self.pag {
            Some(pag) => pag.edges().collect(),
            None => self.schema.column_order().iter().flat_map(into).collect(),
        }
    }

    pub fn size(&self) -> usize {
        self.dag.variables()
    }

    pub fn states(&self, variable: usize) -> &[String] {
        &self.schema.variables()[variable].states
    }

    pub fn arity(&self, variable: usize) -> usize {
        self.states(variable).len()
    }
}
