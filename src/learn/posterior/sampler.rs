//! Several seeded chains, their mean, and how far they agree.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::graph::{Constraints, Dag};
use dagsmith_core::math::Random;
use dagsmith_core::score::Family;

use super::chain::Chain;
use super::weights::Weights;
use crate::Problem;

const CHAINS: usize = 8;
const CHAIN_STREAMS: u64 = 7 << 40;
/// In about nanoseconds, for each of a job's units of work.
const WORK_UNIT: f64 = 3e9;
/// The work is cut into rounds. Some go on annealing, and two on a first answer and on burning in.
const ANNEALING_ROUNDS: usize = 3;
const SAMPLING_ROUNDS: usize = 15;
/// In a round, for each unit of work. It is what ends the rounds on a small table.
const MOST_SAMPLES: f64 = 400.0;
/// Chains this close, after this many rounds, need go no further.
const PRECISE: (f64, usize) = (0.004, 6);
/// Twice this is the 0.05 that an estimate may be off by.
const MOST_STANDARD_ERROR: f64 = 0.025;

#[derive(Clone, Copy, Debug)]
pub struct Convergence {
    pub chains: usize,
    pub samples: usize,
    /// The largest of any arc, from the spread of the chains' estimates.
    pub standard_error: f64,
    pub converged: bool,
}

type Arcs = Vec<(usize, usize, f64)>;

pub struct Sampler<'a> {
    rules: &'a Constraints,
    seed: u64,
    weights: Vec<Weights>,
    start: &'a [usize],
    /// The work and the samples of one chain in one round.
    round: (f64, u32),
}

impl<'a> Sampler<'a> {
    pub fn new(problem: Problem<'a>, lists: &[Vec<Family>], start: &'a [usize], work: f64) -> Self {
        let rounds = CHAINS * (ANNEALING_ROUNDS + 2 + SAMPLING_ROUNDS);
        let round = (work * WORK_UNIT / rounds as f64, (work * MOST_SAMPLES).ceil() as u32);
        let weights = lists.iter().map(|list| Weights::new(list)).collect();
        Self { rules: problem.constraints, seed: problem.seed, weights, start, round }
    }

    /// Calls `report` after each round, with a network from each chain.
    pub fn run(
        &self,
        control: &Control,
        report: impl Fn(Arcs, Convergence, Vec<Dag>),
    ) -> Result<(), Halt> {
        let chain = |index: usize| {
            Chain::new(
                &self.weights,
                self.start,
                Random::new(self.seed, CHAIN_STREAMS + index as u64),
            )
        };
        let mut chains: Vec<Chain> = (0..CHAINS).map(chain).collect();
        let mut pairs = self.pairs(&self.estimate(&chains).0);
        let draws =
            |chains: &[Chain]| chains.iter().filter_map(|chain| chain.network.dag()).collect();

        // Until the chains have started apart, their agreement shows nothing.
        control.phase("Warming up the chains", None);
        control.map_mut(&mut chains, |_, chain| chain.advance(&pairs, self.round, control))?;
        let (arcs, convergence) = self.estimate(&chains);
        pairs = self.pairs(&arcs);
        report(arcs, Convergence { converged: false, ..convergence }, draws(&chains));
        control.map_mut(&mut chains, |_, chain| {
            chain.anneal(
                self.rules,
                self.start,
                ANNEALING_ROUNDS as f64 * self.round.0,
                control,
            )?;
            chain.advance(&pairs, self.round, control)
        })?;
        pairs = self.pairs(&self.estimate(&chains).0);
        chains.iter_mut().for_each(Chain::forget);

        for round in 1..=SAMPLING_ROUNDS {
            control.phase("Drawing networks", Some(round as f64 / SAMPLING_ROUNDS as f64));
            control.map_mut(&mut chains, |_, chain| chain.advance(&pairs, self.round, control))?;
            let (arcs, convergence) = self.estimate(&chains);
            report(arcs, convergence, draws(&chains));
            if convergence.standard_error < PRECISE.0 && round >= PRECISE.1 {
                break;
            }
        }
        Ok(())
    }

    /// The pairs to draw together: each variable with the next, and each edge that was seen, the likelier more often.
    fn pairs(&self, arcs: &Arcs) -> Vec<[usize; 2]> {
        let seen = arcs
            .iter()
            .flat_map(|&(from, to, p)| std::iter::repeat_n([from, to], (10.0 * p.sqrt()) as usize));
        seen.chain(self.start.windows(2).map(|pair| [pair[0], pair[1]])).collect()
    }

    fn estimate(&self, chains: &[Chain]) -> (Arcs, Convergence) {
        let (mut arcs, mut standard_error, count) = (Vec::new(), 0.0f64, chains.len() as f64);
        for (to, own) in self.weights.iter().enumerate() {
            for (bit, &from) in own.candidates.iter().enumerate() {
                let shares = chains.iter().map(|chain| {
                    f64::from(chain.counts[to][bit]) / f64::from(chain.samples.max(1))
                });
                let mean = shares.clone().sum::<f64>() / count;
                let squares: f64 = shares.map(|share| (share - mean) * (share - mean)).sum();
                standard_error = standard_error.max((squares / (count - 1.0) / count).sqrt());
                arcs.push((from, to, mean));
            }
        }
        let samples = chains.iter().map(|chain| chain.samples as usize).sum();
        let converged = standard_error <= MOST_STANDARD_ERROR;
        (arcs, Convergence { chains: chains.len(), samples, standard_error, converged })
    }
}
