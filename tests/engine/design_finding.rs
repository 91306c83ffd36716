//! Finding a table's group and time, and leaving an ordinary table alone.

use dagsmith_core::math::Random;
use serde_json::{Value, json};

use crate::harness::*;
use crate::panels::*;
use crate::simulated::answer;

fn design(rows: &[Vec<String>]) -> Value {
    inspect(json!({}), &mut table_of(rows))["design"].clone()
}

fn result(rows: &[Vec<String>]) -> (Value, String) {
    let report = learned(json!({}), &mut table_of(rows));
    (report["pdag"].clone(), format!("{:.6}", number(&report["score"])))
}

fn with_column(
    mut rows: Vec<Vec<String>>,
    (at, name): (usize, &str),
    cell: impl Fn(usize) -> String,
) -> Vec<Vec<String>> {
    rows[0][at] = name.into();
    rows[1..].iter_mut().enumerate().for_each(|(row, cells)| cells[at] = cell(row));
    rows
}

#[test]
fn unrelated_cases_stay_so_whether_dated_sorted_blocked_or_numbered() {
    let cases = Panel {
        arcs: vec![(0, 0, 1, 2.0), (1, 0, 2, 1.0), (0, 0, 3, 1.5)],
        memory: 0.0,
        ..series()
    }
    .cells(1);
    let plain = Vec::from_iter(cases.iter().map(|row| row[1..].to_vec()));
    assert_eq!(result(&cases), result(&plain), "a date of entry");
    let running = with_column(cases.clone(), (0, "key_17"), |row| {
        (row * row / 100 + 2 * row - row % 2).to_string()
    });
    assert_eq!(result(&running), result(&plain), "a running number");

    let mut sorted = plain.clone();
    sorted[1..].sort_by(|a, b| a[0].parse::<f64>().unwrap().total_cmp(&b[0].parse().unwrap()));
    let mut in_runs = plain.clone();
    for run in in_runs[1..].chunks_mut(25) {
        run.sort_by(|a, b| a[0].parse::<f64>().unwrap().total_cmp(&b[0].parse().unwrap()));
    }
    let mut blocked = sorted.clone();
    blocked
        .iter_mut()
        .enumerate()
        .for_each(|(row, cells)| cells[0] = format!("site {}", row.div_ceil(60)));
    for rows in [sorted, in_runs, blocked] {
        assert_eq!((design(&rows), result(&rows)), (Value::Null, result(&shuffled(&rows))));
    }
    for name in ["penguins", "wine", "zoo"] {
        assert_eq!(inspect(json!({}), &mut example(name))["design"], Value::Null, "{name}");
    }
}

#[test]
fn a_series_is_found_by_its_dates_however_they_are_written_or_by_its_order() {
    let rows = Panel { arcs: vec![(0, 1, 1, 0.6)], ..series() }.cells(2);
    let expected = result(&rows);
    assert!(items(&expected.0["directed"]).contains(&json!(["v00 (t-1)", "v01"])));
    const MONTHS: [&str; 12] =
        ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    let ways: [&dyn Fn(usize, [usize; 3]) -> String; 11] = [
        &|_, [y, m, d]| format!("{d}/{m}/{y}"),
        &|_, [y, m, d]| format!("{m}/{d}/{}", y % 100),
        &|_, [y, m, d]| format!("{d:02}.{m:02}.{y}"),
        &|_, [y, m, d]| format!("{d} {} {y}", MONTHS[m - 1]),
        &|_, [y, m, d]| format!("{y}{m:02}{d:02}"),
        &|row, _| format!("{}T{:02}:00:00Z", iso(row / 24), row % 24),
        &|row, _| format!("{}-{:02}", 1990 + row / 12, row % 12 + 1),
        &|row, _| format!("01/{:02}/{}", row % 12 + 1, 1990 + row / 12),
        &|row, _| format!("{} Q{}", 1930 + row / 4, row % 4 + 1),
        &|row, _| iso(3 + row / 5 * 7 + row % 5),
        &|row, _| (row + 1).to_string(),
    ];
    for way in ways {
        let written = with_column(rows.clone(), (0, "date"), |row| way(row, day(row)));
        assert_eq!(result(&shuffled(&written)), expected, "{}", written[20][0]);
    }
    let undated = Vec::from_iter(rows.iter().map(|row| row[1..].to_vec()));
    assert_eq!(result(&undated), expected);
    assert_eq!(design(&shuffled(&undated)), Value::Null);
}

#[test]
fn no_lag_crosses_to_another_person_or_over_a_hole() {
    let mut rows = VISITS.cells(3);
    assert_eq!(learned(json!({}), &mut table_of(&rows))["rows"], 50 * 9);
    assert_eq!(result(&shuffled(&rows)), result(&rows));
    let by_name = with_column(rows.clone(), (1, "visit"), |row| {
        match [0, 1, 3, 6, 12, 18, 24, 36, 48, 72][row % 10] {
            0 => "Baseline".into(),
            months => format!("Month {months}"),
        }
    });
    assert_eq!(result(&shuffled(&by_name)), result(&rows), "an uneven schedule");
    // The visit after a missed one has no step before it, and the next has not two.
    rows.retain(|row| row[1] != "5");
    assert_eq!(learned(json!({}), &mut table_of(&rows))["rows"], 50 * 7);
    assert_eq!(learned(json!({"lags": 2}), &mut table_of(&rows))["rows"], 50 * 5);
}

