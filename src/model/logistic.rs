//! Multinomial logistic regression, by L-BFGS from each state's own block of the Hessian.
//!
//! Twice those blocks bound the whole Hessian, and with two states a step on them is Newton's own. They are dear, so they
//! are measured again only after a long step.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::math::{Cholesky, add_multiple, dot};

use super::equations::{EachRow, Equations};
use super::gaussian::factor;
use super::local::Design;

/// A normal prior with a standard deviation of about 3 on every coefficient, which keeps them finite
/// where the parents separate the states.
const RIDGE: f64 = 0.1;
const MOST_PASSES: usize = 100;
/// The fit ends when a step would gain less than this, in nats.
const CONVERGED: f64 = 1e-8;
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

struct Problem<'a> {
    child: usize,
    design: &'a Design,
    rows: EachRow<'a>,
}

impl Problem<'_> {
    /// Also sums each of the `blocks` that it is given.
    fn pass(&self, coefficients: Vec<f64>, blocks: &mut [Equations]) -> Result<Point, Halt> {
        let width = self.design.width;
        let mut gradient: Vec<f64> = coefficients.iter().map(|own| -RIDGE * own).collect();
        let mut ln_posterior = -RIDGE / 2.0 * dot(&coefficients, &coefficients);
        let (mut terms, mut odds) = (Vec::new(), Vec::new());
        (self.rows)(&mut |row, weight| {
            terms.clear();
            terms.extend(self.design.regressors(row));
            let logit =
                |slopes: &[f64]| terms.iter().map(|&(place, x)| slopes[place] * x).sum::<f64>();
            odds.clear();
            odds.extend(coefficients.chunks_exact(width).map(logit));
            let (highest, seen) =
                (odds.iter().copied().fold(f64::MIN, f64::max), row[self.child] as usize);
            let own = odds[seen] - highest;
            odds.iter_mut().for_each(|own| {
                *own = if *own == highest { 1.0 } else { libm::exp(*own - highest) }
            });
            let total: f64 = odds.iter().sum();
            ln_posterior += weight * (own - libm::log(total));
            for (state, (gradient, odds)) in gradient.chunks_exact_mut(width).zip(&odds).enumerate()
            {
                let (p, is_seen) = (odds / total, f64::from(state == seen));
                terms.iter().for_each(|&(place, x)| gradient[place] += weight * (is_seen - p) * x);
                blocks
                    .get_mut(state)
                    .into_iter()
                    .for_each(|block| block.add(&terms, 2.0 * weight * p * (1.0 - p), 0.0));
            }
        })?;
        Ok(Point { coefficients, ln_posterior, gradient })
    }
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
    control: &Control,
) -> Result<Vec<Vec<f64>>, Halt> {
    let (problem, count) =
        (Problem { child, design, rows }, if start.len() == 2 { 1 } else { start.len() });
    let _lease = control.memory().lease(Equations::bytes(design, 2 * count))?;
    let measured = |coefficients: Vec<f64>| {
        let empty = |_| control.check().map(|()| Equations::new(design, RIDGE));
        let mut blocks = (0..count).map(empty).collect::<Result<Vec<_>, Halt>>()?;
        let point = problem.pass(coefficients, &mut blocks)?;
        let factors = blocks.into_iter().map(|block| factor(&block.products, control));
        Ok((point, factors.collect::<Result<Vec<_>, Halt>>()?))
    };
    let ((mut point, mut blocks), mut history, mut trust) =
        (measured(start.concat())?, Vec::new(), 1.0f64);
    for _ in 0..MOST_PASSES {
        let mut step = direction(&point.gradient, &history, &blocks, design.width);
        if trust * dot(&step, &point.gradient) < 2.0 * CONVERGED {
            break;
        }
        let longest = step.iter().fold(0.0, |longest, own| own.abs().max(longest));
        let share = trust * (LONGEST_STEP / longest).min(1.0);
        step.iter_mut().for_each(|own| *own *= share);
        let moved =
            Vec::from_iter(point.coefficients.iter().zip(&step).map(|(own, step)| own + step));
        let (next, fresh) = match share * longest > LONG_STEP {
            true => measured(moved).map(|(next, blocks)| (next, Some(blocks)))?,
            false => (problem.pass(moved, &mut [])?, None),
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
