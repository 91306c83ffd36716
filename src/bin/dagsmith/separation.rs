//! `dagsmith separation`.

use std::path::PathBuf;

use clap::Args;
use dagsmith::api::Failure;
use dagsmith::api::v2::Report;
use serde_json::json;

use crate::session::{self, printable};

#[derive(Args)]
pub struct Separation {
    /// A network file, or a list of arcs
    file: PathBuf,
    first: String,
    second: String,
    /// A variable to condition on; may be repeated
    #[arg(long, value_name = "VARIABLE")]
    given: Vec<String>,
    /// Print the JSON report instead of a sentence
    #[arg(long)]
    json: bool,
}

impl Separation {
    pub fn execute(&self) -> Result<String, Failure> {
        let Self { first, second, given, .. } = self;
        let job = json!({"task": "separation", "first": first, "second": second, "given": given});
        let source = &mut session::open(&self.file)?;
        match session::run(job, source)? {
            Report::Separation(report) if !self.json => Ok(printable(&match report.path {
                Some(path) => format!("Not d-separated: the path {} is open.", path.join(" - ")),
                None => "D-separated: every path between them is blocked.".into(),
            })),
            report => Ok(session::signed(&report, source).to_string()),
        }
    }
}
