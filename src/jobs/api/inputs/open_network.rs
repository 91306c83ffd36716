//! A network from a file, or fitted to a table.

use dagsmith_exchange::{NetworkFormat, NetworkOptions, read_network};
use dagsmith_model::{MixedNetwork, Model, Network};

use crate::api::protocol::Failure;

/// A network that is ready for questions.
pub struct OpenNetwork {
    pub model: Model,
    /// `None` if it was fitted to a table.
    pub format: Option<NetworkFormat>,
    pub encoding: Option<&'static str>,
}

impl OpenNetwork {
    pub fn read(name: &str, bytes: &[u8], options: &NetworkOptions) -> Result<Self, Failure> {
        let (network, format, encoding) = read_network(name, bytes, options)
            .map_err(|error| Failure::new("unreadable-network", error))?;
        Ok(Self { model: network.into(), format: Some(format), encoding: Some(encoding) })
    }

    /// If it has numbers.
    pub fn mixed(&self) -> Option<(&Model, &MixedNetwork)> {
        self.model.mixed.as_ref().map(|mixed| (&self.model, mixed))
    }

    pub fn has_tables(&self) -> bool {
        self.format.is_none_or(NetworkFormat::has_tables)
    }

    pub fn with_tables(&self) -> Result<&Network, Failure> {
        self.has_tables().then_some(&self.model.network).ok_or_else(|| {
            Failure::new(
                "no-probabilities",
                "this file was read as a list of arcs, with no probabilities; fit it to a table, or open a BIF, XMLBIF, XDSL or NET file",
            )
        })
    }
}
