//! The two values that a cause goes between, and the state of the outcome that is measured.

use dagsmith_core::dataset::{Distribution, Transform};
use dagsmith_model::Contrast;

use crate::api::inputs::{Names, Prepared};
use crate::api::protocol::{Failure, Stated};

/// A number goes up by one unit, unless its middle half spans more units than this.
const MOST_UNITS: f64 = 50.0;

/// With the decimals that tell apart numbers which are `step` apart, and two more.
pub fn rounded(number: f64, step: f64) -> f64 {
    let scale = libm::pow(10.0, 2.0 - libm::log10(step).floor());
    Some((number * scale).round() / scale).filter(|own| own.is_finite()).unwrap_or(number)
}

/// One unit about the median if that is a fair step among the rows, and otherwise the quartiles.
fn usual_values(numbers: &Distribution) -> [f64; 2] {
    let [low, first, median, third, high] =
        [0.05, 0.25, 0.5, 0.75, 0.95].map(|share| numbers.quantile(share));
    let from = match numbers.is_whole() {
        true => median.min(high - 1.0),
        false => (10.0 * median - 5.0).round() / 10.0,
    };
    if low <= from && from + 1.0 <= high && third - first <= MOST_UNITS {
        return [from, rounded(from + 1.0, 1.0)];
    }
    let (least, most) = numbers.range().unwrap_or_default();
    let pairs = [[first, third], [low, high]].into_iter();
    let [from, to] = pairs.into_iter().find(|own| own[0] < own[1]).unwrap_or([least, most]);
    [from, to].map(|end| rounded(end, 10.0 * (to - from)))
}

pub struct Values<'a>(pub &'a Prepared);

impl Values<'_> {
    fn refusal(&self, variable: usize, reason: &str) -> Failure {
        let name = Names(self.0.dataset.schema()).name(variable);
        Failure::invalid_job(format!("the variable \"{name}\" {reason}"))
    }

    fn state(
        &self,
        variable: usize,
        chosen: Option<String>,
        is_last: bool,
    ) -> Result<usize, Failure> {
        let own = &self.0.dataset.schema().variables()[variable];
        let answers = own.answers();
        let reason = match chosen {
            None if own.continuous => return Ok(0),
            Some(_) if own.continuous => "is a number, and has no states".into(),
            _ if answers.len() < 2 => "has only one state, so nothing can change it".into(),
            None => return Ok(if is_last { answers.len() - 1 } else { 0 }),
            Some(chosen) => match answers.iter().position(|answer| *answer == chosen) {
                Some(state) => return Ok(state),
                None => format!("has no state \"{chosen}\"; it has {}", answers.join(", ")),
            },
        };
        Err(self.refusal(variable, &reason))
    }

    /// One that is not given lies the usual step from the other.
    fn numbers(&self, cause: usize, stated: [&Option<Stated>; 2]) -> Result<[f64; 2], Failure> {
        let numbers = Distribution::new(self.0.dataset.observed_numbers(cause));
        let ((least, most), encoder) =
            (numbers.range().unwrap_or_default(), &self.0.encoders()[cause]);
        let is_ranked = *encoder.transform() != Transform::Identity;
        // A curve goes on straight past the rows, but not for ever.
        let reach = 10.0 * (most - least);
        let read = |stated: &Stated| {
            let text = stated.to_string();
            let is_label = matches!(stated, Stated::Text(_)) && !is_ranked;
            let number =
                is_label.then(|| encoder.number(&text)).flatten().or(text.trim().parse().ok());
            let reason = match number {
                Some(number) if (least - reach..=most + reach).contains(&number) => {
                    return Ok(number);
                }
                Some(_) => {
                    format!("runs from {least} to {most}, and the rows say nothing of {text}")
                }
                None => format!("is a number, and \"{text}\" is not one"),
            };
            Err(self.refusal(cause, &reason))
        };
        let [from, to] = stated.map(|own| own.as_ref().map(read).transpose());
        let usual @ [usual_from, usual_to] = usual_values(&numbers);
        let step = usual_to - usual_from;
        Ok(match (from?, to?) {
            (Some(from), to) => [from, to.unwrap_or(rounded(from + step, step))],
            (None, Some(to)) => [rounded(to - step, step), to],
            (None, None) => usual,
        })
    }

    pub fn contrast(
        &self,
        [cause, outcome]: [usize; 2],
        stated @ [from, to]: [&Option<Stated>; 2],
        state: &Option<String>,
    ) -> Result<Contrast, Failure> {
        let text = |stated: &Option<Stated>| stated.as_ref().map(Stated::to_string);
        let values = match self.0.dataset.schema().is_continuous(cause) {
            true => self.numbers(cause, stated)?,
            false => [self.state(cause, text(from), false)?, self.state(cause, text(to), true)?]
                .map(|own| own as f64),
        };
        if values[0] == values[1] {
            return Err(Failure::invalid_job(
                "the cause must go `from` one value `to` another, but both are the same",
            ));
        }
        Ok(Contrast { cause, outcome, values, state: self.state(outcome, state.clone(), true)? })
    }

    /// A state, a scale's level, a time of day or a number, as a job could give it.
    pub fn label(&self, variable: usize, value: f64) -> String {
        let own = &self.0.dataset.schema().variables()[variable];
        if !own.continuous {
            return own.states[value as usize].clone();
        }
        let encoder = &self.0.encoders()[variable];
        if *encoder.transform() != Transform::Identity {
            return value.to_string();
        }
        let level = encoder.levels().find(|level| level.1 == value).map(|level| level.0.into());
        level.or(own.clock.map(|clock| clock.label(value))).unwrap_or_else(|| value.to_string())
    }
}
