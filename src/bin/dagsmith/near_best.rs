//! `dagsmith near-best`.

use std::path::PathBuf;

use clap::Args;
use dagsmith::api::Failure;
use dagsmith::api::v2::{NearBestReport, Report};
use serde_json::json;

use crate::catalogue::finite;
use crate::flags::JobFlags;
use crate::session::{self, printable};

#[derive(Args)]
pub struct NearBest {
    file: PathBuf,
    /// How many times likelier than a listed network the best may be [default: 20]
    #[arg(long, value_name = "NUMBER", value_parser = finite)]
    bayes_factor: Option<f64>,
    /// The most networks to list [default: 1000]
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    #[command(flatten)]
    flags: JobFlags,
}

impl NearBest {
    pub fn execute(&self) -> Result<String, Failure> {
        let task =
            json!({"task": "near-best", "bayesFactor": self.bayes_factor, "limit": self.limit});
        self.flags.output(task, &mut session::open(&self.file)?, |report| match report {
            Report::NearBest(report) => Some(summary(report)),
            _ => None,
        })
    }
}

fn summary(report: &NearBestReport) -> String {
    let extent = if report.complete {
        "There are no others"
    } else if report.exhaustive {
        "There are more, past the limit of the list"
    } else {
        "The list is cut short, and there may be others"
    };
    let mut lines = Vec::from_iter(session::stop_notice(report.study.stopped_by));
    lines.extend([
        format!(
            "Classes within a Bayes factor of {} of the best: {}. {extent}.",
            report.bayes_factor,
            report.networks.len()
        ),
        format!("Edges that all of them have: {}", report.shared.len()),
    ]);
    lines.extend(report.shared.iter().map(|edge| format!("  {} -- {}", edge.0, edge.1)));
    lines.push("Each one's score, and its other arcs:".into());
    lines.extend(report.networks.iter().map(|network| {
        let own = network.arcs.iter().filter(|arc| {
            !report
                .shared
                .iter()
                .any(|edge| [&edge.0, &edge.1].iter().all(|end| [&arc.0, &arc.1].contains(end)))
        });
        format!(
            "  {:.3}  {}",
            network.score,
            own.map(|arc| format!("{} -> {}", arc.0, arc.1)).collect::<Vec<_>>().join(", ")
        )
    }));
    lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
}
