//! Undoing the bias that centring gives to slopes on the past (Nickell, 1981).
//!
//! A person's mean holds their later readings, which hold today's noise. So after centring the noise leans against the
//! lags, by about one over the number of visits, and an unrelated reading seems to oppose its own past. How far it leans
//! follows from the slopes themselves. They are found by iteration, and the readings are then moved so that least squares
//! gives them. Only slopes and correlations that are clearly there take part, since the iteration would magnify chance.

use super::readings::Column;
use crate::control::{Control, Halt};
use crate::dataset::{Dataset, StudyDesign};
use crate::math::{Cholesky, Matrix, add_multiple, dot};

/// Noise is followed for this many steps.
const HORIZON: usize = 40;
const ROUNDS: usize = 40;
/// What is clear, in standard errors, and how often that is judged again.
const CLEAR: f64 = 3.0;
const PASSES: usize = 3;
/// With more lagged columns than this, each variable is corrected for its own past alone.
const MOST_JOINT: usize = 48;
/// In standard units, for each row.
const RIDGE: f64 = 1e-6;

/// For each distance in steps: the pairs of one person's rows that are so far apart, each divided by the person's rows.
fn pairs_by_distance(design: &StudyDesign) -> Vec<f64> {
    let mut visits: Vec<(u32, i64)> =
        design.people.iter().copied().zip(design.steps.iter().copied()).collect();
    visits.sort_unstable();
    let mut pairs = vec![0.0; HORIZON + 1];
    for own in visits.chunk_by(|a, b| a.0 == b.0) {
        for (place, (_, step)) in own.iter().enumerate() {
            let distances = own[place + 1..].iter().map(|later| (later.1 - step) as usize);
            let near = distances.take_while(|&distance| distance <= HORIZON);
            near.for_each(|distance| pairs[distance] += 1.0 / own.len() as f64);
        }
    }
    let reach = pairs.iter().rposition(|&own| own > 0.0).unwrap_or(0);
    pairs.truncate(reach + 1);
    pairs
}

/// The regression of some present columns on some lagged ones.
struct Autoregression {
    /// For each lagged column: how far back it lies, and the present column that it is a lag of.
    sources: Vec<(usize, Option<usize>)>,
    /// Sums of products: among the lagged columns, of each present one with those, and among the present ones.
    lagged: Matrix,
    cross: Vec<Vec<f64>>,
    present: Matrix,
    free_rows: f64,
}

impl Autoregression {
    /// The covariance of the noise that `slopes` leave.
    fn noise(&self, slopes: &[Vec<f64>]) -> Matrix {
        let spread =
            |own: &Vec<f64>| (0..own.len()).map(|row| dot(&self.lagged[row], own)).collect();
        let spread: Vec<Vec<f64>> = slopes.iter().map(spread).collect();
        Matrix::from_fn(slopes.len(), |a, b| {
            let explained = dot(&slopes[a], &self.cross[b]) + dot(&slopes[b], &self.cross[a]);
            (self.present[a][b] - explained + dot(&slopes[a], &spread[b])) / self.free_rows
        })
    }

    /// For each present column: what centring takes from the sums of products of its noise with the lagged columns.
    fn lost(&self, slopes: &[Vec<f64>], is_clear: &[Vec<bool>], pairs: &[f64]) -> Vec<Vec<f64>> {
        let all = self.noise(slopes);
        let noise = Matrix::from_fn(all.size(), |a, b| {
            let is_clear =
                all[a][b] * all[a][b] * self.free_rows > CLEAR * CLEAR * all[a][a] * all[b][b];
            if is_clear || a == b { all[a][b] } else { 0.0 }
        });
        let kept = |(own, is_clear): (&Vec<f64>, &Vec<bool>)| {
            own.iter().zip(is_clear).map(|(slope, &is)| slope * f64::from(is)).collect()
        };
        let slopes: Vec<Vec<f64>> = slopes.iter().zip(is_clear).map(kept).collect();
        let of_column = |column: usize| {
            // The covariance of this column's noise with the present columns, so many steps later.
            let (mut responses, mut lost) =
                (vec![noise[column].to_vec()], vec![0.0; self.sources.len()]);
            for (distance, &count) in pairs.iter().enumerate().skip(1) {
                let at_lag = |&(lag, source): &(usize, Option<usize>)| {
                    Some(responses[distance.checked_sub(lag)?][source?])
                };
                let lagged =
                    Vec::from_iter(self.sources.iter().map(|own| at_lag(own).unwrap_or(0.0)));
                add_multiple(&mut lost, count, &lagged);
                responses.push(slopes.iter().map(|own| dot(own, &lagged)).collect());
            }
            lost
        };
        (0..slopes.len()).map(of_column).collect()
    }

