//! One Markov chain over DAGs, whose moves through orders are corrected for the bias of orders.
//!
//! Order MCMC favours a DAG in proportion to the orders that it follows. Here the state is a DAG. A move draws one of its
//! orders, walks from there, and draws a DAG for the order that it reaches. It is accepted by the ratio of the probabilities
//! with which each DAG would have drawn its order, which leaves the posterior over DAGs invariant.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::graph::Constraints;
use dagsmith_core::math::Random;

use super::network::Network;
use super::order::{draw_families, ln_weight, relocate};
use super::weights::Weights;

/// The weights are raised to this power when a chain starts to anneal.
const FIRST_COOLNESS: f64 = 0.005;
/// A chain that anneals to this many nats below the best known order has found nothing that carries weight.
const HOPELESS: f64 = 8.0;
const LONGEST_WALK: usize = 8;

pub struct Chain<'a> {
    weights: &'a [Weights],
    pub network: Network<'a>,
    random: Random,
    /// For each variable and each of its candidates: the samples with that arc.
    pub counts: Vec<Vec<u32>>,
    pub samples: u32,
}

impl<'a> Chain<'a> {
    pub fn new(weights: &'a [Weights], start: &[usize], mut random: Random) -> Self {
        let network = Network::new(weights, draw_families(start, weights, &mut random, &mut 0));
        let counts = weights.iter().map(|own| vec![0; own.candidates.len()]).collect();
        Self { weights, network, random, counts, samples: 0 }
    }

    /// Starts afresh from a random order, so that chains which then agree have not merely stayed together.
    pub fn anneal(
        &mut self,
        rules: &Constraints,
        best: &[usize],
        budget: f64,
        control: &Control,
    ) -> Result<(), Halt> {
        let (mut order, mut work) = (rules.random_order(&mut self.random), 0);
        let most_steps = 100 * order.len();
        for step in 0..most_steps {
            control.check()?;
            let done = (work as f64 / budget).max(step as f64 / most_steps as f64);
            if done >= 1.0 {
                break;
            }
            relocate(
                &mut order,
                self.weights,
                libm::pow(FIRST_COOLNESS, (1.0 - 1.25 * done).max(0.0)),
                &mut self.random,
                &mut work,
            );
        }
        let is_hopeless =
            ln_weight(&order, self.weights) < ln_weight(best, self.weights) - HOPELESS;
        *self =
            Self::new(self.weights, if is_hopeless { best } else { &order }, self.random.clone());
        Ok(())
    }

    pub fn forget(&mut self) {
        self.counts.iter_mut().for_each(|own| own.fill(0));
        self.samples = 0;
    }

    /// Takes samples until it has done `budget` of work, or has `most`. `pairs` are those worth drawing together.
    pub fn advance(
        &mut self,
        pairs: &[[usize; 2]],
        (budget, most): (f64, u32),
        control: &Control,
    ) -> Result<(), Halt> {
        let mut spent = 0.0;
        for _ in 0..most {
            control.check()?;
            let mut work = 0;
            self.move_through_orders(&mut work);
            for _ in 0..self.weights.len().min(pairs.len()) {
                let pair = pairs[self.random.below(pairs.len())];
                self.network.redraw_pair(pair, &mut self.random, &mut work);
            }
            for (counts, &bits) in self.counts.iter_mut().zip(&self.network.parents) {
                counts
                    .iter_mut()
                    .enumerate()
                    .for_each(|(bit, count)| *count += (bits >> bit & 1) as u32);
            }
            (self.samples, spent) = (self.samples + 1, spent + work as f64);
            if spent >= budget {
                break;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn move_through_orders(&mut self, work: &mut usize) {
        let random = &mut self.random;
        let (mut order, ln_before) = self.network.order(None, random, work);
        for _ in 0..=random.below(LONGEST_WALK) {
            relocate(&mut order, self.weights, 1.0, random, work);
        }
        let proposed =
            Network::new(self.weights, draw_families(&order, self.weights, random, work));
        let (_, ln_after) = proposed.order(Some(&order), random, work);
        if random.unit() < libm::exp(ln_after - ln_before) {
            self.network = proposed;
        }
    }
}
