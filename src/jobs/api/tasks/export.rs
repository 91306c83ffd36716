//! The `export` task: a network file in another format.

use dagsmith_exchange::NetworkFile;
use dagsmith_exchange::write_network;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::inputs::file_of;
use crate::api::protocol::Failure;

mirror! {
    /// The first five hold probabilities, and the others only arcs.
    #[serde(rename_all = "kebab-case")]
    NetworkFormat = dagsmith_exchange::NetworkFormat { Bif, Xmlbif, Xdsl, XdslPyagrum, Net, Dot, Dagitty, Tetrad, ModelString, ArcList }
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ExportTask {
    format: NetworkFormat,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct ExportReport {
    pub text: String,
    /// Names that the format cannot hold as they are.
    pub renamed: Vec<Renaming>,
    /// Kept numbers that were cut into bins for this file, since its format holds only tables.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub binned: Option<Vec<String>>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Renaming {
    pub variable: String,
    /// Null if it is the variable's own name that changed.
    pub state: Option<String>,
    pub written: String,
}

impl ExportReport {
    pub fn new(network: &NetworkFile, format: dagsmith_exchange::NetworkFormat) -> Self {
        let (text, renamed) = write_network(network, format);
        let listed = |dagsmith_exchange::Renaming { variable, state, written }| Renaming {
            variable,
            state,
            written,
        };
        Self { text, renamed: renamed.into_iter().map(listed).collect(), binned: None }
    }
}

pub fn run(task: &ExportTask, mut context: Context<ExportReport>) -> Result<ExportReport, Failure> {
    let (file, format) =
        (context.network(None, None)?, dagsmith_exchange::NetworkFormat::from(task.format));
    let model = format.has_tables().then(|| file.model()).transpose()?;
    let network =
        NetworkFile { latent: file.latent.clone(), ..file_of(&file.schema, &file.dag, model) };
    Ok(ExportReport::new(&network, format))
}
