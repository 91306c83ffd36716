//! A table over all subsets in which each entry follows from those of its subsets, filled on all threads.
//!
//! The subsets that share their highest bits form a *block*. A block needs only those with one high bit
//! fewer, so all blocks with the same number of high bits are filled side by side.

use dagsmith_core::control::{Control, Halt};

/// A block takes at least some microseconds, and at most some milliseconds.
const LOW_BITS: std::ops::RangeInclusive<usize> = 12..=14;
/// As many blocks as this makes keep sixteen threads busy.
const HIGH_BITS: usize = 8;

pub struct SubsetTable<B> {
    pub low_bits: usize,
    /// By their high bits.
    pub blocks: Vec<B>,
}

impl<B: Default + Send + Sync> SubsetTable<B> {
    /// `fill` is given the subsets of a block, and for each of its high bits, from the highest, that bit and
    /// the block without it.
    pub fn new(
        bits: usize,
        fill: impl Fn(std::ops::Range<usize>, &[(usize, &B)]) -> B + Sync,
        control: &Control,
    ) -> Result<Self, Halt> {
        let low_bits = bits.saturating_sub(HIGH_BITS).clamp(*LOW_BITS.start(), *LOW_BITS.end());
        let low_bits = low_bits.min(bits);
        let high_bits = bits - low_bits;
        let mut blocks: Vec<B> = (0..1 << high_bits).map(|_| B::default()).collect();
        for size in 0..=high_bits as u32 {
            let layer: Vec<usize> =
                (0..blocks.len()).filter(|high| high.count_ones() == size).collect();
            let filled = control.map(layer.len(), |index| {
                let high = layer[index];
                let own_bits = (0..high_bits).rev().filter(|bit| high >> bit & 1 == 1);
                let earlier: Vec<_> =
                    own_bits.map(|bit| (low_bits + bit, &blocks[high ^ 1 << bit])).collect();
                Ok(fill(high << low_bits..(high + 1) << low_bits, &earlier))
            })?;
            layer.into_iter().zip(filled).for_each(|(high, block)| blocks[high] = block);
        }
        Ok(Self { low_bits, blocks })
    }

    /// A subset's block, and its place there.
    pub fn find(&self, subset: usize) -> (&B, usize) {
        (&self.blocks[subset >> self.low_bits], subset % (1 << self.low_bits))
    }
}

#[test]
fn every_block_sees_the_finished_blocks_below_it() {
    // The orders of a set are those of each subset with one member fewer.
    let fill = |subsets: std::ops::Range<usize>, earlier: &[(usize, &Vec<u64>)]| {
        let mut orders = vec![0; subsets.len()];
        for (place, subset) in subsets.enumerate() {
            let within =
                (0..16).filter(|bit| place >> bit & 1 == 1).map(|bit| orders[place ^ 1 << bit]);
            let all = within.chain(earlier.iter().map(|(_, block)| block[place]));
            orders[place] = all.sum::<u64>() + u64::from(subset == 0);
        }
        orders
    };
    let table = Control::unlimited(|control| SubsetTable::new(16, fill, control));
    for subset in 0..1usize << 16 {
        let (block, place) = table.find(subset);
        assert_eq!(block[place], (1..=u64::from(subset.count_ones())).product::<u64>());
    }
}
