//! Counting every set of variables within a range of sizes.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::cells::Column;
use super::extend::Indicators;
use super::indicator_walk::IndicatorWalker;
use super::trie::Trie;
use super::trie_walk::TrieWalker;
use super::walk::{SetSink, Task, Walk};
use crate::control::{Control, Halt};
use crate::dataset::Dataset;
use crate::math::{choose, x_ln_x};

/// These take some milliseconds, which repays a task's start from the whole table.
const SETS_IN_SHORT_TASK: f64 = 20_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Indicator vectors: best for few cells and many variables.
    Wide,
    /// The prefix tree: best for many cells.
    Deep,
}

/// Counts sets over the variables *ranked* by entropy, lowest first, which keeps the top of the
/// prefix tree small. Sets are over ranks; [`Self::ranking`] gives the variable of each.
pub struct SubsetCounter<'a> {
    ranking: Vec<usize>,
    pub(super) columns: Vec<Column<'a>>,
    /// e to the entropy: about how many ways each variable splits a cell.
    pub(super) perplexities: Vec<f64>,
    pub(super) weights: Option<&'a [u32]>,
    pub(super) lines: usize,
}

impl<'a> SubsetCounter<'a> {
    pub fn new(dataset: &'a Dataset) -> Self {
        let total = f64::from(dataset.total_count());
        let perplexity = |counts: &[u32]| {
            libm::exp(-counts.iter().map(|&count| x_ln_x(f64::from(count) / total)).sum::<f64>())
        };
        let perplexities: Vec<f64> = (0..dataset.width())
            .map(|variable| perplexity(dataset.state_counts(variable)))
            .collect();
        let mut ranking: Vec<usize> = (0..dataset.width()).collect();
        ranking.sort_by(|&a, &b| perplexities[a].total_cmp(&perplexities[b]));
        let columns = ranking.iter().map(|&variable| Column::of(dataset, variable)).collect();
        Self {
            columns,
            perplexities: ranking.iter().map(|&variable| perplexities[variable]).collect(),
            ranking,
            weights: dataset.weights(),
            lines: dataset.lines(),
        }
    }

    pub fn ranking(&self) -> &[usize] {
        &self.ranking
    }

    /// The cheaper strategy and its cost, in units of about a nanosecond on one thread.
    /// It depends on the data alone, so plans made from it are the same everywhere.
    pub fn plan(&self, sizes: &RangeInclusive<usize>) -> (Strategy, f64) {
        let (n, rows) = (self.columns.len(), self.lines as f64);
        let mean = |values: &mut dyn Iterator<Item = f64>| {
            libm::exp(values.map(libm::log).sum::<f64>() / n as f64)
        };
        let arity = mean(&mut self.columns.iter().map(|column| column.arity as f64));
        let perplexity = mean(&mut self.perplexities.iter().copied());
        let (mut wide, mut deep) = (rows * n as f64, rows * n as f64 * 10.0);
        for size in sizes.clone() {
            let labels = libm::pow(arity, size as f64 - 1.0);
            wide += choose(n, size - 1) * self.prefix_cost()
                + choose(n, size) * self.wide_cost(labels, arity);
            let mut joint_perplexity = libm::pow(perplexity, size as f64 - 1.0);
            for (lowest, perplexity) in self.perplexities.iter().enumerate() {
                joint_perplexity *= perplexity;
                deep += choose(n - 1 - lowest, size - 1) * self.deep_cost(joint_perplexity);
            }
        }
        self.cheaper(wide, deep)
    }

    /// Of finding the cells of a set, so that it can be extended by indicator vectors.
    pub(super) fn prefix_cost(&self) -> f64 {
        3.0 * self.lines as f64
    }

    /// Of extending a set of `labels` joint states by one variable, with indicator vectors.
    pub(super) fn wide_cost(&self, labels: f64, arity: f64) -> f64 {
        let rows = self.lines as f64;
        60.0 + (arity - 1.0) * rows / 30.0 + 3.0 * labels.min(rows) * arity
    }

