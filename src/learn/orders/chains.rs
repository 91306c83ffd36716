//! Rounds of annealing chains, each round longer than the last.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::math::Random;
use dagsmith_core::score::Candidates;

use super::anneal::{Landscape, Schedule, anneal};
use crate::{Selection, tolerance};

/// Fixed, so that the result does not depend on the number of threads.
const CHAINS: usize = 4;

const FIRST_SWEEPS: f64 = 12.0;
const GROWTH: f64 = 1.4;

/// In nats. Smaller differences are settled by the greedy sweeps that end each chain.
const COLDEST: f64 = 0.15;

pub struct Chains {
    seed: u64,
    rounds: u64,
    sweeps: f64,
    work_per_sweep: f64,
    /// Work done so far, in units of about a nanosecond.
    pub work: f64,
    /// How many chains from a hot start have reached the best score since it last rose.
    pub confirmations: usize,
}

impl Chains {
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            rounds: 0,
            sweeps: FIRST_SWEEPS,
            work_per_sweep: 0.0,
            work: 0.0,
            confirmations: 0,
        }
    }

    /// Runs one round of at most about `allowance` work, improving `best`.
    /// Returns the (variable, candidate) pairs that the chains rested on, with repeats.
    pub fn round(
        &mut self,
        candidates: &Candidates,
        best: &mut Selection,
        allowance: f64,
        control: &Control,
    ) -> Result<Vec<(usize, usize)>, Halt> {
        let landscape = Landscape::new(candidates);
        let melting = melting_point(candidates);
        let sweeps = self.sweeps.min(allowance / self.work_per_sweep).max(FIRST_SWEEPS) as usize;
        // Half the chains forget the best order; the others only loosen it, each by its own amount.
        let is_hot = |chain: usize| chain < CHAINS / 2;
        let results = control.map(CHAINS, |chain| {
            let mut random = Random::new(self.seed, self.rounds * CHAINS as u64 + chain as u64);
            let heat = if is_hot(chain) { 1.0 } else { 0.2 + 0.7 * random.unit() };
            let schedule = Schedule {
                hottest: COLDEST * libm::pow(melting / COLDEST, heat),
                coldest: COLDEST,
                sweeps,
            };
            anneal(&landscape, best, &schedule, random, control)
        })?;
        let work: f64 = results.iter().map(|result| result.work).sum();
        self.work += work + 40.0 * candidates.total() as f64;
        self.work_per_sweep = work / sweeps as f64;
        self.sweeps = sweeps as f64 * GROWTH;
        self.rounds += 1;
        let mut visited = Vec::new();
        for (chain, result) in results.into_iter().enumerate() {
            visited.extend(result.visited);
            let equals = result.best.score >= best.score - tolerance(best.score);
            if best.improve(result.best) {
                self.confirmations = 0;
            }
            self.confirmations += usize::from(equals && is_hot(chain));
        }
        Ok(visited)
    }

    /// Runs rounds until `work` more is spent or the best has been reached `enough` times.
    pub fn run(
        &mut self,
        candidates: &Candidates,
        best: &mut Selection,
        work: f64,
        enough: usize,
        control: &Control,
    ) -> Result<(), Halt> {
        let end = self.work + work;
        while self.work < end && self.confirmations < enough {
            self.round(candidates, best, end - self.work, control)?;
        }
        Ok(())
    }
}

/// A temperature at which a chain forgets its start: a share of what parents add to a variable.
fn melting_point(candidates: &Candidates) -> f64 {
    let gains = candidates.lists().iter().map(|list| list[0].score - list[list.len() - 1].score);
    (0.06 * gains.sum::<f64>() / candidates.variables() as f64).max(10.0 * COLDEST)
}
