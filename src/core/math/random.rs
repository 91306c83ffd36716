//! Seeded random streams.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

/// A stream that depends only on a run's seed and a task's index, never on the target or thread.
#[derive(Clone)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64, stream: u64) -> Self {
        let mixed = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(mixed.wrapping_add(stream)))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Uniform on [0, 1).
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// An index, drawn with these probabilities.
    pub fn weighted(&mut self, probabilities: impl Iterator<Item = f64>) -> usize {
        // Rounding can leave the sum just short of 1, and the last that is possible then stands.
        let (mut left, mut drawn) = (self.unit(), 0);
        for (index, p) in probabilities.enumerate().filter(|&(_, p)| p > 0.0) {
            (left, drawn) = (left - p, index);
            if left < 0.0 {
                break;
            }
        }
        drawn
    }

    /// An index, drawn in proportion to the exponentials of these.
    pub fn by_ln_weight(&mut self, ln_weights: &[f64]) -> usize {
        let largest = ln_weights.iter().copied().fold(f64::MIN, f64::max);
        let weights: Vec<f64> = ln_weights.iter().map(|ln| libm::exp(ln - largest)).collect();
        let total: f64 = weights.iter().sum();
        self.weighted(weights.iter().map(|weight| weight / total))
    }

    /// Standard normal, by the transform of Box and Muller.
    pub fn normal(&mut self) -> f64 {
        (-2.0 * libm::log(1.0 - self.unit())).sqrt()
            * libm::cos(std::f64::consts::TAU * self.unit())
    }

    /// Gamma with scale 1, by Marsaglia and Tsang (2000).
    pub fn gamma(&mut self, shape: f64) -> f64 {
        if shape < 1.0 {
            return self.gamma(shape + 1.0) * libm::pow(1.0 - self.unit(), 1.0 / shape);
        }
        let d = shape - 1.0 / 3.0;
        loop {
            let z = self.normal();
            let root = 1.0 + z / (9.0 * d).sqrt();
            let v = root * root * root;
            if v > 0.0 && libm::log(1.0 - self.unit()) < z * z / 2.0 + d * (1.0 - v + libm::log(v))
            {
                return d * v;
            }
        }
    }

    /// Uniform on `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.unit() * bound as f64) as usize
    }

    /// `0..length` in a uniformly random order.
    pub fn permutation(&mut self, length: usize) -> Vec<usize> {
        let mut items: Vec<usize> = (0..length).collect();
        for last in (1..length).rev() {
            items.swap(last, self.below(last + 1));
        }
        items
    }
}
