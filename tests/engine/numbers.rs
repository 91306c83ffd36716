//! Scores and searches on numbers that are kept.

use dagsmith_core::math::Random;
use dagsmith_core::score::{SCORES, Takes};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::harness::{
    Corpus, assert_close, inspect, items, names, number, on_threads, open, refused, run, seeded,
    source, text, warnings, with, without_seconds,
};
use crate::simulated::{Linear, csv_of, keeping, name, normals, shd, texts};

fn plain(table: &Linear) -> String {
    table.csv(|_, x| x.to_string())
}

/// A reference case's table, with its columns' kinds as the reference has them.
fn reference_job(corpus: &Corpus, case: &Value) -> (Value, dagsmith::api::Source) {
    let mut table = open(&corpus.0.join(format!("numeric/{}.csv", text(&case["dataset"]))));
    let mut job = keeping(json!({}));
    for column in items(&inspect(json!({}), &mut table)["columns"]) {
        let kind = if items(&case["categorical"]).contains(&column["source"]) {
            "category"
        } else {
            "number"
        };
        job["prepare"]["columns"][text(&column["source"])] = json!({"kind": kind, "include": true});
    }
    (job, table)
}

#[test]
fn scores_and_optima_are_those_of_the_reference() {
    let Some(corpus) = Corpus::find() else { return };
    let (from_bnlearn, mut checked) = (corpus.cases("numeric-bnlearn"), [0, 0]);
    for case in corpus.cases("numeric") {
        let (job, mut table) = reference_job(&corpus, &case);
        let other = from_bnlearn.iter().filter(|other| other["dataset"] == case["dataset"]);
        for family in other.chain([&case]).flat_map(|case| items(&case["families"])) {
            let arcs: Vec<_> = items(&family["parents"])
                .iter()
                .map(|parent| json!([parent, family["child"]]))
                .collect();
            for (index, (key, name)) in [("bic_g", "bic-g"), ("bge", "bge")].into_iter().enumerate()
            {
                let Some(expected) = family[key].as_f64() else { continue };
                let report = run(
                    with(
                        job.clone(),
                        json!({"task": "score", "arcs": arcs, "score": {"name": name}}),
                    ),
                    &mut table,
                );
                assert_close(
                    number(&report["families"][text(&family["child"])]),
                    expected,
                    1e-8,
                    family,
                );
                checked[index] += 1;
            }
        }
        for optimum in items(&case["optima"]) {
            let learn = json!({"task": "learn", "score": {"name": "bic-g"}, "maxParents": optimum["maxParents"]});
            let report = run(with(job.clone(), learn), &mut table);
            assert_eq!(report["status"], "optimal");
            assert_close(
                number(&report["score"]),
                number(&optimum["score"]),
                1e-9,
                &case["dataset"],
            );
        }
    }
    assert!(checked.iter().all(|&count| count > 10), "{checked:?}");
}

/// The definition of `bic-g`, by Gram-Schmidt on the rows themselves.
fn set_score(columns: Vec<&Vec<f64>>, penalty: f64) -> f64 {
    let Some(rows) = columns.first().map(|column| column.len() as f64) else { return 0.0 };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (mut basis, mut ln_determinant) = (vec![vec![1.0; rows as usize]], 0.0);
    for mut column in columns.iter().copied().cloned() {
        for earlier in &basis {
            let share = dot(&column, earlier) / dot(earlier, earlier);
            column.iter_mut().zip(earlier).for_each(|(x, e)| *x -= share * e);
        }
        ln_determinant += libm::log(dot(&column, &column) / rows);
        basis.push(column);
    }
    let d = columns.len() as f64;
    -rows / 2.0 * (ln_determinant + d * (1.0 + libm::log(std::f64::consts::TAU)))
        - penalty * libm::log(rows) / 2.0 * d * (d + 3.0) / 2.0
}

