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

fn arcs_in(path: &Path) -> Result<Value, Failure> {
    Ok(json!(session::run(json!({"task": "describe"}), &mut session::open(path)?)?)["arcs"].take())
}

impl GivenNetwork {
    /// Says on standard error what is known of a network that it learns.
    pub fn arcs(&self, flags: &JobFlags, table: &mut Source) -> Result<Value, Failure> {
        if let Some(path) = &self.network {
            return arcs_in(path);
        }
        let Report::Learn(report) = session::run(flags.job(json!({"task": "learn"}))?, table)?
        else {
            unreachable!("a `learn` job has a `learn` report")
        };
        eprintln!("network: {}", verdict(&report));
        Ok(json!(report.network.arcs))
    }
}
