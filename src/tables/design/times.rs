//! Reading a column's cells as points in time.

use chrono::{Datelike, NaiveDate, NaiveTime, Timelike};

use crate::guesses::{Flag, Order};
use crate::plan::{ColumnPlan, Value};
use crate::table::TextColumn;

/// With every separator as a space. A month alone is tried as its first day.
const DATES: [&str; 10] = [
    "%Y %m %d", "%Y%m%d", "%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y", "%d %B %Y", "%B %d %Y",
    "%d %B %y", "%d %Y %m",
];
const TIMES: [&str; 4] = ["%I:%M:%S %p", "%I:%M %p", "%H:%M:%S", "%H:%M"];
/// A way of reading is dropped at once if it fails on most of so many texts.
const FIRST_TRIED: usize = 8;
/// It must read this share of the texts.
const READ: f64 = 0.95;
const STARTS: [&str; 5] = ["baseline", "screening", "pre", "before", "enrol"];

/// In days from a Monday.
fn day_of(text: &str, format: &str, is_month: bool) -> Option<f64> {
    let is_separator = |letter: char| !letter.is_ascii_alphanumeric() && letter != ':';
    let spaced = format!("{}{}", if is_month { "1 " } else { "" }, text.replace(is_separator, " "));
    let (date, rest) = NaiveDate::parse_and_remainder(spaced.trim(), format).ok()?;
    let rest = rest.trim_start_matches([' ', 'T']);
    let time = TIMES.iter().find_map(|format| NaiveTime::parse_and_remainder(rest, format).ok());
    let seconds =
        time.map(|(time, _)| time.num_seconds_from_midnight()).or(rest.is_empty().then_some(0))?;
    (date.year() > 1000)
        .then(|| f64::from(date.num_days_from_ce() - 1) + f64::from(seconds) / 86_400.0)
}

/// The usual distance between some times, and the share of the distances that are near it.
pub fn spacing(times: impl Iterator<Item = f64>) -> (f64, f64) {
    let mut times = Vec::from_iter(times);
    times.sort_by(f64::total_cmp);
    times.dedup();
    let mut gaps = Vec::from_iter(times.windows(2).map(|pair| pair[1] - pair[0]));
    gaps.sort_by(f64::total_cmp);
    let Some(&usual) = gaps.get(gaps.len() / 2) else { return (1.0, 0.0) };
    let near = gaps.iter().filter(|&gap| (gap - usual).abs() <= 0.15 * usual).count();
    (usual, near as f64 / gaps.len() as f64)
}

/// Daily dates that never fall on a weekend are counted in working days.
fn in_working_days(mut days: Vec<Option<f64>>) -> Vec<Option<f64>> {
    let known = || days.iter().flatten().copied();
    if spacing(known()).0 == 1.0 && known().count() > 10 && known().all(|day| day % 7.0 < 5.0) {
        days.iter_mut().flatten().for_each(|day| *day -= 2.0 * (*day / 7.0).floor());
    }
    days
}

/// "Week 4" is 4, "2021-Q2" lies between 2021 and 2022, and "baseline" is 0.
fn labelled(texts: &[Option<&str>]) -> Vec<Option<f64>> {
    let numbers = |text: &str| -> Vec<f64> {
        text.split(|own: char| !own.is_ascii_digit()).filter_map(|run| run.parse().ok()).collect()
    };
    let in_year = |text: &str| match numbers(text)[..] {
        [year, part] | [part, year] if (1800.0..2200.0).contains(&year) => Some((year, part)),
        _ => None,
    };
    let parts = texts
        .iter()
        .flatten()
        .filter_map(|text| in_year(text))
        .map(|own| own.1)
        .fold(1.0, f64::max);
    let time = |text: &str| {
        let starts =
            || STARTS.iter().any(|word| text.to_lowercase().starts_with(word)).then_some(0.0);
        let dated = in_year(text).map(|(year, part)| year * parts + part);
        dated.or_else(starts).or_else(|| numbers(text).first().copied())
    };
    texts.iter().map(|text| time((*text)?)).collect()
}

/// By the code of each text, with `None` for a gap. If they are no times, gives a text that shows it.
pub fn times_of<'a>(
    column: &'a TextColumn,
    plan: &ColumnPlan,
) -> Result<Vec<Option<f64>>, &'a str> {
    let texts =
        Vec::from_iter(column.texts().map(|text| Some(text).filter(|own| !plan.is_gap(own))));
    let known = texts.iter().flatten().count() as f64;
    let is_read = |times: &Vec<Option<f64>>| times.iter().flatten().count() as f64 >= READ * known;
    let each = |read: &dyn Fn(&str) -> Option<f64>| {
        Vec::from_iter(texts.iter().map(|text| read((*text)?)))
    };
    let numbers = each(&|text| plan.vocabulary.number(text));
    // A number is a date only as 20210104 is.
    let is_date =
        |text: &str| plan.vocabulary.number(text).is_none_or(|own| (19e6..21e6).contains(&own));
    let ways =
        [false, true].into_iter().flat_map(|is_month| DATES.map(|format| (format, is_month)));
    let dates = ways.filter(|_| plan.flag == Some(Flag::Date) || !is_read(&numbers)).filter_map(
        |(format, is_month)| {
            let read = |text: &str| day_of(text, format, is_month).filter(|_| is_date(text));
            let first = texts.iter().flatten().take(FIRST_TRIED);
            (2 * first.clone().filter_map(|text| read(text)).count() > first.count())
                .then(|| each(&read))
        },
    );
    // Where days and months can be swapped, the more regular reading is the right one.
    let regularity = |days: &Vec<Option<f64>>| spacing(days.iter().flatten().copied()).1;
    let dates =
        dates.filter(is_read).reduce(|a, b| if regularity(&b) > regularity(&a) { b } else { a });
    let by_order = || {
        let place = |text: &str| {
            if let Value::State(at) = plan.value(text) { Some(at as f64) } else { None }
        };
        (plan.order != Order::Unknown).then(|| each(&place))
    };
    let found = dates.map(in_working_days).or(Some(numbers).filter(is_read));
    let found = found.or_else(|| {
        Some(labelled(&texts)).filter(|own| is_read(own) && plan.flag != Some(Flag::Date))
    });
    found.or_else(by_order).filter(is_read).ok_or(texts.iter().flatten().next().unwrap_or(&""))
}
