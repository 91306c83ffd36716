//! What the `effect` task says.

use dagsmith_model::{Analysis, Limit, Means, Sample, Unknown};
use serde::Serialize;
use ts_rs::TS;

use super::contrast::{Values, rounded};
use crate::api::inputs::Names;
use crate::api::protocol::Pdag;
use crate::api::reports::Study;
use crate::study::{Bounded, FEWEST_DRAWS, Pooled, e_values};

/// An arm whose risk is this near to 0 or 1 has no ratio.
const NO_CASES: f64 = 1e-7;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum EffectEstimator {
    /// For a cause that is a category.
    DoublyRobust,
    /// For one that is a number.
    Regression,
    /// Between readings, without each person's level and any trend.
    Within,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct EffectReport {
    #[serde(flatten)]
    pub study: Study,
    /// The two values that the cause goes between.
    pub from: Option<String>,
    pub to: Option<String>,
    /// Null for an outcome that is a number.
    pub state: Option<String>,
    /// Whether the units of numbers are normal scores of their ranks.
    pub ranked: bool,
    pub estimator: EffectEstimator,
    /// One for each possible adjustment.
    pub effects: Vec<Effect>,
    /// From the rows in which the cause and the outcome are both known.
    pub unadjusted: Effect,
    /// The variables whose edge to the cause may point either way, if that matters.
    pub undecided: Vec<String>,
    /// With `adjust` and `arcs`: those of its members that the network takes for mediators, and for colliders.
    pub mediators: Vec<String>,
    pub colliders: Vec<String>,
    /// With `pag`: whether that leaves room for a hidden common cause which no adjustment removes.
    pub may_be_confounded: Option<bool>,
    /// Whether `from` or `to` lies outside the rows' range.
    pub beyond: bool,
    /// The network's class, and the same with the directions that the rules or the person add.
    pub cpdag: Pdag,
    pub pdag: Pdag,
    /// The resamples from which gaps were drawn.
    pub replicates: usize,
}

/// Why an effect has no interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum NoInterval {
    /// The outcome is taken to come before the cause, so an effect of 0 is assumed.
    RuledOut,
    /// No set of measured variables closes the back-door paths of the person's network.
    NoAdjustment,
    NoRows,
    NoOverlap,
    TooFewRows,
    /// The outcome is the same in all rows, or follows from the others exactly.
    NoNoise,
    Stopped,
}

