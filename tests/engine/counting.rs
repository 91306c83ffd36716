//! Every fast way of counting gives what the plain way gives.

use dagsmith_core::count::Strategy as Counting;
use dagsmith_core::graph::{Constraints, ParentSet};
use dagsmith_core::score::{Candidates, SetTables, families_of_tables};
use proptest::prelude::*;

use crate::brute_force::*;
use crate::harness::*;

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn pruning_keeps_exactly_the_families_that_beat_their_subsets(
        n in 2..=8usize, rows in 1..900usize, states in 2..7usize, limit in 1..=7usize, threads in 1..=3usize, seed: u64,
    ) {
        let data = dataset_of_csv(&random_csv(n, rows, states, seed));
        let constraints = Constraints::unconstrained(n, limit);
        let limit = constraints.max_parents();
        for name in ["bdeu", "k2"] {
            let score = score_named(name).on(&data);
            let formula = score.formula().unwrap();
            let scores = all_scores(&data, name, 1.0);
            for (counting, keep_tallies) in [(Counting::Wide, false), (Counting::Deep, false), (Counting::Wide, true), (Counting::Deep, true)] {
                let candidates = on_threads(threads, || {
                    let tables = if keep_tallies { SetTables::for_any_formula(&data, &control()) } else { SetTables::for_formula(&data, formula, &control()) };
                    let mut tables = tables.unwrap();
                    tables.raise_by(counting, limit / 2, &control()).unwrap();
                    tables.raise_by(counting, limit, &control()).unwrap();
                    families_of_tables(&tables, formula, &constraints, Candidates::PRUNING, &control()).unwrap()
                });
                for (child, scores) in scores.iter().enumerate() {
                    for set in (0..1usize << n).filter(|set| set >> child & 1 == 0 && set.count_ones() as usize <= limit) {
                        let lead = scores[set] - (0..set).filter(|subset| subset & !set == 0).map(|subset| scores[subset]).fold(f64::NEG_INFINITY, f64::max);
                        match candidates.lists[child].iter().find(|family| family.parents == members(set).collect()) {
                            Some(family) => {
                                assert!(lead > -1e-8);
                                assert_close(family.score, scores[set], 1e-10, format!("{name} counted {counting:?}"));
                            }
                            None => assert!(lead < 1e-8, "{name} counted {counting:?} lost a family that leads by {lead}"),
                        }
                    }
                }
            }
        }
    }

    #[test]
    fn pairs_count_as_rows_do(rows in 1..5000usize, states in 2..40usize, seed: u64) {
        let data = dataset_of_csv(&random_csv(4, rows, states, seed));
        let (pairs, mut table) = (dagsmith_core::count::PairCounter::new(&data, &control()).unwrap(), Vec::new());
        for (a, b) in [(0, 1), (2, 0), (3, 2)] {
            let mut expected = vec![0; data.arity(a) * data.arity(b)];
            (0..rows).for_each(|row| expected[data.codes(a)[row] as usize * data.arity(b) + data.codes(b)[row] as usize] += 1);
            pairs.count(a, b, &mut table);
            assert_eq!(table, expected);
        }
    }

    #[test]
    fn neighbours_score_as_they_would_alone(rows in 1..3000usize, states in 2..12usize, size in 0..6usize, seed: u64) {
        let data = dataset_of_csv(&random_csv(30, rows, states, seed));
        let order = dagsmith_core::math::Random::new(seed, 2).permutation(30);
        let (child, parents): (_, ParentSet) = (order[0], order[1..=size].iter().copied().collect());
        let mask = |set: &ParentSet| set.iter().map(|parent| 1 << parent).sum();
        let mut visited = 0;
        let score = score_named("bdeu").on(&data);
        score.neighbour_scorers(&control()).unwrap()[0].neighbours(child, &parents, &order[size + 1..], &mut |other, score| {
            assert_close(score, local_score(&data, "bdeu", 1.0, child, mask(&parents.toggled(other))), 1e-10, other);
            visited += 1;
        });
        assert_eq!(visited, 29);
    }
}