#[test]
fn several_series_are_told_apart_by_a_column_that_is_no_identifier() {
    let rows = with_column(VISITS.cells(4), (0, "country"), |row| format!("land {}", row / 10));
    let table = &mut table_of(&with_column(rows, (1, "year"), |row| (2000 + row % 10).to_string()));
    let chosen = &run(json!({"task": "resolve-recipe"}), table)["prepare"];
    assert_eq!(
        [&chosen["group"], &chosen["time"], &chosen["level"]],
        ["country", "year", "within"]
    );
}

#[test]
fn each_guess_is_one_sentence_and_one_press_undoes_it() {
    let table = &mut VISITS.table(5);
    let found = inspect(json!({}), table);
    assert!(warnings(&found, "repeated-people")[0].contains("into 50 people"));
    assert_eq!(inspect(remedy(&found, "repeated-people"), table)["rows"], 50);
    assert_eq!(inspect(remedy(&found, "time-series"), table)["design"]["hasTime"], false);
    let warning = items(&found["warnings"]).iter().find(|own| own["code"] == "repeated-people");
    assert_eq!(
        inspect(warning.unwrap()["remedies"][1]["prepare"].clone(), table)["design"],
        Value::Null
    );
    assert_eq!(inspect(json!({"asIs": true, "numbers": "keep"}), table)["design"], Value::Null);
}

#[test]
fn a_baseline_holds_for_the_later_rows_of_its_record() {
    let table = &mut answer("redcap_repeats.csv");
    for level in ["within", "between"] {
        let report = learned(json!({"level": level}), table);
        assert_eq!(pairs_of(&report["arcs"]), ["age-pressure".into()].into());
        assert_close(
            slope(
                &learned(json!({"level": level, "columns": {"age": {"noParents": true}}}), table),
                "age",
                "pressure",
            ),
            0.9,
            0.03,
            level,
        );
    }
}

#[test]
fn a_resolved_recipe_and_the_chosen_fields_repeat_the_result() {
    let random = &mut Random::new(6, 0);
    let mut rows = Panel { age: Some(2.0), ..VISITS }.cells(6);
    for row in &mut rows[1..] {
        row[2] = if row[1] == "1" { row[2].replace('.', ",") } else { "NA".into() };
        row[5] = if random.unit() < 0.05 { "?".into() } else { row[5].replace('.', ",") };
    }
    let table = &mut table_of(&rows);
    for prepare in [json!({}), json!({"level": "between"}), json!({"level": "pooled", "lags": 2})] {
        let first = learned(prepare.clone(), table);
        let resolved =
            run(json!({"task": "resolve-recipe", "prepare": prepare}), table)["prepare"].clone();
        let chosen = serde_json::to_value(table.signature().chosen).unwrap();
        for again in [resolved, with(prepare.clone(), chosen["fields"]["prepare"].clone())] {
            let report = learned(again, table);
            assert_eq!(
                (&report["arcs"], &report["score"]),
                (&first["arcs"], &first["score"]),
                "{prepare}"
            );
        }
    }
}

#[test]
fn a_recipe_that_was_resolved_before_designs_keeps_its_pooled_rows() {
    let table = &mut VISITS.table(7);
    let pooled = json!({"level": "pooled", "time": false});
    let mut old =
        run(json!({"task": "resolve-recipe", "prepare": pooled}), table)["prepare"].clone();
    old.as_object_mut().unwrap().retain(|field, _| field != "level" && field != "time");
    let separate = learned(json!({"group": false, "time": false}), table);
    assert_eq!(learned(old, table)["score"], separate["score"]);
    assert_eq!(separate["rows"], 500);
}

#[test]
fn a_design_that_cannot_be_had_is_refused_with_its_cause() {
    let job = |prepare: Value| json!({"task": "learn", "prepare": prepare});
    let table = &mut Panel { age: Some(0.0), ..VISITS }.table(8);
    for (prepare, words) in [
        (json!({"time": "arm"}), ["\"arm\" cannot be the time", "in the same group"]),
        (json!({"time": "visit", "group": false}), ["more than once", "name the group"]),
        (json!({"time": false, "lags": 1}), ["ags need a time", "column"]),
        (json!({"lags": 9}), ["9 steps", "fewer lags"]),
        (json!({"group": false, "level": "between"}), ["between people", "needs a group"]),
        (json!({"time": "when"}), ["\"when\"", "does not have"]),
    ] {
        refused(job(prepare), table, "invalid-recipe", &words);
    }
    let words = &mut source("mood,x\nglad,1\nsad,2\nangry,3\n");
    refused(
        job(json!({"time": "mood"})),
        words,
        "invalid-recipe",
        &["\"glad\" is no number or date"],
    );
    for (arc, reason) in [(["v00", "v01 (t-1)"], "earlier step"), (["v00", "age"], "never changes")]
    {
        let job = json!({"task": "learn", "constraints": {"required": [arc]}});
        refused(job, table, "conflicting-constraints", &[reason]);
    }
}
