//! Cross-validation: held-out likelihood, `compare`, `learning-curve` and the command.

use serde_json::{Value, json};

use crate::command_line::dagsmith;
use crate::harness::*;

fn compare(strategies: Value, fields: Value) -> Value {
    with(json!({"task": "compare", "strategies": strategies}), fields)
}

fn by_name<'a>(report: &'a Value, name: &str) -> &'a Value {
    items(&report["strategies"]).iter().find(|strategy| strategy["name"] == name).unwrap()
}

#[test]
fn held_out_likelihoods_match_the_reference() {
    let Some(corpus) = Corpus::find() else { return };
    for case in corpus.cases("heldout-likelihood") {
        let fixed =
            json!({"shuffle": false, "maxParents": 20, "constraints": {"required": case["arcs"]}});
        let job = compare(json!([{"algorithm": "empty"}]), fixed);
        let fold = &run_as_is(job, &mut corpus.table(&case))["strategies"][0]["folds"][0];
        assert_eq!(fold["trainingRows"], case["train_rows"]);
        let expected = number(&case["test_loglik"]);
        assert_close(number(&fold["logLikelihood"]), expected, 1e-9, &case["dataset"]);
        assert_close(number(&fold["loss"]), number(&case["l_pp"]), 1e-9, &case["dataset"]);
    }
}

/// The case's rows in its order, with the states of the whole file. No job can ask for that.
fn reference_rows(corpus: &Corpus, case: &Value) -> dagsmith_core::dataset::Dataset {
    let rows: Vec<usize> =
        items(&case["row_index"]).iter().map(|row| number(row) as usize).collect();
    select(&corpus.dataset(case), &rows)
}