/// Over every order of the variables in `left`, each taking its best parents from those before it.
pub fn best_of_all(left: usize, family: &dyn Fn(usize, usize) -> f64, limit: u32) -> f64 {
    let as_last = |child: usize| {
        let before = left & !(1 << child);
        let sets = (0..=before).filter(|set| set & !before == 0 && set.count_ones() <= limit);
        sets.map(|set| family(child, set)).fold(f64::MIN, f64::max)
            + best_of_all(before, family, limit)
    };
    (0..8).filter(|child| left >> child & 1 == 1).map(as_last).reduce(f64::max).unwrap_or(0.0)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn exact_search_on_numbers_and_categories_matches_brute_force(
        variables in 2..=6usize, rows in 60..300usize, categories in 0..64usize, limit in 1..=5u32,
        penalty in 0.5..3.0f64, seed in 0..1000u64,
    ) {
        let table = Linear::new(variables, rows, seed);
        let (state, is_category) = (|x: f64| usize::from(x > -0.4) + usize::from(x > 0.4), |at: usize| categories >> at & 1 == 1);
        let csv = table.csv(|at, x| if is_category(at) { ["a", "b", "c"][state(x)].into() } else { x.to_string() });
        let columns_of = |at: usize| -> Vec<Vec<f64>> {
            let indicator = |own| table.columns[at].iter().map(|&x| f64::from(state(x) == own)).collect();
            if is_category(at) { vec![indicator(0), indicator(2)] } else { vec![table.columns[at].clone()] }
        };
        let columns: Vec<_> = (0..variables).map(columns_of).collect();
        let members = |set: usize| (0..variables).filter(|at| set >> at & 1 == 1).flat_map(|at| &columns[at]).collect();
        let sets: Vec<f64> = (0..1 << variables).map(|set| set_score(members(set), penalty)).collect();
        let best = best_of_all((1 << variables) - 1, &|child, set| sets[set | 1 << child] - sets[set], limit);
        for algorithm in ["exact", "astar", "ilp"] {
            let job = json!({"task": "learn", "algorithm": algorithm, "maxParents": limit, "score": {"name": "bic-g", "penalty": penalty}});
            let report = run(keeping(job), &mut source(&csv));
            prop_assert_eq!(&report["status"], "optimal");
            assert_close(number(&report["score"]), best, 1e-9, algorithm);
        }
    }
}

#[test]
fn exact_search_matches_enumeration_under_every_score_for_numbers() {
    let for_numbers = SCORES.iter().filter(|kind| kind.takes != Takes::Categories);
    for (kind, seed) in for_numbers.flat_map(|kind| (0..6).map(move |seed| (kind, seed))) {
        let table = &mut source(plain(&Linear::new(4, 80, seed)));
        let variables = inspect(json!({}), table);
        let (variables, score) = (names(&variables), json!({"name": kind.id}));
        let mut family = |child: usize, set: usize| {
            let parents = (0..4).filter(|&parent| parent != child && set >> parent & 1 == 1);
            let arcs = Vec::from_iter(parents.map(|parent| [variables[parent], variables[child]]));
            let report = run(json!({"task": "score", "score": score, "arcs": arcs}), table);
            number(&report["families"][variables[child]])
        };
        let families = Vec::from_iter((0..4 << 4).map(|at| family(at >> 4, at & 15)));
        let best = best_of_all(15, &|child, set| families[child << 4 | set], 3);
        for algorithm in ["exact", "astar", "ilp"] {
            let job =
                json!({"task": "learn", "algorithm": algorithm, "score": score, "maxParents": 3});
            assert_close(number(&run(job, table)["score"]), best, 1e-9, kind.id);
        }
    }
}

#[test]
fn every_learner_takes_numbers_and_reports_its_networks_own_score() {
    let table = Linear::new(12, 4000, 3);
    for algorithm in ["exact", "order", "tabu", "hc", "mmhc", "chow-liu", "empty"] {
        for score in ["bic-g", "bge"] {
            let job =
                keeping(json!({"task": "learn", "algorithm": algorithm, "score": {"name": score}}));
            let [one, two] = [1, 2].map(|threads| {
                on_threads(threads, || run(job.clone(), &mut source(plain(&table))))
            });
            let again = json!({"task": "score", "arcs": one["arcs"], "score": {"name": score}});
            let rescored = run(keeping(again), &mut source(plain(&table)));
            assert_close(number(&one["score"]), number(&rescored["score"]), 1e-11, algorithm);
            assert_eq!(items(&one["arcs"]).is_empty(), algorithm == "empty");
            assert_eq!(without_seconds(one), without_seconds(two), "{algorithm}");
        }
    }
}

#[test]
fn the_engine_chooses_a_score_and_a_limit_that_find_the_truth_and_says_which() {
    let causes: Vec<Vec<f64>> = (0..5).map(|stream| normals(2000, 1, stream)).collect();
    let sum = normals(2000, 1, 9)
        .into_iter()
        .enumerate()
        .map(|(row, noise)| noise + causes.iter().map(|cause| cause[row]).sum::<f64>());
    let arcs = (0..5).map(|cause| [name(cause), name(5)]).collect();
    let table = Linear { columns: causes.iter().cloned().chain([sum.collect()]).collect(), arcs };
    let learn =
        |fields| run(keeping(with(json!({"task": "learn"}), fields)), &mut source(plain(&table)));
    let report = learn(json!({}));
    assert_eq!((shd(&report, &table.arcs), &report["status"]), (0.0, &json!("optimal")));
    assert_eq!(
        (&report["settings"]["score"]["name"], &report["settings"]["maxParents"]),
        (&json!("bic-a"), &json!(5))
    );
    assert!(number(&report["settings"]["score"]["penalty"]) > 1.0);
    for slope in items(&report["slopes"]) {
        assert!((number(&slope["slope"]) - 1.0).abs() < 0.08, "{slope}");
        assert!((number(&slope["standardized"]) - 1.0 / 6f64.sqrt()).abs() < 0.04, "{slope}");
    }
    let named = learn(json!({"score": {"name": "bic-g"}}));
    assert_eq!(
        (&named["settings"]["score"]["penalty"], &named["settings"]["maxParents"]),
        (&json!(1.0), &json!(3))
    );
}

