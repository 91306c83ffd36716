//! A table's rows person by person and in the order of time, and which of them follow each other.

use super::people::count_of;
use super::times::spacing;

/// A distance of more than this many usual ones is a hole.
const HOLE: f64 = 1.5;
/// Times are evenly spaced if this share of their distances are alike.
pub const REGULAR: f64 = 0.6;
/// With no more times than this, which most people share, those are a schedule of visits however they are spaced.
const MOST_SCHEDULED: usize = 24;

/// Each list is by place in the sequence.
pub struct Sequence {
    pub lines: Vec<usize>,
    pub people: Vec<u32>,
    /// A row that follows another has the next number. Empty without a time, as is the next.
    pub steps: Vec<i64>,
    /// In steps, from the earliest.
    pub times: Vec<f64>,
    /// The share of the rows whose time is that of the same person's row before.
    pub repeats: f64,
}

/// The times' places in the schedule, if they follow an uneven one.
fn scheduled(times: &[Option<f64>], people: usize) -> Option<Vec<Option<f64>>> {
    let mut distinct = Vec::from_iter(times.iter().flatten().copied());
    distinct.sort_by(f64::total_cmp);
    distinct.dedup();
    let is_shared = people > 1 && distinct.len() <= MOST_SCHEDULED.min(3 * times.len() / people);
    let place = |time: f64| distinct.partition_point(|&own| own < time) as f64;
    (is_shared && spacing(distinct.iter().copied()).1 < REGULAR)
        .then(|| times.iter().map(|time| time.map(place)).collect())
}

/// The distance of one step. Where visits were skipped it is less than the median.
fn usual_step(mut gaps: Vec<f64>) -> f64 {
    gaps.retain(|&gap| gap > 0.0);
    gaps.sort_by(f64::total_cmp);
    let Some(&short) = gaps.get(gaps.len() / 4) else { return 1.0 };
    let is_whole = |gap: &&f64| (*gap / short - (*gap / short).round().max(1.0)).abs() < 0.12;
    let is_grid = gaps.iter().filter(is_whole).count() as f64 >= 0.95 * gaps.len() as f64;
    let single = &gaps[..gaps.partition_point(|&gap| !is_grid || gap <= HOLE * short)];
    // Months differ in length, so on a grid the step is a mean.
    if is_grid { single.iter().sum::<f64>() / single.len() as f64 } else { gaps[gaps.len() / 2] }
}

impl Sequence {
    /// `people` and `times` are by line. Rows with no time come last, and follow nothing.
    pub fn new(people: &[u32], times: Option<&[Option<f64>]>) -> Self {
        let schedule = times.and_then(|times| scheduled(times, count_of(people)));
        let times = schedule.as_deref().or(times);
        let time = |line: usize| times.and_then(|times| times[line]).unwrap_or(f64::INFINITY);
        let mut lines = Vec::from_iter(0..people.len());
        lines.sort_by(|&a, &b| people[a].cmp(&people[b]).then(time(a).total_cmp(&time(b))));
        let gap = |pair: &[usize]| {
            Some(time(pair[1]) - time(pair[0]))
                .filter(|gap| gap.is_finite() && people[pair[0]] == people[pair[1]])
        };
        let gaps = Vec::from_iter(lines.windows(2).map(gap));
        let step = usual_step(gaps.iter().flatten().copied().collect());
        let advance = |gap: &Option<f64>| match gap.map(|gap| gap / step) {
            Some(steps) if steps > HOLE => steps.round().clamp(2.0, 1e9) as i64,
            Some(steps) if steps > 0.0 => 1,
            _ => 2,
        };
        let steps = gaps.iter().map(advance).scan(0, |step, more| {
            *step += more;
            Some(*step)
        });
        let first = lines.iter().map(|&line| time(line)).fold(f64::INFINITY, f64::min);
        let since = |&line: &usize| Some((time(line) - first) / step).filter(|own| own.is_finite());
        let timed = if times.is_some() { lines.len() } else { 0 };
        Self {
            people: lines.iter().map(|&line| people[line]).collect(),
            steps: [0].into_iter().chain(steps).take(timed).collect(),
            times: lines.iter().map(|line| since(line).unwrap_or(0.0)).take(timed).collect(),
            repeats: gaps.iter().filter(|&&gap| gap == Some(0.0)).count() as f64
                / lines.len() as f64,
            lines,
        }
    }

    /// Whether the row at a place has so many steps right before it.
    pub fn has_past(&self, place: usize, lags: usize) -> bool {
        (1..=lags)
            .all(|lag| lag <= place && self.steps[place - lag] + lag as i64 == self.steps[place])
    }

    /// With only some of its places. People are numbered anew.
    pub fn keeping(&self, keep: impl Fn(usize) -> bool) -> Self {
        let places = Vec::from_iter((0..self.lines.len()).filter(|&place| keep(place)));
        let runs = places.chunk_by(|&a, &b| self.people[a] == self.people[b]);
        Self {
            lines: places.iter().map(|&place| self.lines[place]).collect(),
            people: runs
                .zip(0..)
                .flat_map(|(run, person)| std::iter::repeat_n(person, run.len()))
                .collect(),
            steps: places.iter().filter_map(|&place| self.steps.get(place).copied()).collect(),
            times: places.iter().filter_map(|&place| self.times.get(place).copied()).collect(),
            repeats: self.repeats,
        }
    }
}
