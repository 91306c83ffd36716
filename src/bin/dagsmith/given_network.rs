//! The network that a command's question is put to.

use std::path::{Path, PathBuf};

use clap::Args;
use dagsmith::api::v2::Report;
use dagsmith::api::{Failure, Source};
use serde_json::{Value, json};

use crate::flags::JobFlags;
use crate::learn::verdict;
use crate::session;

#[derive(Args)]
pub struct GivenNetwork {
    /// A network file, or a list of arcs [default: the network that `learn` finds]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
}

/// A job's `arcs`, `latent` and `directions`, and the names that are `measured`. A file's arcs are the person's own assumptions.
pub fn assumptions_in(path: &Path) -> Result<Value, Failure> {
    let file = json!(session::run(json!({"task": "describe"}), &mut session::open(path)?)?);
    let names = file["variables"].as_array().into_iter().flatten().map(|own| &own["name"]);
    let is_measured =
        |name: &&Value| file["latent"].as_array().is_none_or(|own| !own.contains(name));
    let measured = Vec::from_iter(names.filter(is_measured));
    Ok(
        json!({"arcs": file["arcs"], "latent": file["latent"], "directions": "given", "measured": measured}),
    )
}

impl GivenNetwork {
    pub fn is_named(&self) -> bool {
        self.network.is_some()
    }

    /// As [`assumptions_in`]. Says on standard error what is known of a network that it learns.
    pub fn fields(&self, flags: &JobFlags, table: &mut Source) -> Result<Value, Failure> {
        if let Some(path) = &self.network {
            return assumptions_in(path);
        }
        let Report::Learn(report) = session::run(flags.job(json!({"task": "learn"}))?, table)?
        else {
            unreachable!("a `learn` job has a `learn` report")
        };
        eprintln!("network: {}", verdict(&report));
        Ok(json!({"arcs": report.network.arcs}))
    }
}
