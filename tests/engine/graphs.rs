//! Editing, completing and extending partially directed graphs, against a list of all DAGs.

use dagsmith_core::graph::{Dag, Pdag};
use dagsmith_core::math::Random;
use proptest::prelude::*;

use crate::brute_force::*;
use crate::harness::*;

/// The same edges, every arc kept, and no v-structure that `pdag` lacks.
fn extends(dag: &Masks, pdag: &Pdag) -> bool {
    let has = |from: usize, to: usize| dag[to] >> from & 1 == 1;
    let same_edges = dag.iter().map(|set| set.count_ones() as usize).sum::<usize>()
        == pdag.edges().count()
        && pdag.edges().all(|(from, to, directed)| has(from, to) || (!directed && has(to, from)));
    let is_old = |a: usize, b: usize, child: usize| {
        a == b || has(a, b) || has(b, a) || (pdag.directed(a, child) && pdag.directed(b, child))
    };
    same_edges
        && (0..dag.len()).all(|child| {
            members(dag[child]).all(|a| members(dag[child]).all(|b| is_old(a, b, child)))
        })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn an_edited_graph_extends_and_completes_as_its_dags_say(edits in 0..25usize, seed: u64) {
        let (mut random, mut pdag) = (Random::new(seed, 0), Pdag::empty(5));
        for _ in 0..edits {
            let ends = random.permutation(5);
            match random.below(6) {
                0 => pdag.remove(ends[0], ends[1]),
                1 | 2 => pdag.set_arc(ends[0], ends[1]),
                _ => pdag.set_undirected(ends[0], ends[1]),
            }
        }
        let extensions: Vec<&Masks> = all_dags(5).iter().filter(|dag| extends(dag, &pdag)).collect();
        let Some(found) = pdag.extension() else {
            assert!(extensions.is_empty());
            return Ok(());
        };
        assert!(extensions.iter().any(|dag| sets_of(dag) == found.parent_sets()));
        pdag.apply_meek_rules();
        for (from, to) in found.arcs() {
            assert_eq!(pdag.directed(from, to), extensions.iter().all(|dag| dag[to] >> from & 1 == 1));
            assert!(!pdag.directed(to, from));
        }
    }
}

#[test]
fn edits_that_are_undone_leave_no_trace() {
    let chain = Pdag::from_dag(&Dag::from_arcs(4, [(0, 1), (1, 2)]).unwrap());
    let mut edited = chain.clone();
    edited.set_undirected(3, 1);
    edited.set_arc(2, 1);
    assert_eq!(edited.edges().collect::<Vec<_>>(), [(0, 1, true), (2, 1, true), (1, 3, false)]);
    edited.remove(1, 3);
    edited.set_arc(1, 2);
    assert_eq!(edited, chain);
}
