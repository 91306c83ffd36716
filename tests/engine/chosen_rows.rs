//! `prepare.where`, against files that hold only those rows.

use dagsmith_core::math::Random;
use serde_json::{Value, json};

use crate::command_line::dagsmith;
use crate::harness::*;

/// Of site, age, dose and cured. An age of 999 is a code for a gap, and one site is also spelled in capitals.
fn rows() -> Vec<[String; 4]> {
    let random = &mut Random::new(1, 0);
    let row = |line: usize| {
        let site = ["north", "south", "east", if line < 8 { "NORTH" } else { "" }][line % 4];
        let age = if line.is_multiple_of(37) { 999 } else { 18 + random.below(60) };
        let dose = random.unit() * age.min(80) as f64;
        [
            site.into(),
            age.to_string(),
            format!("{dose:.2}"),
            (dose + 20.0 * random.unit() > 35.0).to_string(),
        ]
    };
    (0..600).map(row).collect()
}

fn table(keep: impl Fn(&[String; 4]) -> bool) -> String {
    rows()
        .iter()
        .filter(|row| keep(row))
        .fold("site,age,dose,cured".into(), |text, row| text + "\n" + &row.join(","))
}

#[track_caller]
fn check(conditions: Value, keep: impl Fn(&[String; 4]) -> bool) {
    let (whole, part) = (&mut source(table(|_| true)), &mut source(table(keep)));
    for recipe in [json!({}), json!({"numbers": "keep", "columns": {"site": {"include": false}}})] {
        let filtered = with(recipe.clone(), json!({"where": conditions}));
        let resolved =
            run(json!({"task": "resolve-recipe", "prepare": filtered}), whole)["prepare"].clone();
        for job in [json!({"task": "learn"}), json!({"task": "arc-strength", "replicates": 5})] {
            let under = |prepare: &Value| with(job.clone(), json!({"prepare": prepare}));
            let expected = without_seconds(run(under(&recipe), part));
            assert_eq!(without_seconds(run(under(&filtered), whole)), expected);
            assert_eq!(without_seconds(run(under(&resolved), whole)), expected);
        }
    }
}

#[test]
fn conditions_give_the_results_of_a_file_with_only_those_rows() {
    let age = |row: &[String; 4]| row[1].parse::<u32>().unwrap();
    check(json!([{"column": "site", "in": ["north", "east"]}]), |row| {
        ["north", "NORTH", "east"].contains(&&*row[0])
    });
    check(json!([{"column": "site", "in": ["(missing)", "south"]}]), |row| {
        ["", "south"].contains(&&*row[0])
    });
    check(json!([{"column": "age", "min": 50}]), |row| (50..999).contains(&age(row)));
    check(
        json!([{"column": "age", "min": 30, "max": 60}, {"column": "cured", "in": ["false"]}]),
        |row| (30..=60).contains(&age(row)) && row[3] == "false",
    );
}

#[test]
fn a_condition_that_cannot_be_met_is_refused_by_name() {
    let job = |condition: Value| json!({"task": "learn", "prepare": {"where": [condition]}});
    let source = &mut source(table(|_| true));
    refused(job(json!({"column": "site", "in": ["west"]})), source, "empty-table", &["site"]);
    refused(job(json!({"column": "sight", "min": 1})), source, "invalid-recipe", &["sight"]);
    refused(job(json!({"column": "site"})), source, "invalid-job", &["`in`"]);
}

#[test]
fn the_command_takes_conditions_and_says_how_many_rows_they_leave() {
    let text = std::fs::read_to_string(case_path("chain.csv")).unwrap();
    let cell = |line: &str| line.split(',').next().unwrap().to_owned();
    let cells: Vec<String> = text.lines().map(cell).collect();
    let rows = cells[1..].iter().filter(|&own| *own == cells[1]).count();
    let output = dagsmith(
        &["learn", "chain.csv", "--json", "--where", &format!("{}={}", cells[0], cells[1])],
        "",
    );
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["rows"], rows);
    assert!(
        String::from_utf8_lossy(&output.stderr)
            .contains(&format!("{rows} of {} rows", cells.len() - 1))
    );
}
