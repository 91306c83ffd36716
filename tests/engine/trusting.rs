//! The prior sweep, the bootstrap, edge costs and the verdicts made of them.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::brute_force::{Rules, all_scores, masks_of, optimum};
use crate::command_line::dagsmith;
use crate::harness::*;

fn sweep(fields: Value, source: &mut dagsmith::api::Source) -> Value {
    run_as_is(with(json!({"task": "prior-sweep"}), fields), source)
}

fn numbers(list: &Value) -> Vec<f64> {
    items(list).iter().map(number).collect()
}

#[test]
fn sweeps_match_the_reference() {
    let Some(corpus) = Corpus::find() else { return };
    for case in corpus.cases("prior-sweep") {
        let content = std::fs::read_to_string(corpus.table_path(&case)).unwrap();
        let columns: Vec<&str> = content.lines().next().unwrap().split(',').collect();
        let order = Some(columns).filter(|_| case["order"] == "columns");
        let report =
            sweep(json!({"maxParents": case["maxParents"], "order": order}), &mut source(&content));
        let what = format!("{} in order {}", case["dataset"], case["order"]);
        assert_eq!(
            (items(&report["points"]).len(), text(&report["intervalStatus"])),
            (40, "optimal")
        );
        for (found, expected) in items(&report["points"]).iter().zip(items(&case["points"])) {
            assert_eq!(number(&found["ess"]), number(&expected["ess"]));
            assert_close(number(&found["score"]), number(&expected["score"]), 1e-9, &what);
        }
        assert_eq!(numbers(&report["interval"]), numbers(&case["interval"]), "{what}");
    }
}

#[test]
fn the_same_graph_at_both_ends_does_not_hold_between_them() {
    let grid = json!({"ess": {"from": 0.1, "to": 100, "points": 4, "log": true}});
    let report = sweep(grid, &mut case("sparse_counts.csv"));
    for (point, score) in
        items(&report["points"]).iter().zip([-45.474029, -38.057849, -36.192295, -38.790872])
    {
        assert!((number(&point["score"]) - score).abs() < 1e-6, "{point}");
    }
    let classes: Vec<&Value> = items(&report["classes"]).iter().map(|run| &run["class"]).collect();
    assert_eq!(
        (classes, numbers(&report["interval"])),
        (vec![&json!(1), &json!(2), &json!(1)], vec![1.0, 10.0])
    );
    assert_eq!(
        report["classes"][0]["pdag"]["directed"],
        json!([["colour", "size"], ["sold", "size"]])
    );
}

#[test]
fn the_average_interval_is_that_of_the_orders_swept_one_by_one() {
    let (mut table, rules) = (
        source(random_csv(7, 60, 3, 8)),
        json!({"tiers": [["v03"], ["v01"]], "required": [["v06", "v00"]]}),
    );
    let report =
        sweep(json!({"orderings": 4, "constraints": rules, "sizes": [20, 60]}), &mut table);
    let mut sum = [0.0; 2];
    for ordering in items(&report["orderings"]) {
        let place = |name: &str| items(&ordering["order"]).iter().position(|other| other == name);
        assert!(place("v03") < place("v01") && place("v06") < place("v00"));
        let alone = sweep(json!({"order": ordering["order"], "constraints": rules}), &mut table);
        assert_eq!(alone["interval"], ordering["interval"]);
        (0..2).for_each(|end| sum[end] += number(&alone["interval"][end]) / 4.0);
    }
    (0..2).for_each(|end| assert_close(number(&report["interval"][end]), sum[end], 1e-9, "an end"));
    assert_eq!(report["sizes"][1]["interval"], report["interval"]);
    assert_ne!(report["sizes"][0]["arcCounts"], report["sizes"][1]["arcCounts"]);
}

#[test]
fn a_sweep_that_proves_nothing_says_so() {
    let mut table = source(random_csv(20, 40, 2, 1));
    let grid = json!({"from": 1, "to": 2, "step": 1});
    for (fields, status) in [
        (json!({"ess": grid, "maxParents": 10, "memoryLimit": 1}), "stopped"),
        (json!({"ess": grid, "algorithm": "tabu"}), "heuristic"),
    ] {
        let report = sweep(fields, &mut table);
        assert_eq!(
            [
                &report["points"][0]["status"],
                &report["points"][1]["status"],
                &report["intervalStatus"]
            ],
            [status; 3]
        );
    }
}

