//! What every method promises, and what each heuristic adds.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::brute_force::*;
use crate::harness::*;

const METHODS: [&str; 9] =
    ["exact", "astar", "ilp", "order", "tabu", "hc", "mmhc", "chow-liu", "empty"];

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn heuristics_obey_the_constraints_and_report_their_true_score(rows in 10..200usize, limit in 1..=3usize, seed: u64) {
        let csv = random_csv(5, rows, 3, seed);
        let (scores, rules) = (all_scores(&dataset_of_csv(&csv), "loglik", 1.0), Rules::random(5, limit, seed));
        let best_tree = optimum(&scores, |dag| rules.admit(dag) && dag.iter().all(|parents| parents.count_ones() <= 1));
        let best = optimum(&scores, |dag| rules.admit(dag));
        prop_assume!(best.is_finite());
        for algorithm in &METHODS[3..] {
            let job = json!({
                "task": "learn", "algorithm": algorithm, "maxParents": limit, "restarts": 2,
                "score": {"name": "loglik"}, "constraints": rules.to_json(), "prepare": {"asIs": true},
            });
            if *algorithm == "chow-liu" && best_tree.is_infinite() {
                refused(job, &mut source(&csv), "unsupported-constraints", &["Chow-Liu"]);
                continue;
            }
            let report = run(job, &mut source(&csv));
            let (dag, score) = (masks_of(&report["arcs"], 5), number(&report["score"]));
            assert!(rules.admit(&dag), "{algorithm}");
            assert_eq!(report["status"], "heuristic");
            assert_close(score, (0..5).map(|child| scores[child][dag[child]]).sum(), 1e-10, algorithm);
            match *algorithm {
                "chow-liu" => assert_close(score, best_tree, 1e-9, "the best tree"),
                "order" => assert_close(score, best, 1e-9, "the optimum of five variables"),
                _ => {}
            }
        }
    }

    #[test]
    fn hill_climbing_ends_where_no_single_move_helps(rows in 20..200usize, seed: u64) {
        let csv = random_csv(5, rows, 3, seed);
        let report = run_as_is(json!({"task": "learn", "algorithm": "hc", "maxParents": 4}), &mut source(&csv));
        let found = masks_of(&report["arcs"], 5);
        let one_move_away = |dag: &Masks| {
            let changed = |a: usize, b: usize| ((dag[a] ^ found[a]) >> b | (dag[b] ^ found[b]) >> a) & 1 == 1;
            (0..5).map(|a| (0..a).filter(|&b| changed(a, b)).count()).sum::<usize>() <= 1
        };
        assert_close(number(&report["score"]), optimum(&all_scores(&dataset_of_csv(&csv), "bdeu", 1.0), one_move_away), 1e-9, "a local optimum");
    }
}

fn learn(algorithm: &str, csv: &str) -> Value {
    without_seconds(run_as_is(
        json!({"task": "learn", "algorithm": algorithm, "restarts": 3, "work": 0.05}),
        &mut source(csv),
    ))
}

#[test]
fn the_thread_count_changes_nothing() {
    let csv = random_csv(24, 5000, 3, 7);
    for algorithm in METHODS {
        assert_eq!(
            on_threads(1, || learn(algorithm, &csv)),
            on_threads(3, || learn(algorithm, &csv)),
            "{algorithm}"
        );
    }
}

#[test]
fn reordering_rows_and_columns_changes_nothing() {
    // So few rows leave many ties to break.
    let csv = random_csv(14, 25, 3, 3);
    let mut lines: Vec<String> =
        csv.lines().map(|line| line.rsplit(',').collect::<Vec<_>>().join(",")).collect();
    lines[1..].reverse();
    for algorithm in METHODS {
        let (first, second) = (learn(algorithm, &csv), learn(algorithm, &lines.join("\n")));
        assert_eq!(
            (&first["score"], &first["cpdag"]),
            (&second["score"], &second["cpdag"]),
            "{algorithm}"
        );
    }
}

#[test]
fn restarts_help_and_follow_the_seed() {
    let mut table = source(random_csv(40, 300, 3, 11));
    let mut score = |restarts: u32, seed: u32| {
        number(
            &run_as_is(
                json!({"task": "learn", "algorithm": "tabu", "plain": true, "restarts": restarts, "seed": seed}),
                &mut table,
            )["score"],
        )
    };
    let (plain, restarted) = (score(0, 1), [1, 2, 3, 4].map(|seed| score(5, seed)));
    assert!(
        restarted.iter().all(|&score| score >= plain)
            && restarted.iter().any(|&score| score > plain)
    );
    assert!(restarted.iter().any(|&score| score != restarted[0]));
    assert_eq!(score(5, 1), restarted[0]);
}
