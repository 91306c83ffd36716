//! From scored sets of variables to the families that a pruning rule leaves, one size of set at a time.

use std::sync::Mutex;

use super::ranks::{Binomials, advance};
use super::{Families, Family};
use crate::control::{Control, Halt};
use crate::graph::{Constraints, ParentSet};

/// Sets in one parallel task.
pub const CHUNK: usize = 2048;

/// A family, with its two sets given by their colexicographic ranks among the sets of their sizes.
#[derive(Clone, Copy)]
pub struct RankedFamily {
    pub child: usize,
    pub parents: usize,
    pub joint: usize,
}

pub struct SetPruning<'a> {
    /// The variable that each member of a set stands for.
    pub ranking: &'a [usize],
    pub constraints: &'a Constraints,
    /// A family is kept if it leads its best subset by more than this.
    pub margin: f64,
}

/// The families whose members, child included, number `size`.
struct Stage<'a> {
    pruning: &'a SetPruning<'a>,
    binomials: &'a Binomials,
    size: usize,
    /// In chunks, for each smaller set and each member as child, the best score of any subset.
    smaller_best: &'a [Vec<f64>],
    keep_best: bool,
}

impl Stage<'_> {
    /// Returns the chunk's best scores and its surviving families with their children.
    #[inline(never)]
    fn prune(
        &self,
        chunk: usize,
        mut score_of: impl FnMut(RankedFamily, &[usize]) -> f64,
    ) -> (Vec<f64>, Vec<(usize, Family)>) {
        let (size, &SetPruning { ranking, constraints, margin }) = (self.size, self.pruning);
        let ranks = chunk * CHUNK..self.binomials.sets(size).min((chunk + 1) * CHUNK);
        let mut members = self.binomials.unrank(size, ranks.start);
        let (mut subsets, mut best) = (vec![0; size], vec![0.0; size]);
        let mut all_best = Vec::with_capacity(if self.keep_best { ranks.len() * size } else { 0 });
        let mut kept = Vec::new();
        for rank in ranks {
            self.binomials.subset_ranks(&members, rank, &mut subsets);
            self.best_of_subsets(&subsets, &mut best);
            for place in 0..size {
                let child = ranking[members[place]];
                let score = score_of(
                    RankedFamily { child, parents: subsets[place], joint: rank },
                    &members,
                );
                if score > best[place] + margin {
                    let parents: ParentSet = members
                        .iter()
                        .map(|&member| ranking[member])
                        .filter(|&member| member != child)
                        .collect();
                    if constraints.admits_family(child, &parents) {
                        best[place] = score.max(best[place]);
                        kept.push((child, Family { score, parents }));
                    }
                }
            }
            if self.keep_best {
                all_best.extend_from_slice(&best);
            }
            advance(&mut members);
        }
        (all_best, kept)
    }

    #[inline(always)]
    fn best_of_subsets(&self, subsets: &[usize], best: &mut [f64]) {
        best.fill(f64::NEG_INFINITY);
        let width = self.size - 1;
        if width == 0 {
            return;
        }
        let raise =
            |(best, &other): (&mut f64, &f64)| *best = if other > *best { other } else { *best };
        for (removed, &rank) in subsets.iter().enumerate() {
            let row = &self.smaller_best[rank / CHUNK][rank % CHUNK * width..][..width];
            best[..removed].iter_mut().zip(row).for_each(raise);
            best[removed + 1..].iter_mut().zip(&row[removed..]).for_each(raise);
        }
    }
}

impl SetPruning<'_> {
    /// The least memory that pruning up to `max_parents` asks for, among this many variables.
    pub fn bytes(variables: usize, max_parents: usize) -> f64 {
        let best = |size: usize| 8.0 * size as f64 * crate::math::choose(variables, size);
        (1..=max_parents).map(|size| best(size - 1) + best(size)).fold(0.0, f64::max)
    }

    /// `scorer` is given a size, and scores the families of that size with one thread's `scratch`. It is
    /// also shown the members of the family's set.
    pub fn families<S: Send, F: Fn(&mut S, RankedFamily, &[usize]) -> f64 + Sync>(
        &self,
        scratch: &mut [S],
        scorer: impl Fn(usize) -> F,
        control: &Control,
    ) -> Result<Families, Halt> {
        let (variables, largest) = (self.ranking.len(), self.constraints.max_parents() + 1);
        let binomials = &Binomials::new(variables, largest);
        let families = Mutex::new(control.memory().lease(0.0)?);
        let mut lists = vec![Vec::new(); variables];
        let (mut smaller_best, mut _best_lease) = (Vec::new(), None);
        for size in 1..=largest {
            let (keep_best, sets, score) = (size < largest, binomials.sets(size), scorer(size));
            let bytes = if keep_best { 8.0 * size as f64 * sets as f64 } else { 0.0 };
            let lease = control.memory().lease(bytes)?;
            let stage =
                Stage { pruning: self, binomials, size, smaller_best: &smaller_best, keep_best };
            let chunks = control.map_with(scratch, sets.div_ceil(CHUNK), |scratch, chunk| {
                let (best, kept) =
                    stage.prune(chunk, |family, members| score(scratch, family, members));
                families
                    .lock()
                    .map_err(|_| Halt::Memory)?
                    .grow(kept.len() as f64 * Family::BYTES)?;
                Ok((best, kept))
            })?;
            smaller_best = Vec::with_capacity(chunks.len());
            for (best, kept) in chunks {
                smaller_best.push(best);
                kept.into_iter().for_each(|(child, family)| lists[child].push(family));
            }
            _best_lease = Some(lease);
        }
        let lease = families.into_inner().map_err(|_| Halt::Memory)?;
        Ok(Families { lists, lease })
    }
}
