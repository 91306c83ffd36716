//! Likelihood weighting (Fung and Chang, 1989), which any network allows.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::math::Random;

use super::{Belief, Beliefs, Finding, Model};

/// Weighted samples are drawn in this many streams, whatever the number of threads.
const STREAMS: usize = 64;

/// Sums of weights, as multiples of the largest weight so far.
struct Weights {
    log_largest: f64,
    /// Empty for a number.
    by_state: Vec<Vec<f64>>,
    total: f64,
    squares: f64,
    /// Sample after sample, if there are numbers: its log weight, and then each number.
    kept: Vec<f64>,
}

impl Weights {
    fn new(network: &Model) -> Self {
        let variables = network.schema.variables().iter();
        let by_state = variables.map(|own| vec![0.0; if own.continuous { 0 } else { own.arity() }]);
        let by_state = by_state.collect();
        Self { log_largest: f64::MIN, by_state, total: 0.0, squares: 0.0, kept: Vec::new() }
    }

    /// Makes room for a weight, and returns it as a multiple of the largest.
    fn scale_for(&mut self, log_weight: f64) -> f64 {
        if log_weight > self.log_largest {
            let shrink = libm::exp(self.log_largest - log_weight);
            self.by_state.iter_mut().flatten().for_each(|sum| *sum *= shrink);
            (self.total, self.squares) = (self.total * shrink, self.squares * shrink * shrink);
            self.log_largest = log_weight;
        }
        libm::exp(log_weight - self.log_largest)
    }

    fn add_row(&mut self, log_weight: f64, row: &[f64], numbers: &[usize]) {
        let weight = self.scale_for(log_weight);
        let categories = self.by_state.iter_mut().zip(row).filter(|(sums, _)| !sums.is_empty());
        categories.for_each(|(sums, &state)| sums[state as usize] += weight);
        (self.total, self.squares) = (self.total + weight, self.squares + weight * weight);
        if !numbers.is_empty() {
            self.kept.push(log_weight);
            self.kept.extend(numbers.iter().map(|&variable| row[variable]));
        }
    }

    fn joined(mut self, other: Self) -> Self {
        let scale = self.scale_for(other.log_largest);
        let pairs = self.by_state.iter_mut().flatten().zip(other.by_state.iter().flatten());
        pairs.for_each(|(sum, more)| *sum += scale * more);
        self.total += scale * other.total;
        self.squares += scale * scale * other.squares;
        self.kept.extend(other.kept);
        self
    }
}

fn numbers_in(network: &Model) -> Vec<usize> {
    (0..network.size()).filter(|&variable| network.schema.is_continuous(variable)).collect()
}

/// Categories are summed as they are drawn, but every draw of a number is kept, for its quantiles.
pub fn bytes_per_sample(network: &Model) -> f64 {
    match numbers_in(network).len() {
        0 => 0.0,
        numbers => 24.0 * (numbers + 1) as f64,
    }
}

/// `None` if no sample agreed with the observations.
pub fn sampled_beliefs(
    network: &Model,
    findings: &[Finding],
    samples: usize,
    seed: u64,
    control: &Control,
) -> Result<Option<Beliefs>, Halt> {
    let _lease = control.memory().lease(samples as f64 * bytes_per_sample(network))?;
    let numbers = &numbers_in(network);
    let parts = control.map(STREAMS, |stream| {
        control.phase("Sampling", Some(stream as f64 / STREAMS as f64));
        let (mut random, mut weights) = (Random::new(seed, stream as u64), Weights::new(network));
        let mut row = vec![0.0; network.size()];
        for step in 0..(stream..samples).step_by(STREAMS).len() {
            control.check_step(step)?;
            weights.add_row(network.draw(findings, &mut row, &mut random), &row, numbers);
        }
        Ok(weights)
    })?;
    let Weights { log_largest, by_state, total, squares, kept } =
        parts.into_iter().fold(Weights::new(network), Weights::joined);
    if !total.is_normal() {
        return Ok(None);
    }
    let kept = kept.chunks(numbers.len() + 1);
    let shares = Vec::from_iter(kept.clone().map(|own| libm::exp(own[0] - log_largest) / total));
    let by_variable = control.map(network.size(), |variable| {
        let Ok(place) = numbers.binary_search(&variable) else {
            return Ok(Belief::States(by_state[variable].iter().map(|sum| sum / total).collect()));
        };
        let mut values =
            Vec::from_iter(kept.clone().map(|own| own[place + 1]).zip(shares.iter().copied()));
        values.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        Ok(Belief::Sample(values))
    })?;
    Ok(Some(Beliefs {
        by_variable,
        ln_evidence: log_largest + libm::log(total / samples as f64)
            - network.ln_units_observed(findings),
        effective_samples: Some(total * total / squares),
    }))
}
