//! `dagsmith predict`.

use std::path::{Path, PathBuf};

use clap::Args;
use dagsmith::api::Failure;
use dagsmith::api::v2::{PredictReport, Report};
use serde_json::json;

use crate::catalogue::{LearnerFlags, with_default};
use crate::flags::JobFlags;
use crate::session::{self, printable, spelled};

const MOST_RANKED: usize = 10;

#[derive(Args)]
pub struct Predict {
    file: PathBuf,
    /// The column to predict
    #[arg(long, value_name = "COLUMN")]
    target: String,
    #[arg(long, value_name = "N", help = with_default("Folds of the cross-validation, or 0 for none", "/folds"))]
    folds: Option<u32>,
    /// A table of new cases. It is printed as CSV with their predictions, and the summary goes to standard error
    #[arg(long, value_name = "FILE")]
    new: Option<PathBuf>,
    /// Its sheet, if it is a workbook with several
    #[arg(long, value_name = "NAME", requires = "new")]
    new_sheet: Option<String>,
    /// The method in each fold [default: exact up to 20 variables, and tabu beyond]
    #[arg(long, short, value_name = "NAME")]
    algorithm: Option<String>,
    #[command(flatten)]
    options: LearnerFlags,
    #[command(flatten)]
    flags: JobFlags,
}

impl Predict {
    fn new_rows(&self, path: &Path) -> Result<String, Failure> {
        let job = json!({"task": "table-text", "prepare": {"read": {"sheet": self.new_sheet}}});
        let Report::TableText(table) = session::run(job, &mut session::open(path)?)? else {
            unreachable!("a task gives its own kind of report")
        };
        if !table.sheets.is_empty() {
            return Err(Failure::invalid_job(format!(
                "the new cases could be on any of the sheets {}; name one with --new-sheet",
                printable(&table.sheets.join(", "))
            )));
        }
        table
            .notes
            .iter()
            .for_each(|note| eprintln!("note: in the new cases: {}", printable(note)));
        Ok(table.text)
    }

    pub fn execute(&self) -> Result<String, Failure> {
        let mut task = json!(self.options.0);
        (task["task"], task["algorithm"]) = (json!("predict"), json!(self.algorithm));
        (task["target"], task["folds"]) = (json!(self.target), json!(self.folds));
        if let Some(path) = &self.new {
            (task["newRows"], task["asTable"]) =
                (json!(self.new_rows(path)?), json!(!self.flags.json));
        }
        let source = &mut session::open(&self.file)?;
        match self.flags.run(task, source)? {
            Report::Predict(report) if !self.flags.json => {
                let summary = session::signed_text(&summary(&report, &self.target), source);
                let Some(text) = report.new.text else {
                    let unmet = || {
                        Failure::new(
                            "stopped",
                            "the job was stopped before the new cases were predicted",
                        )
                    };
                    return if self.new.is_some() { Err(unmet()) } else { Ok(summary) };
                };
                eprintln!("{summary}");
                Ok(text.trim_end().into())
            }
            report => Ok(session::signed(&report, source).to_string()),
        }
    }
}

fn summary(report: &PredictReport, target: &str) -> String {
    let found = &report.validation;
    let (verb, baseline) = match report.forecast {
        Some(_) => ("Forecasting the next step of", "As before"),
        None => ("Predicting", "Guessing"),
    };
    let mut lines = vec![
        format!("{verb} {target} in {} rows, by {} folds", report.known_rows, found.folds),
        format!("{:<10}{:>10}{:>22}{:>10}", "", "Network", "95% interval", baseline),
    ];
    lines.extend(found.cross_validated.iter().map(|(measure, value)| {
        let interval =
            found.intervals.get(measure).map(|[low, high]| format!("{low:.3} to {high:.3}"));
        let guessing = found.baseline.get(measure).map(|value| format!("{value:.3}"));
        format!(
            "{:<10}{value:>10.3}{:>22}{:>10}",
            spelled(measure),
            interval.unwrap_or_default(),
            guessing.unwrap_or_default()
        )
    }));
    let next = report.next.iter().map(|next| json!(next.prediction));
    lines.extend(next.map(|next| format!("After the last row: {next}")));
    let blanket = Some(report.blanket.join(", ")).filter(|names| !names.is_empty());
    lines.extend([String::new(), format!("Markov blanket: {}", blanket.unwrap_or("none".into()))]);
    lines.push("What each variable alone explains:".into());
    let ranked = report.ranking.iter().take(MOST_RANKED);
    lines.extend(ranked.map(|own| format!("{:>7.1}%  {}", 100.0 * own.share, own.variable)));
    lines.extend(session::stop_notice(report.stopped_by));
    lines.extend(
        (found.stopped_searches > 0)
            .then(|| format!("A limit ended {} of the searches.", found.stopped_searches)),
    );
    lines.extend(report.new.notes.iter().flatten().cloned());
    lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
}
