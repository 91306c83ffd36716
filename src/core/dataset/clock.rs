//! Times of day, as hours.

/// How a column's times become numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    /// Earlier hours count as the next day's, so that bedtimes on both sides of midnight stay together.
    pub day_start: u8,
    /// Whether some are negative, or have parts of a second. They are then lengths of time, and are labelled exactly.
    pub is_stopwatch: bool,
}

impl Clock {
    pub fn in_day(self, hour: f64) -> f64 {
        if (0.0..f64::from(self.day_start)).contains(&hour) { hour + 24.0 } else { hour }
    }

    pub fn label(self, hour: f64) -> String {
        if self.is_stopwatch {
            return time_text(hour * 3600.0, 1);
        }
        let seconds = (hour * 3600.0).round() as u64;
        time_text((if self.day_start > 0 { seconds % 86_400 } else { seconds }) as f64, 1)
    }
}

/// To a thousandth of a second, with at least `hour_digits` digits for the hours.
pub fn time_text(seconds: f64, hour_digits: usize) -> String {
    let thousandths = (seconds.abs() * 1000.0).round() as u64;
    let (whole, fraction) = (thousandths / 1000, thousandths % 1000);
    let sign = if seconds < 0.0 && thousandths > 0 { "-" } else { "" };
    let start = format!("{sign}{:0hour_digits$}:{:02}", whole / 3600, whole / 60 % 60);
    match (whole % 60, fraction) {
        (0, 0) => start,
        (seconds, 0) => format!("{start}:{seconds:02}"),
        (seconds, _) => format!("{start}:{seconds:02}.{fraction:03}").trim_end_matches('0').into(),
    }
}
