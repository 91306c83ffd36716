//! Printing and saving a comparison's summary over many tables.

use std::path::Path;

use dagsmith::api::v2::{Provenance, Report};
use dagsmith::api::{AcrossTables, Failure, Source, Total};
use serde_json::{Value, json};

use crate::session::{self, spelled};

/// A table that was compared, and its report.
pub struct Table {
    pub name: String,
    pub provenance: Provenance,
    pub report: Value,
}

pub struct Summary {
    tables: Vec<Table>,
    across: AcrossTables,
}

fn write<const N: usize>(
    path: &Path,
    header: [&str; N],
    lines: impl Iterator<Item = [String; N]>,
) -> Result<(), Failure> {
    let written = csv::Writer::from_path(path).and_then(|mut file| {
        file.write_record(header)?;
        lines.into_iter().try_for_each(|line| file.write_record(line))?;
        Ok(file.flush()?)
    });
    written.map_err(|error| {
        Failure::new("unwritable-file", format!("cannot write {}: {error}", path.display()))
    })
}

impl Summary {
    pub fn of(tables: Vec<Table>) -> Result<Self, Failure> {
        let comparisons = Vec::from_iter(tables.iter().map(|table| &table.report));
        let job = json!({"task": "conclude", "comparisons": comparisons});
        let Report::Conclude(report) = session::run(job, &mut Source::new("", 0.0)?)? else {
            unreachable!("a report is of its job's task")
        };
        Ok(Self { tables, across: report.across_tables.unwrap_or_default() })
    }

    pub fn text(&self) -> String {
        let head = format!(
            "Over {} tables\n{:<14}{:>16}{:>11}{:>6}{:>14}",
            self.across.tables, "Strategy", "Normalised loss", "Mean rank", "Wins", "Best or tied"
        );
        self.across.totals.iter().fold(head, |text, Total { strategy, normalized_loss, rank, wins, ties, stopped }| {
            let remark = if *stopped > 0 { format!("  stopped on {stopped}") } else { String::new() };
            format!("{text}\n{strategy:<14}{normalized_loss:>16.4}{rank:>11.2}{wins:>6}{ties:>14}{remark}")
        })
    }

    pub fn write_tables(&self, path: &Path) -> Result<(), Failure> {
        let header = [
            "table",
            "strategy",
            "loss",
            "normalized_loss",
            "rank",
            "wins",
            "best_or_tied",
            "status",
            "release",
            "sha256",
        ];
        let tables = self.tables.iter().zip(&self.across.standings);
        let lines = tables.flat_map(|(Table { name, provenance, .. }, standings)| {
            standings.iter().flatten().map(move |one| {
                let cells: [&dyn ToString; 10] = [
                    name,
                    &one.strategy,
                    &one.loss,
                    &one.normalized_loss,
                    &one.rank,
                    &one.wins,
                    &one.ties,
                    &spelled(&one.status),
                    &provenance.release,
                    &provenance.sha256,
                ];
                cells.map(|cell| cell.to_string())
            })
        });
        write(path, header, lines)
    }

    pub fn write_summary(&self, path: &Path) -> Result<(), Failure> {
        let header = [
            "strategy",
            "tables",
            "mean_normalized_loss",
            "mean_rank",
            "wins",
            "best_or_tied",
            "stopped",
        ];
        let lines = self.across.totals.iter().map(|one| {
            let cells: [&dyn ToString; 7] = [
                &one.strategy,
                &self.across.tables,
                &one.normalized_loss,
                &one.rank,
                &one.wins,
                &one.ties,
                &one.stopped,
            ];
            cells.map(|cell| cell.to_string())
        });
        write(path, header, lines)
    }
}
