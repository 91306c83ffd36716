//! The parent graph (Yuan and Malone, 2013): the score of a variable's best family with parents
//! from a given set, among at most 64 variables.

use dagsmith_core::score::Family;

/// Variables are looked up this many at a time.
const GROUP: usize = 6;

pub struct ParentGraph {
    /// Of the families, then −∞ for none.
    scores: Vec<f64>,
    index: Index,
}

enum Index {
    /// For each run of 64 families, each group of variables and each subset of the group: a bit for
    /// each family that has no parent in the group outside that subset. Families are sorted, so the
    /// first bit that all groups share is the best family that fits.
    Sparse { groups: usize, fitting: Vec<[u64; 1 << GROUP]> },
    /// The best family for every set of the other variables.
    Dense { own_bit: usize, best: Vec<u32> },
}

/// Closes the gap that a variable's own bit leaves in a set.
#[inline(always)]
pub fn without_bit(set: u64, bit: usize) -> usize {
    let below = (1 << bit) - 1;
    (set & below | set >> 1 & !below) as usize
}

impl ParentGraph {
    /// Takes time in proportion to the families passed over. `bit_of` gives each variable's place
    /// in the sets that will be asked about.
    pub fn sparse(families: &[Family], bit_of: &[usize]) -> Self {
        let groups = bit_of.len().div_ceil(GROUP);
        let mut fitting = Vec::with_capacity(families.len().div_ceil(64) * groups);
        for run in families.chunks(64) {
            let mut needing = vec![0u64; groups * GROUP];
            for (index, family) in run.iter().enumerate() {
                family.parents.iter().for_each(|parent| needing[bit_of[parent]] |= 1 << index);
            }
            for needing in needing.chunks(GROUP) {
                let mut table = [u64::MAX >> (64 - run.len()); 1 << GROUP];
                for subset in (0..table.len() - 1).rev() {
                    let absent = subset.trailing_ones() as usize;
                    table[subset] = table[subset | 1 << absent] & !needing[absent];
                }
                fitting.push(table);
            }
        }
        Self::new(families, Index::Sparse { groups, fitting })
    }

    /// Takes constant time, and four bytes for every set of the other variables.
    pub fn dense(families: &[Family], bit_of: &[usize], own_bit: usize) -> Self {
        let mut best = vec![families.len() as u32; 1 << (bit_of.len() - 1)];
        for (index, family) in families.iter().enumerate() {
            best[without_bit(
                family.parents.iter().map(|parent| 1 << bit_of[parent]).sum(),
                own_bit,
            )] = index as u32;
        }
        minimise_over_subsets(&mut best);
        Self::new(families, Index::Dense { own_bit, best })
    }

    fn new(families: &[Family], index: Index) -> Self {
        Self {
            scores: families.iter().map(|family| family.score).chain([f64::NEG_INFINITY]).collect(),
            index,
        }
    }

    /// The best score with parents from `available`. May be −∞ instead if that is not above `floor`.
    #[inline]
    pub fn best(&self, available: u64, floor: f64) -> f64 {
        let (groups, fitting) = match &self.index {
            Index::Dense { own_bit, best } => {
                return self.scores[best[without_bit(available, *own_bit)] as usize];
            }
            Index::Sparse { groups, fitting } => (*groups, fitting),
        };
        for (run, tables) in fitting
            .chunks_exact(groups)
            .enumerate()
            .take_while(|(run, _)| self.scores[run * 64] > floor)
        {
            let (mut fits, mut rest) = (u64::MAX, available);
            for table in tables {
                fits &= table[rest as usize % (1 << GROUP)];
                rest >>= GROUP;
            }
            if fits != 0 {
                return self.scores[run * 64 + fits.trailing_zeros() as usize];
            }
        }
        f64::NEG_INFINITY
    }
}

/// Replaces each set's entry by the least among its subsets, which is the best family's index.
/// Halving keeps the work in the cache.
fn minimise_over_subsets(table: &mut [u32]) {
    if table.len() <= 8 {
        for set in 1..table.len() {
            table[set] =
                [1usize, 2, 4].iter().fold(table[set], |least, bit| least.min(table[set & !bit]));
        }
        return;
    }
    let (without, with) = table.split_at_mut(table.len() / 2);
    minimise_over_subsets(without);
    minimise_over_subsets(with);
    with.iter_mut().zip(without).for_each(|(with, without)| *with = (*with).min(*without));
}
