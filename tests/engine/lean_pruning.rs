//! Scoring in little memory, against scoring in plenty.

use std::collections::BTreeMap;

use dagsmith_core::control::{Control, Halt, MemoryBudget};
use dagsmith_core::graph::{Constraints, Knowledge, ParentSet};
use dagsmith_core::math::choose;
use dagsmith_core::score::{LocalScore, Pruning};

use crate::harness::*;

fn kept(
    score: &dyn LocalScore,
    (constraints, pruning): (&Constraints, Pruning),
    bytes: f64,
) -> Result<BTreeMap<(usize, ParentSet), f64>, Halt> {
    let control = Control::new(&Clock, MemoryBudget::new(bytes));
    let mut scores = score.family_scores(&control)?;
    scores.raise_to(constraints.max_parents(), &control)?;
    let lists = scores.families(constraints, pruning, &control)?.lists;
    let of_child = |(child, list): (usize, Vec<dagsmith_core::score::Family>)| {
        list.into_iter().map(move |family| ((child, family.parents), family.score))
    };
    Ok(lists.into_iter().enumerate().flat_map(of_child).collect())
}

#[test]
fn the_same_families_are_kept_without_room_for_the_largest_sets() {
    for (seed, n, limit, states, name) in
        [(1, 30, 4, 3, "bdeu"), (2, 20, 6, 2, "qnml"), (3, 70, 3, 4, "bic")]
    {
        let data = dataset_of_csv(&random_csv(n, 200, states, seed));
        let score = &*score_named(name).on(&data);
        let knowledge = Knowledge {
            required: vec![(0, 5), (9, 5), (5, 2)],
            forbidden: vec![(3, 4), (7, 1)],
            tiers: vec![vec![0, 1], vec![2, 3, 4]],
        };
        let constraints = &Constraints::new(n, limit, &knowledge).unwrap();
        // Storing the largest sets would ask for 20 bytes each, beside all the smaller ones.
        let short = 20.0 * (choose(n, limit + 1) + choose(n, limit)) - 1.0;
        for (pruning, threads) in
            [(Pruning::Subsets { slack: 0.0 }, 3), (Pruning::Subsets { slack: 0.5 }, 1)]
        {
            let plain = kept(score, (constraints, pruning), f64::INFINITY).unwrap();
            let lean = on_threads(threads, || kept(score, (constraints, pruning), short)).unwrap();
            assert!(lean.keys().eq(plain.keys()), "{name}");
            lean.values().zip(plain.values()).for_each(|(&a, &b)| assert_close(a, b, 1e-12, name));
        }
    }
}
