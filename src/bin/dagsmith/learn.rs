//! `dagsmith learn`.

use std::path::PathBuf;

use clap::Args;
use dagsmith::api::v2::{Mark, Report};
use dagsmith::api::{Failure, LearnReport, Status};
use serde_json::json;

use crate::catalogue::{CATALOGUE, LearnerFlags, algorithm_help};
use crate::flags::JobFlags;
use crate::session::{self, printable, spelled};

#[derive(Args)]
pub struct Learn {
    /// CSV, TSV, xlsx, xls, ODS, ARFF, .data or .dat; or local scores, in a .jkl file
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[arg(long, short, value_name = "NAME", help = algorithm_help())]
    algorithm: Option<String>,
    #[command(flatten)]
    options: LearnerFlags,
    #[command(flatten)]
    flags: JobFlags,
}

impl Learn {
    /// With several files, each summary is headed by its file, and each report is a line that names it.
    pub fn execute(&self) -> Result<(), Failure> {
        let mut task = json!(self.options.0);
        (task["task"], task["algorithm"]) = (json!("learn"), json!(self.algorithm));
        session::for_each_file(&self.files, |_, file| {
            let (table, mut source) = (file.display().to_string(), session::open(file)?);
            let has_table = !source.holds_scores();
            let output = self.flags.output(task.clone(), &mut source, |report| match report {
                Report::Learn(report) => Some(summary(report, has_table)),
                _ => None,
            })?;
            Ok(match self.flags.json {
                _ if self.files.len() == 1 => output,
                true => format!("{{\"table\":{},\"report\":{output}}}", json!(table)),
                false => format!("{}\n{output}\n", printable(&table)),
            })
        })
    }
}

pub fn verdict(report @ LearnReport { network, settings, .. }: &LearnReport) -> String {
    let words = &CATALOGUE.verdicts;
    let with_limit = |text: &str, limit: u32| {
        text.replace(
            "{limit}",
            &format!("at most {limit} parent{}", if limit == 1 { "" } else { "s" }),
        )
    };
    let learner = CATALOGUE.learners.iter().find(|learner| learner.id == settings.algorithm);
    let [headline, remark]: [String; 2] = match report.status {
        Status::Optimal if network.covers_all_networks.is_some() => {
            [words.proved_for_all[0].into(), String::new()]
        }
        Status::Optimal => [with_limit(words.proved, settings.max_parents), String::new()],
        Status::Heuristic if network.estimated.is_some() => words.estimated.map(Into::into),
        Status::Heuristic if network.findings.elimination_order.is_some() => {
            [words.within_treewidth.into(), String::new()]
        }
        Status::Heuristic => {
            [learner.map(|own| own.headline.clone()).unwrap_or_default(), String::new()]
        }
        Status::Stopped => {
            let gap = report.upper_bound.map(|bound| format!("{:.3}", bound - network.score));
            let headline = words.stopped[usize::from(gap.is_some())]
                .replace("{time}", &format!("{:.1} s", report.seconds))
                .replace("{gap}", &gap.unwrap_or_default());
            let below = report.proved_limit.map(|limit| with_limit(words.proved_below, limit));
            let cause = spelled(&report.stopped_by);
            [headline, format!("It was stopped ({cause}). {}", below.unwrap_or_default())]
        }
    };
    format!("{headline}. {remark}").replace("{rules}", "that are allowed, ").trim_end().into()
}

fn summary(report: &LearnReport, has_table: bool) -> String {
    let network = &report.network;
    let ess = report.settings.score.ess.map(|ess| format!(", ESS {ess}"));
    let penalty = report.settings.score.penalty.map(|penalty| format!(", penalty {penalty}"));
    let parameter = ess.or(penalty).unwrap_or_default();
    let (variables, score) = (network.variables.len(), spelled(&report.settings.score.name));
    let mut lines = vec![verdict(report)];
    if network.findings.has_dag == Some(false) {
        lines.push("No DAG within the parent limit and the rules has this class. The score and the arcs in --json are a stand-in's.".into());
    }
    let conflicts = network.findings.conflicts.iter().flatten();
    lines.extend(conflicts.map(|[a, b, c]| {
        printable(&format!(
            "Conflict: the tests call for {a} -> {b} <- {c}, which other arrows prevent."
        ))
    }));
    lines.extend(
        network
            .findings
            .elimination_order
            .as_ref()
            .map(|order| printable(&format!("Elimination order: {}", order.join(", ")))),
    );
    lines.push(String::new());
    lines.push(if has_table {
        format!("Table       {} rows, {variables} variables", network.rows)
    } else {
        format!("Variables   {variables}")
    });
    let unit = if has_table { "nats, " } else { "" };
    lines.push(format!(
        "Score       {:.6} ({score}{parameter}; {unit}higher is better)",
        network.score
    ));
    lines.push(format!("Arcs        {}", network.arcs.len()));
    lines.extend(has_table.then(|| format!("Parameters  {}", network.parameters)));
    lines.push(format!("Time        {:.2} s\n", report.seconds));
    if let Some(pag) = &network.findings.pag {
        lines.extend(pag.iter().map(|edge| {
            let [a, b] = &edge.between;
            printable(&match edge.marks {
                [Mark::Tail, _] => format!("  {a} --> {b}  {a} causes {b}"),
                [Mark::Arrow, _] => format!("  {a} <-> {b}  they share a hidden cause"),
                [_, Mark::Arrow] => {
                    format!("  {a} o-> {b}  {a} causes {b}, or they share a hidden cause")
                }
                _ => format!(
                    "  {a} o-o {b}  either may cause the other, or they share a hidden cause"
                ),
            })
        }));
        lines.push(
            "\nThe score and the arcs are those of the DAG that the tests started from.".into(),
        );
        return lines.join("\n");
    }
    for (edges, mark) in [(&network.pdag.directed, "->"), (&network.pdag.undirected, "--")] {
        lines.extend(edges.iter().map(|arc| {
            let mut slopes = network.slopes.iter().flatten();
            let slope = slopes
                .find(|own| [&own.from, &own.to].iter().all(|end| [&arc.0, &arc.1].contains(end)));
            let size = slope.map(|own| format!("  ({:+.2})", own.standardized)).unwrap_or_default();
            format!("  {} {mark} {}{size}", printable(&arc.0), printable(&arc.1))
        }));
    }
    lines.push("\n\"--\" is an arc that points the other way in an equivalent network. Arcs show dependence, not cause.".into());
    lines.extend(
        (network.slopes.as_ref().filter(|slopes| !slopes.is_empty()))
            .map(|_| "In brackets is the slope, in standard deviations.".into()),
    );
    lines.join("\n")
}
