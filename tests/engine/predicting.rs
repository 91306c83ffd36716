//! Predictions against inference and simulated truths, and cross-validation that must not leak.

use dagsmith_core::math::Random;
use serde_json::{Value, json};

use crate::command_line::dagsmith;
use crate::harness::*;
use crate::simulated::{csv_of, keeping, name, normals, texts};

fn predict(target: &str, fields: Value) -> Value {
    with(json!({"task": "predict", "target": target, "timeLimit": 3600}), fields)
}

#[test]
fn a_new_row_gets_the_answer_of_a_query_on_its_known_cells() {
    for seed in 0..6 {
        let (csv, mut random) = (random_csv(8, 400, 3, seed), Random::new(seed, 9));
        let mut blank = |cell| if random.unit() < 0.3 { "" } else { cell };
        let mut rows: Vec<Vec<&str>> = csv
            .lines()
            .skip(1)
            .take(12)
            .map(|line| line.split(',').map(&mut blank).collect())
            .collect();
        rows.push(vec![""; 8]);
        let lines = rows.iter().map(|row| row.join(","));
        let new_rows =
            csv.lines().take(1).map(String::from).chain(lines).collect::<Vec<_>>().join("\n");
        let mut table = source(&csv);
        let report = run(predict("v03", json!({"folds": 0, "newRows": new_rows})), &mut table);
        assert_eq!(items(&report["rows"]).len(), rows.len());
        for (row, found) in rows.iter().zip(items(&report["rows"])) {
            let known = (0..8).filter(|&at| at != 3 && !row[at].is_empty());
            let evidence: Value = known.map(|at| (name(at), row[at])).collect();
            let answer = run(
                json!({"task": "query", "arcs": report["arcs"], "evidence": evidence}),
                &mut table,
            );
            for (state, expected) in answer["marginals"]["v03"].as_object().unwrap() {
                assert_close(
                    number(&found["probabilities"][state]),
                    number(expected),
                    1e-9,
                    &evidence,
                );
                assert!(
                    number(&found["probabilities"][text(&found["prediction"])])
                        >= number(expected) - 1e-9
                );
            }
        }
    }
}

#[test]
fn unseen_states_and_absent_columns_count_as_unknown_and_are_noted() {
    let ask = |rows: &str| {
        run(predict("path", json!({"folds": 0, "newRows": rows})), &mut case("chain.csv"))
    };
    let (odd, blank) = (ask("id,weather\n1,hail"), ask("boots,weather\n,"));
    assert_eq!(
        odd["rows"],
        json!([with(blank["rows"][0].clone(), json!({"outside": ["weather"]}))])
    );
    assert!(text(&odd["notes"][0]).contains("boots") && text(&odd["notes"][1]).contains("hail"));
    refused(
        predict("path", json!({"newRows": "a,b\n1,2"})),
        &mut case("chain.csv"),
        "unknown-variable",
        &["none of the table's columns"],
    );
    refused(predict("paht", json!({})), &mut case("chain.csv"), "unknown-variable", &["paht"]);
}

#[test]
fn noise_in_200_columns_of_100_rows_predicts_nothing() {
    let names: Vec<String> = (0..200).map(name).collect();
    let area = |seed: u64| {
        let cells = |at: usize| match normals(100, seed, at as u64) {
            numbers if at.is_multiple_of(2) => {
                numbers.iter().map(|&x| (x > 0.0).to_string()).collect()
            }
            numbers => texts(numbers),
        };
        let columns: Vec<_> =
            names.iter().enumerate().map(|(at, name)| (&**name, cells(at))).collect();
        number(
            &run(predict("v00", json!({})), &mut source(csv_of(&columns)))["crossValidated"]["auc"],
        )
    };
    assert_close((0..5).map(area).sum::<f64>() / 5.0, 0.5, 0.07, "the mean AUC");
}

/// y is x in 80 of the 100 rows with x = a, and in 270 of the 300 with x = b.
#[test]
fn the_measures_are_those_of_the_counts() {
    let table = "x,y,count\na,a,80\na,b,20\nb,b,270\nb,a,30";
    let [report, again] = [1, 3].map(|threads| {
        on_threads(threads, || without_seconds(run(predict("y", json!({})), &mut source(table))))
    });
    assert_eq!(report, again);
    let (found, baseline) = (&report["crossValidated"], &report["baseline"]);
    let entropy = |p: f64| -p * libm::log(p) - (1.0 - p) * libm::log(1.0 - p);
    assert_eq!(report["confusion"], json!([[80.0, 30.0], [20.0, 270.0]]));
    assert_close(number(&found["accuracy"]), 350.0 / 400.0, 1e-12, "accuracy");
    assert_close(number(&found["auc"]), (80.0 / 110.0 + 270.0 / 290.0) / 2.0, 1e-9, "AUC");
    assert_close(
        number(&found["logLoss"]),
        0.25 * entropy(0.8) + 0.75 * entropy(0.9),
        0.015,
        "log loss",
    );
    assert_close(number(&baseline["accuracy"]), 290.0 / 400.0, 1e-12, "guessing");
    assert_close(number(&baseline["logLoss"]), entropy(110.0 / 400.0), 1e-4, "guessing");
    assert_eq!((&baseline["auc"], &report["blanket"]), (&json!(0.5), &json!(["x"])));
    let [low, high] = [0, 1].map(|end| number(&report["intervals"]["accuracy"][end]));
    assert!((0.78..0.85).contains(&low) && (0.9..0.96).contains(&high), "{low} to {high}");
}

/// y = 10 + 3 (x + e), and its child w = x + e + f. Given x and w, half the variance of e is left.
#[test]
fn a_number_is_predicted_from_its_parents_and_its_children() {
    let [x, e, f, idle] = [0, 1, 2, 3].map(|stream| normals(4000, 5, stream));
    let y = (0..4000).map(|row| 10.0 + 3.0 * (x[row] + e[row]));
    let w = (0..4000).map(|row| x[row] + e[row] + f[row]);
    let table =
        csv_of(&[("y", texts(y)), ("w", texts(w)), ("x", texts(x.clone())), ("idle", texts(idle))]);
    let report =
        run(keeping(predict("y", json!({"newRows": "x,w\n1,3\n1,\n,3"}))), &mut source(table));
    assert_close(number(&report["crossValidated"]["rmse"]), 4.5f64.sqrt(), 0.03, "RMSE");
    assert_close(number(&report["crossValidated"]["r2"]), 0.75, 0.02, "R²");
    assert_close(number(&report["baseline"]["r2"]), 0.0, 0.01, "guessing");
    assert_eq!(
        [0, 1, 2].map(|place| text(&report["ranking"][place]["variable"])),
        ["w", "x", "idle"]
    );
    for (row, expected) in items(&report["rows"]).iter().zip([16.0, 13.0, 16.0]) {
        assert_close(number(&row["prediction"]), expected, 0.02, "a new row");
    }
}

#[test]
fn the_command_prints_new_cases_with_their_predictions() {
    let output = dagsmith(&["predict", "chain.csv", "--target", "path", "--new", "chain.csv"], "");
    let (table, summary) =
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    assert!(table.lines().next().unwrap().contains(",predicted path,P(path = "), "{table}");
    assert_eq!(
        table.lines().count(),
        std::fs::read_to_string(case_path("chain.csv")).unwrap().lines().count()
    );
    assert!(summary.contains("Markov blanket: ") && summary.contains("accuracy"), "{summary}");
}
