//! Drawing rows from a network, and likelihood weighting (Fung and Chang, 1989).

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::math::Random;

use super::{Finding, Network, Posterior};

/// Weighted samples are drawn in this many streams, whatever the number of threads.
const STREAMS: usize = 64;

pub struct Sampler<'a> {
    network: &'a Network,
    random: Random,
    /// The last row drawn.
    pub states: Vec<usize>,
}

impl<'a> Sampler<'a> {
    pub fn new(network: &'a Network, seed: u64, stream: usize) -> Self {
        Self { network, random: Random::new(seed, stream as u64), states: vec![0; network.size()] }
    }

    /// Draws the variables that have no finding, and returns ln P(observations | their parents).
    pub fn draw(&mut self, findings: &[Finding]) -> f64 {
        let mut log_weight = 0.0;
        for &child in self.network.dag.topological_order() {
            let row = self.network.row(child, &self.states);
            self.states[child] = match findings[child] {
                Finding::Set(state) => state,
                Finding::Observed(state) => {
                    log_weight += libm::log(row[state]);
                    state
                }
                Finding::Unknown => self.random.weighted(row.iter().copied()),
            };
        }
        log_weight
    }
}

/// Sums of weights, as multiples of the largest weight so far.
struct Weights {
    log_largest: f64,
    by_state: Vec<Vec<f64>>,
    total: f64,
    squares: f64,
}

impl Weights {
    fn new(network: &Network) -> Self {
        let by_state =
            (0..network.size()).map(|variable| vec![0.0; network.arity(variable)]).collect();
        Self { log_largest: f64::MIN, by_state, total: 0.0, squares: 0.0 }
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

    fn add_row(&mut self, log_weight: f64, states: &[usize]) {
        let weight = self.scale_for(log_weight);
        self.by_state.iter_mut().zip(states).for_each(|(sums, &state)| sums[state] += weight);
        (self.total, self.squares) = (self.total + weight, self.squares + weight * weight);
    }

    fn joined(mut self, other: Self) -> Self {
        let scale = self.scale_for(other.log_largest);
        let pairs = self.by_state.iter_mut().flatten().zip(other.by_state.iter().flatten());
        pairs.for_each(|(sum, more)| *sum += scale * more);
        self.total += scale * other.total;
        self.squares += scale * scale * other.squares;
        self
    }
}

/// An estimate, and the number of unweighted samples that it is worth. `None` if no sample agreed
/// with the observations.
pub fn weigh_samples(
    network: &Network,
    findings: &[Finding],
    samples: usize,
    seed: u64,
    control: &Control,
) -> Result<Option<(Posterior, f64)>, Halt> {
    let parts = control.map(STREAMS, |stream| {
        control.phase("Sampling", Some(stream as f64 / STREAMS as f64));
        let (mut sampler, mut weights) =
            (Sampler::new(network, seed, stream), Weights::new(network));
        for step in 0..(stream..samples).step_by(STREAMS).len() {
            control.check_step(step)?;
            weights.add_row(sampler.draw(findings), &sampler.states);
        }
        Ok(weights)
    })?;
    let Weights { log_largest, mut by_state, total, squares } =
        parts.into_iter().fold(Weights::new(network), Weights::joined);
    by_state.iter_mut().flatten().for_each(|sum| *sum /= total);
    let posterior = Posterior {
        marginals: by_state,
        log_evidence: log_largest + libm::log(total / samples as f64),
    };
    Ok((total > 0.0).then_some((posterior, total * total / squares)))
}
