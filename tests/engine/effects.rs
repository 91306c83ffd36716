//! Effects against simulated truths, worked examples and a list of all DAGs.

use std::collections::BTreeSet;

use dagsmith_core::math::Random;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::brute_force::{Rules, all_dags, arcs_of, class_of, members};
use crate::command_line::dagsmith;
use crate::harness::*;
use crate::simulated::{csv_of, keeping, name, normals, texts};

/// z causes x and y, and one more of x adds 0.5 to y.
fn confounded(rows: usize, seed: u64) -> [Vec<f64>; 3] {
    let [z, mut x, mut y] = [0, 1, 2].map(|stream| normals(rows, seed, stream));
    for row in 0..rows {
        x[row] = 3.0 * (x[row] + z[row]);
        y[row] += 0.5 * x[row] - 4.0 * z[row];
    }
    [z, x, y]
}

fn table_of([z, x, y]: [Vec<f64>; 3]) -> String {
    csv_of(&[("z", texts(z)), ("x", texts(x)), ("y", texts(y))])
}

fn triangle(tiers: Value) -> Value {
    let arcs = [["z", "x"], ["z", "y"], ["x", "y"]];
    keeping(
        json!({"task": "effect", "arcs": arcs, "cause": "x", "outcome": "y", "replicates": 200, "constraints": {"tiers": tiers}}),
    )
}

fn in_order() -> Value {
    triangle(json!([["z"], ["x"], ["y"]]))
}

fn covers(effect: &Value, truth: f64) -> bool {
    (number(&effect["interval"][0])..number(&effect["interval"][1])).contains(&truth)
}

#[test]
fn a_confounded_slope_is_that_of_least_squares() {
    let columns = confounded(2000, 1);
    let product = |a: usize, b: usize| {
        let sum = |at: usize| columns[at].iter().sum::<f64>();
        columns[a].iter().zip(&columns[b]).map(|(a, b)| a * b).sum::<f64>()
            - sum(a) * sum(b) / 2000.0
    };
    let given_z = |a, b| product(a, b) - product(a, 0) * product(b, 0) / product(0, 0);
    let report = run(in_order(), &mut source(table_of(columns.clone())));
    let [effect] = items(&report["effects"]) else { panic!("{report}") };
    assert_eq!(effect["adjustment"], json!(["z"]));
    assert_close(number(&effect["estimate"]), given_z(1, 2) / given_z(1, 1), 1e-8, "adjusted");
    assert_close(
        number(&report["unadjusted"]["estimate"]),
        product(1, 2) / product(1, 1),
        1e-8,
        "alone",
    );
    assert!(
        number(&report["unadjusted"]["interval"][1]) < 0.0 && number(&effect["interval"][0]) > 0.4
    );
}

#[test]
fn about_95_in_100_intervals_hold_the_truth() {
    let holds = |&seed: &u64| {
        covers(&run(in_order(), &mut source(table_of(confounded(150, seed))))["effects"][0], 0.5)
    };
    let held = (0..200).filter(holds).count();
    assert!((178..=198).contains(&held), "{held} of 200");
}

#[test]
fn open_directions_give_every_possibility_on_any_threads() {
    let table = table_of(confounded(300, 2));
    let [report, again] = [1, 3].map(|threads| {
        on_threads(threads, || without_seconds(run(triangle(json!([])), &mut source(&table))))
    });
    assert_eq!(report, again);
    assert_eq!((items(&report["effects"]).len(), items(&report["undecided"]).len()), (4, 2));
    for effect in items(&report["effects"]) {
        assert_eq!(effect["estimate"] == 0.0, items(&effect["adjustment"]).contains(&json!("y")));
    }
}

