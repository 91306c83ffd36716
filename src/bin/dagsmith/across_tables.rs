//! A comparison's strategies over many tables, as Malone et al. (2015) sum them up.

use std::path::Path;

use dagsmith::api::v2::Provenance;
use dagsmith::api::{CompareReport, Failure};

use crate::session::spelled;

/// Normalised losses that differ by less than this share a rank.
const SAME: f64 = 1e-9;

/// One strategy on one table.
struct Standing {
    strategy: String,
    loss: f64,
    normalized_loss: f64,
    /// From 1 for the lowest loss. Equals share the mean of their ranks.
    rank: f64,
    /// Whether no strategy has a lower loss, and whether the paired test cannot tell it from the best.
    wins: bool,
    ties: bool,
    status: String,
}

struct Table {
    name: String,
    provenance: Provenance,
    standings: Vec<Standing>,
}

/// Holds only the tables on which every strategy has a loss, so that all means are over the same tables.
#[derive(Default)]
pub struct AcrossTables(Vec<Table>);

struct Total<'a> {
    strategy: &'a str,
    normalized_loss: f64,
    rank: f64,
    wins: usize,
    ties: usize,
    stopped: usize,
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

impl AcrossTables {
    pub fn add(&mut self, name: &str, report: &CompareReport, provenance: &Provenance) {
        let (comparison, all) = (&report.comparison, &report.comparison.strategies);
        let standing = |index: usize| {
            let (own, best) = (&all[index], comparison.best?);
            let normalized_loss = own.normalized_loss?;
            let below = |margin: f64| {
                all.iter()
                    .filter(|other| other.normalized_loss < Some(normalized_loss + margin))
                    .count()
            };
            let wins = below(-SAME) == 0;
            Some(Standing {
                strategy: own.strategy.name.clone(),
                loss: own.loss?,
                normalized_loss,
                rank: (below(-SAME) + below(SAME) + 1) as f64 / 2.0,
                wins,
                ties: wins
                    || comparison.differences[index][best].as_ref().is_some_and(|gap| gap.tie),
                status: spelled(&own.status),
            })
        };
        let standings: Option<_> = (0..all.len()).map(standing).collect();
        self.0.extend(standings.map(|standings| Table {
            name: name.into(),
            provenance: provenance.clone(),
            standings,
        }));
    }

    fn totals(&self) -> impl Iterator<Item = Total<'_>> {
        let strategies =
            self.0.first().into_iter().flat_map(|first| first.standings.iter().enumerate());
        strategies.map(|(index, first)| {
            let own = || self.0.iter().map(|table| &table.standings[index]);
            let mean =
                |figure: fn(&Standing) -> f64| own().map(figure).sum::<f64>() / self.0.len() as f64;
            Total {
                strategy: &first.strategy,
                normalized_loss: mean(|one| one.normalized_loss),
                rank: mean(|one| one.rank),
                wins: own().filter(|one| one.wins).count(),
                ties: own().filter(|one| one.ties).count(),
                stopped: own().filter(|one| one.status == "stopped").count(),
            }
        })
    }

    pub fn text(&self) -> String {
        let head = format!(
            "Over {} tables\n{:<14}{:>16}{:>11}{:>6}{:>14}",
            self.0.len(),
            "Strategy",
            "Normalised loss",
            "Mean rank",
            "Wins",
            "Best or tied"
        );
        self.totals().fold(head, |text, Total { strategy, normalized_loss, rank, wins, ties, stopped }| {
            let remark = if stopped > 0 { format!("  stopped on {stopped}") } else { String::new() };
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
        let lines = self.0.iter().flat_map(|Table { name, provenance, standings }| {
            standings.iter().map(move |one| {
                let cells: [&dyn ToString; 10] = [
                    name,
                    &one.strategy,
                    &one.loss,
                    &one.normalized_loss,
                    &one.rank,
                    &one.wins,
                    &one.ties,
                    &one.status,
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
        let lines = self.totals().map(|one| {
            let cells: [&dyn ToString; 7] = [
                &one.strategy,
                &self.0.len(),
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
