//! What a network file holds.

use dagsmith_core::dataset::Schema;
use dagsmith_core::graph::Dag;

pub struct NetworkFile {
    pub schema: Schema,
    pub dag: Dag,
    /// By variable, laid out as a model's. Empty for a file of arcs alone.
    pub tables: Vec<Vec<f64>>,
}

impl NetworkFile {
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