#[test]
fn impossible_sweeps_are_refused() {
    for (fields, words) in [
        (json!({"score": {"name": "bic"}}), &["bic has none"][..]),
        (json!({"ess": {"from": 5}}), &["empty", "(5)"]),
        (json!({"ess": {"step": 0}}), &["`ess.step`"]),
        (json!({"ess": {"from": 0}}), &["greater than 0"]),
        (json!({"ess": {"step": 1e-9}}), &["1000"]),
        (json!({"order": ["path", "boots"]}), &["\"weather\" 0 times"]),
    ] {
        refused(
            with(json!({"task": "prior-sweep"}), fields),
            &mut case("chain.csv"),
            "invalid-job",
            words,
        );
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn edge_costs_and_sweeps_equal_brute_force(variables in 2..6usize, limit in 2..4usize, seed: u64) {
        let (csv, rules) = (random_csv(variables, 40, 3, seed), Rules::random(variables, limit, seed));
        let job = json!({"task": "edge-cost", "maxParents": limit, "constraints": rules.to_json(), "prepare": {"asIs": true}});
        let Ok(report) = try_run(job.clone(), &mut source(&csv)) else { return Ok(()) };
        let scores = all_scores(&dataset_of_csv(&csv), "bdeu", 1.0);
        let best = optimum(&scores, |dag| rules.admit(dag));
        assert_eq!(items(&report["edges"]).len(), items(&report["network"]["arcs"]).len());
        for edge in items(&report["edges"]) {
            let [a, b] = ["from", "to"].map(|end| text(&edge[end])[1..].parse::<usize>().unwrap());
            let without = optimum(&scores, |dag| rules.admit(dag) && (dag[a] >> b | dag[b] >> a) & 1 == 0);
            assert_eq!(edge["required"], without == f64::NEG_INFINITY);
            assert_close(edge["cost"].as_f64().map_or(0.0, |cost| cost - (best - without)), 0.0, 1e-8, edge);
            assert_eq!((edge["cost"].is_null(), text(&edge["status"])), (edge["required"] == true, "optimal"));
        }
        let grid = json!({"task": "prior-sweep", "ess": {"from": 0.5, "to": 20, "points": 3}});
        for point in items(&run(with(job, grid), &mut source(&csv))["points"]) {
            let scores = all_scores(&dataset_of_csv(&csv), "bdeu", number(&point["ess"]));
            assert_close(number(&point["score"]), optimum(&scores, |dag| rules.admit(dag)), 1e-9, point);
            assert!(rules.admit(&masks_of(&point["arcs"], variables)));
        }
    }

    #[test]
    fn the_averaged_network_is_acyclic_and_obeys_the_rules(seed: u64) {
        let (mut table, rules) = (source(random_csv(7, 30, 2, seed)), Rules::random(7, 6, seed));
        let job = json!({"task": "arc-strength", "replicates": 30, "threshold": 0, "constraints": rules.to_json()});
        let Ok(report) = try_run(with(job, json!({"prepare": {"asIs": true}})), &mut table) else { return Ok(()) };
        run_as_is(json!({"task": "score", "arcs": report["arcs"]}), &mut table);
        assert!(rules.admit(&masks_of(&report["arcs"], 7)));
    }
}

#[test]
fn an_edge_that_a_tied_network_lacks_costs_nothing() {
    let report = run(json!({"task": "edge-cost"}), &mut case("two_switches.csv"));
    let costs: Vec<_> = items(&report["edges"])
        .iter()
        .map(|edge| (number(&edge["cost"]), edge["tied"] == true))
        .collect();
    assert_eq!(costs, [(0.0, true); 2]);
}

#[test]
fn the_bootstrap_counts_classes_and_depends_on_its_seed_alone() {
    let job = json!({"task": "arc-strength", "replicates": 40});
    let [one, three] = [1, 3].map(|threads| {
        without_seconds(on_threads(threads, || run(job.clone(), &mut case("chain.csv"))))
    });
    assert_eq!(one, three);
    assert_ne!(
        one["edges"],
        run(with(job.clone(), json!({"seed": 2})), &mut case("chain.csv"))["edges"]
    );
    let first =
        |report: &Value| ["strength", "direction"].map(|field| number(&report["edges"][0][field]));
    assert_eq!(first(&one), [1.0, 0.5]);
    let tiers = json!({"constraints": {"tiers": [["boots"], ["path"], ["weather"]]}});
    assert_eq!(first(&run(with(job, tiers), &mut case("chain.csv"))), [1.0, 1.0]);
}

#[test]
fn verdicts_follow_the_rule() {
    let verdicts = |fields: Value, file: &str| -> Vec<Value> {
        let report = run(with(json!({"task": "trust"}), fields), &mut case(file));
        items(&report["edges"])
            .iter()
            .filter(|edge| edge["inNetwork"] == true)
            .map(|edge| edge["verdict"].clone())
            .collect()
    };
    assert_eq!(verdicts(json!({}), "chain.csv"), ["solid"; 2]);
    assert_eq!(verdicts(json!({"score": {"name": "bic"}}), "chain.csv"), ["solid"; 2]);
    assert!(!verdicts(json!({}), "two_switches.csv").contains(&json!("solid")));
    assert_eq!(verdicts(json!({"score": {"name": "bic"}}), "two_switches.csv"), ["fragile"; 2]);
    let wide = json!({"ess": {"from": 0.001, "to": 1e4, "log": true}});
    assert!(
        run(with(json!({"task": "trust"}), wide), &mut case("chain.csv"))
            .to_string()
            .contains("depends-on-prior")
    );
    let own =
        run(json!({"task": "trust", "algorithm": "hc", "replicates": 7}), &mut case("chain.csv"));
    assert_eq!(
        (text(&own["strength"]["algorithm"]), &own["strength"]["replicates"]),
        ("hc", &json!(7))
    );
    let required = json!({"constraints": {"required": [["weather", "boots"]]}});
    assert!(verdicts(required, "chain.csv").contains(&json!("required")));
}

#[test]
fn a_verdict_rests_only_on_what_was_shown() {
    use dagsmith_jobs::study::Evidence;
    use dagsmith_jobs::study::Verdict::*;
    let verdict = |is_proved, priors: &[(bool, bool)], cost| {
        let priors = priors.to_vec();
        Evidence { required: false, in_network: true, is_proved, support: Some(0.9), priors, cost }
            .verdict()
    };
    let (dear, everywhere) = ((Some(5.0), Some(5.0)), [(true, true)]);
    assert_eq!(verdict(true, &everywhere, dear), Some(Solid));
    assert_eq!(verdict(true, &everywhere, (Some(2.0), Some(9.0))), Some(Solid));
    assert_eq!(verdict(true, &everywhere, (Some(0.2), Some(9.0))), None);
    assert_eq!(verdict(true, &everywhere, (None, None)), None);
    assert_eq!(verdict(true, &everywhere, (None, Some(0.5))), Some(Fragile));
    assert_eq!(verdict(true, &[(false, true)], dear), Some(DependsOnPrior));
    assert_eq!(verdict(true, &[(false, false)], dear), None);
    assert_eq!(verdict(false, &[(false, true)], (None, None)), None);
    assert_eq!(verdict(false, &[(true, false)], (None, None)), Some(Solid));
}

#[test]
fn the_commands_print_their_findings() {
    for (arguments, words) in [
        (
            &["prior-sweep", "sparse_counts.csv", "--to", "100", "--points", "4", "--log"][..],
            "interval: 1 to 10",
        ),
        (&["arc-strength", "chain.csv", "--replicates", "20"], "20 resamples by tabu"),
        (&["edge-cost", "two_switches.csv"], "an equally good network lacks it"),
        (&["trust", "chain.csv"], "solid"),
    ] {
        let output = String::from_utf8(dagsmith(arguments, "").stdout).unwrap();
        assert!(output.contains(words), "{output}");
    }
}
