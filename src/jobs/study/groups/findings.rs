//! The real groups' differences, and what random splits say of them.

use std::collections::BTreeMap;

use dagsmith_core::math::ln_chi_squared_tail;
use dagsmith_learn::Outcome;

use super::dependence::pair_index;
use crate::study::quantile;

/// Statistics that differ by less than this share differ by the order of a sum.
const ROUNDING: f64 = 1e-9;

/// How far apart the groups of one random split are.
#[derive(Clone, Copy)]
pub struct Split {
    /// If networks were learned on it.
    pub differing_edges: Option<usize>,
    /// The greatest difference in any pair's dependence, and in any variable's level.
    pub dependence: f64,
    pub level: f64,
}

#[derive(Default)]
pub struct GroupFindings {
    /// One for each group, once all are learned.
    pub networks: Vec<Outcome>,
    /// The real groups' differences, for each pair and for each variable.
    pub(super) pairs: Vec<f64>,
    pub(super) levels: Vec<f64>,
    pub(super) permuted: BTreeMap<usize, Split>,
    /// The searches on random splits that a limit ended.
    pub stopped: usize,
}

impl GroupFindings {
    pub fn splits(&self) -> usize {
        self.permuted.len()
    }

    pub fn differing_edges(&self) -> usize {
        differing_edges(&self.networks)
    }

    /// The share of the splits, the real one included, whose greatest difference is at least `own`. That corrects for
    /// the number of differences (Westfall and Young, 1989).
    fn share_reaching(&self, own: f64, greatest: fn(&Split) -> f64) -> Option<f64> {
        let reaching =
            self.permuted.values().filter(|split| greatest(split) >= own * (1.0 - ROUNDING));
        (self.splits() > 0).then(|| (reaching.count() + 1) as f64 / (self.splits() + 1) as f64)
    }

    /// For the same dependence everywhere. It is the least of the pairs'.
    pub fn p_value(&self) -> Option<f64> {
        self.share_reaching(self.pairs.iter().copied().fold(0.0, f64::max), |split| {
            split.dependence
        })
    }

    pub fn pair_p_value(&self, a: usize, b: usize) -> Option<f64> {
        self.share_reaching(self.difference(a, b), |split| split.dependence)
    }

    pub fn level_p_value(&self, variable: usize) -> Option<f64> {
        self.share_reaching(self.level_difference(variable), |split| split.level)
    }

    /// It orders the pairs that the permutations cannot tell apart.
    pub fn difference(&self, a: usize, b: usize) -> f64 {
        self.pairs.get(pair_index(a, b)).copied().unwrap_or(0.0)
    }

    pub fn level_difference(&self, variable: usize) -> f64 {
        self.levels.get(variable).copied().unwrap_or(0.0)
    }

    /// A pair's difference in standard errors, and the most that chance gives any pair at a `level` of the test.
    pub fn standard_errors(&self, [a, b]: [usize; 2], level: f64) -> Option<[f64; 2]> {
        let mut greatest: Vec<f64> = self.permuted.values().map(|split| split.dependence).collect();
        greatest.sort_by(|a, b| b.total_cmp(a));
        let allowed = ((level * (self.splits() + 1) as f64 + ROUNDING) as usize).saturating_sub(1);
        Some([self.difference(a, b), *greatest.get(allowed)?].map(in_standard_errors))
    }

    /// The differing edges of the middle 95% of the random splits.
    pub fn usual_differences(&self) -> Option<[usize; 2]> {
        let mut counts: Vec<f64> = self
            .permuted
            .values()
            .filter_map(|split| Some(split.differing_edges? as f64))
            .collect();
        counts.sort_by(f64::total_cmp);
        (!counts.is_empty())
            .then(|| [0.025, 0.975].map(|share| quantile(&counts, share).round() as usize))
    }
}

/// The z whose two normal tails have the logarithm −`difference`. It is found by bisection, as the tails can underflow.
fn in_standard_errors(difference: f64) -> f64 {
    let (mut low, mut high) = (0.0, (2.0 * difference.max(0.0)).sqrt());
    for _ in 0..50 {
        let middle = (low + high) / 2.0;
        *(if -ln_chi_squared_tail(middle * middle, 1.0) < difference {
            &mut low
        } else {
            &mut high
        }) = middle;
    }
    low
}

/// The pairs that some of the networks join and some do not.
pub fn differing_edges(networks: &[Outcome]) -> usize {
    let mut found = BTreeMap::<usize, usize>::new();
    for (from, to) in networks.iter().flat_map(|network| network.best.structure.edges()) {
        *found.entry(pair_index(from, to)).or_default() += 1;
    }
    found.values().filter(|&&groups| groups < networks.len()).count()
}

#[test]
fn one_tail_in_twenty_is_about_two_standard_errors() {
    assert!((in_standard_errors(-libm::log(0.05)) - 1.959964).abs() < 1e-6);
}
