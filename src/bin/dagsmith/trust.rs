//! `dagsmith prior-sweep`, `arc-strength`, `edge-cost` and `trust`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use dagsmith::api::v2::Report;
use dagsmith::api::{CostResult, Failure, Status, StrengthResult, SweepResult, TrustReport};
use serde_json::{Value, json};

use crate::catalogue::{finite, with_default};
use crate::flags::JobFlags;
use crate::learn::verdict;
use crate::session::{self, printable, spelled};

#[derive(Args)]
pub struct Table {
    file: PathBuf,
    #[command(flatten)]
    flags: JobFlags,
}

#[derive(Args)]
pub struct Grid {
    #[arg(long, value_name = "ESS", value_parser = finite, help = with_default("The lowest ESS", "/ess/from"))]
    from: Option<f64>,
    #[arg(long, value_name = "ESS", value_parser = finite, help = with_default("The highest ESS", "/ess/to"))]
    to: Option<f64>,
    #[arg(long, value_parser = finite, help = with_default("The distance between ESS values", "/ess/step"))]
    step: Option<f64>,
    /// The number of ESS values, instead of a step
    #[arg(long, value_name = "N")]
    points: Option<u32>,
    /// Equal ratios between ESS values
    #[arg(long)]
    log: bool,
}

#[derive(Args)]
pub struct Resampling {
    #[arg(long, short, value_name = "NAME", help = with_default("The method for each resample", "/studies/resampler"))]
    algorithm: Option<String>,
    #[arg(long, value_name = "N", help = with_default("Resamples of the rows", "/replicates"))]
    replicates: Option<u32>,
    #[arg(long, value_name = "SHARE", value_parser = finite, help = with_default("The least support of an edge in the averaged network", "/studies/threshold"))]
    threshold: Option<f64>,
}

#[derive(Subcommand)]
pub enum Analysis {
    /// Find the best network under each prior, and the robustness interval
    PriorSweep {
        #[command(flatten)]
        grid: Grid,
        /// Every column, separated by commas; arcs go from earlier to later
        #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
        order: Option<Vec<String>>,
        /// Average the interval over this many random orders
        #[arg(long, value_name = "N")]
        orderings: Option<u32>,
        /// Also sweep subsamples of these numbers of rows
        #[arg(long, value_name = "ROWS", value_delimiter = ',')]
        sizes: Option<Vec<u32>>,
        #[command(flatten)]
        table: Table,
    },
    /// Find how often each edge survives resampling the rows
    ArcStrength {
        #[command(flatten)]
        resampling: Resampling,
        #[command(flatten)]
        table: Table,
    },
    /// Find how much worse the best network is without each edge
    EdgeCost(Table),
    /// Run the last three, and give a verdict on each edge
    Trust {
        #[command(flatten)]
        grid: Grid,
        #[command(flatten)]
        resampling: Resampling,
        #[command(flatten)]
        table: Table,
    },
}

impl Grid {
    fn json(&self) -> Value {
        json!({"from": self.from, "to": self.to, "step": self.step, "points": self.points, "log": self.log})
    }
}

impl Resampling {
    fn job(&self, task: &str, grid: Option<&Grid>) -> Value {
        let Self { algorithm, replicates, threshold } = self;
        json!({"task": task, "algorithm": algorithm, "replicates": replicates, "threshold": threshold, "ess": grid.map(Grid::json)})
    }
}

impl Analysis {
    pub fn execute(&self) -> Result<String, Failure> {
        let (task, table) = match self {
            Self::PriorSweep { grid, order, orderings, sizes, table } => (
                json!({"task": "prior-sweep", "ess": grid.json(), "order": order, "orderings": orderings, "sizes": sizes}),
                table,
            ),
            Self::ArcStrength { resampling, table } => {
                (resampling.job("arc-strength", None), table)
            }
            Self::EdgeCost(table) => (json!({"task": "edge-cost"}), table),
            Self::Trust { grid, resampling, table } => (resampling.job("trust", Some(grid)), table),
        };
        table.flags.output(task, &mut session::open(&table.file)?, |report| {
            let (study, lines) = match report {
                Report::PriorSweep(report) => (&report.study, sweep(&report.sweep)),
                Report::ArcStrength(report) => (&report.study, strength(&report.strength)),
                Report::EdgeCost(report) => (&report.study, costs(&report.costs)),
                Report::Trust(report) => (&report.study, verdicts(report)),
                _ => return None,
            };
            Some(
                Vec::from_iter(session::stop_notice(study.stopped_by).into_iter().chain(lines))
                    .join("\n"),
            )
        })
    }
}

