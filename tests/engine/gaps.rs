//! Gaps that are estimated.

use dagsmith_core::math::Random;
use serde_json::{Value, json};

use crate::harness::{
    Corpus, assert_close, case, inspect, items, number, on_threads, open, random_csv, run, source,
    warnings, with, without_seconds,
};
use crate::simulated::{Linear, csv_of, keeping, normals, shd, texts};

fn estimating(mut job: Value) -> Value {
    (job["prepare"]["missing"], job["timeLimit"]) = (json!("em"), json!(3600));
    job
}

/// With about `share` of the cells below the header blank.
fn with_gaps(csv: &str, share: f64) -> String {
    let (mut random, (header, body)) = (Random::new(7, 0), csv.split_once('\n').unwrap());
    let line = |line: &str| {
        line.split(',')
            .map(|cell| if random.unit() < share { "" } else { cell })
            .collect::<Vec<_>>()
            .join(",")
    };
    format!("{header}\n{}", body.lines().map(line).collect::<Vec<_>>().join("\n"))
}

#[test]
fn a_fifth_of_the_cells_blank_costs_far_less_than_it_costs_bnlearn() {
    let Some(corpus) = Corpus::find() else { return };
    let (mut ours, mut theirs) = (0.0, 0.0);
    for case in corpus.cases("gaps") {
        let name = case["dataset"].as_str().unwrap();
        let network = format!("networks/{}.bif", name.split('_').next().unwrap());
        let truth = run(json!({"task": "describe"}), &mut open(&corpus.0.join(network)));
        let report = run(
            estimating(json!({"task": "learn"})),
            &mut open(&corpus.0.join(format!("gaps/{name}.csv"))),
        );
        (ours, theirs) = (ours + shd(&report, &truth["arcs"]), theirs + number(&case["shd"]));
    }
    assert!(ours <= 0.75 * theirs, "{ours} against {theirs}");
}

#[test]
fn one_blank_cell_no_longer_changes_the_network() {
    let whole = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/fixtures/projects/clinic.csv"
    ))
    .unwrap();
    let job = json!({"task": "learn", "prepare": {"missing": "em"}});
    let before = run(job.clone(), &mut source(&whole));
    let mut lines: Vec<Vec<&str>> = whole.lines().map(|line| line.split(',').collect()).collect();
    let age = lines[0].iter().position(|&name| name == "age").unwrap();
    lines[2][age] = "";
    let after = run(
        job,
        &mut source(lines.iter().map(|line| line.join(",")).collect::<Vec<_>>().join("\n")),
    );
    assert_eq!((items(&after["arcs"]).len(), shd(&after, &before["arcs"])), (5, 0.0));
}

#[test]
fn nothing_is_called_proved_or_bounded_on_estimates() {
    let csv = with_gaps(&random_csv(6, 300, 3, 1), 0.1);
    for job in [
        json!({"task": "learn"}),
        json!({"task": "learn", "algorithm": "ilp"}),
        json!({"task": "edge-cost"}),
        json!({"task": "prior-sweep", "orderings": 2, "sizes": [100], "ess": {"points": 3}}),
        json!({"task": "compare", "folds": 2}),
        json!({"task": "trust", "replicates": 4, "ess": {"points": 3}}),
    ] {
        let [one, two] = [1, 2].map(|threads| {
            on_threads(threads, || without_seconds(run(estimating(job.clone()), &mut source(&csv))))
        });
        assert_eq!(one, two, "{job}");
        let report = one.to_string();
        assert!(report.contains("\"heuristic\"") && !report.contains("\"optimal\""), "{job}");
        assert!(
            !report.contains("\"upperBound\":-") && !report.contains("\"provedLimit\":3"),
            "{job}"
        );
    }
    // With no gap there is nothing to estimate.
    assert_eq!(
        run(estimating(json!({"task": "learn"})), &mut case("chain.csv"))["status"],
        "optimal"
    );
}

