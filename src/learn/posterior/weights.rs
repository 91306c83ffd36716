//! One variable's families as bit sets with weights, for summing and drawing those that fit.

use dagsmith_core::graph::ParentSet;
use dagsmith_core::math::{Random, Wide};
use dagsmith_core::score::Family;

/// A scan ends at the families that are this many binary places below what it has found.
const SIGNIFICANT_BITS: i64 = 22;

pub struct Weights {
    /// The variables that the bits stand for, of which there are at most 64.
    pub candidates: Vec<usize>,
    /// Heaviest first.
    families: Vec<(u64, Wide)>,
}

impl Weights {
    pub fn new(list: &[Family]) -> Self {
        let all: ParentSet = list.iter().flat_map(|family| family.parents.iter()).collect();
        let candidates: Vec<usize> = all.iter().collect();
        let bit = |parent: usize| 1u64 << candidates.partition_point(|&other| other < parent);
        let mut sorted: Vec<(u64, f64)> =
            list.iter().map(|own| (own.parents.iter().map(bit).sum(), own.score)).collect();
        sorted.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        Self {
            families: sorted.into_iter().map(|(bits, score)| (bits, Wide::exp(score))).collect(),
            candidates,
        }
    }

    #[inline]
    pub fn bits(&self, holds: impl Fn(usize) -> bool) -> u64 {
        self.candidates.iter().rev().fold(0, |bits, &other| bits << 1 | u64::from(holds(other)))
    }

    pub fn members(&self, mut bits: u64) -> impl Iterator<Item = usize> + '_ {
        std::iter::from_fn(move || {
            let member = self.candidates.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(*member)
        })
    }

    /// The weights of the families with no parent in `barred`: those without any of `marked`, and those with. The second
    /// is only exact enough to be added to the first. Adds to `work` the families that it passed.
    #[inline(never)]
    pub fn sums(&self, barred: u64, marked: u64, work: &mut usize) -> [Wide; 2] {
        let mut sums = [Wide::ZERO; 2];
        let mut passed = 0;
        for run in self.families.chunks(32) {
            if run[0].1.exponent < sums[0].exponent - SIGNIFICANT_BITS {
                break;
            }
            // Finding the few that fit without a branch for each is what makes a scan quick.
            let mut fitting = run
                .iter()
                .rev()
                .fold(0u32, |all, (bits, _)| all << 1 | u32::from(bits & barred == 0));
            while let Some(&(bits, weight)) = run.get(fitting.trailing_zeros() as usize) {
                sums[usize::from(bits & marked != 0)] += weight;
                (fitting, passed) = (fitting & (fitting - 1), passed + 3);
            }
            passed += run.len();
        }
        *work += passed + 4 * self.candidates.len();
        sums
    }

    /// One of the families that `fit`, whose weights sum to `total`.
    pub fn draw(&self, fit: impl Fn(u64) -> bool, total: Wide, random: &mut Random) -> u64 {
        let (mut left, mut drawn) = (random.unit() * total.mantissa, 0);
        for &(bits, weight) in self.families.iter().filter(|(bits, _)| fit(*bits)) {
            (left, drawn) = (left - weight.in_units(total.exponent), bits);
            if left < 0.0 {
                break;
            }
        }
        drawn
    }

    /// For each number of variables that come before the child, ln of the weight of the families among them.
    #[inline(never)]
    pub fn by_place(&self, places: &[usize], work: &mut usize) -> Vec<f64> {
        let mut sums = vec![Wide::ZERO; places.len()];
        for &(bits, weight) in &self.families {
            sums[self.members(bits).map(|parent| places[parent] + 1).max().unwrap_or(0)] += weight;
        }
        *work += 8 * self.families.len() + 60 * places.len();
        let mut within = Wide::ZERO;
        sums.into_iter()
            .map(|own| {
                within += own;
                within.ln()
            })
            .collect()
    }
}
