//! Counting the sets of a list, where bounds have ruled out the others of their size.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::extend::Indicators;
use super::indicator_walk::IndicatorWalker;
use super::subsets::{Strategy, SubsetCounter};
use super::trie::Trie;
use super::trie_walk::TrieWalker;
use super::variable_set::VariableSet;
use super::walk::{SetSink, Walk};
use crate::control::{Control, Halt};

/// A list is counted in about this many parts, whatever the threads.
const PARTS: usize = 64;
/// Each part starts again from the whole table, which a few sets would not repay.
const FEWEST_IN_PART: usize = 256;
const MOST_IN_PART: usize = 8192;

/// The sets of a part that its cost is estimated from.
const SAMPLE: usize = 16;

/// Its sets are over the ranks of a [`SubsetCounter`].
pub struct ListCounter<'a> {
    counter: SubsetCounter<'a>,
    indicators: Indicators<'a>,
    trie: Trie,
}

impl<'a> ListCounter<'a> {
    pub fn new(counter: SubsetCounter<'a>, control: &Control) -> Result<Self, Halt> {
        let indicators = Indicators::new(counter.columns.clone(), counter.weights, control)?;
        let trie = Trie::new(&counter.columns, counter.weights, control)?;
        Ok(Self { counter, indicators, trie })
    }

    pub fn ranking(&self) -> &[usize] {
        self.counter.ranking()
    }

    /// The work of [`Self::count`], in units of about a nanosecond on one thread.
    pub fn cost(&self, sets: &[VariableSet]) -> f64 {
        parts(sets).map(|part| self.plan(part).1).sum()
    }

    fn plan(&self, sets: &[VariableSet]) -> (Strategy, f64) {
        let prefixes = sets.chunk_by(|a, b| a.without_lowest() == b.without_lowest()).count();
        let sample = sets.iter().step_by(sets.len().div_ceil(SAMPLE));
        let each = sets.len() as f64 / sample.len() as f64;
        let (mut wide, mut deep) = (prefixes as f64 * self.counter.prefix_cost(), 0.0);
        for set in sample {
            let arity = |member: usize| self.counter.columns[member].arity as f64;
            let labels = set.without_lowest().members().map(arity).product();
            let perplexity = set.members().map(|member| self.counter.perplexities[member]);
            wide += each * self.counter.wide_cost(labels, arity(set.lowest()));
            deep += each * self.counter.deep_cost(perplexity.product());
        }
        // The tree passes over the variables that no set has, too.
        let passed = sets.chunk_by(|a, b| a.without_lowest() == b.without_lowest()).map(|group| {
            group[0].without_lowest().lowest().min(self.ranking().len()) - group[0].lowest()
        });
        self.counter.cheaper(wide, deep * passed.sum::<usize>() as f64 / sets.len() as f64)
    }

    /// Counts ascending `sets` of one size. Joined in the order returned, the sinks hold them in
    /// descending order.
    pub fn count<S: SetSink + Send>(
        &self,
        sets: &[VariableSet],
        new_sink: impl Fn() -> S + Sync,
        progress: impl Fn(f64) + Sync,
        control: &Control,
    ) -> Result<Vec<S>, Halt> {
        let size = sets.first().map_or(0, |set| set.members().count());
        let (sizes, n, done) = (size..=size, self.ranking().len(), AtomicU64::new(0));
        let checkpoint = |counted: u64| {
            progress((done.fetch_add(counted, Relaxed) + counted) as f64 / sets.len() as f64);
            control.check()
        };
        let bytes = TrieWalker::bytes(&self.trie, size) + (12 * size * self.counter.lines) as f64;
        let _buffers = control.memory().lease(control.threads() as f64 * bytes)?;
        let parts: Vec<_> = parts(sets).collect();
        let mut walkers = control.per_thread(|| (None, None));
        control.map_with(&mut walkers, parts.len(), |(wide, deep), index| {
            let (part, mut walk) = (parts[index], Walk::new(&sizes, new_sink(), &checkpoint));
            match self.plan(part).0 {
                Strategy::Wide => wide
                    .get_or_insert_with(|| IndicatorWalker::new(&self.indicators, size))
                    .descend_to(part, 0, n, 1.0, &mut walk),
                Strategy::Deep => deep
                    .get_or_insert_with(|| TrieWalker::new(&self.trie, size))
                    .run_to(part, &mut walk),
            }?;
            Ok(walk.finish())
        })
    }
}

fn parts(sets: &[VariableSet]) -> impl Iterator<Item = &[VariableSet]> {
    sets.rchunks((sets.len() / PARTS).clamp(FEWEST_IN_PART, MOST_IN_PART))
}