#[test]
fn a_shift_to_a_billion_changes_no_score_and_a_change_of_unit_no_network() {
    let table = Linear::new(6, 500, 2);
    // In 1024ths, so that adding a billion rounds nothing.
    let learn = |change: fn(f64) -> f64| {
        let csv = table.csv(|_, x| format!("{:e}", change((x * 1024.0).round() / 1024.0)));
        let mut job = keeping(json!({"task": "learn"}));
        (0..6).for_each(|at| job["prepare"]["columns"][name(at)] = json!({"include": true}));
        run(job, &mut source(csv))
    };
    let usual = learn(|x| x);
    assert_close(number(&learn(|x| x + 1e9)["score"]), number(&usual["score"]), 1e-11, "shifted");
    for (report, unit) in [(learn(|x| x * 1e200), 1e200), (learn(|x| x * 1e-200), 1e-200)] {
        assert_eq!(shd(&report, &usual["arcs"]), 0.0);
        assert_close(
            number(&report["score"]),
            number(&usual["score"]) - 3000.0 * libm::log(unit),
            1e-11,
            unit,
        );
    }
}

#[test]
fn ranks_do_not_see_a_steady_bend() {
    let table = Linear::new(6, 300, 4);
    let job = json!({"task": "learn", "prepare": {"numbers": "rank"}});
    let bent = run(job.clone(), &mut source(table.csv(|_, x| libm::exp(3.0 * x).to_string())));
    assert_eq!(bent["score"], run(job, &mut source(plain(&table)))["score"]);
    // Four rows with one tie have the scores of the ranks 1, 2.5, 2.5 and 4 among 5.
    let job = json!({"task": "score", "arcs": [], "score": {"name": "bic-g", "penalty": 0}, "prepare": {"numbers": "rank", "columns": {"x": {"kind": "number"}}}});
    let expected =
        set_score(vec![&vec![-0.841_621_233_572_914_3, 0.0, 0.0, 0.841_621_233_572_914_3]], 0.0);
    assert_close(
        number(&run(job, &mut source("x\n1\n5\n5\n90"))["score"]),
        expected,
        1e-9,
        "ranks",
    );
}

