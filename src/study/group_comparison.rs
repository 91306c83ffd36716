//! A network for each group of rows, and a permutation test of whether the groups differ.

use std::collections::BTreeMap;

use super::Strategy;
use super::heterogeneity::{Residuals, pair_index};
use super::pace::Pace;
use super::statistics::quantile;
use crate::control::{Control, Halt, Ledger};
use crate::data::{Dataset, Grouping};
use crate::learn::{Outcome, Problem, learn};
use crate::math::Random;

const PERMUTATION_STREAMS: u64 = 5 << 40;

/// Statistics that differ by less than this share differ by the order of a sum.
const ROUNDING: f64 = 1e-9;

/// How far apart the groups of one split of the rows are.
#[derive(Clone, Copy)]
pub struct Split {
    /// The pairs that some of their networks join and some do not.
    pub differing_edges: usize,
    /// The greatest difference in any pair's dependence.
    largest: f64,
}

impl Split {
    fn new(networks: &[Outcome], differences: &[f64]) -> Self {
        Self {
            differing_edges: differing_edges(networks),
            largest: differences.iter().copied().fold(0.0, f64::max),
        }
    }
}

#[derive(Default)]
pub struct GroupFindings {
    /// One for each group, once all are learned.
    pub networks: Vec<Outcome>,
    /// The real split, with each pair's difference.
    observed: Option<(Split, Vec<f64>)>,
    pub permuted: BTreeMap<usize, Split>,
    /// The searches on random splits that a limit ended.
    pub stopped: usize,
}

impl GroupFindings {
    pub fn differing_edges(&self) -> usize {
        differing_edges(&self.networks)
    }

    /// The real split comes first.
    fn splits(&self) -> Option<Vec<Split>> {
        let (observed, _) = self.observed.as_ref().filter(|_| !self.permuted.is_empty())?;
        Some([observed].into_iter().chain(self.permuted.values()).copied().collect())
    }

    /// Each split is ranked by whichever of its two statistics is the more extreme, so that the test sees both one
    /// changed edge and a dependence that no covariance shows.
    pub fn p_value(&self) -> Option<f64> {
        let splits = self.splits()?;
        let ascending = |statistic: fn(&Split) -> f64| {
            let mut values: Vec<f64> = splits.iter().map(statistic).collect();
            values.sort_by(f64::total_cmp);
            values
        };
        let (edges, largest) =
            (ascending(|split| split.differing_edges as f64), ascending(|split| split.largest));
        let at_least = |values: &[f64], own: f64| {
            values.len() - values.partition_point(|&value| value < own * (1.0 - ROUNDING))
        };
        let rank = |split: &Split| {
            let by_largest = at_least(&largest, split.largest);
            (by_largest.min(at_least(&edges, split.differing_edges as f64)), by_largest)
        };
        let extreme = splits.iter().filter(|split| rank(split) <= rank(&splits[0]));
        Some(extreme.count() as f64 / splits.len() as f64)
    }

    /// Against the greatest difference of each random split, which corrects for the number of pairs (Westfall and
    /// Young, 1989). It is never below the whole network's, so no pair stands out where the groups do not.
    pub fn pair_p_values(&self) -> Option<impl Fn(usize, usize) -> f64 + '_> {
        let (splits, whole, (_, pairs)) =
            (self.splits()?, self.p_value()?, self.observed.as_ref()?);
        Some(move |a, b| {
            let extreme = splits
                .iter()
                .filter(|split| split.largest >= pairs[pair_index(a, b)] * (1.0 - ROUNDING));
            whole.max(extreme.count() as f64 / splits.len() as f64)
        })
    }

    /// On the scale of [`Residuals::differences`], which orders pairs that the permutations cannot tell apart.
    pub fn difference(&self, a: usize, b: usize) -> f64 {
        self.observed.as_ref().map_or(0.0, |(_, pairs)| pairs[pair_index(a, b)])
    }

    /// The differing edges of the middle 95% of the random splits.
    pub fn usual_differences(&self) -> Option<[usize; 2]> {
        let mut counts: Vec<f64> =
            self.permuted.values().map(|split| split.differing_edges as f64).collect();
        counts.sort_by(f64::total_cmp);
        (!counts.is_empty())
            .then(|| [0.025, 0.975].map(|share| quantile(&counts, share).round() as usize))
    }
}

fn differing_edges(networks: &[Outcome]) -> usize {
    let mut found = BTreeMap::<usize, usize>::new();
    for (from, to) in networks.iter().flat_map(|network| network.best.dag.arcs()) {
        *found.entry(pair_index(from, to)).or_default() += 1;
    }
    found.values().filter(|&&groups| groups < networks.len()).count()
}

pub struct GroupComparison<'a> {
    /// With any gaps estimated from all the rows together, which tells the groups nothing of each other.
    pub dataset: &'a Dataset,
    pub grouping: Grouping,
    pub strategy: Strategy,
    pub permutations: usize,
    pub seed: u64,
    pub time_limit: f64,
}

impl GroupComparison<'_> {
    fn learned(&self, dataset: &Dataset, control: &Control) -> Outcome {
        let Strategy { method, score, constraints } = &self.strategy;
        let problem = Problem {
            dataset: Some(dataset),
            score: &*score.on(dataset),
            constraints,
            seed: self.seed,
        };
        learn(problem, method, None, &control.within(self.time_limit))
    }

    pub fn run(&self, found: &Ledger<GroupFindings>, control: &Control) -> Result<(), Halt> {
        control.phase("Learning each group's network", None);
        let (groups, quiet) = (self.grouping.observed(), &control.quiet());
        let networks: Vec<Outcome> =
            groups.iter().map(|rows| self.learned(&self.dataset.subset(rows), quiet)).collect();
        found.update(|found| found.networks.clone_from(&networks));
        if self.permutations == 0 {
            return Ok(());
        }
        let pooled = self.learned(self.dataset, quiet).best.dag;
        let residuals = Residuals::new(self.dataset, &pooled, control)?;
        let differences = residuals.differences(&groups);
        found.update(|found| {
            found.observed = Some((Split::new(&networks, &differences), differences))
        });

        let pace = Pace::new(
            control,
            ("Splitting at random", "splits"),
            self.permutations,
            0,
            self.time_limit,
        );
        let cells = self.dataset.lines() as f64 * self.dataset.width() as f64;
        let bytes = 16.0 * cells + groups.len() as f64 * residuals.bytes_per_group();
        control.side_by_side(self.permutations, bytes, |index, lane| {
            let groups = self
                .grouping
                .permuted(&mut Random::new(self.seed, PERMUTATION_STREAMS + index as u64));
            let networks: Vec<Outcome> =
                groups.iter().map(|rows| self.learned(&self.dataset.subset(rows), lane)).collect();
            if lane.check().is_ok() {
                let split = Split::new(&networks, &residuals.differences(&groups));
                let stopped =
                    networks.iter().filter(|network| network.ending.halt().is_some()).count();
                found.update(|found| {
                    found.permuted.insert(index, split);
                    found.stopped += stopped;
                });
                pace.step_done();
            }
        })
    }
}