/// Charig et al. (1986): open surgery does better on small stones and on large ones, and worse on all.
#[test]
fn simpsons_paradox_is_resolved_by_the_size_of_the_stone() {
    let table = "z,x,y,count\nsmall,open,cured,81\nsmall,open,not,6\nsmall,needle,cured,234\nsmall,needle,not,36\n\
        large,open,cured,192\nlarge,open,not,71\nlarge,needle,cured,55\nlarge,needle,not,25";
    let report = run(
        with(in_order(), json!({"from": "needle", "to": "open", "state": "cured"})),
        &mut source(table),
    );
    let adjusted =
        (357.0 * (81.0 / 87.0 - 234.0 / 270.0) + 343.0 * (192.0 / 263.0 - 55.0 / 80.0)) / 700.0;
    assert_close(number(&report["effects"][0]["estimate"]), adjusted, 1e-12, "adjusted");
    assert_close(
        number(&report["unadjusted"]["estimate"]),
        (273.0 - 289.0) / 350.0,
        1e-12,
        "alone",
    );
    refused(
        with(in_order(), json!({"to": "laser"})),
        &mut source(table),
        "invalid-job",
        &["laser", "needle"],
    );
    refused(
        triangle(json!([["y"], ["ghost"]])),
        &mut source(table),
        "unknown-variable",
        &["ghost"],
    );
}

#[test]
fn a_difference_in_probability_is_found_past_a_confounding_number_with_gaps() {
    let (mut random, logistic) = (Random::new(3, 0), |logit: f64| 1.0 / (1.0 + libm::exp(-logit)));
    let (mut table, mut truth) = (String::from("z,x,y\n"), 0.0);
    for row in 0..8000 {
        let z = random.normal();
        let x = random.unit() < logistic(2.0 * z);
        let y = random.unit() < logistic(f64::from(x) - 2.0 * z);
        truth += (logistic(1.0 - 2.0 * z) - logistic(-2.0 * z)) / 8000.0;
        table +=
            &format!("{},{x},{y}\n", if row % 10 == 0 { String::new() } else { z.to_string() });
    }
    let job = with(
        in_order(),
        json!({"replicates": 40, "prepare": {"numbers": "keep", "missing": "em"}}),
    );
    let report = run(job, &mut source(table));
    assert_close(number(&report["effects"][0]["estimate"]), truth, 0.03, "adjusted");
    assert_eq!(report["effects"][0]["rows"], 7200.0);
    assert!(number(&report["unadjusted"]["estimate"]) < -0.1);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_adjustments_are_the_parents_in_the_dags_that_the_class_and_the_rules_allow(index in 0..29281usize, seed: u64) {
        let (dag, mut rules) = (&all_dags(5)[index], Rules::random(5, 4, seed));
        if !rules.admit(dag) {
            rules = Rules::none(5, 4);
        }
        let class = class_of(dag);
        let allowed = all_dags(5).iter().filter(|other| rules.admit(other) && class_of(other) == class);
        let expected: BTreeSet<Vec<String>> = allowed.map(|own| members(own[0]).map(name).collect()).collect();
        let job = json!({"task": "effect", "arcs": arcs_of(dag), "cause": "v00", "outcome": "v01", "replicates": 1, "constraints": rules.to_json()});
        let report = run_as_is(job, &mut source(random_csv(5, 60, 2, 1)));
        let found = items(&report["effects"]).iter().map(|own| serde_json::from_value(own["adjustment"].clone()).unwrap());
        assert_eq!(found.collect::<BTreeSet<Vec<String>>>(), expected);
        assert_eq!(items(&report["effects"]).len(), expected.len());
    }
}

#[test]
fn the_size_of_an_arc_between_numbers_is_their_partial_correlation() {
    let job = keeping(json!({"task": "arc-sizes", "arcs": [["x", "y"], ["z", "y"], ["z", "x"]]}));
    let report = run(job, &mut source(table_of(confounded(20_000, 4))));
    for (arc, (size, rises)) in
        items(&report["arcs"]).iter().zip([(2.25f64 / 3.25, true), (8.0 / 9.0, false), (0.5, true)])
    {
        assert_close(number(&arc["size"]), size.sqrt(), 0.01, arc);
        assert_eq!(arc["rises"], rises);
    }
}

#[test]
fn the_command_names_what_would_settle_an_effect() {
    let said = |more: &[&str]| {
        let arguments =
            [&["effect", "chain.csv", "--cause", "path", "--outcome", "boots"], more].concat();
        String::from_utf8(dagsmith(&arguments, "").stdout).unwrap()
    };
    assert!(said(&[]).contains("if boots is a cause of path") && said(&[]).contains("--tier"));
    let settled = said(&["--tier", "weather", "--tier", "path", "--tier", "boots"]);
    assert!(settled.contains("adjusted for weather") && !settled.contains("--tier"), "{settled}");
}
