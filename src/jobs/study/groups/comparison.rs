//! A network for each group of rows, and a permutation test of whether the groups differ.

use dagsmith_core::control::{Control, Halt, Ledger};
use dagsmith_core::dataset::{Dataset, Rows, Unbinned};
use dagsmith_core::math::Random;
use dagsmith_learn::{Outcome, Problem, learn};
use dagsmith_tables::recipe::Grouping;

use super::curves::Pooled;
use super::dependence::Dependence;
use super::findings::{GroupFindings, Split, differing_edges};
use super::levels::Levels;
use crate::study::Strategy;
use crate::study::pace::Pace;

const PERMUTATION_STREAMS: u64 = 5 << 40;
/// Networks are learned on random splits only to show how many edges usually differ, which decides nothing. So they get
/// about this many pairs of variables in all, but no fewer splits than the second.
const PAIRS_SEARCHED: usize = 40_000;
const FEWEST_SEARCHED: usize = 20;

pub struct GroupComparison<'a> {
    /// For the networks. Any gaps are estimated from all the rows together.
    pub dataset: &'a Dataset,
    /// For the tests, by variable.
    pub cells: Vec<Unbinned>,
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
        // It only chooses what to adjust for, so a stand-in serves.
        let pooled = self.learned(self.dataset, quiet).best.structure;
        control.phase("Comparing the groups", None);
        let real = &tallied(&groups);
        let (dataset, score) = (self.dataset, &*self.strategy.score.on(self.dataset));
        let dependence = Dependence::new(
            &self.cells,
            real,
            Pooled { dataset, dag: pooled.representative(), score },
            control,
        )?;
        let levels = Levels::new(&self.cells, Rows::tallied(groups.concat()));
        let differences = (dependence.differences(real, control)?, levels.differences(real));
        found.update(|found| (found.pairs, found.levels) = differences);

        let words = ("Splitting at random", "splits");
        let pace = Pace::new(control, words, self.permutations, 0, self.time_limit);
        let cells = self.dataset.lines() as f64 * self.dataset.width() as f64;
        let bytes = 16.0 * cells + dependence.bytes_per_split();
        let searched_splits = (2 * PAIRS_SEARCHED / dataset.width().pow(2)).max(FEWEST_SEARCHED);
        control.side_by_side(self.permutations, bytes, |index, lane| {
            let random = &mut Random::new(self.seed, PERMUTATION_STREAMS + index as u64);
            let groups = self.grouping.permuted(random);
            let searched = groups.iter().filter(|_| index < searched_splits);
            let networks =
                Vec::from_iter(searched.map(|rows| self.learned(&self.dataset.subset(rows), lane)));
            lane.check()?;
            let groups = &tallied(&groups);
            let _lease = lane.memory().lease(dependence.bytes_per_split())?;
            let split = Split {
                differing_edges: (index < searched_splits).then(|| differing_edges(&networks)),
                dependence: dependence.largest(groups, lane)?,
                level: levels.differences(groups).into_iter().fold(0.0, f64::max),
            };
            let stopped = networks.iter().filter(|network| network.ending.halt().is_some()).count();
            found.update(|found| {
                found.permuted.insert(index, split);
                found.stopped += stopped;
            });
            pace.step_done();
            Ok(())
        })
    }
}

fn tallied(groups: &[Vec<usize>]) -> Vec<Rows> {
    groups.iter().cloned().map(Rows::tallied).collect()
}
