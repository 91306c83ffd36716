//! What is learned from visits and series.

use dagsmith_core::math::{Cholesky, Matrix, Random, dot};
use serde_json::{Value, json};

use crate::brute_force::all_dags;
use crate::harness::*;
use crate::panels::*;

fn false_pairs(panel: &Panel, seeds: u64) -> f64 {
    let found = |seed| pairs_of(&learned(json!({}), &mut panel.table(seed))["arcs"]).len();
    (0..seeds).map(found).sum::<usize>() as f64 / seeds as f64
}

#[test]
fn unrelated_readings_are_rarely_joined() {
    let (series, visits) = (Panel { readings: 10, ..series() }, Panel { readings: 10, ..VISITS });
    for (what, panel) in [
        ("slow series", Panel { memory: 0.8, ..series.clone() }),
        ("random walks", Panel { memory: 1.0, ..series.clone() }),
        ("a shared trend and season", Panel { trend: 6.0, season: 3.0, ..series }),
        ("ten visits", visits.clone()),
        (
            "five visits that all rise",
            Panel { people: 150, steps: 5, trend: 3.0, ..visits.clone() },
        ),
        ("two visits", Panel { people: 200, steps: 2, ..visits }),
    ] {
        let pairs = false_pairs(&panel, 8);
        assert!(pairs <= 1.0, "{what}: {pairs}");
    }
    let pooled = learned(json!({"level": "pooled", "time": false}), &mut VISITS.table(0));
    assert!(pairs_of(&pooled["arcs"]).len() >= 5);
}

#[test]
fn the_reference_designs_are_found() {
    let Some(corpus) = Corpus::find() else { return };
    let truth: Value =
        serde_json::from_slice(&std::fs::read(corpus.0.join("designs/truth.json")).unwrap())
            .unwrap();
    let (mut errors, mut right, mut wrong) = (0, 0, 0);
    for case in items(&truth["cases"]).iter().filter(|case| case["kind"] != "hidden") {
        let table = &mut open(&corpus.0.join(format!("designs/{}.csv", text(&case["dataset"]))));
        let report = learned(json!({"interventions": case["interventions"]}), table);
        assert_eq!(report["status"], "optimal");
        if case["kind"] == "experiments" {
            let directed = items(&report["pdag"]["directed"]);
            let own = directed.iter().filter(|arc| items(&case["truth"]).contains(arc)).count();
            (right, wrong) = (right + own, wrong + directed.len() - own);
        } else {
            errors +=
                pairs_of(&report["arcs"]).symmetric_difference(&pairs_of(&case["truth"])).count();
        }
    }
    assert!(errors <= 3 && right >= 28 && wrong < 5, "{errors}, {right} and {wrong}");
}

#[test]
fn a_reading_gains_what_it_does_in_a_regression_with_a_level_for_each_person() {
    let panel = Panel { people: 12, steps: 6, readings: 2, arcs: vec![(0, 0, 1, 0.7)], ..VISITS };
    let rows = panel.cells(1);
    let column =
        |at: usize| Vec::from_iter(rows[1..].iter().map(|row| row[at].parse::<f64>().unwrap()));
    let squares = |columns: &[Vec<f64>]| {
        let mut sums = Vec::from_iter(columns.iter().map(|own| dot(own, &column(3))));
        let among = Matrix::from_fn(columns.len(), |a, b| dot(&columns[a], &columns[b]));
        dot(&column(3), &column(3)) - Cholesky::of(&among).explained(&mut sums)
    };
    let levels = Vec::from_iter(
        (0..12).map(|own| Vec::from_iter((0..72).map(|row| f64::from(row / 6 == own)))),
    );
    let free = 72.0 - 11.0;
    let expected = free / 2.0
        * libm::log(squares(&levels) / squares(&[levels, vec![column(2)]].concat()))
        - libm::log(free) / 2.0;
    let scored = |arcs: Value| {
        let job = json!({"task": "score", "arcs": arcs, "score": {"name": "bic-g"}, "prepare": {"time": false}});
        number(&run(job, &mut table_of(&rows))["score"])
    };
    assert_close(scored(json!([["v00", "v01"]])) - scored(json!([])), expected, 1e-9, "the gain");
}

#[test]
fn slopes_on_the_past_are_right_with_few_visits() {
    let panel = Panel { people: 1500, steps: 5, readings: 2, arcs: vec![(0, 1, 1, 0.4)], ..VISITS };
    let report = learned(json!({}), &mut panel.table(2));
    // Centring alone would give about 0.05, 0.1 and 0.3.
    for (from, to, expected) in
        [("v00 (t-1)", "v00", 0.5), ("v01 (t-1)", "v01", 0.5), ("v00 (t-1)", "v01", 0.4)]
    {
        assert_close(slope(&report, from, to), expected, 0.05, from);
    }
    let few = &mut Panel { people: 200, steps: 3, trend: 3.0, ..VISITS }.table(2);
    assert!(warnings(&inspect(json!({}), few), "time-series")[0].contains("too few"));
}

