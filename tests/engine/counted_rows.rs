//! Lines that stand for several rows, and rows that belong together.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::harness::{
    assert_close, case, inspect, items, number, random_csv, refused, run, scores_of_categories,
    source, source_named, warnings, with, without_seconds,
};
use crate::simulated::Linear;

/// The table with each distinct line once and a column `Freq`, and the same written out.
fn both_forms(csv: &str, extra: &str) -> [String; 2] {
    let (header, body) = csv.split_once('\n').unwrap();
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    body.lines().for_each(|line| *counts.entry(line).or_default() += 1);
    let counted: String = counts.iter().map(|(line, count)| format!("{line},{count}\n")).collect();
    let written: String =
        counts.iter().map(|(line, &count)| format!("{line}\n").repeat(count)).collect();
    [format!("{header},Freq\n{counted}{extra}"), format!("{header}\n{written}")]
}

#[track_caller]
fn assert_alike(a: &Value, b: &Value, job: &Value) {
    match (a, b) {
        (Value::Number(_), Value::Number(_)) => assert_close(number(a), number(b), 1e-9, job),
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            a.iter().zip(b).for_each(|(a, b)| assert_alike(a, b, job))
        }
        (Value::Object(a), Value::Object(b)) if a.len() == b.len() => {
            a.iter().for_each(|(key, a)| assert_alike(a, &b[key], job))
        }
        _ => assert_eq!(a, b, "{job}"),
    }
}

fn every_task() -> Vec<Value> {
    let arcs = json!([["v00", "v01"], ["v02", "v01"]]);
    let learners = ["exact", "tabu", "mmhc", "chow-liu", "order"]
        .map(|algorithm| json!({"task": "learn", "algorithm": algorithm}));
    let others = [
        json!({"task": "score", "arcs": arcs}),
        json!({"task": "fit", "arcs": arcs, "tables": ["v01"]}),
        json!({"task": "query", "arcs": arcs}),
        json!({"task": "compare", "folds": 3}),
        json!({"task": "learning-curve", "folds": 3, "strategies": [{"algorithm": "tabu"}]}),
        json!({"task": "arc-strength", "replicates": 10}),
        json!({"task": "prior-sweep", "ess": {"points": 3}, "sizes": [50]}),
        json!({"task": "edge-cost"}),
        json!({"task": "predict", "target": "v01", "folds": 3}),
        json!({"task": "effect", "arcs": arcs, "cause": "v00", "outcome": "v01", "replicates": 20}),
        json!({"task": "test-network", "arcs": arcs}),
        json!({"task": "arc-sizes", "arcs": arcs}),
    ];
    learners.into_iter().chain(others).collect()
}

#[test]
fn counted_rows_give_the_results_of_the_table_written_out_in_every_task() {
    let categories = random_csv(5, 2000, 3, 4);
    let with_gaps = categories.replacen("\ns0,", "\n,", 60);
    let numbers = Linear::new(4, 1500, 2).csv(|_, x| (0.5 + (2.0 * x).round()).to_string());
    for (csv, extra, prepare) in [
        // A state that only a line with a count of zero has is no state.
        (&categories, "never,s0,s0,s0,s0,0", json!({})),
        (&with_gaps, "", json!({"missing": "em"})),
        (&with_gaps, "", json!({"missing": "impute"})),
        (&numbers, "", json!({})),
        (&numbers, "", json!({"numbers": "keep"})),
        (&numbers, "", json!({"numbers": "rank"})),
    ] {
        let mut tables = both_forms(csv, extra).map(source);
        for job in every_task() {
            let job = with(job, json!({"prepare": prepare, "timeLimit": 3600}));
            let [counted, written] =
                tables.each_mut().map(|table| without_seconds(run(job.clone(), table)));
            assert_alike(&counted, &written, &job);
        }
    }
    for score in scores_of_categories() {
        let job = json!({"task": "learn", "score": {"name": score}});
        let [counted, written] =
            both_forms(&categories, "").map(|csv| run(job.clone(), &mut source(csv)));
        assert_alike(&counted["score"], &written["score"], &job);
    }
}

#[test]
fn a_count_is_found_by_its_name_only_where_the_other_columns_never_repeat() {
    let report = run(json!({"task": "learn"}), &mut case("counted_rows.csv"));
    assert_eq!((&report["rows"], items(&report["variables"]).len()), (&json!(900), 3));
    assert_close(number(&report["score"]), -1670.770422, 1e-9, "score");
    assert!(
        warnings(&inspect(json!({}), &mut case("counted_rows.csv")), "counted-rows")[0]
            .contains("900 rows")
    );

    let rows = |prepare: Value, csv: &str| inspect(prepare, &mut source(csv))["rows"].clone();
    let from_r = "\"\",\"a\",\"b\",\"Freq\"\n".to_owned()
        + &(0..12)
            .map(|line| format!("\"{}\",\"a{}\",\"b{}\",{line}\n", line + 1, line % 3, line / 3))
            .collect::<String>();
    assert_eq!(rows(json!({}), &from_r), 66);
    assert_eq!(rows(json!({"counts": false}), &from_r), 12);
    assert_eq!(rows(json!({"asIs": true}), &from_r), 12);
    assert_eq!(rows(json!({}), "site,count\nx,3\ny,4\nx,5"), 3);
    assert_eq!(rows(json!({"counts": "count"}), "site,count\nx,3\ny,4\nx,5"), 12);
    let birds = "mass,count\n".to_owned()
        + &(0..30).map(|row| format!("{row}.5,{}\n", row % 4)).collect::<String>();
    assert_eq!(rows(json!({}), &birds), 30);
}

