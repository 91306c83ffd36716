//! The rows of `tests/fixtures/cases/README.md` about loading, learning and constraints.

use serde_json::{Value, json};

use crate::harness::*;

const METHODS: [&str; 8] = ["exact", "astar", "ilp", "order", "tabu", "hc", "mmhc", "chow-liu"];

/// Learns with the given fields, and checks the score and the graph as it is drawn.
#[track_caller]
fn check(file: &str, mut job: Value, score: f64, directed: Value, undirected: Value) -> Value {
    job["task"] = json!("learn");
    let report = run(job.clone(), &mut case(file));
    assert!((number(&report["score"]) - score).abs() < 1e-6, "{job} scored {}", report["score"]);
    assert_eq!(report["pdag"], json!({"directed": directed, "undirected": undirected}), "{job}");
    report
}

#[test]
fn a_constant_column_is_reported_and_adds_nothing() {
    assert!(
        warnings(&inspect(json!({}), &mut case("constant_column.csv")), "constant-column")[0]
            .contains("garden")
    );
    for prepare in [json!({}), json!({"columns": {"garden": {"include": true}}})] {
        check(
            "constant_column.csv",
            json!({"prepare": prepare}),
            -52.461319,
            json!([]),
            json!([["ground", "light"]]),
        );
    }
}

#[test]
fn none_is_a_value_and_na_can_be() {
    let report = inspect(json!({}), &mut case("none_category.csv"));
    assert_eq!(report["variables"][0]["states"], json!(["None", "Mild", "Severe"]));
    assert_eq!(report["variables"][0]["counts"][0], 12);
    assert_eq!(report["columns"][1]["missingMarkers"], json!([{"text": "NA", "rows": 15}]));
    assert!(warnings(&report, "missing-marker")[0].contains("\"NA\""));
    let prepare = json!({"missing": "drop", "columns": {"region": {"missingMarkers": []}}});
    let kept = check(
        "none_category.csv",
        json!({"prepare": prepare}),
        -57.803138,
        json!([]),
        json!([["pain", "region"]]),
    );
    assert_eq!(kept["rows"], 30);
}

#[test]
fn blank_cells_are_announced_and_handled_as_chosen() {
    assert!(
        warnings(&inspect(json!({}), &mut case("blank_cells.csv")), "missing-values")[0]
            .starts_with("6 of 30 rows")
    );
    for (prepare, rows, score) in [
        (json!({"missing": "category"}), 30, -60.785904),
        (json!({"missing": "drop"}), 24, -34.364722),
    ] {
        assert_eq!(
            check(
                "blank_cells.csv",
                json!({"prepare": prepare}),
                score,
                json!([]),
                json!([["sleep", "tea"]])
            )["rows"],
            rows
        );
    }
    let filled = inspect(json!({"missing": "impute"}), &mut case("blank_cells.csv"));
    assert_eq!(
        (&filled["variables"][0]["counts"], &filled["gaps"]["choices"]["impute"]["filled"]),
        (&json!([18, 12]), &json!(6))
    );
}

#[test]
fn identifiers_and_dates_are_left_out_unless_forced_in() {
    let report = inspect(json!({}), &mut case("id_column.csv"));
    assert_eq!(
        (text(&report["columns"][0]["flag"]), text(&report["columns"][1]["flag"])),
        ("identifier", "date")
    );
    check("id_column.csv", json!({}), -52.461319, json!([]), json!([["ground", "light"]]));
    let forced = json!({"include": true, "kind": "category"});
    for prepare in [json!({"asIs": true}), json!({"columns": {"record": forced, "day": forced}})] {
        assert_close(
            number(
                &run(json!({"task": "learn", "prepare": prepare}), &mut case("id_column.csv"))["score"],
            ),
            -455.815835,
            1e-8,
            prepare,
        );
    }
}