    /// What to add to each present column's slopes.
    fn corrections(&self, pairs: &[f64], control: &Control) -> Result<Vec<Vec<f64>>, Halt> {
        let factor = Cholesky::of(&self.lagged);
        let solved = |mut sums: Vec<Vec<f64>>| {
            sums.iter_mut().for_each(|own| factor.solve(own));
            sums
        };
        let (plain, lags) = (solved(self.cross.clone()), self.sources.len());
        let inverse =
            solved((0..lags).map(|a| (0..lags).map(|b| f64::from(a == b)).collect()).collect());
        let with = |added: &[Vec<f64>]| {
            let mut slopes = plain.clone();
            slopes.iter_mut().zip(added).for_each(|(own, more)| add_multiple(own, 1.0, more));
            slopes
        };
        let mut added = vec![vec![0.0; lags]; plain.len()];
        for _ in 0..PASSES {
            let (slopes, mut last) = (with(&added), f64::MAX);
            let noise = self.noise(&slopes);
            let is_clear = |own: usize, lag: usize| {
                let square = slopes[own][lag] * slopes[own][lag];
                self.sources[lag].1 == Some(own)
                    || square > CLEAR * CLEAR * noise[own][own] * inverse[lag][lag]
            };
            let is_clear = Vec::from_iter(
                (0..plain.len()).map(|own| (0..lags).map(|lag| is_clear(own, lag)).collect()),
            );
            added.iter_mut().for_each(|own| own.fill(0.0));
            for _ in 0..ROUNDS {
                control.check()?;
                let next = solved(self.lost(&with(&added), &is_clear, pairs));
                let moves = next.iter().flatten().zip(added.iter().flatten());
                let change: f64 = moves.map(|(a, b)| (a - b) * (a - b)).sum();
                // Near a random walk there may be no fixed point, and the rounds then come nearest where they slow most.
                if !(1e-10..last).contains(&change) {
                    break;
                }
                (added, last) = (next, change);
            }
        }
        Ok(added)
    }
}

fn correct_together(
    dataset: &Dataset,
    mut columns: Vec<&mut Column>,
    pairs: &[f64],
    control: &Control,
) -> Result<(), Halt> {
    let (schema, copies) = (dataset.schema(), f64::from(dataset.count_per_row()));
    columns.sort_by_key(|own| schema.role(own.variable).lag);
    let first_lag = columns.partition_point(|own| schema.role(own.variable).lag == 0);
    let (present, lagged) = columns.split_at_mut(first_lag);
    let state = |own: &Column| own.state.map(|at| &schema.variables()[own.variable].states[at]);
    let source = |own: &&mut Column| {
        let is_source = |other: &&mut Column| {
            other.variable == schema.source(own.variable) && state(other) == state(own)
        };
        (schema.role(own.variable).lag, present.iter().position(is_source))
    };
    let product = |a: &Column, b: &Column| dot(&a.values, &b.values) / copies;
    let (ridge, design) = (RIDGE * dataset.rows() as f64, dataset.design());
    let regression = Autoregression {
        sources: lagged.iter().map(source).collect(),
        lagged: Matrix::from_fn(lagged.len(), |a, b| {
            product(lagged[a], lagged[b]) + ridge * f64::from(a == b)
        }),
        cross: present.iter().map(|a| lagged.iter().map(|b| product(a, b)).collect()).collect(),
        present: Matrix::from_fn(present.len(), |a, b| product(present[a], present[b])),
        free_rows: (dataset.rows() - design.persons()).max(1) as f64,
    };
    for (column, added) in present.iter_mut().zip(regression.corrections(pairs, control)?) {
        column.correction = vec![0.0; dataset.lines()];
        for (lag, slope) in lagged.iter().zip(added) {
            add_multiple(&mut column.correction, slope, &lag.values);
        }
    }
    Ok(())
}

/// Fills in the corrections of the columns that have lags.
pub fn correct(
    dataset: &Dataset,
    columns: &mut [Vec<Column>],
    control: &Control,
) -> Result<(), Halt> {
    let (schema, design) = (dataset.schema(), dataset.design());
    let series = |own: &Column| schema.role(own.variable).series;
    let mut all = Vec::from_iter(columns.iter_mut().flatten().filter(|own| series(own).is_some()));
    let lagged = all.iter().filter(|own| schema.role(own.variable).lag > 0).count();
    if lagged == 0 || design.people.is_empty() {
        return Ok(());
    }
    let pairs = &pairs_by_distance(design);
    if lagged <= MOST_JOINT.min((dataset.rows() - design.persons()) / 8) {
        return correct_together(dataset, all, pairs, control);
    }
    all.sort_by_key(|own| series(own));
    all.chunk_by_mut(|a, b| series(a) == series(b)).try_for_each(|own| {
        correct_together(dataset, own.iter_mut().map(|own| &mut **own).collect(), pairs, control)
    })
}
