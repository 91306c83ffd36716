//! A network from a file or fitted to a table, which answers in the terms of that file or table.

use dagsmith_core::dataset::{Schema, Transform};
use dagsmith_core::graph::{Dag, ParentSet};
use dagsmith_exchange::{NetworkFile, NetworkFormat, NetworkOptions, read_network};
use dagsmith_model::Model;
use dagsmith_tables::recipe::Encoder;

use crate::api::protocol::Failure;

pub struct OpenNetwork {
    pub schema: Schema,
    pub dag: Dag,
    /// The variables that its file calls unmeasured.
    pub latent: ParentSet,
    /// `None` for a file of arcs alone.
    pub model: Option<Model>,
    /// By variable. Empty for a network that was read from a file.
    encoders: Vec<Encoder>,
    /// `None` if it was fitted to a table.
    pub format: Option<NetworkFormat>,
    pub encoding: Option<&'static str>,
}

/// With no tables, unless every variable has one.
pub fn file_of(schema: &Schema, dag: &Dag, model: Option<&Model>) -> NetworkFile {
    let tables = model.and_then(Model::tables).into_iter().flatten().map(Vec::from).collect();
    NetworkFile { tables, ..NetworkFile::of_arcs(schema.clone(), dag.clone()) }
}

impl OpenNetwork {
    pub fn read(name: &str, bytes: &[u8], options: &NetworkOptions) -> Result<Self, Failure> {
        let (NetworkFile { schema, dag, tables, latent, .. }, format, encoding) =
            read_network(name, bytes, options)
                .map_err(|error| Failure::new("unreadable-network", error))?;
        let model =
            format.has_tables().then(|| Model::of_tables(schema.clone(), dag.clone(), tables));
        let (format, encoding) = (Some(format), Some(encoding));
        Ok(Self { schema, dag, latent, model, encoders: Vec::new(), format, encoding })
    }

    /// `encoders` are those that made the model's dataset, by variable.
    pub fn fitted(model: Model, encoders: Vec<Encoder>) -> Self {
        let (schema, dag) = (model.schema.clone(), model.dag.clone());
        let latent = ParentSet::default();
        Self { schema, dag, latent, model: Some(model), encoders, format: None, encoding: None }
    }

    pub fn model(&self) -> Result<&Model, Failure> {
        self.model.as_ref().ok_or_else(|| {
            Failure::new(
                "no-probabilities",
                "this file was read as a list of arcs, with no probabilities; fit it to a table, or open a BIF, XMLBIF, XDSL or NET file",
            )
        })
    }

    /// The network as it is asked and as it answers.
    pub fn terms(&self) -> Result<Terms<'_>, Failure> {
        Ok(Terms { model: self.model()?, encoders: &self.encoders })
    }
}

/// A model, with what turns the table's texts and numbers into its own values and back.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    pub model: &'a Model,
    encoders: &'a [Encoder],
}

impl<'a> Terms<'a> {
    /// For another fit to the same table.
    pub fn of(self, model: &'a Model) -> Self {
        Self { model, ..self }
    }

    /// The state that is named `text`, or else the one that a cell holding `text` was given.
    pub fn state(self, variable: usize, text: &str) -> Option<usize> {
        let states = &self.model.schema.variables()[variable].states;
        let named = states.iter().position(|state| state == text);
        named.or_else(|| self.encoders.get(variable)?.state(text))
    }

    /// Of a fitted network.
    pub fn encoder(self, variable: usize) -> &'a Encoder {
        &self.encoders[variable]
    }

    /// From a continuous variable's number in the table, to its value in the model.
    pub fn standard(self, variable: usize, number: f64) -> f64 {
        self.model.normalizer(variable).standard(self.encoders[variable].transform().apply(number))
    }

    /// Undoes [`Self::standard`].
    pub fn original(self, variable: usize, standard: f64) -> f64 {
        self.encoders[variable].transform().undo(self.model.normalizer(variable).original(standard))
    }

    /// A number in the table's units, kept to what its column can hold.
    pub fn bounded(self, variable: usize, number: f64) -> f64 {
        let is_as_typed = *self.encoders[variable].transform() == Transform::Identity;
        if is_as_typed { self.model.codings[variable].bounded(number) } else { number }
    }
}
