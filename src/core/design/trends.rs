//! Finding the trend and the seasons that a table's readings have, beyond what their own past explains.

use std::f64::consts::TAU;

use crate::control::{Control, Halt};
use crate::count::long_dot;
use crate::dataset::{Nuisance, StudyDesign};
use crate::math::dot;

const MOST_DEGREE: usize = 6;
const MOST_SEASONS: usize = 8;
/// Frequencies are tried from one and a half cycles in the table's span, by quarter cycles, up to so many cycles.
const MOST_CYCLES: usize = 120;
/// Beside them, in steps: whole periods up to this, and the year in days, the year in weeks and the week in hours.
const LONGEST_WHOLE: usize = 31;
const CALENDAR: [f64; 3] = [365.25, 365.25 / 7.0, 168.0];
/// If many people share no more times than this, each time may have a level of its own.
const MOST_WAVES: usize = 24;
const FEWEST_IN_WAVE: usize = 10;

/// A reading in some rows.
pub struct Signal {
    pub rows: Vec<usize>,
    pub values: Vec<f64>,
    /// Its values one step earlier. Empty if no lag is learned from.
    pub past: Vec<f64>,
}

/// What the levels, the trends so far and its own past leave of a signal.
struct Left<'a> {
    rows: &'a [usize],
    values: Vec<f64>,
    /// Of length 1, if there is one.
    past: Vec<f64>,
    squares: f64,
    free_rows: f64,
}

impl Signal {
    fn left(&self, design: &StudyDesign) -> Left<'_> {
        let without = |values: &[f64]| {
            let cells = self.rows.iter().copied().zip(values.iter().copied());
            Nuisance::residuals(design, &Vec::from_iter(cells))
        };
        let (mut values, mut past) = (without(&self.values), without(&self.past));
        let length = dot(&past, &past).sqrt().max(1e-9);
        past.iter_mut().for_each(|own| *own /= length);
        let slope = dot(&values, &past);
        values.iter_mut().zip(&past).for_each(|(own, past)| *own -= slope * past);
        let mut people = Vec::from_iter(self.rows.iter().map(|&row| design.person(row)));
        people.dedup();
        let free_rows = self.rows.len().saturating_sub(people.len() + design.trends.len() + 1);
        let squares = dot(&values, &values).max(1e-6);
        Left { rows: &self.rows, values, past, squares, free_rows: free_rows as f64 }
    }
}

/// What is left of a signal and of its past, summed over the rows of each distinct time.
struct ByTime<'a> {
    left: &'a Left<'a>,
    sums: [Vec<f64>; 2],
}

impl<'a> ByTime<'a> {
    fn new(left: &'a Left, times: &[f64], distinct: &[f64]) -> Self {
        let summed = |values: &[f64]| {
            let mut sums = vec![0.0; distinct.len()];
            for (&row, value) in left.rows.iter().zip(values) {
                sums[distinct.partition_point(|&time| time < times[row])] += value;
            }
            sums
        };
        Self { left, sums: [summed(&left.values), summed(&left.past)] }
    }

    /// About twice what a wave would gain, in nats.
    fn gain(&self, [sines, cosines]: &[Vec<f64>; 2]) -> f64 {
        let [own, past] =
            self.sums.each_ref().map(|sums| (long_dot(sums, sines), long_dot(sums, cosines)));
        let Left { rows, squares, free_rows, .. } = self.left;
        let norm = rows.len() as f64 / 2.0;
        // The past holds some of the wave already, and the rest of it counts for more.
        let (shared, held) = (own.0 * past.0 + own.1 * past.1, past.0 * past.0 + past.1 * past.1);
        let more = shared * shared / (norm - held).max(norm / 50.0);
        free_rows * (own.0 * own.0 + own.1 * own.1 + more) / norm / squares
    }
}

/// The sine and the cosine at ascending times. Most are a whole step apart, and there the wave is only turned.
fn wave(frequency: f64, times: &[f64]) -> [Vec<f64>; 2] {
    let (turn, mut last, mut at) = (libm::sincos(TAU * frequency), f64::NAN, (0.0, 1.0));
    let next = |&time: &f64| {
        at = match time - std::mem::replace(&mut last, time) {
            1.0 => (at.0 * turn.1 + at.1 * turn.0, at.1 * turn.1 - at.0 * turn.0),
            _ => libm::sincos(TAU * frequency * time),
        };
        at
    };
    let (sines, cosines) = times.iter().map(next).unzip();
    [sines, cosines]
}

struct Search<'a> {
    /// With the trends that have been taken.
    design: StudyDesign,
    taken: Vec<Trend>,
    times: &'a [f64],
    distinct: &'a [f64],
    signals: &'a [Signal],
    left: Vec<Left<'a>>,
}

