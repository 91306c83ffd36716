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

fn verdict(report: &CompareGroupsReport) -> String {
    let splits = report.permutations;
    match (report.p_value, &report.largest) {
        (None, _) | (_, None) => "Nothing was tested.".into(),
        _ if !report.conclusive => {
            format!("Too few random splits ({splits}) to tell whether the dependence differs.")
        }
        (Some(p), Some(largest)) => format!(
            "{} than random splits of these sizes (p = {p:.3}, from {splits} splits). The dependence differs most for {} -- {}, by {:.1} standard errors, and 95% of the splits reach at most {:.1}.",
            if report.differs { "More different" } else { "No more different" },
            largest.between.0,
            largest.between.1,
            largest.standard_errors,
            largest.by_chance
        ),
    }
}

fn summary(report: &CompareGroupsReport) -> String {
    let mut lines = Vec::from_iter(session::stop_notice(report.study.stopped_by));
    lines.push(verdict(report));
    let levels: Vec<&str> =
        report.levels.iter().filter(|own| own.differs).map(|own| &*own.variable).collect();
    lines.extend(
        (!levels.is_empty())
            .then(|| format!("Apart from that, these differ in level: {}.", levels.join(", "))),
    );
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
