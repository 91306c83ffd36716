//! A network that answers questions in the terms of the table that it was fitted to.

use std::sync::OnceLock;

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::Dataset;
use dagsmith_core::graph::Dag;
use dagsmith_core::math::Random;
use dagsmith_tables::recipe::Encoder;

use super::{Estimator, JunctionTree, MixedNetwork, Network, fit_observed, fit_tables};

/// A gamma variate of a small shape can underflow, and no evidence should become impossible by that.
const LEAST_DRAWN: f64 = 1e-12;

pub struct Model {
    /// Without tables, if there is a `mixed` one.
    pub network: Network,
    /// If some variables are continuous.
    pub mixed: Option<MixedNetwork>,
    /// By variable. Empty for a network that was read from a file.
    encoders: Vec<Encoder>,
    /// Made at the first question, so that further ones are quick.
    tree: OnceLock<JunctionTree>,
}

impl From<Network> for Model {
    fn from(network: Network) -> Self {
        Self { network, mixed: None, encoders: Vec::new(), tree: OnceLock::new() }
    }
}

impl Model {
    /// `encoders` are those that made `dataset`, in the table's order. The caller has checked that the
    /// tables are small enough.
    pub fn fit(
        dataset: &Dataset,
        encoders: Vec<Encoder>,
        dag: Dag,
        estimator: Estimator,
        control: &Control,
    ) -> Result<Self, Halt> {
        let (schema, encoders) = (dataset.schema().clone(), dataset.schema().by_variable(encoders));
        if !schema.has_continuous() {
            let tables = fit_tables(dataset, &dag, dag.topological_order(), estimator, control)?;
            return Ok(Self { encoders, ..Network { schema, dag, tables }.into() });
        }
        let mixed = Some(fit_observed(dataset, &dag, estimator, control)?);
        Ok(Self { mixed, encoders, ..Network { schema, dag, tables: Vec::new() }.into() })
    }

    /// With each row of probabilities drawn from a Dirichlet distribution about it, which is as narrow as the rows
    /// in `counts` make it. One further row, spread evenly, leaves room for a state that was never seen.
    pub fn redrawn(&self, counts: &[Vec<u32>], random: &mut Random) -> Self {
        let mut tables = self.network.tables.clone();
        for (variable, (table, counts)) in tables.iter_mut().zip(counts).enumerate() {
            let arity = self.network.states(variable).len();
            for (row, counts) in table.chunks_mut(arity).zip(counts.chunks(arity)) {
                let rows = f64::from(counts.iter().sum::<u32>());
                row.iter_mut().for_each(|p| {
                    *p = random.gamma(rows * *p + 1.0 / arity as f64).max(LEAST_DRAWN)
                });
                let total: f64 = row.iter().sum();
                row.iter_mut().for_each(|p| *p /= total);
            }
        }
        let network =
            Network { schema: self.network.schema.clone(), dag: self.network.dag.clone(), tables };
        Self { network, mixed: None, encoders: self.encoders.clone(), tree: self.tree.clone() }
    }

    /// The state that is named `text`, or else the one that a cell holding `text` was given.
    pub fn state(&self, variable: usize, text: &str) -> Option<usize> {
        let named = self.network.states(variable).iter().position(|state| state == text);
        named.or_else(|| self.encoders.get(variable)?.state(text))
    }

    /// Of a fitted network.
    pub fn encoder(&self, variable: usize) -> &Encoder {
        &self.encoders[variable]
    }

    /// From a continuous variable's number in the table, to its value in the `mixed` network.
    pub fn standard(&self, variable: usize, number: f64) -> f64 {
        let value = self.encoders[variable].transform().apply(number);
        self.mixed.as_ref().map_or(value, |mixed| mixed.units[variable].standard(value))
    }

    /// Undoes [`Self::standard`].
    pub fn original(&self, variable: usize, standard: f64) -> f64 {
        let value =
            self.mixed.as_ref().map_or(standard, |mixed| mixed.units[variable].original(standard));
        self.encoders[variable].transform().undo(value)
    }

    pub fn tree(&self) -> &JunctionTree {
        self.tree.get_or_init(|| JunctionTree::new(&self.network))
    }
}