#[test]
fn a_network_scores_what_its_search_said_and_a_stop_leaves_one() {
    let csv = with_gaps(&random_csv(6, 300, 3, 1), 0.1);
    for score in crate::harness::scores_of_categories() {
        let learned =
            run(estimating(json!({"task": "learn", "score": {"name": score}})), &mut source(&csv));
        let scored = run(
            estimating(json!({"task": "score", "arcs": learned["arcs"], "score": {"name": score}})),
            &mut source(&csv),
        );
        assert_close(number(&scored["score"]), number(&learned["score"]), 1e-10, score);
        assert_eq!((&scored["rows"], &scored["estimated"]), (&json!(300), &json!(true)));
    }
    let stopped =
        run(with(estimating(json!({"task": "learn"})), json!({"timeLimit": 0})), &mut source(&csv));
    assert_eq!((&stopped["status"], &stopped["stoppedBy"]), (&json!("stopped"), &json!("time")));
}

/// A column whose only observed state is its only state has gaps with just one possible value.
#[test]
fn expected_counts_score_as_the_counts_that_they_equal() {
    let csv = random_csv(4, 200, 3, 2);
    let with_column = |blank: bool| {
        let cell = |(row, line): (usize, &str)| {
            format!(
                "{line},{}",
                if row == 0 {
                    "k"
                } else if blank && row % 5 == 0 {
                    ""
                } else {
                    "x"
                }
            )
        };
        source(csv.lines().enumerate().map(cell).collect::<Vec<_>>().join("\n"))
    };
    for score in crate::harness::scores_of_categories().chain(["bic-g"]) {
        let job = estimating(
            json!({"task": "learn", "score": {"name": score}, "prepare": {"columns": {"k": {"include": true}}}}),
        );
        let [estimated, counted] =
            [true, false].map(|blank| run(job.clone(), &mut with_column(blank)));
        assert_eq!(
            (&estimated["status"], &counted["status"]),
            (&json!("heuristic"), &json!("optimal"))
        );
        assert_close(number(&estimated["score"]), number(&counted["score"]), 1e-10, score);
    }
}

#[test]
fn fitted_probabilities_are_right_when_gaps_follow_another_column() {
    // b copies a 90% of the time, and a is blank in half of the rows where b is yes.
    let rows = [("no,no", 900), ("yes,no", 100), ("yes,yes", 450), ("no,yes", 50), (",yes", 500)];
    let csv =
        "a,b\n".to_owned() + &rows.map(|(line, count)| format!("{line}\n").repeat(count)).concat();
    let fit = |arcs: Value| {
        run(
            estimating(json!({"task": "fit", "arcs": arcs, "estimator": "mle", "tables": ["a"]})),
            &mut source(&csv),
        )
    };
    let (alone, linked) = (fit(json!([])), fit(json!([["a", "b"]])));
    assert_eq!(alone["tables"][0]["counts"], json!([[950, 550]]));
    assert_close(
        number(&alone["tables"][0]["probabilities"][0][1]),
        550.0 / 1500.0,
        1e-12,
        "alone",
    );
    assert_close(number(&linked["tables"][0]["probabilities"][0][1]), 0.5, 3e-3, "linked");
}

#[test]
fn held_out_loss_sums_a_gap_out_and_counts_only_observed_cells() {
    // Even rows are tested in the first fold, and only they have gaps.
    let training = ["no,no", "no,no", "no,yes", "yes,yes"];
    let tested = [",yes", "no,", "yes,no", ",no"];
    let body: Vec<String> =
        tested.iter().zip(training).map(|(test, train)| format!("{test}\n{train}")).collect();
    let job = json!({"task": "compare", "folds": 2, "shuffle": false, "strategies": [{"algorithm": "empty"}], "constraints": {"required": [["a", "b"]]}});
    let report = run(estimating(job), &mut source(format!("a,b\n{}", body.join("\n"))));
    let (a_no, yes_if_no, yes_if_yes) = (4.0 / 6.0, 2.0 / 5.0, 2.0 / 3.0);
    let b_yes = a_no * yes_if_no + (1.0 - a_no) * yes_if_yes;
    let likelihood = b_yes * a_no * ((1.0 - a_no) * (1.0 - yes_if_yes)) * (1.0 - b_yes);
    assert_close(
        number(&report["strategies"][0]["folds"][0]["loss"]),
        -libm::log(likelihood) / 5.0,
        1e-12,
        "loss",
    );
}