impl NoInterval {
    fn reason(self) -> &'static str {
        match self {
            Self::RuledOut => {
                "The outcome is taken to come before the cause, so no effect is assumed and none is measured."
            }
            Self::NoAdjustment => {
                "In this network no set of measured variables closes every back-door path, so adjusting cannot give the effect."
            }
            Self::NoRows => {
                "There is no row with a known outcome for one of the cause's two values."
            }
            Self::NoOverlap => "The cause does not vary among rows that are otherwise alike.",
            Self::TooFewRows => {
                "There are too few rows for an interval: each arm needs six, from at least three people."
            }
            Self::NoNoise => {
                "The outcome does not vary among rows that are alike, so there is no interval."
            }
            Self::Stopped => "The work was stopped before it had an interval.",
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Effect {
    /// What was adjusted for. It is the outcome alone if that comes first.
    pub adjustment: Vec<String>,
    /// Those that were too much for the rows, and bear clearly on neither the cause nor the outcome.
    pub passed_over: Vec<String>,
    /// A change in a number's mean, or in a state's probability. Null if the rows cannot tell it.
    pub estimate: Option<f64>,
    /// 95%.
    pub interval: Option<[f64; 2]>,
    pub no_interval: Option<NoInterval>,
    /// The same in words.
    pub reason: Option<&'static str>,
    /// The mean or the probability under `from`, and under `to`.
    pub means: Option<[f64; 2]>,
    pub risk_ratio: Option<Ratio>,
    pub odds_ratio: Option<Ratio>,
    /// For a probability: the risk ratio that a hidden confounder would need with both the cause and the outcome.
    pub e_value: Option<Sensitivity>,
    /// For a number: the share of what is left of both that it would need to explain.
    pub robustness_value: Option<Sensitivity>,
    /// That it rests on.
    pub rows: f64,
    /// Those under `from` and under `to`, if the cause is a category.
    pub arms: Option<[f64; 2]>,
    /// The people, or the stretches of a series, that count as independent.
    pub units: Option<f64>,
    /// Those of the rows in which gaps were drawn.
    pub rows_with_gaps: f64,
    /// Further rows, which were left out for a far value.
    pub outliers: f64,
    /// If the arms overlap only in some rows, for which alone the effect holds.
    pub overlap: Option<Overlap>,
    /// With `by`.
    pub groups: Vec<GroupEffect>,
    /// False if the network has no path of arrows from the cause to the outcome.
    pub has_path: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Ratio {
    pub estimate: f64,
    pub interval: Option<[f64; 2]>,
}

/// What would explain away the estimate, and what would bring its interval to no effect.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Sensitivity {
    pub estimate: f64,
    pub limit: Option<f64>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Overlap {
    pub rows_left_out: f64,
    /// What the rows that are left have in common, as in "site is c".
    pub holds_for: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct GroupEffect {
    pub state: String,
    pub effect: Effect,
}

fn holds_for(values: &Values, (variable, limit): &(usize, Limit)) -> String {
    let (name, label) =
        (Names(values.0.dataset.schema()).name(*variable), |own| values.label(*variable, own));
    match *limit {
        Limit::States(ref states) => {
            format!(
                "{name} is {}",
                Vec::from_iter(states.iter().map(|&own| label(own as f64))).join(" or ")
            )
        }
        Limit::Range([low, high]) => {
            let [low, high] = [low, high].map(|end| label(rounded(end, high - low)));
            format!("{name} is from {low} to {high}")
        }
    }
}

impl Effect {
    pub(super) fn without_interval(self, why: NoInterval) -> Self {
        Self { interval: None, no_interval: Some(why), reason: Some(why.reason()), ..self }
    }

    pub(super) fn unknown(why: Unknown) -> Self {
        Self::default().without_interval(match why {
            Unknown::NoRows => NoInterval::NoRows,
            Unknown::NoOverlap => NoInterval::NoOverlap,
        })
    }

    /// From the `draws` that are done. `is_probability` says what the outcome is.
    pub(super) fn found(
        values: &Values,
        analysis: &Analysis,
        draws: &[Means],
        is_probability: bool,
    ) -> Self {
        let Sample { rows, units, arms, rows_with_gaps, outliers, ref overlap, is_too_small } =
            analysis.sample;
        let overlap = overlap.as_ref().map(|own| Overlap {
            rows_left_out: own.rows_left_out,
            holds_for: own.limits.iter().map(|limit| holds_for(values, limit)).collect(),
        });
        let mut this =
            Self { rows, units, arms, rows_with_gaps, outliers, overlap, ..Self::default() };
        if draws.is_empty() {
            return this.without_interval(NoInterval::Stopped);
        }
        let pooled = Pooled::new(draws);
        let lacking = match () {
            () if is_too_small => Some(NoInterval::TooFewRows),
            () if analysis.has_gaps() && draws.len() < FEWEST_DRAWS => Some(NoInterval::Stopped),
            () => None,
        };
        let told =
            |own: Bounded| Bounded { interval: own.interval.filter(|_| lacking.is_none()), ..own };
        // A straight line within people can leave the range of a probability.
        let has_risks =
            is_probability && pooled.0.values.iter().all(|own| (-0.02..=1.02).contains(own));
        let on = |scale: fn(f64) -> f64| {
            has_risks.then(|| pooled.difference_on(scale)).flatten().map(told)
        };
        let difference = on(|risk| risk).unwrap_or_else(|| told(pooled.difference()));
        let is_clear = pooled.0.values.iter().all(|own| (NO_CASES..1.0 - NO_CASES).contains(own));
        let [ln_ratio, ln_odds] = [libm::log, |risk| libm::log(risk / (1.0 - risk))]
            .map(|scale| on(scale).filter(|_| is_clear));
        [this.risk_ratio, this.odds_ratio] = [ln_ratio, ln_odds].map(|own| {
            own.map(|own| own.map(libm::exp))
                .map(|Bounded { estimate, interval }| Ratio { estimate, interval })
        });
        let sensitivity = |(estimate, limit)| Sensitivity { estimate, limit };
        this.e_value = ln_ratio.filter(|_| lacking.is_none()).map(e_values).map(sensitivity);
        this.robustness_value = (!is_probability && difference.interval.is_some())
            .then(|| sensitivity(pooled.robustness(difference)));
        this.means =
            Some(pooled.0.values.map(|own| if has_risks { own.clamp(0.0, 1.0) } else { own }));
        (this.estimate, this.interval) = (Some(difference.estimate), difference.interval);
        match lacking.or(difference.interval.is_none().then_some(NoInterval::NoNoise)) {
            Some(why) => this.without_interval(why),
            None => this,
        }
    }
}
