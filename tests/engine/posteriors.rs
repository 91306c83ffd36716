//! Arc probabilities and the averaged model, against sums over every DAG and the reference file.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::brute_force::*;
use crate::command_line::dagsmith;
use crate::harness::*;

type Probabilities = BTreeMap<(String, String), f64>;

fn probabilities(report: &Value) -> Probabilities {
    let entry = |arc: &Value| {
        ((text(&arc["from"]).into(), text(&arc["to"]).into()), number(&arc["probability"]))
    };
    items(&report["arcs"]).iter().map(entry).collect()
}

fn largest_error(report: &Value, expected: &Probabilities) -> f64 {
    let found = probabilities(report);
    found
        .iter()
        .map(|(arc, p)| (p - expected.get(arc).unwrap_or(&0.0)).abs())
        .chain(expected.iter().map(|(arc, p)| (found[arc] - p).abs()))
        .fold(0.0, f64::max)
}

fn posterior(method: &str, job: Value, table: &str) -> Value {
    run_as_is(with(job, json!({"task": "arc-posterior", "method": method})), &mut source(table))
}

fn summed(dags: &[(&Masks, f64)]) -> Probabilities {
    let best = dags.iter().map(|own| own.1).fold(f64::MIN, f64::max);
    let total: f64 = dags.iter().map(|own| libm::exp(own.1 - best)).sum();
    let mut sums = Probabilities::new();
    for (dag, score) in dags {
        arcs_of(dag).into_iter().for_each(|arc| {
            *sums.entry(arc.into()).or_default() += libm::exp(score - best) / total
        });
    }
    sums
}

#[test]
fn the_sums_equal_brute_force_under_rules_and_sharp_scores() {
    for (table, dags, job) in ruled_cases(70) {
        let error = largest_error(&posterior("exact", job.clone(), &table), &summed(&dags));
        assert!(error < 1e-7, "{error} in {job}");
    }
}

#[test]
fn the_chains_are_near_brute_force_under_rules_and_sharp_scores() {
    for (table, dags, job) in ruled_cases(30) {
        let report = posterior("sample", with(job.clone(), json!({"work": 0.5})), &table);
        let error = largest_error(&report, &summed(&dags));
        assert!(error < 0.03 && report["convergence"]["converged"] == true, "{error} in {job}");
    }
}

/// One row scores every DAG alike. Of the 29,281 on five variables, 8,816 have any given arc, where a uniform prior over
/// orders would give it a quarter of the weight.
#[test]
fn the_prior_is_uniform_over_dags_and_not_over_orders() {
    for (method, tolerance) in [("exact", 1e-12), ("sample", 0.015)] {
        let report = posterior(method, json!({"maxParents": 4}), "a,b,c,d,e\nx,x,x,x,x");
        assert_eq!(items(&report["arcs"]).len(), 20);
        assert!(
            probabilities(&report).values().all(|p| (p - 8816.0 / 29281.0).abs() < tolerance),
            "{report}"
        );
    }
}

#[test]
fn both_methods_give_the_reference_probabilities() {
    let Some(corpus) = Corpus::find() else { return };
    for case in corpus.cases("arc-posterior") {
        let expected = items(&case["arcs"])
            .iter()
            .map(|arc| ((text(&arc[0]).into(), text(&arc[1]).into()), number(&arc[2])))
            .collect();
        for (method, tolerance) in [("exact", 1e-8), ("sample", 0.03)] {
            let job = json!({"task": "arc-posterior", "method": method, "maxParents": case["maxParents"]});
            let error = largest_error(&run_as_is(job, &mut corpus.table(&case)), &expected);
            assert!(error < tolerance, "{error} by {method} on {}", case["dataset"]);
        }
    }
}

#[test]
fn the_methods_agree_on_larger_tables_and_on_any_number_of_threads() {
    for rows in [40, 10_000] {
        let table = random_csv(13, rows, 3, 5);
        let [exact, sample] = ["exact", "sample"].map(|method| {
            let [one, three] = [1, 3].map(|threads| {
                on_threads(threads, || {
                    without_seconds(posterior(method, json!({"work": 1}), &table))
                })
            });
            assert_eq!(one, three);
            one
        });
        assert!(largest_error(&sample, &probabilities(&exact)) < 0.05);
    }
}

#[test]
fn a_wide_table_is_sampled_among_candidates_and_says_so() {
    let table = random_csv(80, 300, 2, 1);
    let report = run_as_is(json!({"task": "arc-posterior", "work": 0.05}), &mut source(&table));
    assert!(number(&report["candidateParents"]) < 79.0);
    assert_eq!(
        [&report["method"], &report["convergence"]["converged"]],
        [&json!("sample"), &json!(false)]
    );
    refused(
        json!({"task": "arc-posterior", "method": "exact"}),
        &mut source(random_csv(30, 50, 2, 1)),
        "too-large",
        &["30 variables", "MB"],
    );
}

#[test]
fn averaging_predicts_a_small_table_better_than_its_best_network() {
    let gains = (0..12).map(|seed| {
        let job = json!({"task": "compare", "folds": 5, "strategies": [{"algorithm": "exact"}, {"algorithm": "averaged", "work": 0.5}]});
        let report = run_as_is(job, &mut source(random_csv(8, 50, 3, seed)));
        number(&report["strategies"][0]["loss"]) - number(&report["strategies"][1]["loss"])
    });
    let gains = Vec::from_iter(gains);
    let mean = gains.iter().sum::<f64>() / 12.0;
    let variance = gains.iter().map(|gain| (gain - mean) * (gain - mean)).sum::<f64>() / 11.0;
    // One table's gain is as small as the difference between tied optima. This is t at 1%.
    assert!(mean > 2.72 * (variance / 12.0).sqrt(), "{gains:?}");
}

/// With two variables the average is a mixture of two answers, in the posterior's proportion.
#[test]
fn the_averaged_prediction_mixes_those_of_the_networks() {
    let table = format!("a,b\n{}{}", "x,p\ny,q\n".repeat(11), "x,q\ny,p\n".repeat(5));
    let predicted = |fields: Value| {
        let job = json!({"task": "predict", "target": "b", "folds": 0, "newRows": "a,b\nx,\n"});
        number(&run_as_is(with(job, fields), &mut source(&table))["rows"][0]["probabilities"]["p"])
    };
    let (apart, joined) =
        (predicted(json!({"arcs": []})), predicted(json!({"arcs": [["a", "b"]]})));
    let edge: f64 = probabilities(&posterior("exact", json!({}), &table)).values().sum();
    let seeds = (0..20).map(|seed| predicted(json!({"algorithm": "averaged", "seed": seed})));
    assert!((0.3..0.8).contains(&edge), "{edge}");
    assert_close(
        (seeds.sum::<f64>() / 20.0 - apart) / (joined - apart),
        edge,
        0.05,
        "the share with the edge",
    );
}

#[test]
fn the_command_prints_the_likely_arcs() {
    let output = String::from_utf8(dagsmith(&["arc-posterior", "chain.csv"], "").stdout).unwrap();
    assert!(output.starts_with("Summed exactly") && output.contains("path -> boots"), "{output}");
}
