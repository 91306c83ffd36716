//! Small jobs with known answers, and jobs that must be refused.

use serde_json::{Value, json};

use crate::harness::*;

#[test]
fn inspect_lists_columns_in_the_files_order_and_states_in_natural_order() {
    let report = run_as_is(json!({"task": "inspect"}), &mut source("z,a\n10,b2\n9,b10\n10,B3\n"));
    assert_eq!(report["rows"], 3);
    assert_eq!(
        (&report["variables"][0]["name"], &report["variables"][0]["states"]),
        (&json!("z"), &json!(["9", "10"]))
    );
    assert_eq!(report["variables"][1]["states"], json!(["b2", "B3", "b10"]));
}

#[test]
fn parent_configurations_count_whether_or_not_they_occur() {
    for (score, expected) in [
        (json!({"name": "bdeu"}), -11.024942),
        (json!({"name": "bdeu", "ess": 10}), -9.399543),
        (json!({"name": "bic"}), -13.270474),
    ] {
        let report = run(
            json!({"task": "score", "score": score, "arcs": [["size", "sold"], ["colour", "sold"]]}),
            &mut case("sparse_counts.csv"),
        );
        assert_close(number(&report["families"]["sold"]), expected, 1e-7, score);
    }
}

#[test]
fn a_family_with_more_than_two_to_the_64_cells_is_scored() {
    let arcs: Vec<_> = (1..=40).map(|index| [format!("q{index:02}"), "outcome".into()]).collect();
    let report = run(json!({"task": "score", "arcs": arcs}), &mut case("wide_parents.csv"));
    assert_close(number(&report["families"]["outcome"]), -20.794415, 1e-7, "outcome");
}

pub fn arcs_of_model(model: &str) -> Value {
    let families = model.split(['[', ']']).filter_map(|family| family.split_once('|'));
    json!(
        families
            .flat_map(|(child, parents)| parents.split(':').map(move |parent| [parent, child]))
            .collect::<Vec<_>>()
    )
}

#[test]
fn distances_are_between_equivalence_classes() {
    let pairs = std::fs::read_to_string(case_path("graph_pairs.csv")).unwrap();
    let distance = |line: &str| {
        let models: Vec<_> = line.split(',').map(arcs_of_model).collect();
        let report = run_as_is(
            json!({"task": "distance", "first": models[1], "second": models[2]}),
            &mut source("A,B,C,D,E\nx,x,x,x,x\n"),
        );
        assert_eq!(number(&report["normalizedShd"]), number(&report["shd"]) / 5.0);
        number(&report["shd"])
    };
    assert_eq!(pairs.lines().skip(1).map(distance).collect::<Vec<_>>(), [0.0, 2.0, 1.0, 5.0, 1.0]);
}

#[test]
fn bad_jobs_are_refused_by_name() {
    let mut table = case("chain.csv");
    for (job, words) in [
        (json!([]), &["object"][..]),
        (json!({}), &["`task`"]),
        (json!({"task": "lern"}), &["lern", "learn"]),
        (json!({"task": "learn", "maxParent": 2}), &["`maxParent`", "`maxParents`"]),
        (json!({"task": "inspect", "algorithm": "hc"}), &["`algorithm`"]),
        (json!({"task": "learn", "score": {"name": "bdeu", "iss": 2}}), &["`iss`"]),
        (json!({"task": "learn", "algorithm": "lingam"}), &["`lingam`", "tabu"]),
        (json!({"task": "learn", "score": {"name": "bdeu", "ess": 0}}), &["ESS", "greater than 0"]),
        (json!({"task": "learn", "maxParents": -1}), &["`maxParents`", "whole number"]),
        (json!({"task": "learn", "timeLimit": -1}), &["`timeLimit`"]),
        (json!({"task": "learn", "algorithm": "mmhc", "alpha": 2}), &["`alpha`"]),
        (json!({"task": "score"}), &["`arcs`"]),
    ] {
        refused(job, &mut table, "invalid-job", words);
    }
    refused(
        json!({"task": "score", "arcs": [["Weather", "path"]]}),
        &mut table,
        "unknown-variable",
        &["\"Weather\"", "did you mean \"weather\""],
    );
    refused(
        json!({"task": "score", "arcs": [["boots", "path"], ["path", "boots"]]}),
        &mut table,
        "cycle",
        &["boots → path"],
    );
}

#[test]
fn bad_files_are_refused_with_the_line() {
    for (bytes, words) in [
        (&b""[..], &["empty"][..]),
        (b"a,b\n", &["no rows"]),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\0", &["binary"]),
        (b"a,b\nx,y\nx,y\nx,y,z\nx,y\n", &["Line 4", "3 fields", "expected 2"]),
    ] {
        refused(json!({"task": "inspect"}), &mut source(bytes), "unreadable-table", words);
    }
}

#[test]
fn a_refused_cycle_lists_its_arcs_and_no_others() {
    let mut table = source("a → b,c: d,e,f\n0,0,0,0\n1,1,1,1\n");
    let cycle = [["a → b", "c: d"], ["c: d", "e"], ["e", "a → b"]];
    let arcs = [&cycle[..], &[["e", "f"]]].concat();
    let job = json!({"task": "score", "arcs": arcs, "prepare": {"asIs": true}});
    let failure = serde_json::to_value(try_run(job, &mut table).unwrap_err()).unwrap();
    let mut found: Vec<[String; 2]> = serde_json::from_value(failure["arcs"].clone()).unwrap();
    found.sort();
    assert_eq!(found, cycle);
}

#[test]
fn a_wrong_value_is_refused_in_the_words_of_the_form() {
    for (fields, message) in [
        (
            json!({"maxParents": 2.5}),
            "The parent limit (`maxParents`) must be a whole number, 0 or more, but is 2.5.",
        ),
        (
            json!({"prepare": {"bins": {"count": -1}}}),
            "The number of bins (`prepare.bins.count`) must be a whole number, 0 or more, but is -1.",
        ),
        (
            json!({"maxParents": 1u64 << 40}),
            "The parent limit (`maxParents`) is too large: 1099511627776.",
        ),
    ] {
        let failure =
            try_run(with(json!({"task": "learn"}), fields), &mut case("chain.csv")).unwrap_err();
        assert_eq!(failure.message, message);
    }
}

#[test]
fn a_distance_obeys_each_networks_rules() {
    let compared = |second: Value, rules: Value| {
        let job = json!({"task": "distance", "variables": ["a", "b", "c"], "first": [["b", "a"]], "second": second});
        let report = run(with(job, rules), &mut source(""));
        let edge = items(&report["edges"])
            .iter()
            .find(|edge| [&edge["from"], &edge["to"]].iter().all(|end| **end != "c"));
        (report["shd"].clone(), edge.unwrap().clone())
    };
    let edge = |from: &str, to: &str, change: &str| json!({"from": from, "to": to, "directed": true, "change": change});
    let (forward, backward) = (json!({"required": [["a", "b"]]}), json!({"tiers": [["b"], ["a"]]}));
    let only_second = compared(json!([["a", "b"]]), json!({"secondConstraints": forward}));
    assert_eq!(only_second, (json!(0), edge("a", "b", "shared")));
    let collider = compared(json!([["b", "a"], ["c", "a"]]), json!({"firstConstraints": backward}));
    assert_eq!(collider, (json!(1), edge("b", "a", "shared")));
    let opposed = compared(
        json!([["a", "b"]]),
        json!({"firstConstraints": backward, "secondConstraints": forward}),
    );
    assert_eq!(opposed, (json!(1), edge("b", "a", "reversed")));
}
