//! PC and GES, against true classes, every DAG, and bnlearn's skeletons.

use std::collections::BTreeSet;

use dagsmith_core::math::Random;
use dagsmith_core::score::{DegreesOfFreedom, IndependenceTest, IndependenceTester, indicators_of};
use serde_json::{Value, json};

use crate::brute_force::*;
use crate::harness::*;

fn skeleton(class: &Value) -> BTreeSet<BTreeSet<&str>> {
    items(&class["directed"]).iter().chain(items(&class["undirected"])).map(pair).collect()
}

fn pair(edge: &Value) -> BTreeSet<&str> {
    items(edge).iter().map(text).collect()
}

/// A linear model's own covariance, as ten million counted rows: the noises are waves, which are exactly uncorrelated.
/// The first `hidden` variables are left out of the table.
fn in_the_limit(dag: &[usize], hidden: usize, random: &mut Random) -> String {
    let slopes: Vec<Vec<f64>> =
        dag.iter().map(|_| dag.iter().map(|_| 0.4 + 0.4 * random.unit()).collect()).collect();
    let mut lines =
        vec![(hidden..dag.len()).map(|at| format!("v{at:02},")).collect::<String>() + "n"];
    for line in 0..101 {
        let mut row: Vec<f64> = Vec::new();
        for (child, &parents) in dag.iter().enumerate() {
            let noise = libm::sin(std::f64::consts::TAU * (line * (child + 1)) as f64 / 101.0);
            row.push(
                noise
                    + members(parents)
                        .map(|parent| slopes[child][parent] * row[parent])
                        .sum::<f64>(),
            );
        }
        lines.push(
            row[hidden..].iter().map(|value| format!("{value:.8},")).collect::<String>() + "100000",
        );
    }
    lines.join("\n")
}

/// Under the straight score, since the waves are curves of each other.
fn learn_numbers(fields: Value, table: &str) -> Value {
    run(
        with(
            json!({"task": "learn", "prepare": {"numbers": "keep", "counts": "n"}, "score": {"name": "bic-g"}, "maxParents": 6}),
            fields,
        ),
        &mut source(table),
    )
}

#[test]
fn with_enough_rows_both_find_the_true_class() {
    for seed in 0..30 {
        let random = &mut Random::new(seed, 0);
        let dag: Masks = (0..7)
            .map(|child| (0..child).filter(|_| random.unit() < 0.3).map(|parent| 1 << parent).sum())
            .collect();
        let table = in_the_limit(&dag, 0, random);
        for method in [
            json!({"algorithm": "ges", "score": {"name": "bic-g", "penalty": 2}}),
            json!({"algorithm": "pc", "alpha": 1e-4}),
        ] {
            let report = learn_numbers(method.clone(), &table);
            assert_eq!(
                class_of(&masks_of(&report["arcs"], 7)),
                class_of(&dag),
                "{method}, seed {seed}"
            );
        }
    }
}

/// The three operators together reach every class that one move makes of any member.
#[test]
fn no_move_on_any_member_improves_on_ges() {
    let mut kinds = BTreeSet::new();
    for seed in 0..60 {
        let (table, limit) = (random_csv(5, 300, 3, seed), 2 + seed as usize % 3);
        let dags = scored_dags(&table, "bdeu", &Rules::none(5, limit));
        let report = run_as_is(
            json!({"task": "learn", "algorithm": "ges", "maxParents": limit, "trace": true}),
            &mut source(&table),
        );
        let (class, score) = (class_of(&masks_of(&report["arcs"], 5)), number(&report["score"]));
        let own: Vec<_> = dags
            .iter()
            .filter(|(dag, own)| (own - score).abs() < 1e-7 && class_of(dag) == class)
            .collect();
        assert!(!own.is_empty());
        for (better, _) in dags.iter().filter(|own| own.1 > score + 1e-6) {
            for (member, _) in &own {
                let differs = |&at: &usize| (member[at / 5] ^ better[at / 5]) >> (at % 5) & 1 == 1;
                let pairs: BTreeSet<_> = (0..25)
                    .filter(differs)
                    .map(|at| [(at / 5).min(at % 5), (at / 5).max(at % 5)])
                    .collect();
                assert!(pairs.len() > 1, "seed {seed}: {member:?} to {better:?}");
            }
        }
        kinds.extend(
            report["steps"]
                .as_array()
                .into_iter()
                .flatten()
                .map(|step| text(&step["kind"]).to_owned()),
        );
    }
    assert_eq!(Vec::from_iter(kinds), ["delete", "insert", "turn"]);
}

