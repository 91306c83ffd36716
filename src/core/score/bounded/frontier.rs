//! The families of one size that are still open, by their sets of variables.

use std::ops::Range;
use std::sync::Mutex;

use super::scored_sets::Cursor;
use crate::control::{Control, Halt, Lease};
use crate::count::VariableSet;

/// Stands for the best score of a family that is ruled out together with its supersets. Nothing beats
/// it, and it passes to every superset as any best score does.
pub const CLOSED: f64 = f64::INFINITY;

/// About this many sets make one parallel task.
pub const RUN: usize = 1024;

/// A set holds one family for each member: that member as the child, and the others as its parents.
pub struct Frontier {
    pub size: usize,
    /// Ascending. Each has an open family.
    pub sets: Vec<VariableSet>,
    /// For each set and member, the best score known among the family's admitted subsets.
    best: Vec<f64>,
    _lease: Option<Lease>,
}

/// A family as [`Frontier::revised`] shows it.
#[derive(Clone, Copy)]
pub struct OpenFamily {
    /// The place of its set in the frontier.
    pub index: usize,
    pub child: usize,
    pub parents: VariableSet,
    /// The place of `parents` in the list that was given.
    pub listed: Option<usize>,
    pub best: f64,
}

impl Frontier {
    pub fn new(size: usize) -> Self {
        Self { size, sets: Vec::new(), best: Vec::new(), _lease: None }
    }

    fn bytes(&self) -> f64 {
        self.sets.len() as f64 * (16 + 8 * self.size) as f64
    }

    #[inline(always)]
    fn best(&self, index: usize) -> &[f64] {
        &self.best[index * self.size..][..self.size]
    }

    /// Leaves out a set whose families are all closed.
    #[inline(always)]
    pub fn push(&mut self, set: VariableSet, best: &[f64]) {
        if best.iter().any(|&best| best < CLOSED) {
            self.sets.push(set);
            self.best.extend_from_slice(best);
        }
    }

    /// Joins what `task` makes of each run of these sets, and lists what else it gives.
    pub fn map_runs<T: Send>(
        &self,
        control: &Control,
        task: impl Fn(Range<usize>) -> (Self, Vec<T>) + Sync,
    ) -> Result<(Self, Vec<T>), Halt> {
        let (runs, lease) = (self.runs(), Mutex::new(control.memory().lease(0.0)?));
        let parts = control.map(runs.len(), |index| {
            let (mut part, items) = task(runs[index].clone());
            part.sets.shrink_to_fit();
            part.best.shrink_to_fit();
            // Joining needs it all again.
            let bytes = 2.0 * (part.bytes() + size_of_val(&items[..]) as f64);
            lease.lock().map_err(|_| Halt::Memory)?.grow(bytes)?;
            Ok((part, items))
        })?;
        let mut whole = Self::new(parts.first().map_or(self.size, |(part, _)| part.size));
        whole.sets.reserve_exact(parts.iter().map(|(part, _)| part.sets.len()).sum());
        whole.best.reserve_exact(parts.iter().map(|(part, _)| part.best.len()).sum());
        let mut all = Vec::new();
        for (part, items) in parts {
            whole.sets.extend(part.sets);
            whole.best.extend(part.best);
            all.extend(items);
        }
        drop(lease);
        whole._lease = Some(control.memory().lease(whole.bytes())?);
        Ok((whole, all))
    }

    /// A run in which `revise` has given each open family a new best score. Its parents are looked
    /// for in the ascending `list`.
    #[inline(always)]
    pub fn revised(
        &self,
        run: Range<usize>,
        list: &[VariableSet],
        mut revise: impl FnMut(OpenFamily) -> f64,
    ) -> Self {
        let (mut part, mut row) = (Self::new(self.size), vec![0.0; self.size]);
        let mut cursors = Cursor::for_each_member(list, self.size);
        for index in run {
            row.copy_from_slice(self.best(index));
            for (place, (child, parents)) in self.sets[index].removals().enumerate() {
                if row[place] < CLOSED {
                    let (listed, best) = (cursors[place].find(parents), row[place]);
                    row[place] = revise(OpenFamily { index, child, parents, listed, best });
                }
            }
            part.push(self.sets[index], &row);
        }
        part
    }

    /// Sets that differ in their lowest member alone stay together.
    fn runs(&self) -> Vec<Range<usize>> {
        let (mut runs, mut start) = (Vec::new(), 0);
        while start < self.sets.len() {
            let last = self.sets.len().min(start + RUN) - 1;
            let is_sibling =
                |set: &&VariableSet| set.without_lowest() == self.sets[last].without_lowest();
            let end = last + self.sets[last..].iter().take_while(is_sibling).count();
            runs.push(start..end);
            start = end;
        }
        runs
    }

    /// The sets with one more member, in which a family has all its subsets open. This is the join of
    /// Apriori (Agrawal and Srikant, 1994), except that one of the two joined sets may be absent.
    /// `close` is shown each set with its best scores, and may close more of them.
    pub fn supersets(
        &self,
        run: Range<usize>,
        variables: usize,
        close: impl Fn(VariableSet, &mut [f64]),
    ) -> Self {
        let mut larger = Self::new(self.size + 1);
        let mut cursors = Cursor::for_each_member(&self.sets, larger.size);
        let (mut best, mut index_of) = (vec![0.0; larger.size], vec![None; variables]);
        let mut indexes = run.clone();
        for siblings in self.sets[run].chunk_by(|a, b| a.without_lowest() == b.without_lowest()) {
            let shared = siblings[0].without_lowest();
            let end = shared.lowest().min(variables);
            index_of[..end].fill(None);
            siblings.iter().for_each(|set| index_of[set.lowest()] = indexes.next());
            for (low, high) in (0..end).flat_map(|high| (0..high).map(move |low| (low, high))) {
                if index_of[low].or(index_of[high]).is_none() {
                    continue;
                }
                let set = shared.toggled(low).toggled(high);
                best.fill(f64::NEG_INFINITY);
                self.raise_by(index_of[high], 0, &mut best);
                self.raise_by(index_of[low], 1, &mut best);
                close(set, &mut best);
                for (place, (_, others)) in set.removals().enumerate().skip(2) {
                    if best.iter().all(|&best| best == CLOSED) {
                        break;
                    }
                    self.raise_by(cursors[place].find(others), place, &mut best);
                }
                if best.iter().any(|&best| best < CLOSED) {
                    close(set, &mut best);
                    larger.push(set, &best);
                }
            }
        }
        larger
    }

    /// Raises a set's `best` to those of its `subset` that lacks the member at `place`.
    #[inline(always)]
    fn raise_by(&self, subset: Option<usize>, place: usize, best: &mut [f64]) {
        let (before, after) = best.split_at_mut(place);
        let Some(subset) = subset else {
            before.fill(CLOSED);
            return after[1..].fill(CLOSED);
        };
        let raise =
            |(best, &other): (&mut f64, &f64)| *best = if other > *best { other } else { *best };
        before.iter_mut().zip(self.best(subset)).for_each(raise);
        after[1..].iter_mut().zip(&self.best(subset)[place..]).for_each(raise);
    }
}
