//! A class that has no DAG stays a class in every study, and its stand-in is never used in silence.

use dagsmith::api::Source;
use dagsmith_core::math::Random;
use serde_json::{Value, json};

use crate::harness::*;

/// Three causes of one effect, which a limit of two parents cannot hold.
fn three_causes() -> Source {
    let random = &mut Random::new(1, 0);
    let mut row = |_| {
        let [a, b, c, site] = [0; 4].map(|_| random.below(2));
        let sick = random.unit() < 0.05 + 0.3 * (a + b + c) as f64;
        format!("\n{a},{b},{c},{sick},s{site}")
    };
    source("a,b,c,sick,site".to_owned() + &String::from_iter((0..4000).map(&mut row)))
}

fn by_pc(job: Value) -> Value {
    let method = json!({"algorithm": "pc", "alpha": 0.001});
    let job = if job["task"] == "compare" {
        with(job, json!({"strategies": [method]}))
    } else {
        with(job, method)
    };
    run(with(job, json!({"maxParents": 2})), &mut three_causes())
}

#[test]
fn resamples_vote_with_the_class() {
    let report = by_pc(json!({"task": "arc-strength", "replicates": 20}));
    let causes = items(&report["edges"]).iter().filter(|edge| edge["to"] == "sick");
    let sure = causes.filter(|edge| edge["strength"] == 1.0 && number(&edge["direction"]) > 0.9);
    assert_eq!(sure.count(), 3, "{report}");
}

#[test]
fn groups_are_given_their_classes() {
    let report = by_pc(json!({"task": "compare-groups", "by": "site", "permutations": 0}));
    for group in items(&report["groups"]) {
        assert_eq!(
            (&group["hasDag"], items(&group["cpdag"]["directed"]).len()),
            (&json!(false), 3)
        );
    }
    assert_eq!(items(&report["edges"]).len(), 3);
}

#[test]
fn comparisons_and_predictions_say_that_a_stand_in_predicted() {
    let compared = by_pc(json!({"task": "compare", "folds": 2}));
    assert!(items(&compared["strategies"][0]["folds"]).iter().all(|fold| fold["hasDag"] == false));
    let predicted = by_pc(json!({"task": "predict", "target": "sick", "folds": 2}));
    assert_eq!([&predicted["hasDag"], &predicted["standIns"]], [&json!(false), &json!(2)]);
}

#[test]
fn a_treewidth_lowers_the_limit_that_every_task_reports() {
    for job in [
        json!({"task": "predict", "target": "sick", "folds": 0}),
        json!({"task": "compare-groups", "by": "site", "permutations": 0}),
    ] {
        let report = run(with(job, json!({"maxTreewidth": 1})), &mut three_causes());
        assert_eq!(report["learning"]["maxParents"], 1);
    }
}
