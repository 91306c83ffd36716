//! `dagsmith arc-posterior`.

use std::path::PathBuf;

use clap::Args;
use dagsmith::api::Failure;
use dagsmith::api::v2::{ArcPosteriorReport, Report};
use serde_json::json;

use crate::catalogue::finite;
use crate::flags::JobFlags;
use crate::session::{self, printable};

const LEAST_SHOWN: f64 = 0.05;

#[derive(Args)]
pub struct ArcPosterior {
    file: PathBuf,
    /// exact or sample [default: by the number of variables]
    #[arg(long, value_name = "NAME")]
    method: Option<String>,
    /// The budget of a sample, in units that take a few seconds [default: 2]
    #[arg(long, value_name = "NUMBER", value_parser = finite)]
    work: Option<f64>,
    #[command(flatten)]
    flags: JobFlags,
}

impl ArcPosterior {
    pub fn execute(&self) -> Result<String, Failure> {
        let task = json!({"task": "arc-posterior", "method": self.method, "work": self.work});
        self.flags.output(task, &mut session::open(&self.file)?, |report| match report {
            Report::ArcPosterior(report) => Some(summary(report)),
            _ => None,
        })
    }
}

fn summary(report: &ArcPosteriorReport) -> String {
    let mut lines = Vec::from_iter(session::stop_notice(report.study.stopped_by));
    lines.push(match &report.convergence {
        None if report.arcs.is_empty() => "No probability is known.".into(),
        None => format!("Summed exactly over all allowed networks with a parent limit of {}.", report.max_parents),
        Some(own) => format!(
            "Estimated from {} networks in {} chains, which {}: the largest standard error is {:.3}.",
            own.samples,
            own.chains,
            if own.converged { "agree" } else { "have not converged; raise --work" },
            own.standard_error
        ),
    });
    lines.extend(report.candidate_parents.map(|count| {
        format!("Each variable's parents were chosen among only {count} candidates.")
    }));
    lines.push(format!("The arcs with a probability of {LEAST_SHOWN} or more:"));
    let likely = report.arcs.iter().filter(|arc| arc.probability >= LEAST_SHOWN);
    lines
        .extend(likely.map(|arc| {
            printable(&format!("  {:.3}  {} -> {}", arc.probability, arc.from, arc.to))
        }));
    lines.join("\n")
}
