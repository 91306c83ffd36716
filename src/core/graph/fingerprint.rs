//! A number that stands for an equivalence class: the sum of hashes of its edges and v-structures.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::{Dag, ParentSet};

/// A family's part of the sum. `adjacent` is only asked about pairs of the parents.
pub fn family_fingerprint(
    child: usize,
    parents: &ParentSet,
    adjacent: impl Fn(usize, usize) -> bool,
) -> u64 {
    let hash = |members: [usize; 3]| FixedState::default().hash_one(members);
    let mut sum = 0u64;
    for (place, a) in parents.iter().enumerate() {
        sum = sum.wrapping_add(hash([a.min(child), a.max(child), usize::MAX]));
        for b in parents.iter().take(place).filter(|&b| !adjacent(a, b)) {
            sum = sum.wrapping_add(hash([a, b, child]));
        }
    }
    sum
}

pub fn class_fingerprint(dag: &Dag) -> u64 {
    let of = |child| family_fingerprint(child, dag.parents(child), |a, b| dag.adjacent(a, b));
    (0..dag.variables()).map(of).fold(0, u64::wrapping_add)
}