#[test]
fn columns_that_determine_each_other_are_named_and_every_score_stays_finite() {
    let [a, b, other] = [0, 1, 2].map(|stream| normals(200, 5, stream));
    let total = texts(a.iter().zip(&b).map(|(a, b)| a + b));
    let mut table = source(csv_of(&[
        ("a", texts(a)),
        ("b", texts(b.clone())),
        ("other", texts(other)),
        ("total", total),
        ("copy", texts(b)),
    ]));
    let found = inspect(json!({"numbers": "keep"}), &mut table);
    let [total, copy] = warnings(&found, "determined-column")[..] else { panic!("{found}") };
    assert!(
        total.contains(r#""total" is determined by "a", "b";"#) && total.contains("noise"),
        "{total}"
    );
    assert!(copy.contains(r#""copy" is determined by "b";"#), "{copy}");
    for score in ["bic-g", "bge"] {
        let report = run(
            keeping(json!({"task": "learn", "maxParents": 4, "score": {"name": score}})),
            &mut table,
        );
        assert_eq!(report["status"], "optimal");
        assert!(number(&report["score"]).is_finite());
        let answer = run(
            keeping(json!({"task": "query", "arcs": report["arcs"], "evidence": {"a": 1, "b": 2}})),
            &mut table,
        );
        assert!((number(&answer["numbers"]["total"]["mean"]) - 3.0).abs() < 1e-3, "{answer}");
    }
}

#[test]
fn more_columns_than_rows_are_said_and_learned_from() {
    for rows in [2, 3, 7] {
        let mut job = keeping(json!({"task": "learn", "maxParents": 8}));
        (0..10).for_each(|at| {
            job["prepare"]["columns"][name(at)] = json!({"kind": "number", "include": true})
        });
        let mut table = source(plain(&Linear::new(10, rows, 1)));
        assert_eq!(
            warnings(&inspect(job["prepare"].clone(), &mut table), "more-columns-than-rows").len(),
            1
        );
        let report = run(job, &mut table);
        assert!(
            report["families"]
                .as_object()
                .unwrap()
                .values()
                .all(|family| number(family).is_finite())
        );
    }
}

#[test]
fn curves_and_skew_draw_no_remark_and_nor_do_straight_lines() {
    let (x, noise, z) = (normals(500, 6, 0), normals(500, 6, 1), normals(500, 6, 2));
    let bowl = texts(x.iter().zip(noise).map(|(x, noise)| x * x + 0.5 * noise));
    let income = texts(z.iter().map(|z| libm::exp(2.0 * z)));
    let table = csv_of(&[("dose", texts(x)), ("harm", bowl), ("income", income)]);
    assert_eq!(inspect(json!({}), &mut source(table))["warnings"], json!([]));
    for seed in 0..20 {
        let rows = 40 + Random::new(seed, 0).below(1000);
        let found = inspect(json!({}), &mut source(plain(&Linear::new(25, rows, seed))));
        assert_eq!(found["warnings"], json!([]));
    }
}

#[test]
fn a_score_that_cannot_take_a_variable_says_which() {
    let csv = Linear::new(3, 100, 1)
        .csv(|at, x| if at == 1 { (x > 0.0).to_string() } else { x.to_string() });
    let job = |task: &str, score: Value| keeping(json!({"task": task, "score": score}));
    refused(
        job("learn", json!({"name": "bdeu"})),
        &mut source(&csv),
        "invalid-job",
        &["\"v00\"", "bic-a"],
    );
    refused(
        job("learn", json!({"name": "bge"})),
        &mut source(&csv),
        "invalid-job",
        &["\"v01\"", "only numbers"],
    );
    refused(
        job("learn", json!({"penalty": -1})),
        &mut source(&csv),
        "invalid-job",
        &["`penalty`", "-1"],
    );
    let numbers = plain(&Linear::new(3, 100, 1));
    refused(
        job("prior-sweep", json!({"name": "bge"})),
        &mut source(numbers),
        "invalid-job",
        &["bic-g", "penalty"],
    );
}

#[test]
fn a_columns_own_bins_and_stray_text_keep_it_cut() {
    let mut count = 0;
    let csv = Linear::new(3, 100, 1).csv(|at, x| {
        count += 1;
        if at == 2 && count % 20 == 0 { "spilt".into() } else { x.to_string() }
    });
    let found = inspect(
        json!({"numbers": "keep", "columns": {"v01": {"bins": {"count": 2}}}}),
        &mut source(csv),
    );
    let kept: Vec<_> =
        items(&found["variables"]).iter().map(|variable| variable["continuous"] == true).collect();
    assert_eq!(kept, [true, false, false]);
    assert!(warnings(&found, "binned-number").concat().contains("\"v02\""));

    let huge =
        &mut source(Linear::new(2, 100, 1).csv(|at, x| format!("{:e}", x * [4e307, 1.0][at])));
    let job = keeping(json!({"task": "learn", "prepare": {"columns": {"v00": {"include": true}}}}));
    assert!(
        warnings(&inspect(job["prepare"].clone(), huge), "binned-number")[0].contains("too large")
    );
    assert!(number(&run(job, huge)["score"]).is_finite());
}

#[test]
fn the_sweep_varies_the_penalty_and_every_study_runs() {
    let table = Linear::new(7, 600, 8);
    let study = |job: Value| run(keeping(job), &mut source(plain(&table)));
    let sweep = study(
        json!({"task": "prior-sweep", "maxParents": 3, "ess": {"from": 0.1, "to": 30, "points": 4, "log": true}}),
    );
    assert_eq!(sweep["varies"], "penalty");
    for point in items(&sweep["points"]) {
        let alone = study(
            json!({"task": "learn", "score": {"name": "bic-a", "penalty": point["ess"]}, "maxParents": 3}),
        );
        assert_eq!(point["status"], "optimal");
        assert_close(number(&point["score"]), number(&alone["score"]), 1e-10, point);
    }
    let trust = study(json!({"task": "trust", "replicates": 30, "algorithm": "exact"}));
    let solid: Vec<_> =
        items(&trust["edges"]).iter().filter(|edge| edge["verdict"] == "solid").collect();
    let is_true = |edge: &&Value| {
        table
            .arcs
            .iter()
            .any(|arc| arc.iter().all(|end| edge["from"] == **end || edge["to"] == **end))
    };
    assert!(2 * solid.len() > table.arcs.len() && solid.iter().all(is_true), "{solid:?}");
    let compared = study(json!({"task": "compare", "folds": 3}));
    assert_eq!(items(&compared["strategies"]).last().unwrap()["normalizedLoss"], 1.0);
}
