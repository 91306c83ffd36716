//! The near-best classes, against every DAG.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::brute_force::*;
use crate::command_line::dagsmith;
use crate::harness::*;

fn scores(report: &Value) -> Vec<f64> {
    items(&report["networks"]).iter().map(|network| number(&network["score"])).collect()
}

#[test]
fn the_classes_are_those_of_brute_force() {
    for (index, (table, dags, job)) in ruled_cases(90).enumerate() {
        let (factor, limit) = [(20.0, 1000), (3000.0, 100_000), (150.0, 4)][index % 3];
        let mut classes = BTreeMap::new();
        for (dag, score) in &dags {
            let best = classes.entry(class_of(dag)).or_insert(*score);
            *best = best.max(*score);
        }
        let mut expected: Vec<f64> = classes.values().copied().collect();
        expected.sort_by(|a, b| b.total_cmp(a));
        let floor = expected[0] - libm::log(factor);
        expected.retain(|&score| score >= floor - 1e-9);

        let job = with(job, json!({"task": "near-best", "bayesFactor": factor, "limit": limit}));
        let report = run_as_is(job.clone(), &mut source(&table));
        assert_eq!(
            (scores(&report).len(), &report["complete"]),
            (expected.len().min(limit), &json!(expected.len() <= limit)),
            "{job}"
        );
        let listed: Vec<Masks> =
            items(&report["networks"]).iter().map(|own| masks_of(&own["arcs"], 5)).collect();
        for ((dag, found), expected) in listed.iter().zip(scores(&report)).zip(expected) {
            assert_close(found, expected, 1e-10, &job);
            assert_close(classes.remove(&class_of(dag)).unwrap(), found, 1e-10, &job);
            assert!(dags.iter().any(|own| own.0 == dag));
        }
        let joins = |dag: &Masks, a: usize, b: usize| (dag[a] >> b | dag[b] >> a) & 1 == 1;
        let in_all = (0..25)
            .filter(|at| at / 5 < at % 5 && listed.iter().all(|dag| joins(dag, at / 5, at % 5)));
        assert_eq!(items(&report["shared"]).len(), in_all.count());
    }
}

#[test]
fn a_larger_table_gives_the_same_on_any_number_of_threads_and_under_any_limit() {
    let table = random_csv(16, 300, 3, 2);
    let listed = |limit: usize| {
        without_seconds(run_as_is(
            json!({"task": "near-best", "limit": limit}),
            &mut source(&table),
        ))
    };
    let [one, three] = [1, 3].map(|threads| on_threads(threads, || listed(10_000)));
    assert_eq!(one, three);
    assert!(one["complete"] == true && scores(&one).len() > 5);
    let few = scores(&listed(5));
    assert_eq!(few.len(), 5);
    few.into_iter()
        .zip(scores(&one))
        .for_each(|(found, expected)| assert_close(found, expected, 1e-13, "a class"));
}

#[test]
fn a_wide_table_is_marked_as_cut_short() {
    let report = run_as_is(
        json!({"task": "near-best", "limit": 30, "maxParents": 2}),
        &mut source(random_csv(30, 200, 2, 1)),
    );
    assert_eq!(
        json!([report["complete"], report["exhaustive"], report["bestStatus"]]),
        json!([false, false, "optimal"])
    );
    assert!(scores(&report).len() > 1 && scores(&report).is_sorted_by(|a, b| a + 1e-6 >= *b));
}

#[test]
fn the_command_says_whether_the_list_is_complete() {
    let output = String::from_utf8(dagsmith(&["near-best", "chain.csv"], "").stdout).unwrap();
    assert!(output.contains("There are no others.\nEdges that all of them have: 2"), "{output}");
    refused(
        json!({"task": "near-best", "bayesFactor": 0.5}),
        &mut case("chain.csv"),
        "invalid-job",
        &["at least 1"],
    );
}
