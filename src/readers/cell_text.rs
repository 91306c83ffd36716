//! A typed value as a spreadsheet would show it.

use calamine::Data;
use chrono::{DateTime, NaiveDateTime, Timelike};
use dagsmith_core::dataset::time_text;

const SECONDS_A_DAY: f64 = 86_400.0;

pub fn text_of(value: &Data) -> String {
    match value {
        Data::Bool(truth) => truth.to_string().to_uppercase(),
        // Spreadsheets keep 15 digits, and hide what arithmetic leaves in the rest.
        Data::Float(number) if number.fract() != 0.0 => {
            format!("{number:.14e}").parse().unwrap_or(*number).to_string()
        }
        Data::DateTime(moment) if (0.0..3e6).contains(&moment.as_f64()) => match moment.as_f64() {
            days if days < 1.0 || moment.is_duration() => clock(days * SECONDS_A_DAY),
            days => moment.as_datetime().map_or_else(|| days.to_string(), date),
        },
        Data::DateTime(length)
            if length.as_f64() < 0.0 && (length.is_duration() || length.as_f64() > -1.0) =>
        {
            clock(length.as_f64() * SECONDS_A_DAY)
        }
        Data::DurationIso(text) => iso_seconds(text).map_or_else(|| text.clone(), clock),
        other => other.to_string(),
    }
}

pub fn clock(seconds: f64) -> String {
    time_text(seconds, 2)
}

pub fn date_after_1970(days: f64) -> String {
    let moment = DateTime::from_timestamp_millis((days * SECONDS_A_DAY * 1000.0).round() as i64);
    moment.map_or_else(|| days.to_string(), |moment| date(moment.naive_utc()))
}

fn date(moment: NaiveDateTime) -> String {
    let is_midnight = moment.num_seconds_from_midnight() == 0;
    moment.format(if is_midnight { "%F" } else { "%F %H:%M:%S" }).to_string()
}

/// Of a time as OpenDocument stores it, such as `PT09H30M00S`.
fn iso_seconds(text: &str) -> Option<f64> {
    let part = |part: &str| {
        let (amount, unit) = part.split_at_checked(part.len() - 1)?;
        let (_, seconds) =
            [("H", 3600.0), ("M", 60.0), ("S", 1.0)].into_iter().find(|one| one.0 == unit)?;
        Some(amount.parse::<f64>().ok()? * seconds)
    };
    let (sign, text) = text.strip_prefix('-').map_or((1.0, text), |rest| (-1.0, rest));
    text.strip_prefix("PT")?
        .split_inclusive(['H', 'M', 'S'])
        .map(|one| Some(sign * part(one)?))
        .sum()
}
