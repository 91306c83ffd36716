//! Tables in which some variables were set from outside in some rows.

use dagsmith_core::math::Random;
use serde_json::{Value, json};

use crate::brute_force::{all_dags, arcs_of, class_of};
use crate::harness::*;
use crate::panels::{learned, table_of};

/// A chain from v00 to v03. `dose` sets v01, and `block` sets v01 and v03.
fn chain(cell: impl Fn(f64) -> String) -> Vec<Vec<String>> {
    let random = &mut Random::new(1, 0);
    let mut rows = vec![Vec::from(
        ["condition", "dose", "block", "v00", "v01", "v02", "v03"].map(String::from),
    )];
    for condition in (0..900).map(|row| ["control", "dose", "block"][row / 300]) {
        let mut row = vec![condition.into()];
        row.extend(["dose", "block"].map(|own| u8::from(own == condition).to_string()));
        let mut value = 0.0;
        for variable in 0..4 {
            let is_set = (variable == 1 && condition != "control")
                || (variable == 3 && condition == "block");
            value = if is_set { 0.5 } else { 0.9 * value } + random.normal();
            row.push(cell(value));
        }
        rows.push(row);
    }
    rows
}

fn numbers() -> Vec<Vec<String>> {
    chain(|value| format!("{value:.3}"))
}

fn categories() -> Vec<Vec<String>> {
    chain(|value| if value > 0.0 { "high" } else { "low" }.into())
}

fn by_column(targets: Value) -> Value {
    let out = json!({"include": false});
    json!({"interventions": {"column": "condition", "targets": targets}, "columns": {"dose": out, "block": out}})
}

fn targets() -> Value {
    json!({"dose": ["v01"], "block": ["v01", "v03"]})
}

#[test]
fn every_learner_directs_what_the_experiments_decide() {
    for rows in [numbers(), categories()] {
        for algorithm in ["exact", "ilp", "order", "tabu", "ges", "mmhc", "pc", "fci", "chow-liu"] {
            let job =
                json!({"task": "learn", "algorithm": algorithm, "prepare": by_column(targets())});
            let expected = json!({"directed": [["v00", "v01"], ["v01", "v02"], ["v02", "v03"]], "undirected": []});
            assert_eq!(run(job, &mut table_of(&rows))["pdag"], expected, "{algorithm}");
        }
    }
}

#[test]
fn a_variable_scores_as_in_the_rows_where_it_was_left_alone() {
    let arcs = json!([["v00", "v01"], ["v01", "v02"], ["v00", "v03"], ["v02", "v03"]]);
    for (rows, score) in [(numbers(), "bic-g"), (categories(), "bdeu")] {
        let families = |rows: &[Vec<String>], prepare: Value| {
            let job = json!({"task": "score", "arcs": arcs, "score": {"name": score}, "prepare": prepare});
            run(job, &mut table_of(rows))["families"].clone()
        };
        let found = families(&rows, by_column(targets()));
        for (variable, left_alone) in [("v01", 300), ("v02", 900), ("v03", 600)] {
            let expected = &families(&rows[..=left_alone], by_column(json!({})))[variable];
            assert_close(number(&found[variable]), number(expected), 1e-10, variable);
        }
    }
}

#[test]
fn the_class_has_the_arrows_on_which_all_networks_agree_that_no_experiment_tells_apart() {
    // Hauser and Bühlmann (2012): they are equivalent, and stay so when the arcs into what is set are cut.
    let (table, cut) = (&mut table_of(&categories()), [0, 0b0010, 0b1010]);
    let signature = |dag: &Vec<usize>| {
        cut.map(|set| {
            class_of(&(0..4).map(|own| if set >> own & 1 == 1 { 0 } else { dag[own] }).collect())
        })
    };
    let signatures = Vec::from_iter(all_dags(4).iter().map(signature));
    for (dag, own) in all_dags(4).iter().zip(&signatures) {
        let alike = || all_dags(4).iter().zip(&signatures).filter(|other| other.1 == own);
        let mut agreed = arcs_of(dag);
        agreed.retain(|arc| alike().all(|(other, _)| arcs_of(other).contains(arc)));
        let report = run(
            json!({"task": "score", "arcs": arcs_of(dag), "prepare": by_column(targets())}),
            table,
        );
        let mut directed: Vec<[String; 2]> =
            serde_json::from_value(report["pdag"]["directed"].clone()).unwrap();
        directed.sort();
        agreed.sort();
        assert_eq!(directed, agreed);
    }
}

#[test]
fn indicator_columns_serve_too_and_a_condition_can_have_no_parents() {
    let table = &mut table_of(&numbers());
    let marked = json!({"interventions": {"targets": targets()}, "columns": {"condition": {"include": false}}});
    assert_eq!(learned(marked, table)["score"], learned(by_column(targets()), table)["score"]);
    let root = json!({"noParents": true});
    let report = learned(
        json!({"columns": {"condition": {"include": false}, "dose": root, "block": root}}),
        table,
    );
    assert!(items(&report["arcs"]).iter().all(|arc| text(&arc[1]).starts_with('v')));
    assert!(items(&report["arcs"]).contains(&json!(["block", "v01"])));
}

#[test]
fn the_model_and_the_effect_leave_out_the_rows_in_which_the_child_was_set() {
    let (table, prepare) = (&mut table_of(&numbers()), by_column(targets()));
    let arcs = learned(prepare.clone(), table)["arcs"].clone();
    let job = json!({"task": "effect", "prepare": prepare, "arcs": arcs, "cause": "v00", "outcome": "v02"});
    let effect = &run(job, table)["effects"][0];
    assert_eq!(effect["rows"], 300.0);
    assert_close(number(&effect["estimate"]), 0.81, 0.15, "the effect");
    let job = json!({"task": "query", "prepare": prepare, "arcs": arcs, "evidence": {"v00": 2}});
    assert_close(number(&run(job, table)["numbers"]["v01"]["mean"]), 1.8, 0.15, "the answer");
}

#[test]
fn a_shift_that_a_whole_batch_shares_is_no_edge() {
    let (random, mut rows) = (&mut Random::new(2, 0), numbers());
    rows[0].extend(["w", "x"].map(String::from));
    for (row, cells) in rows[1..].iter_mut().enumerate() {
        cells.extend([(); 2].map(|()| format!("{:.3}", (row / 300) as f64 + random.normal())));
    }
    let table = &mut table_of(&rows);
    assert_eq!(warnings(&inspect(by_column(targets()), table), "shifted-conditions").len(), 1);
    let chain = json!([["v00", "v01"], ["v01", "v02"], ["v02", "v03"]]);
    assert_eq!(learned(by_column(targets()), table)["arcs"], chain);
}

#[test]
fn experiments_that_the_table_does_not_have_are_refused() {
    let table = &mut table_of(&numbers());
    for (targets, words) in [
        (json!({"doze": ["v01"]}), ["\"doze\"", "\"condition\" does not have"]),
        (json!({"dose": ["v9"]}), ["\"v9\"", "does not have"]),
        (json!({"dose": ["v01"], "block": ["v01"], "control": ["v01"]}), ["\"v01\"", "every row"]),
    ] {
        refused(
            json!({"task": "learn", "prepare": by_column(targets)}),
            table,
            "invalid-recipe",
            &words,
        );
    }
}
