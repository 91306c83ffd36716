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
    /// The value that the cause starts at [default: its first state, or a number from the middle of the rows]
    #[arg(long, value_name = "VALUE", allow_negative_numbers = true)]
    from: Option<String>,
    /// The value that the cause is set to
    #[arg(long, value_name = "VALUE", allow_negative_numbers = true)]
    to: Option<String>,
    /// The state of the outcome whose probability is measured [default: its last]
    #[arg(long)]
    state: Option<String>,
    /// Adjust for these, in the place of all that comes before the cause
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', num_args = 0..=1)]
    adjust: Option<Vec<String>>,
    /// Also give the effect within each group of this column
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,
    /// How often gaps are drawn [default: 40]
    #[arg(long, value_name = "N")]
    replicates: Option<u32>,
    #[command(flatten)]
    network: GivenNetwork,
    #[command(flatten)]
    flags: JobFlags,
}

impl Effect {
    pub fn execute(&self) -> Result<String, Failure> {
        let Self { cause, outcome, from, to, state, adjust, by, replicates, flags, .. } = self;
        let mut table = session::open(&self.file)?;
        let needs_network = adjust.is_none() || self.network.is_named();
        let network =
            if needs_network { self.network.fields(flags, &mut table)? } else { json!({}) };
        let task = json!({
            "task": "effect", "arcs": network["arcs"], "latent": network["latent"], "directions": network["directions"],
            "cause": cause, "outcome": outcome, "from": from, "to": to, "state": state, "adjust": adjust, "by": by,
            "replicates": replicates,
        });
        flags.output(task, &mut table, |report| match report {
            Report::Effect(report) => Some(self.summary(report)),
            _ => None,
        })
    }

    fn summary(&self, report: &EffectReport) -> String {
        let Self { cause, outcome, .. } = self;
        let [from, to] = [&report.from, &report.to].map(|own| own.as_deref().unwrap_or_default());
        let measured = match &report.state {
            Some(state) => format!("the probability that {outcome} is {state}"),
            None => format!("the mean of {outcome}"),
        };
        let units = if report.ranked { ", with numbers as normal scores" } else { "" };
        let mut lines = vec![format!(
            "The effect of setting {cause} from {from} to {to} on {measured}{units}, with 95% intervals:"
        )];
        for effect in &report.effects {
            let basis = match &effect.adjustment[..] {
                names if names.contains(outcome) => format!("if {outcome} is a cause of {cause}"),
                [] => "with nothing to adjust for".into(),
                names => format!("adjusted for {}", names.join(", ")),
            };
            lines.push(format!("{}  {basis}", figures(effect)));
            lines.extend(
                effect
                    .groups
                    .iter()
                    .map(|own| format!("{}  in {}", figures(&own.effect), own.state)),
            );
            lines.extend(remarks(effect).into_iter().map(|remark| format!("{:14}{remark}", "")));
        }
        lines.push(format!("{}  unadjusted", figures(&report.unadjusted)));
        for (names, role) in [(&report.mediators, "mediators"), (&report.colliders, "colliders")] {
            lines.extend(
                (!names.is_empty())
                    .then(|| format!("The network takes these for {role}: {}.", names.join(", "))),
            );
        }
        lines.extend((!report.undecided.is_empty()).then(|| {
            format!(
                "The table cannot tell these apart. --tier or --forbid would settle it, by directing the edges between {cause} and {}.",
                report.undecided.join(", ")
            )
        }));
        lines.push(format!("This assumes that all of those come before {cause}, and that no common cause is left out."));
        lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
    }
}

fn figures(effect: &v2::Effect) -> String {
    let estimate = effect.estimate.map_or("unknown".into(), |value| format!("{value:+.4}"));
    let interval = effect.interval.map(|[low, high]| format!("({low:+.4} to {high:+.4})"));
    format!("{estimate:>12} {:<22}", interval.unwrap_or_default())
}

fn remarks(effect: &v2::Effect) -> Vec<String> {
    let arms = effect.arms.map(|[from, to]| format!(", with arms of {from} and {to}"));
    let gaps = (effect.rows_with_gaps > 0.0)
        .then(|| format!("; gaps were drawn in {}", effect.rows_with_gaps));
    let ratio = |name: &str, estimate: f64, interval: Option<[f64; 2]>| {
        let interval = interval.map(|[low, high]| format!(" ({low:.3} to {high:.3})"));
        format!("{name} {estimate:.3}{}", interval.unwrap_or_default())
    };
    let all = [
        effect.reason.map(String::from),
        (effect.rows > 0.0).then(|| {
            format!("{} rows{}{}", effect.rows, arms.unwrap_or_default(), gaps.unwrap_or_default())
        }),
        effect.overlap.as_ref().map(|own| {
            let limits = own.holds_for.iter().map(|limit| format!(": {limit}"));
            format!(
                "It holds only where the arms overlap, without {} rows{}",
                own.rows_left_out,
                String::from_iter(limits)
            )
        }),
        effect.risk_ratio.as_ref().map(|own| ratio("Risk ratio", own.estimate, own.interval)),
        effect.odds_ratio.as_ref().map(|own| ratio("Odds ratio", own.estimate, own.interval)),
        effect.e_value.as_ref().map(|own| format!("E-value {:.2}", own.estimate)),
        effect
            .robustness_value
            .as_ref()
            .map(|own| format!("Robustness value {:.1}%", 100.0 * own.estimate)),
    ];
    all.into_iter().flatten().collect()
}
