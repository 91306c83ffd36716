//! Column review, bins and gaps.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::harness::*;

/// Reviews one column of 60 rows, beside another that keeps rows from being empty.
fn review(name: &str, choice: Value, cell: impl Fn(usize) -> String) -> Value {
    let csv: String = std::iter::once(format!("{name},other\n"))
        .chain((0..60).map(|row| format!("\"{}\",k{}\n", cell(row), row % 7)))
        .collect();
    inspect(json!({"missing": "category", "columns": {name: choice}}), &mut source(csv))
}

fn cycle(texts: &[&str]) -> impl Fn(usize) -> String {
    move |row| texts[row % texts.len()].into()
}

#[test]
fn misleading_columns_are_flagged_and_ordinary_ones_are_not() {
    let check = |name: &str, cell: &dyn Fn(usize) -> String, kind: &str, flag: Value| {
        let column = &review(name, json!({}), cell)["columns"][0];
        assert_eq!(
            (text(&column["kind"]), &column["flag"], &column["included"]),
            (kind, &flag, &json!(flag.is_null())),
            "{name}"
        );
    };
    check("code", &|row| format!("P-{}", row * 37), "category", json!("identifier"));
    check("PatientID", &|row| (row / 2 * 13).to_string(), "number", json!("identifier"));
    check("seen", &|row| format!("{}/3/2031", 1 + row % 9), "category", json!("date"));
    check("born", &|row| format!("{} Mar 1990", 1 + row % 9), "category", json!("date"));
    check("story", &|row| format!("felt fine on day {row} overall"), "category", json!("text"));
    check("nothing", &cycle(&["", "NA"]), "category", json!("empty"));
    check("income", &|row| format!("${},{:03}", 20 + row, row * 13), "number", Value::Null);
    check(
        "stay",
        &|row| format!("{} day{}", row % 20, if row % 20 == 1 { "" } else { "s" }),
        "number",
        Value::Null,
    );
    check("fever", &|row| format!("{}.{}°C", 36 + row % 4, row % 7), "number", Value::Null);
    check("lag", &|row| format!("{} {}", row % 20, ["m", "ms"][row % 2]), "category", Value::Null);
    check("dose", &cycle(&["5 mg", "10 mg"]), "category", Value::Null);
    check("room", &|row| format!("{}B", row % 20), "category", Value::Null);
    check("stage", &cycle(&["1", "2", "3.0", "4"]), "category", Value::Null);
    check("ages", &cycle(&["10-19", "<10", "20+"]), "category", Value::Null);
    check("ticked", &cycle(&["x", ""]), "category", Value::Null);
}

#[test]
fn states_come_in_natural_order() {
    for order in [
        &["<5", "5-9", "10-19", ">19"][..],
        &["low", "medium", "high"],
        &["-2", "-1", "9", "10"],
        &["Mon", "Wed", "Fri"],
    ] {
        assert_eq!(
            review("x", json!({}), |row| order[order.len() - 1 - row % order.len()].into())["variables"]
                [0]["states"],
            json!(order)
        );
    }
}

#[test]
fn spellings_merge_visibly_and_reversibly() {
    let cells = ["Yes", "Yes", " yes", "YES. ", "no", "n"];
    let merged = review("x", json!({}), cycle(&cells));
    assert_eq!(
        (&merged["variables"][0]["states"], warnings(&merged, "merged-spellings").len()),
        (&json!(["n", "no", "Yes"]), 1)
    );
    assert_eq!(
        items(
            &review("x", json!({"mergeSpellings": false}), cycle(&cells))["variables"][0]["states"]
        )
        .len(),
        5
    );
    let edited = review(
        "x",
        json!({"name": "agreed", "merge": {"n": "no"}, "order": ["Yes"]}),
        cycle(&cells),
    );
    assert_eq!(
        edited["variables"][0],
        json!({"name": "agreed", "states": ["Yes", "no"], "counts": [40, 20]})
    );
}

#[test]
fn words_among_numbers_are_kept_and_duplicates_pointed_out() {
    let report = review("dose", json!({"bins": {"cuts": [30]}}), |row| {
        if row < 3 { ["None", "few", "-"][row].into() } else { format!("{row}.5") }
    });
    assert_eq!(
        report["variables"][0]["states"],
        json!(["[3.5, 30]", "(30, 59.5]", "few", "None", "(missing)"])
    );
    assert_eq!(
        review("twin", json!({}), |row| format!("t{}", (row + 3) % 7))["columns"][1]["duplicateOf"],
        "twin"
    );
}

