//! One answer for one file: what a job means by the fields that it leaves out, whatever its task.

use dagsmith::api::Source;
use dagsmith_core::math::Random;
use serde_json::{Value, json};

use crate::harness::*;

/// `y` is the sum of five numbers, and has gaps if they are wanted.
fn sums(has_gaps: bool) -> Source {
    let random = &mut Random::new(1, 0);
    let mut row = |line: usize| {
        let parts = [0; 5].map(|_| random.normal());
        let y = format!("{:.3}", parts.iter().sum::<f64>() + random.normal());
        let y = if has_gaps && line.is_multiple_of(9) { "" } else { &y };
        format!("\n{},{y},s{}", parts.map(|part| format!("{part:.3}")).join(","), line % 2)
    };
    source("a,b,c,d,e,y,site".to_owned() + &String::from_iter((0..600).map(&mut row)))
}

fn chosen(source: &Source) -> Value {
    json!(source.signature().chosen)["fields"].clone()
}

#[test]
fn numbers_are_kept_and_gaps_estimated_and_the_report_says_so() {
    let table = &mut sums(true);
    let report = run(json!({"task": "learn"}), table);
    let fields = chosen(table);
    assert_eq!(fields["prepare"], json!({"numbers": "keep", "missing": "em"}));
    assert_eq!([&fields["score"]["name"], &fields["maxParents"]], [&json!("bic-a"), &json!(5)]);
    let repeated = run(with(json!({"task": "learn"}), fields), table);
    assert_eq!([&repeated["arcs"], &repeated["score"]], [&report["arcs"], &report["score"]]);
    assert!(table.signature().chosen.is_none());
    let said = json!({"task": "learn", "prepare": {"numbers": "auto", "missing": "auto"}});
    assert_eq!(without_seconds(run(said, table)), without_seconds(report));
}

#[test]
fn whatever_asks_for_categories_gets_bins() {
    for job in [
        json!({"prepare": {"bins": {"count": 4}}}),
        json!({"prepare": {"asIs": true}, "maxParents": 0}),
        json!({"prepare": {"numbers": "bin", "missing": "category"}}),
        json!({"score": {"name": "bic"}}),
        json!({"score": {"ess": 10}}),
    ] {
        let mut table = source(format!(
            "x,y{}",
            String::from_iter((0..200).map(|row| format!("\n{}.5,{}.5", row % 40, row % 30)))
        ));
        let report = run(with(job.clone(), json!({"task": "learn"})), &mut table);
        assert_ne!(report["settings"]["score"]["name"], "bic-a", "{job}");
    }
    let strategies = json!([{"algorithm": "hc", "score": {"name": "k2"}}, {"algorithm": "hc"}]);
    let report = run(json!({"task": "compare", "strategies": strategies}), &mut sums(false));
    assert_eq!(report["strategies"][1]["score"]["name"], "bdeu");
}

#[test]
fn one_measurement_among_categories_is_kept_and_one_count_is_not() {
    let row = |row: usize| format!("\n{row}.5,a{},b{},c{}", row % 2, row % 3, row % 5);
    let table = &mut source(format!("x,a,b,c{}", String::from_iter((0..90).map(row))));
    inspect(json!({"columns": {"x": {"include": true}}}), table);
    assert_eq!(chosen(table), json!({"prepare": {"numbers": "keep"}}));
    let row = |row: usize| format!("\n{},a{},b{},c{}", row % 7, row % 2, row % 3, row % 5);
    let table = &mut source(format!("rooms,a,b,c{}", String::from_iter((0..90).map(row))));
    assert_eq!(column(&inspect(json!({}), table), "rooms")["kind"], "category");
}

#[test]
fn every_task_that_searches_gets_the_limit_that_learn_does() {
    let table = &mut sums(false);
    for (limit, job) in [
        (5, json!({"task": "learn"})),
        (5, json!({"task": "local-scores"})),
        (5, json!({"task": "edge-cost"})),
        (5, json!({"task": "trust", "replicates": 2})),
        (5, json!({"task": "prior-sweep"})),
        (5, json!({"task": "near-best"})),
        (5, json!({"task": "arc-posterior"})),
        (5, json!({"task": "predict", "target": "y", "algorithm": "exact"})),
        (12, json!({"task": "predict", "target": "y"})),
        (5, json!({"task": "compare", "strategies": [{"algorithm": "hc"}, {}]})),
        (5, json!({"task": "learning-curve", "strategies": [{}], "sizes": [100]})),
        (12, json!({"task": "learn", "algorithm": "tabu"})),
        (12, json!({"task": "arc-strength", "replicates": 2})),
        (12, json!({"task": "compare-groups", "by": "site", "permutations": 0})),
        (3, json!({"task": "edge-cost", "score": {"name": "bic-g"}})),
    ] {
        run(job.clone(), table);
        assert_eq!(chosen(table)["maxParents"], limit, "{job}");
    }
    let best = run(json!({"task": "learn"}), table);
    assert_eq!(run(json!({"task": "edge-cost"}), table)["network"]["score"], best["score"]);
    let predicted = run(json!({"task": "predict", "target": "y", "algorithm": "exact"}), table);
    assert_eq!(items(&predicted["blanket"]).len(), 5);
}
