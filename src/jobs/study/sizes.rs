//! The numbers of rows at which a study looks when it is given none.

/// The most that [`halving_sizes`] gives.
pub const MOST_HALVING_SIZES: usize = 5;

/// Sizes that halve from `most` down, smallest first.
pub fn halving_sizes(most: usize) -> Vec<usize> {
    const FEWEST_ROWS: usize = 10;
    let sizes = (0..MOST_HALVING_SIZES).rev().map(|step| most >> step);
    sizes.filter(|&size| size >= FEWEST_ROWS.min(most)).collect()
}