    /// Of one set in the prefix tree. Dependence between variables leaves far fewer cells than the
    /// product of their perplexities.
    pub(super) fn deep_cost(&self, joint_perplexity: f64) -> f64 {
        150.0 + 4.0 * (4.0 * libm::pow(joint_perplexity, 0.7)).min(self.lines as f64)
    }

    /// The tree carries weights at no cost, and indicator vectors cannot.
    pub(super) fn cheaper(&self, wide: f64, deep: f64) -> (Strategy, f64) {
        if wide <= deep && self.weights.is_none() {
            (Strategy::Wide, wide)
        } else {
            (Strategy::Deep, deep)
        }
    }

    /// Counts every set with a size in `sizes`, which starts at 1 or more. Joined in the order
    /// returned, the sinks hold each size's sets in descending colexicographic order. `new_sink` is given
    /// the highest members, which all that sink's sets share, from the highest.
    pub fn count<S: SetSink + Send>(
        &self,
        sizes: &RangeInclusive<usize>,
        strategy: Strategy,
        new_sink: impl Fn(&[usize]) -> Result<S, Halt> + Sync,
        progress: impl Fn(f64) + Sync,
        control: &Control,
    ) -> Result<Vec<S>, Halt> {
        let (n, depth) = (self.columns.len(), *sizes.end());
        let total = sets_below(&[], n, sizes);
        let mut tasks = Vec::new();
        let threads = control.threads() as f64;
        // Tasks of equal numbers of sets differ much in their work, so long counts get more of them.
        let tasks_each = (total / threads / SETS_IN_SHORT_TASK).clamp(3.0, 32.0);
        let most = if threads > 1.0 { total / (tasks_each * threads) } else { total };
        divide(Vec::new(), n, sizes, most, &mut tasks);
        let done = AtomicU64::new(0);
        let checkpoint = |sets: u64| {
            progress((done.fetch_add(sets, Relaxed) + sets) as f64 / total);
            control.check()
        };
        let start =
            |task: &Task| new_sink(&task.path).map(|sink| Walk::new(sizes, sink, &checkpoint));
        match strategy {
            Strategy::Wide => {
                let indicators = Indicators::new(self.columns.clone(), self.weights, control)?;
                let _buffers =
                    control.memory().lease(threads * (12 * depth) as f64 * self.lines as f64)?;
                let mut walkers = control.per_thread(|| IndicatorWalker::new(&indicators, depth));
                control.map_with(&mut walkers, tasks.len(), |walker, index| {
                    let mut walk = start(&tasks[index])?;
                    walker.descend(0, n, 1.0, &tasks[index], &mut walk).map(|()| walk.finish())
                })
            }
            Strategy::Deep => {
                let trie = Trie::new(&self.columns, self.weights, control)?;
                let _buffers = control.memory().lease(threads * TrieWalker::bytes(&trie, depth))?;
                let mut walkers = control.per_thread(|| TrieWalker::new(&trie, depth));
                control.map_with(&mut walkers, tasks.len(), |walker, index| {
                    let mut walk = start(&tasks[index])?;
                    walker.run(&tasks[index], &mut walk).map(|()| walk.finish())
                })
            }
        }
    }
}

/// How many wanted sets extend `path`.
fn sets_below(path: &[usize], variables: usize, sizes: &RangeInclusive<usize>) -> f64 {
    let end = path.last().copied().unwrap_or(variables);
    sizes.clone().filter(|&size| size > path.len()).map(|size| choose(end, size - path.len())).sum()
}

/// Splits the sets below `path` into tasks of at most `most` sets, in the order of the walk.
fn divide(
    path: Vec<usize>,
    variables: usize,
    sizes: &RangeInclusive<usize>,
    most: f64,
    tasks: &mut Vec<Task>,
) {
    let sets = sets_below(&path, variables, sizes);
    if sets == 0.0 {
        return;
    }
    let recursive = sets <= most.max(64.0) || path.len() + 1 == *sizes.end();
    if recursive || sizes.contains(&(path.len() + 1)) {
        tasks.push(Task { path: path.clone(), recursive });
    }
    if !recursive {
        for variable in (1..path.last().copied().unwrap_or(variables)).rev() {
            divide([&path[..], &[variable]].concat(), variables, sizes, most, tasks);
        }
    }
}
