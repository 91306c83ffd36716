//! `dagsmith effect`.

use std::path::PathBuf;

use clap::Args;
use dagsmith::api::Failure;
use dagsmith::api::v2::{self, EffectReport, Report};
use serde_json::json;

use crate::flags::JobFlags;
use crate::given_network::GivenNetwork;
use crate::session::{self, printable};

#[derive(Args)]
pub struct Effect {
    file: PathBuf,
    #[arg(long, value_name = "COLUMN")]
    cause: String,
    #[arg(long, value_name = "COLUMN")]
    outcome: String,
    /// The state that the cause starts in [default: its first]
    #[arg(long, value_name = "STATE")]
    from: Option<String>,
    /// The state that the cause is set to [default: its last]
    #[arg(long, value_name = "STATE")]
    to: Option<String>,
    /// The state of the outcome whose probability is measured [default: its last]
    #[arg(long)]
    state: Option<String>,
    /// Resamples of the rows [default: 1000]
    #[arg(long, value_name = "N")]
    replicates: Option<u32>,
    #[command(flatten)]
    network: GivenNetwork,
    #[command(flatten)]
    flags: JobFlags,
}

impl Effect {
    pub fn execute(&self) -> Result<String, Failure> {
        let Self { cause, outcome, from, to, state, replicates, flags, .. } = self;
        let mut table = session::open(&self.file)?;
        let task = json!({
            "task": "effect", "arcs": self.network.arcs(flags, &mut table)?, "cause": cause, "outcome": outcome,
            "from": from, "to": to, "state": state, "replicates": replicates,
        });
        flags.output(task, &mut table, |report| match report {
            Report::Effect(report) => Some(self.summary(report)),
            _ => None,
        })
    }

    fn summary(&self, report: &EffectReport) -> String {
        let Self { cause, outcome, .. } = self;
        let unit = if report.ranked { "normal score" } else { "unit" };
        let change = match report.from.as_ref().zip(report.to.as_ref()) {
            Some((from, to)) => format!("setting {cause} from {from} to {to}"),
            None => format!("one {unit} more of {cause}"),
        };
        let measured = match &report.state {
            Some(state) => format!("the probability that {outcome} is {state}"),
            None => format!("the mean of {outcome}, in its {unit}s"),
        };
        let mut lines = vec![format!("The effect of {change} on {measured}, with 95% intervals:")];
        lines.extend(report.effects.iter().map(|effect| {
            let basis = match &effect.adjustment[..] {
                parents if parents.contains(outcome) => {
                    format!("if {outcome} is a cause of {cause}")
                }
                [] => "with nothing to adjust for".into(),
                parents => format!("adjusted for {}", parents.join(", ")),
            };
            format!("{}  {basis}", figures(effect))
        }));
        lines.push(format!("{}  unadjusted", figures(&report.unadjusted)));
        lines.extend((!report.undecided.is_empty()).then(|| {
            format!(
                "The table cannot tell these apart. --tier or --forbid would settle it, by directing the edges between {cause} and {}.",
                report.undecided.join(", ")
            )
        }));
        lines.push("This assumes that the network is right, and that no common cause is left out of the table.".into());
        lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
    }
}

fn figures(effect: &v2::Effect) -> String {
    let estimate = effect.estimate.map_or("unknown".into(), |value| format!("{value:+.4}"));
    let interval = effect.interval.map(|[low, high]| format!("({low:+.4} to {high:+.4})"));
    format!("{estimate:>12} {:<22}", interval.unwrap_or_default())
}