#[test]
fn the_cost_of_dropping_rows_is_known_beforehand() {
    let mut table = source("a,b\nx,p\ny,q\nz,\nx,q\n");
    assert_eq!(
        inspect(json!({}), &mut table)["gaps"]["choices"]["drop"],
        json!({"rows": 3, "statesLost": [{"column": "a", "state": "z"}], "filled": 0, "costliest": [{"column": "b", "rows": 1}]})
    );
    assert_eq!(
        inspect(json!({"missing": "drop"}), &mut table)["variables"][0]["states"],
        json!(["x", "y"])
    );
}

#[test]
fn a_column_of_very_many_values_keeps_every_row() {
    let csv: String = std::iter::once("x,y\n".into())
        .chain((0..90_000).map(|row| format!("{}.5,k{}\n", row * 7 % 90_000, row % 2)))
        .collect();
    assert_eq!(
        inspect(json!({}), &mut source(csv))["variables"][0]["counts"],
        json!([30_000, 30_000, 30_000])
    );
}

#[test]
fn bad_recipes_are_refused() {
    let job = |prepare: Value| json!({"task": "learn", "prepare": prepare});
    let mut table = case("chain.csv");
    refused(job(json!({"columns": {"wether": {}}})), &mut table, "invalid-recipe", &["wether"]);
    refused(
        job(json!({"columns": {"path": {"name": "boots"}}})),
        &mut table,
        "invalid-recipe",
        &["named \"boots\""],
    );
    refused(
        job(json!({"columns": {"path": {"kind": "number"}}})),
        &mut table,
        "invalid-recipe",
        &["path", "not numbers"],
    );
    refused(job(json!({"bins": {"count": 1}})), &mut table, "invalid-job", &["`bins`"]);
    refused(
        job(json!({"missing": "drop"})),
        &mut source("a,b\nx,\n,p\ny,\n,q\n"),
        "empty-table",
        &["Every row has a gap"],
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn bins_are_never_empty_and_their_labels_hold_their_values(
        values in prop::collection::vec(prop_oneof![3 => Just(0.0), 3 => (-3..9).prop_map(f64::from), 1 => -1e3..1e3], 1..50),
        method in prop::sample::select(vec!["median", "equal-count", "equal-width", "cuts"]), count in 2..9u32,
        cuts in prop::collection::vec(-5.0..10.0f64, 1..5),
    ) {
        let csv: String = std::iter::once("x,y\n".into()).chain(values.iter().map(|value| format!("{value},k\n"))).collect();
        let choice = json!({"include": true, "bins": {"method": method, "count": count, "cuts": cuts}});
        let variable = &inspect(json!({"columns": {"x": choice}}), &mut source(csv))["variables"][0];
        let mut covered = 0;
        for (label, rows) in items(&variable["states"]).iter().map(text).zip(items(&variable["counts"])) {
            let ends: Vec<f64> = label.trim_matches(['[', '(', ']']).split(", ").map(|end| end.parse().unwrap()).collect();
            let inside = values.iter().filter(|&&value| value <= ends[ends.len() - 1] && if label.starts_with('(') { value > ends[0] } else { value >= ends[0] }).count();
            assert!(inside > 0 && *rows == inside, "{label} has {rows} rows, not {inside}");
            covered += inside;
        }
        assert_eq!(covered, values.len());
    }

    #[test]
    fn the_order_of_rows_and_columns_does_not_change_a_messy_tables_network(seed: u64, missing in prop::sample::select(vec!["category", "drop", "impute"])) {
        let mut random = dagsmith_core::math::Random::new(seed, 0);
        let mut row = |id: usize| {
            let level = random.below(3);
            vec![id.to_string(), ["lo", "Lo", "hi", "HI", ""][level + random.below(3)].to_string(), format!("{}.{}", level, random.below(9)), format!("g{}", level + random.below(2))]
        };
        let mut rows: Vec<Vec<String>> = std::iter::once(["id", "level", "size", "group"].map(String::from).into()).chain((1..40).map(&mut row)).collect();
        let learn = |rows: &[Vec<String>], numbers: &str| {
            let csv: String = rows.iter().map(|row| row.join(",") + "\n").collect();
            let report = run(json!({"task": "learn", "prepare": {"missing": missing, "numbers": numbers}}), &mut source(csv));
            (number(&report["score"]), report["cpdag"].clone())
        };
        let [binned, kept] = ["bin", "keep"].map(|numbers| learn(&rows, numbers));
        rows[1..].reverse();
        rows.iter_mut().for_each(|row| row.rotate_left(1));
        assert_eq!(learn(&rows, "bin"), binned);
        // Sums of numbers are rounded in the order of the rows.
        let (score, class) = learn(&rows, "keep");
        assert_close(score, kept.0, 1e-13, "the score");
        assert_eq!(class, kept.1);
    }
}
