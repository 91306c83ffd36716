//! A typed value as a spreadsheet would show it.

use calamine::{Data, ExcelDateTime, ExcelDateTimeType};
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
            _ => date(moment, 0),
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
    // A spreadsheet's dates start in 1900. Earlier ones are moved up by whole cycles of the calendar.
    let cycles = ((-25_000.0 - days) / 146_097.0).ceil().max(0.0);
    let serial = (25_569.0 + days + 146_097.0 * cycles).clamp(0.0, 2.9e6);
    date(
        &ExcelDateTime::new(serial, ExcelDateTimeType::DateTime, false),
        (400.0 * cycles.min(1e6)) as i64,
    )
}

fn date(moment: &ExcelDateTime, years_back: i64) -> String {
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    let day = format!("{}-{month:02}-{day:02}", i64::from(year) - years_back);
    match (hour, minute, second) {
        (0, 0, 0) => day,
        _ => format!("{day} {hour:02}:{minute:02}:{second:02}"),
    }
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
