//! Results that must not contradict each other, or claim more than was done.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::brute_force::Rules;
use crate::harness::*;

#[test]
fn probabilities_are_set_beside_the_proved_network() {
    for (name, numbers) in [("wine", "keep"), ("zoo", "bin")] {
        let (job, table) =
            (json!({"maxParents": 3, "prepare": {"numbers": numbers}}), &mut example(name));
        let proved = run(with(job.clone(), json!({"task": "learn"})), table);
        let weighed = run(
            with(job, json!({"task": "arc-posterior", "method": "sample", "work": 0.05})),
            table,
        );
        assert_eq!(
            [&weighed["network"]["arcs"], &json!("optimal")],
            [&proved["arcs"], &proved["status"]]
        );
    }
}

/// The parents of a variable that are not joined to each other make colliders.
fn directed_into<'a>(class: &'a Value, child: &str) -> Vec<&'a str> {
    items(&class["directed"])
        .iter()
        .filter(|arc| arc[1] == child)
        .map(|arc| text(&arc[0]))
        .collect()
}

#[test]
fn the_averaged_network_has_the_colliders_of_most_resamples_and_no_others() {
    let table = &mut example("asia");
    for seed in 1..=5 {
        let averaged = run(json!({"task": "arc-strength", "seed": seed}), table);
        let class = &run(json!({"task": "score", "arcs": averaged["arcs"]}), table)["cpdag"];
        assert_eq!(directed_into(class, "Smoker"), [""; 0], "seed {seed}");
        let mut causes = directed_into(class, "TB or cancer");
        causes.sort_unstable();
        assert_eq!(causes, ["Lung cancer", "Tuberculosis"], "seed {seed}");
    }
}

/// Whether the arrows of a report's class could all be those of one network.
fn has_no_cycle(report: &Value) -> bool {
    ["cpdag", "pdag"].iter().all(|class| {
        let job = json!({"task": "distance", "first": report[class]["directed"], "second": [], "variables": report["variables"]});
        try_run(job, &mut source("")).is_ok()
    })
}

#[test]
fn pc_closes_no_cycle_with_required_arcs() {
    let required = json!([["root", "soil"], ["soil", "rain"]]);
    for numbers in ["keep", "bin"] {
        let job = json!({"task": "learn", "algorithm": "pc", "constraints": {"required": required}, "prepare": {"numbers": numbers}});
        let report = run(job, &mut case("../answers/required_ring.csv"));
        assert!(has_no_cycle(&report), "{report}");
        assert!(
            items(&required).iter().all(|arc| items(&report["pdag"]["directed"]).contains(arc))
        );
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn pc_closes_no_cycle_under_any_rules(seed: u64) {
        let (mut table, rules) = (source(random_csv(7, 200, 2, seed)), Rules::random(7, 6, seed));
        let job = json!({"task": "learn", "algorithm": "pc", "alpha": 0.4, "constraints": rules.to_json(), "prepare": {"asIs": true}});
        if let Ok(report) = try_run(job, &mut table) {
            prop_assert!(has_no_cycle(&report), "{report}");
        }
    }
}

#[test]
fn pc_drops_the_weakest_edge_of_a_ring_that_the_rules_direct_all_round() {
    let forbidden = json!([["path", "weather"], ["boots", "path"], ["weather", "boots"]]);
    let job = json!({"task": "learn", "algorithm": "pc", "alpha": 0.999, "constraints": {"forbidden": forbidden}});
    let report = run(job, &mut case("chain.csv"));
    assert!(has_no_cycle(&report) && items(&report["pdag"]["directed"]).len() == 2, "{report}");
}

#[test]
fn no_edge_is_solid_on_too_few_resamples() {
    let verdicts = |replicates: u32| {
        let report =
            run(json!({"task": "trust", "replicates": replicates}), &mut case("chain.csv"));
        json!(Vec::from_iter(
            items(&report["edges"]).iter().map(|edge| [&edge["verdict"], &edge["unsettled"]])
        ))
    };
    assert_eq!(verdicts(19), json!([[null, true], [null, true]]));
    assert_eq!(verdicts(20), json!([["solid", null], ["solid", null]]));
}

#[test]
fn strategies_are_ranked_only_on_the_same_folds() {
    let strategies = json!([{"algorithm": "empty"}, {"algorithm": "tabu"}]);
    // Of the six runs, this makes folds 0 and 2 of the first strategy and fold 1 of the second.
    let job = json!({"task": "compare", "folds": 3, "strategies": strategies, "shard": [1, 2]});
    let report = run(job, &mut case("chain.csv"));
    let [empty, tabu] = [0, 1].map(|place| &report["strategies"][place]);
    assert!(number(&tabu["loss"]) < number(&empty["loss"]));
    assert_eq!(
        json!([report["best"], empty["normalizedLoss"], tabu["normalizedLoss"]]),
        json!([0, 0.0, null])
    );
}
