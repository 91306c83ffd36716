//! New cases and findings that are unlike the table's rows, or blank.

use dagsmith::api::Source;
use serde_json::{Value, json};

use crate::command_line::dagsmith;
use crate::harness::*;

fn predicted(prepare: Value, new_rows: &str, as_table: bool) -> Value {
    let job = json!({"task": "predict", "target": "rent", "folds": 0, "prepare": prepare, "newRows": new_rows, "asTable": as_table});
    run(job, &mut case("../answers/flats.csv"))
}

fn marks(report: &Value) -> Value {
    items(&report["rows"]).iter().map(|row| row["outside"].clone()).collect()
}

#[test]
fn cases_outside_the_range_of_the_table_are_marked() {
    let new_rows = &std::fs::read_to_string(case_path("../answers/flats_new.csv")).unwrap();
    for numbers in ["keep", "bin"] {
        let report = predicted(json!({"numbers": numbers}), new_rows, false);
        let areas = items(&marks(&report))
            .iter()
            .map(|own| own.as_array().is_some_and(|own| own.contains(&json!("area"))))
            .collect::<Vec<_>>();
        assert_eq!(areas, [false, false, false, false, false, false, false, true, true]);
        assert!(
            report["notes"]
                .to_string()
                .contains("In 2 new rows, area is outside the table's range")
        );
    }
    let table = predicted(json!({}), "area,lift\n70,yes\n969,maybe\n", true);
    let lines: Vec<&str> = text(&table["text"]).lines().collect();
    assert!(lines[0].ends_with(",outside the table") && lines[1].ends_with(','));
    assert!(lines[2].ends_with(",\"area; lift\""), "{}", lines[2]);
}

#[test]
fn cases_outside_the_chosen_rows_are_marked_even_if_the_column_is_no_variable() {
    let chosen = json!({"where": [{"column": "lift", "in": ["yes"]}]});
    let report = predicted(chosen, "area,lift\n70,yes\n70,Yes \n70,no\n70,\n", false);
    assert_eq!(marks(&report), json!([null, null, ["lift"], null]));
    assert!(report["notes"].to_string().contains("lift is outside the rows that were chosen"));
}

#[test]
fn a_finding_beyond_the_table_is_seen_in_no_row() {
    let asked = |numbers: &str, kind: &str, area: f64| {
        let job = json!({"task": "query", "arcs": [["area", "rent"]], kind: {"area": area}, "prepare": {"numbers": numbers}});
        run(job, &mut case("../answers/flats.csv"))
    };
    for numbers in ["keep", "bin"] {
        let (far, near) = (asked(numbers, "evidence", 500.0), asked(numbers, "evidence", 70.0));
        assert_eq!(
            [&far["matchingRows"], &far["beyond"][0]["variable"]],
            [&json!(0), &json!("area")]
        );
        assert!(number(&near["matchingRows"]) > 0.0 && near["beyond"].is_null());
        assert_eq!(asked(numbers, "interventions", 500.0)["beyond"], far["beyond"]);
    }
}

fn table_text(source: &mut Source) -> Value {
    run(json!({"task": "table-text"}), source)
}

#[test]
fn a_blank_case_keeps_its_place() {
    for (file, areas) in [
        ("area,lift\n50,yes\n,\n90,no\n,\n", ["50", "", "90", ""]),
        ("New flats\n\narea;lift\n;\n50;yes\n\n;\n90;\n", ["", "50", "", "90"]),
        ("area\n50\n\n90\n\"\"\n", ["50", "", "90", ""]),
    ] {
        let cases = table_text(&mut source(file));
        assert_eq!(cases["rows"], 4, "{cases}");
        let table = predicted(json!({}), text(&cases["text"]), true);
        let firsts =
            text(&table["text"]).lines().skip(1).map(|line| line.split(',').next().unwrap());
        assert_eq!(Vec::from_iter(firsts), areas);
    }
}

#[test]
fn a_workbook_of_several_tables_needs_its_sheet_named() {
    let book = "../answers/flats_new.xlsx";
    assert_eq!(table_text(&mut case(book))["sheets"], json!(["January", "February"]));
    let command =
        ["predict", "../answers/flats.csv", "--target", "rent", "--folds", "0", "--new", book];
    let unasked = dagsmith(&command, "");
    assert!(
        !unasked.status.success()
            && String::from_utf8_lossy(&unasked.stderr).contains("January, February")
    );
    let named = dagsmith(&[&command[..], &["--new-sheet", "February"]].concat(), "").stdout;
    let firsts = Vec::from_iter(
        String::from_utf8_lossy(&named)
            .lines()
            .map(|line| line.split(',').next().unwrap().to_owned()),
    );
    assert_eq!(firsts, ["area", "60", "", "80"]);
}