#[test]
fn cross_validation_matches_the_reference() {
    use dagsmith_core::dataset::Encoded;
    use dagsmith_core::graph::Constraints;
    use dagsmith_learn::{CHOW_LIU, EMPTY, MMHC, Problem, TABU, learn};
    use dagsmith_model::HeldOut;

    let Some(corpus) = Corpus::find() else { return };
    // Laplace smoothing differs within an equivalence class, and searches break ties differently.
    let strategies = [
        ("empty", EMPTY, 0, 1e-9),
        ("cl", CHOW_LIU, 1, 0.015),
        ("tabu2", TABU, 2, 0.015),
        ("tabu8", TABU, 8, 0.015),
        ("mmhc8", MMHC, 8, 0.015),
    ];
    let mut faults = Vec::new();
    for case in corpus.cases("crossval").iter().filter(|case| case["variant"] == "as-is") {
        let data = reference_rows(&corpus, case);
        for (name, method, limit, tolerance) in strategies {
            let Some(expected) = case["results"][name]["l_pp"].as_f64() else { continue };
            let constraints = &Constraints::unconstrained(data.width(), limit);
            let fold = |fold: usize| {
                let (test, training): (Vec<_>, Vec<_>) =
                    (0..data.rows()).partition(|row| row % 10 == fold);
                let dataset = &select(&data, &training);
                let score = &*score_named("bdeu").on(dataset);
                let dag = learn(
                    Problem { dataset: Some(dataset), score, constraints, seed: 1 },
                    &method.into(),
                    None,
                    &control(),
                )
                .best
                .structure
                .dag()
                .clone();
                let filled = vec![Default::default(); data.width()];
                HeldOut::new(
                    std::slice::from_ref(&dag),
                    dataset,
                    &Encoded { dataset: select(&data, &test), filled },
                    (false, 1),
                    &control(),
                )
                .unwrap()
            };
            let loss = (0..10).map(fold).fold(HeldOut::default(), HeldOut::joined).loss().unwrap();
            let what =
                format!("{} {} {name}: {loss:.4} for {expected:.4}", case["dataset"], case["rows"]);
            // On all of agaricus bnlearn's p-values underflow to 0, so it takes neighbours in column
            // order (see `skeletons.rs`). Taking the strongest first keeps better ones.
            let underflows = name == "mmhc8" && data.rows() > 8000;
            let near =
                if underflows { loss < expected } else { (loss - expected).abs() <= tolerance };
            faults.extend((!near).then_some(what));
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn a_state_seen_only_in_a_test_fold_is_finite() {
    let required = json!({"required": [["route", "late"]]});
    let fields = json!({"folds": 20, "shuffle": false, "constraints": required});
    let report = run(compare(json!([{"algorithm": "empty"}]), fields), &mut case("rare_state.csv"));
    // Ferry has none of 19 rows among three states, and then says nothing about `late`.
    let last = &report["strategies"][0]["folds"][19];
    assert_close(number(&last["logLikelihood"]), libm::log(1.0 / 22.0 / 2.0), 1e-12, "ferry");
    let report = run(json!({"task": "compare"}), &mut case("rare_state.csv"));
    let names: Vec<&str> =
        items(&report["strategies"]).iter().map(|one| text(&one["name"])).collect();
    assert_eq!(names, ["tabu2", "tabu8", "mmhc2", "mmhc8", "cl", "opt2", "opt8", "empty"]);
    for strategy in items(&report["strategies"]) {
        assert_eq!(
            items(&strategy["folds"]).iter().filter(|fold| number(&fold["loss"]) > 0.0).count(),
            10
        );
    }
}

#[test]
fn each_fold_is_what_learning_on_its_training_rows_gives() {
    let csv = random_csv(9, 200, 2, 3);
    let report =
        run_as_is(json!({"task": "compare", "folds": 4, "shuffle": false}), &mut source(&csv));
    let lines = csv.lines().enumerate().filter(|(line, _)| *line == 0 || (line - 1) % 4 != 2);
    let mut training = source(lines.map(|(_, line)| format!("{line}\n")).collect::<String>());
    for strategy in items(&report["strategies"]) {
        let job = json!({"task": "learn", "maxParents": strategy["maxParents"]});
        let alone = run_as_is(with(job, strategy["method"].clone()), &mut training);
        let fold = &strategy["folds"][2];
        assert_eq!(
            (&fold["arcs"], &fold["status"]),
            (&alone["arcs"], &alone["status"]),
            "{}",
            strategy["name"]
        );
    }
}

#[test]
fn summaries_follow_from_the_folds() {
    let mut table = source(random_csv(8, 300, 3, 5));
    let report = run_as_is(json!({"task": "compare", "folds": 5}), &mut table);
    let (best, empty) = (number(&report["best"]) as usize, by_name(&report, "empty"));
    assert_eq!(
        (&report["strategies"][best]["normalizedLoss"], &empty["normalizedLoss"]),
        (&json!(0.0), &json!(1.0))
    );
    let folds = |strategy: &Value, field: &str| -> Vec<Value> {
        items(&strategy["folds"]).iter().map(|fold| fold[field].clone()).collect()
    };
    let tree = by_name(&report, "cl");
    let sum: f64 = folds(tree, "logLikelihood").iter().map(number).sum();
    assert_close(number(&tree["loss"]), -sum / (300.0 * 8.0), 1e-12, "the loss");
    let gaps: Vec<f64> = folds(tree, "loss")
        .iter()
        .zip(folds(empty, "loss"))
        .map(|(a, b)| number(a) - number(&b))
        .collect();
    let mean = gaps.iter().sum::<f64>() / 5.0;
    let variance = gaps.iter().map(|gap| (gap - mean).powi(2)).sum::<f64>() / 4.0;
    let difference = &report["differences"][4][7];
    assert_close(
        number(&difference["high"]),
        mean + 2.776445 * (variance * 0.45).sqrt(),
        1e-6,
        "the interval",
    );
    assert_eq!(
        (&difference["tie"], &report["differences"][4][4]["tie"]),
        (&json!(false), &json!(true))
    );
    let distance = |(first, second)| {
        number(
            &run_as_is(json!({"task": "distance", "first": first, "second": second}), &mut table)["normalizedShd"],
        )
    };
    let distances =
        folds(tree, "arcs").into_iter().zip(folds(by_name(&report, "opt8"), "arcs")).map(distance);
    assert_close(
        number(&report["distances"][4][6]),
        distances.sum::<f64>() / 5.0,
        1e-12,
        "the distance",
    );
}

#[test]
fn filled_cells_are_not_tested_and_fill_values_come_from_training_rows() {
    // Fold 0 trains on b, b and a gap, and tests a, a, a. The whole table's commonest value is a.
    let fields = json!({"folds": 2, "shuffle": false, "prepare": {"missing": "impute"}});
    let report =
        run(compare(json!([{"algorithm": "empty"}]), fields), &mut source("x\na\nb\na\nb\na\n?\n"));
    let losses = [0, 1].map(|fold| number(&report["strategies"][0]["folds"][fold]["loss"]));
    losses.into_iter().for_each(|loss| assert_close(loss, libm::log(5.0), 1e-12, "a fold"));
    assert_close(number(&report["strategies"][0]["loss"]), libm::log(5.0), 1e-12, "five cells");
}

#[test]
fn more_threads_change_nothing_even_when_memory_is_short() {
    let csv = random_csv(17, 80, 2, 9);
    for (megabytes, status) in
        [(2000.0, "optimal"), (30.0, "optimal"), (2.0, "optimal"), (0.5, "stopped")]
    {
        let strategies = json!([{"maxParents": 2}, {"maxParents": 8}, {"algorithm": "mmhc"}]);
        let job = compare(strategies, json!({"folds": 4, "memoryLimit": megabytes}));
        let [one, four] = [1, 4].map(|threads| {
            without_seconds(on_threads(threads, || run_as_is(job.clone(), &mut source(&csv))))
        });
        assert_eq!(one, four, "{megabytes} MB");
        assert_eq!(one["strategies"][1]["status"], status, "{megabytes} MB");
    }
}

#[test]
fn a_learning_curve_ends_at_the_comparison_and_tests_the_same_rows() {
    let (mut table, strategies) =
        (source(random_csv(6, 400, 3, 2)), json!([{"algorithm": "tabu"}]));
    let curve =
        run_as_is(compare(strategies.clone(), json!({"task": "learning-curve"})), &mut table);
    let sizes: Vec<&Value> = items(&curve["points"]).iter().map(|point| &point["rows"]).collect();
    assert_eq!(sizes, [22, 45, 90, 180, 360]);
    let whole = run_as_is(compare(strategies, json!({})), &mut table);
    let at = |point: usize| &curve["points"][point]["strategies"][0];
    assert_eq!(at(4)["loss"], whole["strategies"][0]["loss"]);
    assert!(number(&at(0)["loss"]) > number(&at(4)["loss"]));
    let fold = &at(0)["folds"][3];
    assert_eq!(fold["trainingRows"], 22);
    assert_close(
        -number(&fold["logLikelihood"]) / number(&fold["loss"]),
        40.0 * 6.0,
        1e-12,
        "test cells",
    );
}

#[test]
fn each_size_is_tested_against_the_next_smaller() {
    let fields = json!({"task": "learning-curve", "sizes": [360, 20, 359]});
    let job = compare(json!([{"algorithm": "tabu"}]), fields);
    let curve = run_as_is(job, &mut source(random_csv(6, 400, 3, 2)));
    let [all, few, most] = [0, 1, 2].map(|point| &curve["points"][point]);
    assert!(few.get("changes").is_none());
    for (after, before, tie) in [(most, few, false), (all, most, true)] {
        let loss =
            |point: &Value, fold: usize| number(&point["strategies"][0]["folds"][fold]["loss"]);
        let by_fold: Vec<f64> =
            (0..10).map(|fold| loss(after, fold) - loss(before, fold)).collect();
        let mean = by_fold.iter().sum::<f64>() / 10.0;
        let variance = by_fold.iter().map(|x| (x - mean) * (x - mean)).sum::<f64>() / 9.0;
        // The 97.5% point of Student's t with nine degrees of freedom.
        let margin = 2.262_157_162_8 * (variance * (1.0 / 10.0 + 1.0 / 9.0)).sqrt();
        let change = &after["changes"][0];
        assert_close(number(&change["high"]), mean + margin, 1e-9, "the interval's end");
        assert_eq!(change["tie"], tie);
    }
}

#[test]
fn impossible_comparisons_are_refused() {
    let mut table = case("sparse_counts.csv");
    let required = json!({"required": [["size", "sold"], ["colour", "sold"]]});
    for (fields, code, words) in [
        (json!({"folds": 17}), "too-few-rows", &["17 folds", "has 16"][..]),
        (json!({"folds": 1}), "invalid-job", &["`folds`"]),
        (json!({"strategies": []}), "invalid-job", &["`strategies`"]),
        (json!({"strategies": [{"limit": 2}]}), "invalid-job", &["`limit`"]),
        (json!({"constraints": required}), "unsupported-constraints", &["strategy cl"]),
        (json!({"task": "learning-curve", "sizes": [16]}), "invalid-job", &["`sizes`", "15"]),
        (json!({"task": "learning-curve", "size": [4]}), "invalid-job", &["`size`"]),
    ] {
        refused(with(json!({"task": "compare"}), fields), &mut table, code, words);
    }
}

#[test]
fn the_command_resumes_from_the_results_it_wrote() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("resumed.jsonl");
    let _ = std::fs::remove_file(&path);
    let command = |extra: &[&str]| {
        let fixed = [
            "compare",
            "chain.csv",
            "two_switches.csv",
            "-s",
            "opt2,cl",
            "--results",
            path.to_str().unwrap(),
        ];
        String::from_utf8(dagsmith(&[&fixed, extra].concat(), "").stdout).unwrap()
    };
    let reports = || -> Vec<Value> {
        command(&["--json"]).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let (first, written) = (reports(), std::fs::read_to_string(&path).unwrap());
    assert_eq!(written.lines().count(), 40);
    // As an interruption leaves it: the first table done, and a line cut short in the second.
    let kept: usize = written.lines().take(25).map(|line| line.len() + 1).sum();
    std::fs::write(&path, &written[..kept + 30]).unwrap();
    let second = reports();
    assert_eq!(
        second[0]["report"]["strategies"], first[0]["report"]["strategies"],
        "timings and all"
    );
    assert_eq!(without_seconds(second[1].clone()), without_seconds(first[1].clone()));
    assert_eq!(std::fs::read_to_string(&path).unwrap().lines().count(), 41);
    assert!(command(&[]).contains("two_switches.csv: 60 rows"));
}

#[test]
fn a_learning_curve_has_the_same_bins_at_every_size() {
    // Two rows alone would have fewer bins, and so a far smaller loss, than the even guess among six.
    let rows: String = (0..120).map(|row| format!("{}.5\n", row * 37 % 120)).collect();
    let prepare = json!({"bins": {"count": 6}, "read": {"header": true}});
    let job = json!({"task": "learning-curve", "prepare": prepare, "sizes": [2, 100], "strategies": [{"algorithm": "empty"}]});
    let report = run(job, &mut source(format!("x\n{rows}")));
    let [few, many] = [0, 1].map(|point| number(&report["points"][point]["strategies"][0]["loss"]));
    assert!(few > many && (many - libm::log(6.0)).abs() < 0.1, "{few}, {many}");
}
