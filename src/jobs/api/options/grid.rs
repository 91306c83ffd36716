//! The equivalent sample sizes, or the penalties, that a sweep visits.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::score_choice::checked_ess;
use crate::api::protocol::{Failure, checked_count};

const MOST_POINTS: usize = 1000;

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct EssGrid {
    from: Option<f64>,
    to: Option<f64>,
    /// The distance between values, on a grid that is not logarithmic.
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<f64>,
    /// The number of values, ends included, instead of `step`. 40 on a logarithmic grid.
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<u32>,
    /// Equal ratios between values.
    #[serde(skip_serializing_if = "Option::is_none")]
    log: Option<bool>,
}

const FROM: f64 = 0.1;
const TO: f64 = 4.0;
const STEP: f64 = 0.1;
const LOGARITHMIC_POINTS: u32 = 40;
const PENALTY_POINTS: u32 = 9;

/// To twelve digits, so that three steps of 0.1 give 0.3.
pub fn tidy(value: f64) -> f64 {
    format!("{value:.11e}").parse().unwrap_or(value)
}

impl EssGrid {
    /// That of Correia et al. (2019).
    pub fn usual() -> Self {
        Self { from: Some(FROM), to: Some(TO), step: Some(STEP), ..Self::default() }
    }

    /// A grid of penalties that says nothing runs from half of the job's own to twice it.
    pub fn penalties(&self, own: f64) -> Result<Vec<f64>, Failure> {
        let own = own.max(FROM);
        let (from, to) = (Some(self.from.unwrap_or(own / 2.0)), Some(self.to.unwrap_or(own * 2.0)));
        if self.step.is_some() || self.points.is_some() {
            return Self { from, to, ..self.clone() }.values();
        }
        Self { from, to, step: None, points: Some(PENALTY_POINTS), log: Some(true) }.values()
    }

    pub fn values(&self) -> Result<Vec<f64>, Failure> {
        let from = checked_ess(self.from.unwrap_or(FROM))?.get();
        let to = checked_ess(self.to.unwrap_or(TO))?.get();
        let (log, step) = (self.log == Some(true), self.step.unwrap_or(STEP));
        let points = self.points.or(log.then_some(LOGARITHMIC_POINTS));
        if to < from {
            return Err(Failure::invalid_job(format!(
                "the grid of ESS values is empty, because `ess.from` ({from}) is above `ess.to` ({to})"
            )));
        } else if step <= 0.0 {
            return Err(Failure::invalid_job(format!(
                "the grid's `ess.step` must be above 0, but is {step}"
            )));
        } else if self.step.is_some() && points.is_some() {
            return Err(Failure::invalid_job(
                "the grid has both a `step` and a number of `points`; a logarithmic grid takes `points`",
            ));
        }
        let count = points.unwrap_or(((to - from) / step + 1.0 + 1e-9) as u32);
        let count =
            checked_count(count, 1..=MOST_POINTS, "the number of values in the grid", "ess")?;
        let value = |index: usize| {
            let share = index as f64 / (count - 1).max(1) as f64;
            tidy(match points {
                None => from + index as f64 * step,
                Some(_) if log => from * libm::pow(to / from, share),
                Some(_) => from + share * (to - from),
            })
        };
        let mut values: Vec<f64> = (0..count).map(value).collect();
        values.dedup();
        Ok(values)
    }
}
