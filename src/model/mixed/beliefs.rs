//! Every variable's distribution in a network with numbers, given some findings.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::math::{Random, dot, ln_sum_exp, normal_quantile};

use super::gaussian::JointNormal;
use super::local::Local;
use super::network::MixedNetwork;
use crate::Finding;

/// Samples are drawn in this many streams, whatever the number of threads.
const STREAMS: usize = 64;

/// Numbers are in standard units.
pub enum Belief {
    /// The probability of each state.
    States(Vec<f64>),
    Normal {
        mean: f64,
        deviation: f64,
    },
    /// Values in ascending order, each with its probability.
    Sample(Vec<(f64, f64)>),
}

impl Belief {
    /// A normal distribution is summed at this many of its quantiles.
    const POINTS: usize = 400;

    /// Of a number: the value below which a share `p` lies.
    pub fn quantile(&self, p: f64) -> f64 {
        match self {
            Self::States(_) => f64::NAN,
            Self::Normal { mean, deviation } => mean + deviation * normal_quantile(p),
            Self::Sample(values) => {
                let mut left = p;
                let reached = values.iter().find(|(_, share)| {
                    left -= share;
                    left <= 0.0
                });
                reached.or(values.last()).map_or(f64::NAN, |&(value, _)| value)
            }
        }
    }

    /// Of a number: the mean of a function of it. That of a linear function is exact.
    pub fn mean_of(&self, function: impl Fn(f64) -> f64) -> f64 {
        if let Self::Sample(values) = self {
            return values.iter().map(|&(value, share)| share * function(value)).sum();
        }
        let at = |point: usize| function(self.quantile((point as f64 + 0.5) / Self::POINTS as f64));
        let middle = function(self.quantile(0.5));
        middle
            + (0..Self::POINTS).map(|point| at(point) - middle).sum::<f64>() / Self::POINTS as f64
    }
}

pub struct Beliefs {
    pub by_variable: Vec<Belief>,
    /// The log density of the observations in their own units, under the interventions.
    pub ln_evidence: f64,
    /// The number of unweighted samples that it is worth, unless it is exact.
    pub effective_samples: Option<f64>,
}

fn ln_units_observed(network: &MixedNetwork, findings: &[Finding<f64>]) -> f64 {
    let observed = findings.iter().zip(&network.units).filter(|(finding, _)| finding.is_observed());
    observed.map(|(_, units)| libm::log(units.deviation)).sum()
}

/// Every variable must be a number.
pub fn exact_beliefs(
    network: &MixedNetwork,
    findings: &[Finding<f64>],
    control: &Control,
) -> Result<Beliefs, Halt> {
    let _lease = control.memory().lease(network.exact_bytes().unwrap_or(0.0))?;
    let mut row: Vec<f64> = findings.iter().map(|finding| finding.value().unwrap_or(0.0)).collect();
    let unknown: Vec<usize> =
        (0..row.len()).filter(|&at| findings[at] == Finding::Unknown).collect();
    let is_uncut = |local: &&Local| !matches!(findings[local.child], Finding::Set(_));
    let families: Vec<&Local> = network.locals.iter().filter(is_uncut).collect();
    let joint = JointNormal::within(&unknown, &families, &mut row, control)?;
    let belief = |variable: usize| {
        let deviation =
            unknown.binary_search(&variable).map_or(0.0, |place| joint.deviation(place));
        Ok(Belief::Normal { mean: row[variable], deviation })
    };
    let density =
        families.iter().map(|local| local.ln_density(&row)).sum::<f64>() - joint.ln_peak();
    let observed = findings.iter().any(|finding| finding.is_observed());
    Ok(Beliefs {
        by_variable: control.map(row.len(), belief)?,
        ln_evidence: if observed { density - ln_units_observed(network, findings) } else { 0.0 },
        effective_samples: None,
    })
}

/// By likelihood weighting, which holds all its samples at once. `None` if none agreed with the
/// observations.
pub fn sampled_beliefs(
    network: &MixedNetwork,
    findings: &[Finding<f64>],
    samples: usize,
    seed: u64,
    control: &Control,
) -> Result<Option<Beliefs>, Halt> {
    let _lease = control.memory().lease(samples as f64 * network.bytes_per_sample())?;
    let parts = control.map(STREAMS, |stream| {
        control.phase("Sampling", Some(stream as f64 / STREAMS as f64));
        let (mut random, count) =
            (Random::new(seed, stream as u64), (stream..samples).step_by(STREAMS).len());
        let mut rows = vec![0.0; count * network.size()];
        let draw = |(step, row): (usize, &mut [f64])| {
            control.check_step(step).map(|()| network.draw(findings, row, &mut random))
        };
        let weights = rows.chunks_mut(network.size()).enumerate().map(draw);
        let weights = weights.collect::<Result<Vec<f64>, Halt>>()?;
        Ok((rows, weights))
    })?;
    let ln_weights = parts.iter().flat_map(|(_, weights)| weights).copied();
    let ln_total = ln_sum_exp(ln_weights.clone());
    if !ln_total.is_finite() {
        return Ok(None);
    }
    let shares: Vec<f64> = ln_weights.map(|weight| libm::exp(weight - ln_total)).collect();
    let by_variable = control.map(network.size(), |variable| {
        let rows = parts.iter().flat_map(|(rows, _)| rows.chunks(network.size()));
        let drawn = rows.map(|row| row[variable]).zip(shares.iter().copied());
        if network.schema.is_continuous(variable) {
            let mut values: Vec<(f64, f64)> = drawn.collect();
            values.sort_by(|a, b| a.0.total_cmp(&b.0));
            return Ok(Belief::Sample(values));
        }
        let mut states = vec![0.0; network.locals[variable].arity];
        drawn.for_each(|(state, share)| states[state as usize] += share);
        let total: f64 = states.iter().sum();
        Ok(Belief::States(states.iter().map(|share| share / total).collect()))
    })?;
    let ln_evidence = ln_total - libm::log(samples as f64) - ln_units_observed(network, findings);
    Ok(Some(Beliefs {
        by_variable,
        ln_evidence,
        effective_samples: Some(1.0 / dot(&shares, &shares)),
    }))
}
