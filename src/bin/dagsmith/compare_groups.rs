//! `dagsmith compare-groups`.

use std::path::PathBuf;

use clap::Args;
use dagsmith::api::Failure;
use dagsmith::api::v2::{CompareGroupsReport, Report};
use serde_json::json;

use crate::catalogue::LearnerFlags;
use crate::flags::JobFlags;
use crate::session::{self, printable};

#[derive(Args)]
pub struct CompareGroups {
    file: PathBuf,
    /// The column whose states are the groups
    #[arg(long, value_name = "COLUMN")]
    by: String,
    /// Random splits to compare the groups with [default: 200]
    #[arg(long, value_name = "N")]
    permutations: Option<u32>,
    /// The method in each group [default: tabu]
    #[arg(long, short, value_name = "NAME")]
    algorithm: Option<String>,
    #[command(flatten)]
    options: LearnerFlags,
    #[command(flatten)]
    flags: JobFlags,
}

impl CompareGroups {
    pub fn execute(&self) -> Result<String, Failure> {
        let mut task = json!(self.options.0);
        (task["task"], task["algorithm"]) = (json!("compare-groups"), json!(self.algorithm));
        (task["by"], task["permutations"]) = (json!(self.by), json!(self.permutations));
        self.flags.output(task, &mut session::open(&self.file)?, |report| match report {
            Report::CompareGroups(report) => Some(summary(report)),
            _ => None,
        })
    }
}

fn summary(report: &CompareGroupsReport) -> String {
    let mut lines = vec![match report.p_value.zip(report.usual_differences) {
        None => "Nothing was tested.".into(),
        Some((p, [low, high])) => format!(
            "{} than random splits of these sizes (p = {p:.3}, from {} splits). The networks differ in {} edges, and 95% of the splits' in {low} to {high}.",
            if report.differs { "More different" } else { "No more different" },
            report.permutations,
            report.differing_edges
        ),
    }];
    lines.extend(
        report
            .groups
            .iter()
            .map(|own| format!("  {}: {} rows, {} arcs", own.name, own.rows, own.arcs.len())),
    );
    lines.push("Each edge, with its p-value corrected for the number of pairs, and the groups that have it:".into());
    lines.extend(report.edges.iter().map(|edge| {
        let p = edge.p_value.map_or("-".into(), |p| format!("{p:.3}"));
        format!("  {p}  {} -- {}  ({})", edge.between.0, edge.between.1, edge.groups.join(", "))
    }));
    lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
}
