//! F of some sets of one size, and the search for a set in a list.

use crate::count::VariableSet;

/// Finds sets in an ascending list. It is quickest where each comes a little after the last.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    sets: &'a [VariableSet],
    place: usize,
}

impl<'a> Cursor<'a> {
    /// One for each member of a set of `size`. The sets that remain when the same member of each is
    /// removed mostly ascend too.
    pub fn for_each_member(sets: &'a [VariableSet], size: usize) -> Vec<Self> {
        vec![Self { sets, place: 0 }; size]
    }

    #[inline(always)]
    pub fn find(&mut self, set: VariableSet) -> Option<usize> {
        let is_before = |place: usize| self.sets.get(place).is_some_and(|&other| other < set);
        let (mut low, mut high, mut stride) = (self.place, self.place, 1);
        while is_before(high) {
            (low, high, stride) = (high + 1, high + stride, 2 * stride);
        }
        while low > 0 && !is_before(low - 1) {
            (low, high, stride) = (low.saturating_sub(stride), low - 1, 2 * stride);
        }
        let between = &self.sets[low..high.min(self.sets.len())];
        self.place = low + between.partition_point(|&other| other < set);
        (self.sets.get(self.place) == Some(&set)).then_some(self.place)
    }
}

pub struct ScoredSets {
    /// Ascending.
    pub sets: Vec<VariableSet>,
    pub values: Vec<f64>,
}

impl ScoredSets {
    pub const BYTES_EACH: f64 = 24.0;

    pub fn merged(&self, other: &Self) -> Self {
        let mut all: Vec<_> = self.pairs().chain(other.pairs()).collect();
        // The stable sort merges two ascending runs in one pass.
        all.sort_by_key(|&(set, _)| set);
        let (sets, values) = all.into_iter().unzip();
        Self { sets, values }
    }

    fn pairs(&self) -> impl Iterator<Item = (VariableSet, f64)> {
        self.sets.iter().copied().zip(self.values.iter().copied())
    }
}