impl Search<'_> {
    fn with(&self, trends: &[Trend]) -> StudyDesign {
        let mut design = self.design.clone();
        design.trends.extend(trends.iter().map(|own| self.times.iter().map(|&t| own(t)).collect()));
        design
    }

    /// What further columns gain beyond BIC's price, summed over the signals for which they do.
    fn gain(&self, trends: &[Trend]) -> f64 {
        let design = self.with(trends);
        let of_signal = |(signal, before): (&Signal, &Left)| {
            let after = signal.left(&design);
            let price = trends.len() as f64 * libm::log(before.free_rows.max(8.0)) / 2.0;
            (after.free_rows / 2.0 * libm::log(before.squares / after.squares) - price).max(0.0)
        };
        self.signals.iter().zip(&self.left).map(of_signal).sum()
    }

    /// Takes the best of some sets of columns, if it gains more than the best of so many `tried` would by chance.
    fn take_best(&mut self, choices: impl Iterator<Item = Vec<Trend>>, tried: usize) -> bool {
        let best = choices.map(|own| (self.gain(&own), own)).max_by(|a, b| a.0.total_cmp(&b.0));
        let chance = libm::log((tried * self.signals.len()) as f64);
        let Some((_, trends)) = best.filter(|best| best.0 > chance) else { return false };
        self.design = self.with(&trends);
        self.taken.extend(trends);
        self.left = self.signals.iter().map(|own| own.left(&self.design)).collect();
        true
    }

    /// The frequency, in cycles for each step, whose wave explains most of some signal.
    fn strongest(&self, frequencies: &[f64], control: &Control) -> Result<f64, Halt> {
        let signals =
            Vec::from_iter(self.left.iter().map(|own| ByTime::new(own, self.times, self.distinct)));
        let shares = control.map(frequencies.len(), |place| {
            let wave = &wave(frequencies[place], self.distinct);
            Ok(signals.iter().map(|own| own.gain(wave)).map(|gain| gain * gain).sum::<f64>())
        })?;
        let best = (0..shares.len()).max_by(|&a, &b| shares[a].total_cmp(&shares[b]));
        Ok(best.map_or(0.0, |best| frequencies[best]))
    }
}

/// A column of a trend or a season, as a function of time.
pub type Trend = Box<dyn Fn(f64) -> f64 + Sync>;

/// Chebyshev's polynomials over the span.
fn polynomials(degree: usize, (first, span): (f64, f64)) -> Vec<Trend> {
    let angle = move |time: f64| libm::acos((2.0 * (time - first) / span - 1.0).clamp(-1.0, 1.0));
    let of = |degree: usize| Box::new(move |time| libm::cos(degree as f64 * angle(time))) as _;
    (1..=degree).map(of).collect()
}

/// With a span, it is the change of a season over that span, as when it grows or its frequency is a little off.
fn season(frequency: f64, changing: Option<(f64, f64)>) -> Vec<Trend> {
    let size =
        move |time: f64| changing.map_or(1.0, |(first, span)| 2.0 * (time - first) / span - 1.0);
    let of =
        |wave: fn(f64) -> f64| Box::new(move |time| size(time) * wave(TAU * frequency * time)) as _;
    vec![of(libm::sin), of(libm::cos)]
}

/// A level for each of the `times` but the first.
fn waves(times: &[f64]) -> Vec<Trend> {
    times[1..].iter().map(|&own| Box::new(move |time| f64::from(time == own)) as _).collect()
}

/// `people` and `times` are by row, and each person's rows are together. Times are in steps.
pub fn shared_trends(
    people: Vec<u32>,
    times: &[f64],
    signals: &[Signal],
    control: &Control,
) -> Result<Vec<Trend>, Halt> {
    let mut distinct = times.to_vec();
    distinct.sort_by(f64::total_cmp);
    distinct.dedup();
    let [first, .., last] = distinct[..] else { return Ok(Vec::new()) };
    let (design, span) = (StudyDesign { people, ..StudyDesign::default() }, last - first);
    let left = signals.iter().map(|own| own.left(&design)).collect();
    let mut search =
        Search { design, taken: Vec::new(), times, distinct: &distinct, signals, left };
    let degrees = 1..=MOST_DEGREE.min(distinct.len() - 1);
    let smooth = || degrees.clone().map(|degree| polynomials(degree, (first, span)));
    if distinct.len() <= MOST_WAVES.min(times.len() / FEWEST_IN_WAVE) {
        // Many people tell each wave's level at little cost, so any sign of a trend takes them all.
        let has_trend = search.take_best(smooth().chain([waves(&distinct)]), 1);
        return Ok(if has_trend { waves(&distinct) } else { Vec::new() });
    }
    let has_trend = search.take_best(smooth(), 1);
    let cycles = (6..=4 * MOST_CYCLES).map(|quarters| quarters as f64 / 4.0 / span);
    let periods = (2..=LONGEST_WHOLE).map(|period| period as f64).chain(CALENDAR);
    let harmonics = periods.flat_map(|period| [1.0, 2.0, 3.0].map(|times| times / period));
    let frequencies =
        Vec::from_iter(cycles.chain(harmonics).filter(|own| (1.5 / span..=0.5).contains(own)));
    for _ in 0..MOST_SEASONS.min(distinct.len() / 12) {
        let near = search.strongest(&frequencies, control)?;
        let around = (-12..=12).map(|part| (near + f64::from(part) / 64.0 / span).min(0.5));
        let frequency = search.strongest(&Vec::from_iter(around), control)?;
        if !search.take_best([season(frequency, None)].into_iter(), frequencies.len() / 4 + 1) {
            break;
        }
        search.take_best([season(frequency, Some((first, span)))].into_iter(), 1);
    }
    // A strong season can hide a trend.
    if !has_trend && !search.taken.is_empty() {
        search.take_best(smooth(), 1);
    }
    Ok(search.taken)
}