#[test]
fn more_lags_are_learned_if_they_are_asked_for() {
    let table = &mut Panel { arcs: vec![(0, 2, 1, 0.7)], ..series() }.table(3);
    assert_close(
        slope(&learned(json!({"lags": 2}), table), "v00 (t-2)", "v01"),
        0.7,
        0.15,
        "the slope",
    );
}

#[test]
fn traits_count_once_a_person_and_act_on_levels() {
    let panel =
        Panel { people: 80, age: Some(2.0), level: 0.0, arcs: vec![(0, 0, 1, 0.8)], ..VISITS };
    let mut others = 0;
    for seed in 0..10 {
        let report = learned(json!({}), &mut panel.table(seed));
        let mut pairs = pairs_of(&report["arcs"]);
        assert!(pairs.remove("age-v00") && pairs.remove("v00-v01"), "{}", report["arcs"]);
        assert_close(slope(&report, "age", "v00"), 0.1, 0.03, "the slope of a year");
        others += pairs.len();
    }
    assert!(others <= 2, "{others}");
}

#[test]
fn categories_are_learned_within_people_too() {
    let panel =
        Panel { people: 100, memory: 0.0, level: 1.0, arcs: vec![(0, 0, 1, 1.5)], ..VISITS };
    let mut rows = panel.cells(4);
    for cell in rows[1..].iter_mut().flat_map(|row| &mut row[2..]) {
        *cell = if cell.starts_with('-') { "no" } else { "yes" }.into();
    }
    let table = &mut table_of(&rows);
    assert_eq!(pairs_of(&learned(json!({}), table)["arcs"]), ["v00-v01".into()].into());
    assert!(pairs_of(&learned(json!({"level": "pooled"}), table)["arcs"]).len() >= 4);
}

#[test]
fn exact_search_matches_the_best_of_all_networks() {
    let panel =
        Panel { readings: 2, age: Some(1.0), arcs: vec![(0, 0, 1, 0.3), (1, 1, 0, 0.2)], ..VISITS };
    let prepare = json!({"columns": {"height": {"include": false}}});
    let names = ["age", "arm", "v00", "v01"];
    for seed in 0..3 {
        let table = &mut panel.table(seed);
        let score = json!({"name": "bic-a", "penalty": 0.3});
        let mut best = f64::MIN;
        let allowed = all_dags(4).iter().filter(|dag| dag[0] < 4 && dag[1] < 4);
        for (dag, lags) in allowed.flat_map(|dag| (0..16).map(move |lags: usize| (dag, lags))) {
            let present = (0..16).filter(|at| dag[at / 4] >> (at % 4) & 1 == 1);
            let present = present.map(|at| [names[at % 4].into(), names[at / 4].into()]);
            let past = (0..4).filter(|at| lags >> at & 1 == 1);
            let past =
                past.map(|at| [format!("{} (t-1)", names[2 + at % 2]), names[2 + at / 2].into()]);
            let arcs = Vec::from_iter(present.chain(past));
            let job = json!({"task": "score", "prepare": prepare, "score": score, "arcs": arcs});
            best = best.max(number(&run(job, table)["score"]));
        }
        for algorithm in ["exact", "astar", "ilp"] {
            let job = json!({"task": "learn", "prepare": prepare, "score": score, "algorithm": algorithm, "maxParents": "none"});
            let report = run(job, table);
            assert_eq!(report["status"], "optimal");
            assert_close(number(&report["score"]), best, 1e-10, algorithm);
        }
    }
}

