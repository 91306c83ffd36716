//! Multinomial logistic regression, by L-BFGS from each state's own block of the Hessian.
//!
//! Twice those blocks bound the whole Hessian, and with two states a step on them is Newton's own. They are dear, so they
//! are measured again only after a long step.

use dagsmith_core::control::{Control, Halt, Lease};
use dagsmith_core::math::{Cholesky, add_multiple, dot};

use super::equations::{EachRow, Equations};
use super::gaussian::factor;
use super::local::Design;

/// A normal prior with a standard deviation of about 3 on every coefficient, which keeps them finite
/// where the parents separate the states.
const RIDGE: f64 = 0.1;
const MOST_PASSES: usize = 100;
/// A fit ends when a step would gain less than this, in nats. The second is a tenth of a standard error, which is enough for
/// rows that were drawn at random.
pub const CONVERGED: f64 = 1e-7;
pub const ROUGHLY: f64 = 5e-3;
/// Far from the optimum a step can overshoot, so no coefficient moves more than the first at once. The second is long.
const LONGEST_STEP: f64 = 2.0;
const LONG_STEP: f64 = 0.4;
const REMEMBERED: usize = 10;

/// What one pass over the rows tells of some coefficients. Those of all the states are in one list.
struct Point {
    coefficients: Vec<f64>,
    ln_posterior: f64,
    gradient: Vec<f64>,
}

/// The rows, with their regressors worked out once.
struct Problem {
    width: usize,
    /// Row after row: the regressors that are not zero, with their places.
    terms: Vec<(usize, f64)>,
    /// By row: where its terms end, the state that was seen, and its weight.
    rows: Vec<(usize, usize, f64)>,
    _lease: Lease,
}

/// Turns a list by state and then by place into one by place and then by state, or back.
fn transposed(list: &[f64], length: usize) -> Vec<f64> {
    (0..length).flat_map(|at| list[at..].iter().step_by(length).copied()).collect()
}

impl Problem {
    fn new(child: usize, design: &Design, each: EachRow, control: &Control) -> Result<Self, Halt> {
        let mut count = 0;
        each(&mut |_, _| count += 1)?;
        let most = count * (1 + design.parents.len() + design.terms.len());
        let _lease = control.memory().lease(16.0 * most as f64 + 24.0 * count as f64)?;
        let (mut terms, mut rows) = (Vec::with_capacity(most), Vec::with_capacity(count));
        each(&mut |row, weight| {
            design.regressors(row).for_each(|term| terms.push(term));
            rows.push((terms.len(), row[child] as usize, weight));
        })?;
        Ok(Self { width: design.width, terms, rows, _lease })
    }

    /// Also sums each of the `blocks` that it is given.
    fn pass(
        &self,
        coefficients: Vec<f64>,
        blocks: &mut [Equations],
        control: &Control,
    ) -> Result<Point, Halt> {
        let (states, slopes) =
            (coefficients.len() / self.width, transposed(&coefficients, self.width));
        let mut gradient = Vec::from_iter(slopes.iter().map(|own| -RIDGE * own));
        let mut ln_posterior = -RIDGE / 2.0 * dot(&slopes, &slopes);
        let (mut odds, mut start) = (vec![0.0; states], 0);
        for (step, &(end, seen, weight)) in self.rows.iter().enumerate() {
            control.check_step(step)?;
            let terms = &self.terms[std::mem::replace(&mut start, end)..end];
            ln_posterior += weight * probabilities(&slopes, terms, seen, &mut odds);
            for (block, p) in blocks.iter_mut().zip(&odds) {
                block.add(terms, 2.0 * weight * p * (1.0 - p), 0.0);
            }
            odds[seen] -= 1.0;
            for &(place, x) in terms {
                add_multiple(&mut gradient[place * states..][..states], -weight * x, &odds);
            }
        }
        Ok(Point { coefficients, ln_posterior, gradient: transposed(&gradient, states) })
    }
}

