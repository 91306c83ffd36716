//! Reading times of day, and finding the hour at which a column's day starts.

use dagsmith_core::dataset::Clock;

/// The day starts in a stretch of at least this many hours without a time, if midnight is in a shorter one.
const QUIET_HOURS: u8 = 6;

/// Of `8:55`, `08:55:30`, `8:55 pm` or `-0:10`. R and spreadsheets may put a day of 1899 before it.
fn hours(text: &str) -> Option<f64> {
    // Most texts are turned away here.
    let text = text.bytes().any(|byte| byte == b':').then(|| text.trim())?;
    if let Some(length) =
        text.strip_prefix(['-', '−']).filter(|rest| rest.starts_with(char::is_numeric))
    {
        return hours(length).map(|hours| 0.0 - hours);
    }
    let dated = ["1899-12-30", "1899-12-31"].iter().find_map(|day| text.strip_prefix(day));
    let text = dated.map_or(text, |rest| rest.trim_matches([' ', 'T', 'Z']));
    let (hour, rest) = text.split_once(':').filter(|(hour, _)| hour.len() <= 2)?;
    let (rest, half) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
    let (minute, second) = rest.trim_end().split_once(':').unwrap_or((rest.trim_end(), "00"));
    let sixtieths = |text: &str| {
        let has_two_digits = text.split('.').next().is_some_and(|whole| whole.len() == 2);
        text.parse::<f64>().ok().filter(|value| has_two_digits && (0.0..60.0).contains(value))
    };
    let hour = match (hour.parse::<u8>().ok()?, half.to_lowercase().replace('.', "").as_str()) {
        (hour, "") => hour,
        (hour @ 1..=12, "am") => hour % 12,
        (hour @ 1..=12, "pm") => hour % 12 + 12,
        _ => return None,
    };
    Some(f64::from(hour) + (60.0 * sixtieths(minute)? + sixtieths(second)?) / 3600.0)
}

/// `None` unless four in five of the texts are times. `texts` are no gaps.
pub fn clock_of<'a>(texts: impl Iterator<Item = &'a str>) -> Option<Clock> {
    let (mut used, mut times, mut all) = ([false; 101], 0, 0);
    let (mut has_negatives, mut has_fractions) = (false, false);
    for text in texts {
        all += 1;
        if let Some(hour) = hours(text) {
            used[hour as usize] = true;
            times += 1;
            has_negatives |= hour < 0.0;
            has_fractions |= (hour * 3.6e6).round() % 1000.0 != 0.0;
        }
    }
    // The hours without a time that come just before `hour`, around the clock.
    let quiet = |hour: u8| {
        (1..24).take_while(|back| !used[usize::from((hour + 24 - back) % 24)]).count() as u8
    };
    let mut starts = (0..24).filter(|&hour| used[usize::from(hour)]);
    let first = starts.next().filter(|_| !used[24..].contains(&true));
    let later = first.and_then(|first| {
        let start = starts.max_by_key(|&hour| quiet(hour))?;
        (quiet(start) >= QUIET_HOURS && quiet(first) < QUIET_HOURS)
            .then(|| start - quiet(start) / 2)
    });
    let is_stopwatch = has_negatives || (has_fractions && !used[1..].contains(&true));
    let day_start = later.filter(|_| !is_stopwatch).unwrap_or(0);
    (times > 0 && 5 * times >= 4 * all).then_some(Clock { day_start, is_stopwatch })
}

pub fn hour_on(clock: Clock, text: &str) -> Option<f64> {
    hours(text).map(|hour| clock.in_day(hour))
}