#[test]
fn every_learner_and_study_keeps_to_the_design() {
    let panel =
        Panel { readings: 3, age: Some(2.0), arcs: vec![(0, 0, 1, 0.9), (1, 1, 2, 0.6)], ..VISITS };
    let (random, mut rows) = (&mut Random::new(5, 0), panel.cells(5));
    rows[1..].iter_mut().filter(|_| random.unit() < 0.05).for_each(|row| row[6].clear());
    let series =
        Panel { people: 1, steps: 200, age: None, level: 0.0, season: 2.0, ..panel.clone() };
    for table in [&mut table_of(&rows), &mut series.table(5)] {
        for algorithm in
            ["exact", "order", "tabu", "hc", "ges", "mmhc", "pc", "fci", "averaged", "chow-liu"]
        {
            let report = run(json!({"task": "learn", "algorithm": algorithm}), table);
            let arcs = items(&report["arcs"]);
            assert!(arcs.iter().all(|arc| !text(&arc[1]).contains("(t-")), "{algorithm}");
            assert!(
                algorithm == "chow-liu" || arcs.contains(&json!(["v01 (t-1)", "v02"])),
                "{algorithm}"
            );
        }
        let arcs = learned(json!({}), table)["arcs"].clone();
        let strength = run(json!({"task": "arc-strength", "replicates": 20}), table);
        assert!(
            pairs_of(&strength["arcs"]).contains("v00-v01")
                && !pairs_of(&strength["arcs"]).contains("v00-v02")
        );
        let strategies = json!([{"algorithm": "empty"}, {"algorithm": "tabu"}]);
        assert_eq!(
            run(json!({"task": "compare", "strategies": strategies, "folds": 3}), table)["best"],
            1
        );
        for job in [
            json!({"task": "learning-curve", "strategies": strategies, "folds": 2}),
            json!({"task": "trust", "replicates": 5}),
            json!({"task": "arc-posterior"}),
            json!({"task": "near-best"}),
            json!({"task": "predict", "target": "v02", "algorithm": "tabu", "folds": 3}),
            json!({"task": "effect", "arcs": arcs, "cause": "v00", "outcome": "v01", "replicates": 20}),
        ] {
            assert_eq!(run(job.clone(), table)["status"], "finished", "{job}");
        }
        let sizes = run(json!({"task": "arc-sizes", "arcs": [["v00", "v02"]]}), table);
        let alone = run(json!({"task": "association", "first": "v00", "second": "v02"}), table);
        assert_close(
            number(&sizes["arcs"][0]["size"]),
            number(&alone["alone"]["size"]),
            1e-9,
            "size",
        );
        let mean = |value: f64| {
            let job = json!({"task": "query", "arcs": [["v00", "v01"], ["v01 (t-1)", "v01"]], "interventions": {"v00": value}});
            number(&run(job, &mut table_of(&rows))["numbers"]["v01"]["mean"])
        };
        assert_close(mean(1.0) - mean(0.0), 0.9, 0.15, "What if takes the slope within people");
    }
    let job = json!({"task": "compare-groups", "by": "arm", "permutations": 40});
    assert_eq!(run(job, &mut table_of(&rows))["differs"], false);
}

#[test]
fn intervals_hold_the_truth_where_people_have_several_rows() {
    let panel =
        Panel { readings: 2, memory: 0.0, age: Some(0.0), arcs: vec![(0, 0, 1, 0.5)], ..VISITS };
    let held = |prepare: Value, cause: &str, truth: f64| {
        let holds = |&seed: &u64| {
            let job = json!({"task": "effect", "prepare": prepare, "adjust": [], "cause": cause, "outcome": "v01"});
            let interval = run(job, &mut panel.table(seed))["effects"][0]["interval"].clone();
            (number(&interval[0])..number(&interval[1])).contains(&truth)
        };
        (0..100).filter(holds).count()
    };
    for (cause, truth) in [("arm", 0.0), ("v00", 0.5)] {
        let [whole, apart] =
            [json!({}), json!({"group": false, "time": false})].map(|own| held(own, cause, truth));
        assert!((89..=99).contains(&whole) && apart < 70, "{cause}: {whole} and {apart}");
    }
}

#[test]
fn a_forecast_uses_only_the_past_and_stands_beside_the_last_value() {
    let panel = Panel {
        steps: 400,
        memory: 0.0,
        arcs: vec![(0, 1, 1, 2.0), (2, 0, 3, 3.0), (0, 1, 0, 0.6)],
        ..series()
    };
    let rows = panel.cells(6);
    let value = |row: usize, column: usize| rows[row][column + 1].parse::<f64>().unwrap();
    let predicted = |target: &str| {
        run(
            json!({"task": "predict", "target": target, "prepare": {"time": "date"}, "newRows": "v00\n1.5\n"}),
            &mut table_of(&rows),
        )
    };
    let report = predicted("v01");
    assert_eq!(report["forecast"], true);
    assert_close(number(&report["crossValidated"]["rmse"]), 1.0, 0.15, "the noise alone");
    // Of the 399 rows with a past, the last 199 are tested.
    let change =
        |row: usize| (value(row, 1) - value(row - 1, 1)) * (value(row, 1) - value(row - 1, 1));
    assert_close(
        number(&report["baseline"]["rmse"]),
        ((202..=400).map(change).sum::<f64>() / 199.0).sqrt(),
        1e-9,
        "the last value",
    );
    assert!((number(&report["next"]["prediction"]) - 2.0 * value(400, 0)).abs() < 0.4);
    assert_close(number(&report["rows"][0]["prediction"]), 3.0, 0.1, "the step after a new row");
    assert!(number(&predicted("v03")["crossValidated"]["r2"]) < 0.05, "its own step is not known");
    let compared = run(
        json!({"task": "compare", "strategies": [{"algorithm": "empty"}], "folds": 2, "prepare": {"time": "date"}}),
        &mut table_of(&rows),
    );
    let trained =
        items(&compared["strategies"][0]["folds"]).iter().map(|fold| &fold["trainingRows"]);
    assert_eq!(Vec::from_iter(trained), [200, 299]);
}

#[test]
fn threads_change_nothing() {
    let panel = Panel { age: Some(1.0), trend: 2.0, arcs: vec![(0, 0, 1, 0.5)], ..VISITS };
    let [one, three] = [1, 3].map(|threads| {
        on_threads(threads, || without_seconds(learned(json!({}), &mut panel.table(7))))
    });
    assert_eq!(one, three);
}