#[test]
fn ties_leave_no_empty_bin() {
    let bins = |bins: Value| {
        inspect(
            json!({"missing": "category", "columns": {"visits": {"bins": bins}}}),
            &mut case("tied_numeric.csv"),
        )
    };
    let thirds = bins(json!({"method": "equal-count", "count": 3}));
    assert_eq!(
        thirds["variables"][0],
        json!({"name": "visits", "states": ["0", "(0, 2]", "(2, 40]", "(missing)"], "counts": [14, 3, 3, 2]})
    );
    let widths = bins(json!({"method": "equal-width", "count": 4}));
    assert_eq!(widths["variables"][0]["states"], json!(["[0, 10]", "(10, 40]", "(missing)"]));
    assert!(warnings(&widths, "fewer-bins")[0].contains("2 of the 4"));
}

#[test]
fn a_chain_is_found_however_it_is_arranged() {
    check(
        "chain.csv",
        json!({}),
        -257.373809,
        json!([]),
        json!([["boots", "path"], ["path", "weather"]]),
    );
    check(
        "chain_reordered.csv",
        json!({}),
        -257.373809,
        json!([]),
        json!([["Weg", "a_météo"], ["Weg", "靴"]]),
    );
    for (arc, information) in [
        (["weather", "path"], 0.185527),
        (["path", "boots"], 0.239383),
        (["weather", "boots"], 0.079079),
    ] {
        let [with, without] = [json!([arc]), json!([])].map(|arcs| {
            run(
                json!({"task": "score", "arcs": arcs, "score": {"name": "loglik"}}),
                &mut case("chain.csv"),
            )
        });
        assert_close(
            (number(&with["score"]) - number(&without["score"])) / number(&with["rows"]),
            information,
            1e-6,
            arc[0],
        );
    }
}

#[test]
fn every_method_obeys_knowledge() {
    for algorithm in METHODS {
        let job = |constraints: Value| json!({"task": "learn", "algorithm": algorithm, "constraints": constraints});
        let neither = |a: &str, b: &str| job(json!({"forbidden": [[a, b], [b, a]]}));
        // MMHC's tests find weather independent of boots given path, so it has no detour to take.
        let (score, edges) = match algorithm {
            "mmhc" => (-282.384704, json!([["boots", "path"]])),
            _ => (-273.476501, json!([["boots", "path"], ["boots", "weather"]])),
        };
        check("chain.csv", neither("weather", "path"), score, json!([]), edges);
        check(
            "chain.csv",
            neither("weather", "boots"),
            -257.373809,
            json!([]),
            json!([["boots", "path"], ["path", "weather"]]),
        );
        let tiers = job(json!({"tiers": [["boots"], ["path"], ["weather"]]}));
        check(
            "chain.csv",
            tiers,
            -257.373809,
            json!([["boots", "path"], ["path", "weather"]]),
            json!([]),
        );
        let required =
            run(job(json!({"required": [["weather", "boots"]]})), &mut case("chain.csv"));
        assert!(items(&required["pdag"]["directed"]).contains(&json!(["weather", "boots"])));
        if required["status"] == "optimal" {
            assert_close(number(&required["score"]), -262.973320, 1e-8, algorithm);
            assert_eq!(items(&required["arcs"]).len(), 3);
        }
    }
}

#[test]
fn contradictions_are_refused_naming_the_rules() {
    for (constraints, words) in [
        (
            json!({"required": [["path", "boots"]], "forbidden": [["path", "boots"]]}),
            &["path → boots", "required and forbidden"][..],
        ),
        (
            json!({"required": [["path", "boots"]], "tiers": [["boots"], ["path"]]}),
            &["required arc path → boots", "tier 2", "tier 1"],
        ),
        (
            json!({"required": [["path", "boots"], ["boots", "weather"], ["weather", "path"]]}),
            &["cycle", "boots → weather"],
        ),
        (json!({"required": [["path", "path"]]}), &["cycle", "path → path"]),
        (
            json!({"required": [["path", "boots"], ["weather", "boots"]]}),
            &["\"boots\" 2 parents", "path, weather", "is 1"],
        ),
        (json!({"tiers": [["path"], ["path"]]}), &["\"path\" twice"]),
    ] {
        refused(
            json!({"task": "learn", "maxParents": 1, "constraints": constraints}),
            &mut case("chain.csv"),
            "conflicting-constraints",
            words,
        );
    }
}