#[test]
fn a_billion_rows_are_learned_from_without_being_written_out() {
    let mut table = source("a,b,count\nx,x,400000000\nx,y,100000000\ny,x,100000000\ny,y,400000000");
    let report = run(json!({"task": "learn", "score": {"name": "loglik"}}), &mut table);
    let entropy = -0.8 * libm::log(0.4) - 0.2 * libm::log(0.1);
    assert_close(number(&report["score"]), -1e9 * entropy, 1e-12, "score");
    refused(json!({"task": "compare"}), &mut table, "too-large", &["1000000000 rows"]);
    refused(
        json!({"task": "learn"}),
        &mut source("a,count\nx,2e9\ny,1"),
        "too-large",
        &["2000000001"],
    );
    refused(
        json!({"task": "learn"}),
        &mut source("a,count\nx,0\ny,0"),
        "empty-table",
        &["count is 0"],
    );
}

#[test]
fn a_bad_count_is_refused_by_its_line_in_the_file() {
    for bad in ["-3", "2.5", "", "many"] {
        let csv = format!("Survey of 2020\n\na,b,count\nx,x,1\n\n\"x\ny\",x,4\ny,x,{bad}\ny,y,2");
        for prepare in [json!({}), json!({"counts": "count"})] {
            let words = ["Line 8", &format!("\"{bad}\""), "\"count\""];
            refused(
                json!({"task": "learn", "prepare": prepare}),
                &mut source(&csv),
                "invalid-recipe",
                &words,
            );
        }
    }
}

#[test]
fn arff_weights_are_counts() {
    let arff = |rows: &str| {
        source_named(
            "t.arff",
            format!("@relation t\n@attribute a {{x,y}}\n@attribute b {{x,y}}\n@data\n{rows}"),
        )
    };
    let weighted = "x,x,{3}\nx,y\n{0 y, 1 y}, {4}\ny,x, {0}";
    let job = json!({"task": "learn"});
    let written = run(job.clone(), &mut arff(&("x,x\n".repeat(3) + "x,y\n" + &"y,y\n".repeat(4))));
    assert_alike(
        &without_seconds(run(job.clone(), &mut arff(weighted))),
        &without_seconds(written),
        &job,
    );
    let ignored = inspect(json!({"counts": false}), &mut arff(weighted));
    assert_eq!((&ignored["rows"], items(&ignored["variables"]).len()), (&json!(4), 2));
    refused(job, &mut arff("x,x\ny,y,{0.5}"), "invalid-recipe", &["Line 6", "0.5"]);
}

#[test]
fn a_group_stays_whole_in_folds_and_resamples() {
    let table = &mut case("panel_rows.csv");
    assert!(warnings(&inspect(json!({}), table), "repeated-people")[0].contains("\"patient_id\""));
    let grouped = json!({"prepare": {"group": "patient_id"}});
    assert!(warnings(&inspect(grouped["prepare"].clone(), table), "repeated-people").is_empty());
    let report = run(
        with(
            json!({"task": "compare", "folds": 7, "strategies": [{"algorithm": "empty"}]}),
            grouped.clone(),
        ),
        table,
    );
    let mut trained: Vec<f64> = items(&report["strategies"][0]["folds"])
        .iter()
        .map(|fold| number(&fold["trainingRows"]))
        .collect();
    trained.sort_by(f64::total_cmp);
    assert_eq!(trained, [204.0, 204.0, 204.0, 204.0, 204.0, 210.0, 210.0]);
    refused(
        with(json!({"task": "compare", "folds": 41}), grouped),
        table,
        "too-few-rows",
        &["41 groups", "has 40"],
    );

    // Four people, fifty rows each. A resample of people loses the link whenever it draws one kind only.
    let people = "who,a,b\n".to_owned()
        + &["p,x,x\n", "q,x,x\n", "r,y,y\n", "s,y,y\n"].map(|line| line.repeat(50)).concat();
    let strength = |prepare: Value| {
        let job = json!({"task": "arc-strength", "replicates": 400, "score": {"name": "bic"}, "prepare": prepare});
        number(&run(job, &mut source(&people))["edges"][0]["strength"])
    };
    assert_eq!(strength(json!({"columns": {"who": {"include": false}}})), 1.0);
    assert!((strength(json!({"group": "who"})) - 14.0 / 16.0).abs() < 0.05);
}
