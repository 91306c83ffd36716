//! Networks of bounded treewidth, against every DAG and a plain elimination.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::brute_force::*;
use crate::command_line::dagsmith;
use crate::harness::*;

/// The most neighbours that a variable has in the moral graph when its turn comes.
fn width_in(dag: &[usize], order: &[usize]) -> usize {
    let mut cliques: Vec<usize> =
        dag.iter().enumerate().map(|(child, parents)| parents | 1 << child).collect();
    let eliminate = |&variable: &usize| {
        let around = cliques
            .iter()
            .filter(|&clique| clique >> variable & 1 == 1)
            .fold(0, |all, clique| all | clique)
            & !(1 << variable);
        cliques.retain(|clique| clique >> variable & 1 == 0);
        cliques.push(around);
        around.count_ones() as usize
    };
    order.iter().map(eliminate).max().unwrap()
}

fn has_width(dag: &[usize], width: usize) -> bool {
    let orders = (0..5usize.pow(5)).map(|code| [1, 5, 25, 125, 625].map(|unit| code / unit % 5));
    orders
        .filter(|order| order.iter().map(|own| 1 << own).sum::<usize>() == 31)
        .any(|order| width_in(dag, &order) <= width)
}

fn shown_width(report: &Value) -> usize {
    let order: Vec<usize> = items(&report["eliminationOrder"])
        .iter()
        .map(|name| text(name)[1..].parse().unwrap())
        .collect();
    assert_eq!(BTreeSet::from_iter(&order).len(), items(&report["variables"]).len());
    width_in(&masks_of(&report["arcs"], order.len()), &order)
}

#[test]
fn small_tables_get_the_best_network_of_each_width() {
    let (mut proved, mut cases) = (0, 0);
    for (table, mut dags, job) in ruled_cases(60) {
        dags.sort_by(|a, b| b.1.total_cmp(&a.1));
        for width in [1, 2] {
            let job = with(
                job.clone(),
                json!({"task": "learn", "maxTreewidth": width, "prepare": {"asIs": true}}),
            );
            let fits = |own: &&(&Masks, f64)| {
                own.0.iter().all(|set| set.count_ones() as usize <= width)
                    && has_width(own.0, width)
            };
            let Some((_, best)) = dags.iter().find(fits) else {
                refused(job, &mut source(&table), "conflicting-constraints", &["treewidth"]);
                continue;
            };
            let report = run(job.clone(), &mut source(&table));
            assert!(
                shown_width(&report) <= width
                    && number(&report["settings"]["maxParents"]) <= width as f64
            );
            assert_close(number(&report["score"]), *best, 1e-9, &job);
            assert!(width > 1 || report["status"] == "optimal");
            (proved, cases) = (proved + usize::from(report["status"] == "optimal"), cases + 1);
        }
    }
    assert!(proved > cases / 2, "{proved} of {cases}");
}

#[test]
fn wider_networks_beat_chow_liu_and_claim_no_proof_where_the_bound_binds() {
    let table = random_csv(50, 1000, 2, 4);
    let learned = |fields: Value| {
        without_seconds(run_as_is(
            with(json!({"task": "learn", "maxParents": 4}), fields),
            &mut source(&table),
        ))
    };
    let mut below = number(&learned(json!({"algorithm": "chow-liu"}))["score"]) - 1e-6;
    for width in [1, 2, 4] {
        let [report, again] =
            [1, 3].map(|threads| on_threads(threads, || learned(json!({"maxTreewidth": width}))));
        assert_eq!(report, again);
        assert_eq!((shown_width(&report), report["status"] == "optimal"), (width, width == 1));
        assert!(number(&report["score"]) > below);
        below = number(&report["score"]);
    }
}

#[test]
fn the_bound_is_a_flag_and_a_strategy_and_is_never_ignored() {
    let output =
        String::from_utf8(dagsmith(&["learn", "chain.csv", "--max-treewidth", "1"], "").stdout)
            .unwrap();
    assert!(
        output.contains("at most 1 parent ") && output.contains("Elimination order: "),
        "{output}"
    );
    let report = run(
        json!({"task": "compare", "strategies": [{"algorithm": "tabu", "maxTreewidth": 2}]}),
        &mut case("chain.csv"),
    );
    assert_eq!(report["strategies"][0]["name"], "tabu3-tw2");
    refused(
        json!({"task": "learn", "algorithm": "pc", "maxTreewidth": 2}),
        &mut case("chain.csv"),
        "invalid-job",
        &["maxTreewidth", "`tabu`"],
    );
}