#[test]
fn gaps_in_kept_numbers_are_estimated_and_the_truth_is_found() {
    let table = Linear::new(10, 1500, 11);
    let is_category =
        |at: usize| !table.arcs.iter().any(|arc| arc[0] == crate::simulated::name(at));
    for mixed in [false, true] {
        let csv =
            table.csv(
                |at, x| {
                    if mixed && is_category(at) { (x > 0.0).to_string() } else { x.to_string() }
                },
            );
        let learn = |csv: &str| run(keeping(json!({"task": "learn"})), &mut source(csv));
        let (whole, gappy) = (learn(&csv), learn(&with_gaps(&csv, 0.15)));
        assert_eq!(gappy["status"], "heuristic");
        assert!(
            shd(&gappy, &table.arcs) <= shd(&whole, &table.arcs) + 2.0,
            "{mixed}: {}",
            gappy["arcs"]
        );
    }
}

#[test]
fn a_mean_is_right_when_gaps_follow_another_number_or_a_category() {
    let (x, noise) = (normals(4000, 1, 0), normals(4000, 1, 1));
    let y: Vec<f64> = x.iter().zip(noise).map(|(x, noise)| x + 0.5 * noise).collect();
    let mut random = Random::new(1, 2);
    let seen: Vec<String> = x
        .iter()
        .zip(&y)
        .map(|(x, &y)| if y > 0.0 && random.unit() < 0.5 { String::new() } else { x.to_string() })
        .collect();
    for child in [texts(y.clone()), y.iter().map(|&y| (y > 0.0).to_string()).collect()] {
        let job = keeping(json!({"task": "fit", "arcs": [["x", "y"]], "tables": ["x"]}));
        let fitted = run(job, &mut source(csv_of(&[("x", seen.clone()), ("y", child)])));
        // The observed values alone have a mean of −0.24.
        assert!(
            (number(&fitted["equations"][0]["intercept"]) - x.iter().sum::<f64>() / 4000.0).abs()
                < 0.03,
            "{fitted}"
        );
    }
}

fn survey() -> String {
    let mut random = Random::new(3, 0);
    let row = |row: usize| {
        let (smokes, packs) = (row.is_multiple_of(3), 5.0 * random.unit());
        let unless = |blank: bool, text: String| if blank { String::new() } else { text };
        let cells = [
            smokes.to_string(),
            unless(!smokes, packs.to_string()),
            unless(random.unit() < 0.1, (row % 2).to_string()),
            unless(row > 5, (row % 2).to_string()),
        ];
        format!("\n{}", cells.join(","))
    };
    "smokes,packs,sex,scan".to_owned() + &(0..300).map(row).collect::<String>()
}

#[test]
fn gaps_by_design_are_a_state_of_a_category_and_leave_a_number_a_number() {
    let gap_states = |prepare: Value| {
        let found = inspect(prepare, &mut source(survey()));
        let has_state = |variable: &Value| items(&variable["states"]).contains(&json!("(missing)"));
        (items(&found["variables"]).iter().map(has_state).collect::<Vec<_>>(), found)
    };
    let (states, found) = gap_states(json!({"missing": "em", "numbers": "keep"}));
    assert_eq!(states, [false, false, false, true]);
    assert_eq!(found["variables"][1]["continuous"], true);
    assert_eq!(
        gap_states(json!({"missing": "em", "numbers": "bin"})).0,
        [false, true, false, true]
    );
    assert!(
        warnings(&found, "related-gaps")
            .concat()
            .contains(r#""packs" is blank or not according to "smokes""#)
    );
    assert!(
        warnings(&found, "nearly-empty-column")
            .concat()
            .contains(r#""scan" is blank in 294 of 300"#)
    );
    let own = json!({"missing": "em", "columns": {"packs": {"missing": "em"}, "sex": {"missing": "category"}}});
    assert_eq!(gap_states(own).0, [false, false, true, true]);

    let prepare = json!({"missing": "em", "numbers": "keep"});
    let resolved =
        run(json!({"task": "resolve-recipe", "prepare": prepare}), &mut source(survey()));
    assert_eq!(gap_states(resolved["prepare"].clone()).1["variables"], found["variables"]);
}

#[test]
fn dropping_rows_names_the_columns_that_cost_most_and_one_column_can_drop_its_own() {
    let found = inspect(json!({"missing": "drop"}), &mut source(survey()));
    assert!(
        warnings(&found, "missing-values")[0].contains(r#""scan" (294), "packs" (200), "sex""#)
    );
    assert_eq!(
        inspect(json!({"columns": {"packs": {"missing": "drop"}}}), &mut source(survey()))["rows"],
        100
    );
}
