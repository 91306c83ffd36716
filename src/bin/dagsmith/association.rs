//! `dagsmith association`.

use std::path::PathBuf;

use clap::Args;
use dagsmith::api::Failure;
use dagsmith::api::v2::{AssociationReport, Report};
use serde_json::json;

use crate::flags::JobFlags;
use crate::session::{self, printable};

#[derive(Args)]
pub struct Association {
    file: PathBuf,
    first: String,
    second: String,
    /// A column to hold fixed; may be repeated
    #[arg(long, value_name = "COLUMN")]
    given: Vec<String>,
    #[command(flatten)]
    flags: JobFlags,
}

impl Association {
    pub fn execute(&self) -> Result<String, Failure> {
        let task = json!({"task": "association", "first": self.first, "second": self.second, "given": self.given});
        self.flags.output(task, &mut session::open(&self.file)?, |report| match report {
            Report::Association(report) => Some(self.summary(report)),
            _ => None,
        })
    }

    fn summary(&self, report: &AssociationReport) -> String {
        let given = format!("given {}", self.given.join(", "));
        let sizes = [
            Some(("alone", &report.alone)),
            (!self.given.is_empty()).then_some((&*given, &report.given)),
            report.without_blanks.as_ref().map(|size| ("without blanks", size)),
        ];
        let mut lines =
            vec![format!("The association of {} and {}, from 0 to 1:", self.first, self.second)];
        lines.extend(
            sizes
                .into_iter()
                .flatten()
                .map(|(basis, own)| format!("  {:.3}  {basis}, in {} rows", own.size, own.rows)),
        );
        for (state, counts) in report.counts.iter().flatten() {
            let cells: Vec<String> =
                counts.iter().map(|(other, rows)| format!("{other}: {rows}")).collect();
            lines.push(format!("{} = {state}:  {}", self.first, cells.join(", ")));
        }
        for own in report.boxes.iter().flat_map(|boxes| &boxes.states) {
            let [_, low, median, high, _] = own.percentiles;
            lines.push(format!(
                "{}:  median {median}, middle half {low} to {high}, in {} rows",
                own.state, own.rows
            ));
        }
        for blanks in &report.blanks {
            let other = if blanks.variable == self.first { &self.second } else { &self.first };
            let place = blanks.gathered.as_ref().map(|at| {
                format!("{} of the {} rows where {other} is {}", at.blank, at.rows, at.value)
            });
            lines.push(format!(
                "{} is blank in {}.",
                blanks.variable,
                place.unwrap_or(format!("{} rows", blanks.rows))
            ));
        }
        lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
    }
}