fn edge(from: &str, directed: bool, to: &str) -> String {
    printable(&format!("{from} {} {to}", if directed { "->" } else { "--" }))
}

fn figure(value: Option<f64>) -> String {
    value.map_or("-".into(), |value| format!("{value:.3}"))
}

fn interval(ends: Option<[f64; 2]>, status: Status) -> String {
    let caveat = if status == Status::Optimal {
        ""
    } else {
        " (from networks that were not all proved best)"
    };
    ends.map_or("not found".into(), |[low, high]| format!("{low} to {high}{caveat}"))
}

fn sweep(SweepResult { robustness, sizes, .. }: &SweepResult) -> Vec<String> {
    let intervals = &robustness.intervals;
    let varied = if robustness.varies.is_some() { "Penalty" } else { "ESS" };
    let mut lines = vec![format!(
        "Robustness interval: {}",
        interval(intervals.interval, intervals.interval_status)
    )];
    lines.extend(intervals.average_interval.map(|[low, high]| {
        format!("Averaged over {} random orders: {low} to {high}", robustness.orderings.len())
    }));
    lines.push(format!("\n{:>10}{:>16}{:>6}{:>7}  Status", varied, "Score", "Arcs", "Class"));
    lines.extend(robustness.points.iter().map(|point| {
        let class =
            robustness.classes.iter().find(|run| point.ess <= run.to).map_or(0, |run| run.class);
        format!(
            "{:>10.4}{:>16.4}{:>6}{class:>7}  {}",
            point.ess,
            point.score,
            point.arcs.len(),
            spelled(&point.status)
        )
    }));
    lines.extend(sizes.iter().map(|size| {
        let interval = interval(size.intervals.interval, size.intervals.interval_status);
        format!(
            "With {} rows: interval {interval}; the arcs vary by {}",
            size.rows, size.arc_spread
        )
    }));
    lines
}

fn strength(result: &StrengthResult) -> Vec<String> {
    let head = format!(
        "{} resamples by {}, {} stopped early. * is in the averaged network.\n\nStrength  Direction  Edge",
        result.replicates,
        spelled(&result.algorithm),
        result.stopped_replicates
    );
    let lines = result.edges.iter().map(|found| {
        let kept = found.arc.is_some() && found.strength >= result.threshold;
        let name = edge(&found.from, found.direction >= 0.75, &found.to);
        format!(
            "{:>8.3}{:>11.3}  {name}{}",
            found.strength,
            found.direction,
            if kept { " *" } else { "" }
        )
    });
    [head].into_iter().chain(lines).collect()
}

fn costs(result: &CostResult) -> Vec<String> {
    let head =
        result.network.iter().map(|network| format!("{}\n\n      Cost  Edge", verdict(network)));
    let lines = result.edges.iter().map(|found| {
        let remark = match (found.required, found.tied, found.status) {
            (true, ..) => " (required)",
            (_, true, _) => " (an equally good network lacks it)",
            (.., Status::Stopped) if found.cost.is_some() => " (at most; not proved)",
            _ => "",
        };
        format!("{:>10}  {}{remark}", figure(found.cost), edge(&found.from, false, &found.to))
    });
    head.chain(lines).collect()
}

fn verdicts(report: &TrustReport) -> Vec<String> {
    let mut lines: Vec<String> = report.costs.network.iter().map(verdict).collect();
    lines.extend(report.sweep.iter().flat_map(|result| sweep(result).into_iter().take(1)));
    lines.push(format!(
        "\n{:<18}{:>8}{:>11}{:>10}  Edge",
        "Verdict", "Support", "ESS share", "Cost"
    ));
    lines.extend(report.edges.iter().map(|found| {
        let [support, share, cost] = [found.support, found.prior_share, found.cost].map(figure);
        let name = edge(&found.from, found.directed, &found.to);
        let absent = if found.in_network { "" } else { " (not in the best network)" };
        let verdict = found.verdict.map_or("not settled".into(), |verdict| spelled(&verdict));
        format!("{verdict:<18}{support:>8}{share:>11}{cost:>10}  {name}{absent}")
    }));
    lines
}
