//! `dagsmith test-network` and `dagsmith adjustment-sets`.

use std::path::PathBuf;

use clap::Args;
use dagsmith::api::Failure;
use dagsmith::api::v2::{Report, TestNetworkReport};
use serde_json::json;

use crate::flags::JobFlags;
use crate::given_network::assumptions_in;
use crate::session::{self, printable};

#[derive(Args)]
pub struct TestNetwork {
    file: PathBuf,
    /// A network file, dagitty's or Tetrad's text, or a list of arcs. Columns that it does not name are not tested.
    network: PathBuf,
    #[command(flatten)]
    flags: JobFlags,
}

impl TestNetwork {
    pub fn execute(&self) -> Result<String, Failure> {
        let network = assumptions_in(&self.network)?;
        let task = json!({
            "task": "test-network", "arcs": network["arcs"], "latent": network["latent"], "among": network["measured"],
        });
        self.flags.output(task, &mut session::open(&self.file)?, |report| match report {
            Report::TestNetwork(report) => Some(summary(report)),
            _ => None,
        })
    }
}

fn summary(TestNetworkReport { tests, .. }: &TestNetworkReport) -> String {
    let failed = Vec::from_iter(tests.iter().filter(|test| test.fails).map(|test| {
        let given = if test.given.is_empty() { "nothing".into() } else { test.given.join(", ") };
        let (first, second, size) = (&test.first, &test.second, test.size);
        printable(&format!(
            "  {first} and {second}, given {given}: p = {:.1e}, size {size:.2}",
            test.p_value
        ))
    }));
    let headline = format!(
        "The rows go against {} of the {} independences that the network implies.",
        failed.len(),
        tests.len()
    );
    [vec![headline], failed].concat().join("\n")
}

#[derive(Args)]
pub struct AdjustmentSets {
    /// A network file, dagitty's or Tetrad's text, or a list of arcs
    file: PathBuf,
    cause: String,
    outcome: String,
    /// Print the JSON report instead of a list
    #[arg(long)]
    json: bool,
}

impl AdjustmentSets {
    pub fn execute(&self) -> Result<String, Failure> {
        let job = json!({"task": "adjustment-sets", "cause": self.cause, "outcome": self.outcome});
        let source = &mut session::open(&self.file)?;
        match session::run(job, source)? {
            Report::AdjustmentSets(report) if !self.json => {
                let sets =
                    report.sets.iter().map(|set| printable(&format!("{{{}}}", set.join(", "))));
                let remark = match (report.sets.is_empty(), report.complete) {
                    (true, _) => Some("No set of measured variables identifies this effect."),
                    (false, complete) => (!complete).then_some("There are more."),
                };
                Ok(Vec::from_iter(sets.chain(remark.map(String::from))).join("\n"))
            }
            report => Ok(session::signed(&report, source).to_string()),
        }
    }
}