/// Writes each state's probability in one row, and returns the logarithm of the one that was `seen`.
#[inline(never)]
fn probabilities(slopes: &[f64], terms: &[(usize, f64)], seen: usize, odds: &mut [f64]) -> f64 {
    let states = odds.len();
    odds.fill(0.0);
    terms.iter().for_each(|&(place, x)| add_multiple(odds, x, &slopes[place * states..][..states]));
    let highest = odds.iter().fold(f64::MIN, |most, &own| if own > most { own } else { most });
    let own = odds[seen] - highest;
    odds.iter_mut()
        .for_each(|own| *own = if *own == highest { 1.0 } else { libm::exp(*own - highest) });
    let total: f64 = odds.iter().sum();
    let share = 1.0 / total;
    odds.iter_mut().for_each(|own| *own *= share);
    own - libm::log(total)
}

/// The two loops of L-BFGS. `history` holds each step with the fall in the gradient that it made. Two states share a block.
fn direction(
    gradient: &[f64],
    history: &[(Vec<f64>, Vec<f64>)],
    blocks: &[Cholesky],
    width: usize,
) -> Vec<f64> {
    let (mut step, mut shares) = (gradient.to_vec(), Vec::new());
    for (moved, fall) in history.iter().rev() {
        shares.push(dot(moved, &step) / dot(moved, fall));
        add_multiple(&mut step, -shares[shares.len() - 1], fall);
    }
    step.chunks_exact_mut(width)
        .zip(blocks.iter().cycle())
        .for_each(|(own, block)| block.solve(own));
    // A shift of all states changes no probability, and the prior likes them best around zero.
    let (mut mean, states) = (vec![0.0; width], (step.len() / width) as f64);
    step.chunks_exact(width).for_each(|own| add_multiple(&mut mean, 1.0 / states, own));
    step.chunks_exact_mut(width).for_each(|own| add_multiple(own, -1.0, &mean));
    for ((moved, fall), share) in history.iter().zip(shares.into_iter().rev()) {
        let along = dot(fall, &step) / dot(moved, fall);
        add_multiple(&mut step, share - along, moved);
    }
    step
}

/// For each state its coefficients, from a `start` whose states add up to zero.
pub fn logistic(
    child: usize,
    start: Vec<Vec<f64>>,
    design: &Design,
    rows: EachRow,
    least_gain: f64,
    control: &Control,
) -> Result<Vec<Vec<f64>>, Halt> {
    let (problem, count) = (
        Problem::new(child, design, rows, control)?,
        if start.len() == 2 { 1 } else { start.len() },
    );
    let _lease = control.memory().lease(Equations::bytes(design, 2 * count))?;
    let measured = |coefficients: Vec<f64>| {
        let empty = |_| control.check().map(|()| Equations::new(design, RIDGE));
        let mut blocks = (0..count).map(empty).collect::<Result<Vec<_>, Halt>>()?;
        let point = problem.pass(coefficients, &mut blocks, control)?;
        let factors = blocks.into_iter().map(|block| factor(&block.products, control));
        Ok((point, factors.collect::<Result<Vec<_>, Halt>>()?))
    };
    let ((mut point, mut blocks), mut history, mut trust) =
        (measured(start.concat())?, Vec::new(), 1.0f64);
    for _ in 0..MOST_PASSES {
        let mut step = direction(&point.gradient, &history, &blocks, design.width);
        if trust * dot(&step, &point.gradient) < 2.0 * least_gain {
            break;
        }
        let longest = step.iter().fold(0.0, |longest, own| own.abs().max(longest));
        let share = trust * (LONGEST_STEP / longest).min(1.0);
        step.iter_mut().for_each(|own| *own *= share);
        let moved =
            Vec::from_iter(point.coefficients.iter().zip(&step).map(|(own, step)| own + step));
        let (next, fresh) = match share * longest > LONG_STEP {
            true => measured(moved).map(|(next, blocks)| (next, Some(blocks)))?,
            false => (problem.pass(moved, &mut [], control)?, None),
        };
        if next.ln_posterior < point.ln_posterior {
            trust /= 3.0;
            continue;
        }
        let fall = Vec::from_iter(
            point.gradient.iter().zip(&next.gradient).map(|(before, after)| before - after),
        );
        history.drain(..if fresh.is_some() { history.len() } else { history.len() / REMEMBERED });
        history.extend((dot(&step, &fall) > 0.0).then_some((step, fall)));
        (point, blocks, trust) = (next, fresh.unwrap_or(blocks), 1.0);
    }
    Ok(point.coefficients.chunks_exact(design.width).map(Vec::from).collect())
}