#[test]
fn both_obey_the_rules_and_report_a_true_score() {
    for (table, dags, job) in ruled_cases(80) {
        for algorithm in ["ges", "pc"] {
            let report = run_as_is(
                with(job.clone(), json!({"task": "learn", "algorithm": algorithm})),
                &mut source(&table),
            );
            let found = masks_of(&report["arcs"], 5);
            let (_, score) = dags
                .iter()
                .find(|own| *own.0 == found)
                .unwrap_or_else(|| panic!("{algorithm} broke {job}"));
            assert_close(number(&report["score"]), *score, 1e-9, algorithm);
            assert_eq!(report["status"], "heuristic");
        }
    }
}

#[test]
fn pc_has_bnlearns_skeletons() {
    let Some(corpus) = Corpus::find() else { return };
    for case in corpus.cases("pc-stable") {
        let report =
            run_as_is(json!({"task": "learn", "algorithm": "pc"}), &mut corpus.table(&case));
        assert_eq!(
            skeleton(&report["cpdag"]),
            items(&case["skeleton"]).iter().map(pair).collect(),
            "{}",
            case["dataset"]
        );
    }
}

#[test]
fn a_hidden_common_cause_is_reported_as_a_conflict() {
    // v01 → v03 ← hidden → v04 ← v02
    let table = in_the_limit(&[0, 0, 0, 0b11, 0b101], 1, &mut Random::new(1, 0));
    let report = learn_numbers(json!({"algorithm": "pc", "alpha": 1e-3}), &table);
    assert!(
        [json!([["v01", "v03", "v04"]]), json!([["v02", "v04", "v03"]])]
            .contains(&report["conflicts"]),
        "{report}"
    );
}

#[test]
fn a_class_with_no_dag_is_said_to_have_none() {
    // Three parents of one child, under a limit of two.
    let table = in_the_limit(&[0, 0, 0, 0b111], 0, &mut Random::new(1, 0));
    let found = |limit: u32| {
        let report =
            learn_numbers(json!({"algorithm": "pc", "alpha": 1e-3, "maxParents": limit}), &table);
        let into_child = items(&report["arcs"]).iter().filter(|arc| arc[1] == "v03").count();
        (report["hasDag"].clone(), items(&report["cpdag"]["directed"]).len(), into_child)
    };
    assert_eq!([found(3), found(2)], [(json!(true), 3, 3), (json!(false), 3, 2)]);
}

#[test]
fn pc_tells_its_steps_and_both_ignore_the_number_of_threads() {
    let report =
        run(json!({"task": "learn", "algorithm": "pc", "trace": true}), &mut case("chain.csv"));
    assert_eq!(
        report["steps"][0]["changes"],
        json!([{"arc": ["boots", "weather"], "given": ["path"]}])
    );
    let table = random_csv(25, 2000, 3, 3);
    for algorithm in ["pc", "ges"] {
        let job = json!({"task": "learn", "algorithm": algorithm, "trace": true});
        let [one, three] = [1, 3].map(|threads| {
            on_threads(threads, || without_seconds(run_as_is(job.clone(), &mut source(&table))))
        });
        assert_eq!(one, three);
    }
}

#[test]
fn tests_on_the_distinct_rows_equal_those_on_all() {
    let data = dataset_of_csv(&random_csv(8, 3000, 3, 1));
    let indicators = indicators_of(&data, &control()).unwrap();
    for degrees in [DegreesOfFreedom::Unadjusted, DegreesOfFreedom::Adjusted] {
        let [plain, focused] = [&[][..], &[6, 1, 2, 4, 7]].map(|variables| {
            let (mut tester, mut found) =
                (IndependenceTester::new(&data, &indicators, degrees), Vec::new());
            tester.focus(variables);
            tester.test_each(2, &[7, 1], &[4, 6], &mut |_, test| {
                found.extend([test.statistic, test.degrees_of_freedom])
            });
            found
        });
        assert_eq!((plain.len(), &plain), (4, &focused));
    }
}
