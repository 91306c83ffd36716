//! Effects against simulated truths, worked examples and a list of all DAGs.

use std::collections::BTreeSet;

use dagsmith::api::Source;
use dagsmith_core::math::Random;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::brute_force::{Masks, Rules, all_dags, arcs_of, class_of};
use crate::command_line::dagsmith;
use crate::harness::*;
use crate::own_networks::{is_adjustment, mask_of};
use crate::separating::ancestors;
use crate::simulated::{answer, csv_of, keeping, normals, rows_of, texts};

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
        json!({"task": "effect", "arcs": arcs, "cause": "x", "outcome": "y", "constraints": {"tiers": tiers}}),
    )
}

fn in_order() -> Value {
    triangle(json!([["z"], ["x"], ["y"]]))
}

pub fn covers(effect: &Value, truth: f64) -> bool {
    (number(&effect["interval"][0])..number(&effect["interval"][1])).contains(&truth)
}

/// How far a cause that is a number goes.
pub fn step_of(report: &Value) -> f64 {
    let [from, to] = ["from", "to"].map(|end| text(&report[end]).parse::<f64>().unwrap());
    to - from
}

/// The whole path: a network is learned under the tiers, and then asked.
pub fn learned_effect(table: &mut Source, [cause, outcome]: [&str; 2], tiers: Value) -> Value {
    let rules = json!({"constraints": {"tiers": tiers}});
    let arcs =
        run(with(json!({"task": "learn", "algorithm": "tabu"}), rules.clone()), table)["arcs"]
            .take();
    run(
        with(json!({"task": "effect", "arcs": arcs, "cause": cause, "outcome": outcome}), rules),
        table,
    )
}

/// Now and then a curve is taken by chance, and moves it a little.
#[test]
fn a_confounded_slope_is_that_of_least_squares() {
    let mut exact = 0;
    for seed in 0..10 {
        let columns = confounded(2000, seed);
        let product = |a: usize, b: usize| {
            let sum = |at: usize| columns[at].iter().sum::<f64>();
            columns[a].iter().zip(&columns[b]).map(|(a, b)| a * b).sum::<f64>()
                - sum(a) * sum(b) / 2000.0
        };
        let given_z = |a, b| product(a, b) - product(a, 0) * product(b, 0) / product(0, 0);
        let report = run(in_order(), &mut source(table_of(columns.clone())));
        let [effect] = items(&report["effects"]) else { panic!("{report}") };
        assert_eq!(effect["adjustment"], json!(["z"]));
        assert_close(step_of(&report), 1.0, 1e-9, "one unit");
        let error = (number(&effect["estimate"]) - given_z(1, 2) / given_z(1, 1)).abs();
        assert!(error < 0.003, "{error}");
        exact += usize::from(error < 1e-8);
        assert_close(
            number(&report["unadjusted"]["estimate"]),
            product(1, 2) / product(1, 1),
            1e-8,
            "alone",
        );
        assert!(
            number(&report["unadjusted"]["interval"][1]) < 0.0
                && number(&effect["interval"][0]) > 0.4
        );
    }
    assert!(exact >= 7, "{exact} of 10");
}

#[test]
fn open_directions_give_every_possibility_on_any_threads() {
    let table = table_of(confounded(300, 2));
    let [report, again] = [1, 3].map(|threads| {
        on_threads(threads, || without_seconds(run(triangle(json!([])), &mut source(&table))))
    });
    assert_eq!(report, again);
    assert_eq!((items(&report["effects"]).len(), items(&report["undecided"]).len()), (3, 2));
    let ruled_out =
        Vec::from_iter(items(&report["effects"]).iter().filter(|own| own["estimate"] == 0.0));
    let [effect] = ruled_out[..] else { panic!("{report}") };
    assert_eq!([&effect["interval"], &effect["noInterval"]], [&Value::Null, &json!("ruled-out")]);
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
    assert_eq!(report["effects"][0]["arms"], json!([350.0, 350.0]));
    let plain = &report["unadjusted"];
    assert_close(number(&plain["riskRatio"]["estimate"]), 273.0 / 289.0, 1e-9, "risk ratio");
    assert_close(
        number(&plain["oddsRatio"]["estimate"]),
        273.0 / 77.0 * 61.0 / 289.0,
        1e-9,
        "odds ratio",
    );
    // Newcombe's interval for 273 and 289 of 350.
    for (end, known) in [(0, -0.1045), (1, 0.0135)] {
        assert!((number(&plain["interval"][end]) - known).abs() < 5e-4, "{plain}");
    }
    let ratio: f64 = 289.0 / 273.0;
    assert_close(
        number(&plain["eValue"]["estimate"]),
        ratio + (ratio * (ratio - 1.0)).sqrt(),
        1e-9,
        "E-value",
    );
    assert_eq!(plain["eValue"]["limit"], 1.0);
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
    let effect = &report["effects"][0];
    let left_out = effect["overlap"]["rowsLeftOut"].as_f64().unwrap_or(0.0);
    assert_eq!(
        (number(&effect["rows"]) + left_out, number(&effect["rowsWithGaps"])),
        (8000.0, 800.0)
    );
    assert!(number(&report["unadjusted"]["estimate"]) < -0.1);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn each_dag_that_the_class_and_the_rules_allow_has_an_adjustment_that_is_valid_in_it(index in 0..29281usize, seed: u64) {
        let (dag, mut rules) = (&all_dags(5)[index], Rules::random(5, 4, seed));
        if !rules.admit(dag) {
            rules = Rules::none(5, 4);
        }
        // Tiers also say what may cause what by way of others, which the list of DAGs does not.
        rules.tiers = Rules::none(5, 4).tiers;
        let job = json!({"task": "effect", "arcs": arcs_of(dag), "cause": "v00", "outcome": "v01", "constraints": rules.to_json()});
        let report = run_as_is(job, &mut source(random_csv(5, 400, 2, 1)));
        let sets = Vec::from_iter(items(&report["effects"]).iter().map(|own| {
            mask_of(&own["adjustment"]) | mask_of(&own["passedOver"])
        }));
        assert_eq!(BTreeSet::from_iter(&sets).len(), sets.len());
        let class = class_of(dag);
        let allowed = Vec::from_iter(all_dags(5).iter().filter(|other| rules.admit(other) && class_of(other) == class));
        let comes_first = |own: &Masks| ancestors(own, 1) & 2 != 0;
        let suits = |own: &Masks, set: usize| set & own[0] == own[0] && is_adjustment(own, [0, 1], set);
        for own in allowed.iter().filter(|own| !comes_first(own)) {
            assert!(sets.iter().any(|&set| suits(own, set)), "{own:?} {report}");
        }
        if allowed.iter().any(|own| !comes_first(own)) {
            for &set in &sets {
                assert!(allowed.iter().any(|own| if set == 2 { comes_first(own) } else { suits(own, set) }), "{report}");
            }
        }
    }
}

#[test]
fn weak_confounders_are_adjusted_for_however_the_cause_and_the_outcome_are_placed() {
    let before = Vec::from_iter((0..8).map(|own| format!("c{own}")));
    for tiers in [json!([before, ["x"], ["y"]]), json!([before, ["x", "y"]])] {
        let report = learned_effect(&mut answer("weak_confounders.csv"), ["x", "y"], tiers);
        let effect = &report["effects"][0];
        assert!(effect["adjustment"] == json!(before) && covers(effect, 0.0), "{effect}");
        assert!(!covers(&report["unadjusted"], 0.0));
    }
}

#[test]
fn one_treated_row_gives_no_interval_and_the_reason() {
    let job = json!({"task": "effect", "adjust": [], "cause": "x", "outcome": "y"});
    let effect = &run(job, &mut answer("one_treated.csv"))["effects"][0];
    assert_eq!([&effect["interval"], &effect["arms"]], [&Value::Null, &json!([99.0, 1.0])]);
    assert!(text(&effect["reason"]).contains("too few rows"));
}

#[test]
fn those_who_drop_out_count_by_what_was_seen_of_them_on_any_threads() {
    let [report, again] = [1, 3].map(|threads| {
        let tiers = json!([["arm"], ["early"], ["late"]]);
        on_threads(threads, || {
            without_seconds(learned_effect(&mut answer("dropout.csv"), ["arm", "late"], tiers))
        })
    });
    assert_eq!(report, again);
    assert_close(number(&report["effects"][0]["estimate"]), 5.6, 0.03, "all rows");
    assert_close(number(&report["unadjusted"]["estimate"]), 3.8, 0.02, "complete rows");
    assert_eq!(
        [&report["effects"][0]["rows"], &report["effects"][0]["rowsWithGaps"]],
        [1200.0, 415.0]
    );
}

#[test]
fn an_effect_is_for_the_rows_in_which_the_arms_overlap() {
    let tiers = json!([["site"], ["drug"], ["cured"]]);
    let effect =
        &learned_effect(&mut answer("no_overlap.csv"), ["drug", "cured"], tiers)["effects"][0];
    assert_eq!(effect["overlap"], json!({"rowsLeftOut": 1799.0, "holdsFor": ["site is c"]}));
    assert_eq!(effect["rows"], 201.0);
    // Nobody over the age of 60 is treated.
    let table = rows_of(["age", "x", "y"], (2000, 1), |random| {
        let age = 20.0 + 60.0 * random.unit();
        let x = f64::from(age < 60.0 && random.unit() < 0.5);
        [age, x, x + age / 20.0 + random.normal()]
    });
    let job = json!({"task": "effect", "adjust": ["age"], "cause": "x", "outcome": "y"});
    let effect = &run(job, &mut source(table))["effects"][0];
    let oldest: f64 =
        text(&effect["overlap"]["holdsFor"][0]).rsplit(' ').next().unwrap().parse().unwrap();
    assert!((58.0..68.0).contains(&oldest) && covers(effect, 1.0), "{effect}");
}

#[test]
fn a_number_goes_between_two_real_values() {
    let job = json!({"task": "effect", "adjust": [], "cause": "height_m", "outcome": "male"});
    let table = &mut answer("effect_per_metre.csv");
    let report = run(job.clone(), table);
    assert_eq!([&report["from"], &report["to"]], ["1.63", "1.76"]);
    assert!((0.5..0.8).contains(&number(&report["effects"][0]["estimate"])));
    let stated = run(with(job.clone(), json!({"from": 1.76, "to": "1.63"})), table);
    assert_close(
        -number(&stated["effects"][0]["estimate"]),
        number(&report["effects"][0]["estimate"]),
        1e-9,
        "back",
    );
    assert_eq!(run(with(job.clone(), json!({"to": 2.4})), table)["beyond"], true);
    refused(with(job.clone(), json!({"to": 176})), table, "invalid-job", &["runs from", "176"]);
    refused(with(job, json!({"to": "tall"})), table, "invalid-job", &["tall"]);
    let curved = rows_of(["x", "y"], (1000, 2), |random| {
        let x = random.normal();
        [x, x * x + random.normal()]
    });
    for (from, to, truth) in [(-1, 1, 0.0), (0, 2, 4.0)] {
        let job = json!({"task": "effect", "adjust": [], "cause": "x", "outcome": "y", "from": from, "to": to});
        assert!(covers(&run(job, &mut source(&curved))["effects"][0], truth), "{from} to {to}");
    }
}

#[test]
fn each_group_has_its_own_effect_and_the_robustness_value_is_that_of_the_t_statistic() {
    let table = &mut source(rows_of(["g", "x", "y"], (1000, 3), |random| {
        let (g, x) = (f64::from(random.unit() < 0.5), random.normal());
        [g, x, (0.2 + g) * x + random.normal()]
    }));
    let job = json!({"task": "effect", "adjust": ["g"], "cause": "x", "outcome": "y", "by": "g"});
    let whole = &run(job.clone(), table)["effects"][0];
    assert!(covers(whole, 0.7));
    for (group, truth) in items(&whole["groups"]).iter().zip([0.2, 1.2]) {
        assert!(covers(&group["effect"], truth), "{group}");
        // With noise and a cause of variance 1, Cohen's f is the slope.
        let f: f64 = number(&group["effect"]["estimate"]);
        let known = ((f * f * f * f + 4.0 * f * f).sqrt() - f * f) / 2.0;
        assert!(
            (number(&group["effect"]["robustnessValue"]["estimate"]) / known - 1.0).abs() < 0.1,
            "{group}"
        );
    }
    assert_eq!(items(&whole["groups"]).len(), 2);
    refused(with(job, json!({"by": "x"})), table, "invalid-job", &["is the cause"]);
}

#[test]
fn a_list_of_ones_own_is_told_its_mediators_and_colliders() {
    let arcs = [
        ["v00", "v02"],
        ["v02", "v01"],
        ["v00", "v03"],
        ["v01", "v03"],
        ["v04", "v00"],
        ["v04", "v01"],
    ];
    let job = json!({"task": "effect", "cause": "v00", "outcome": "v01", "adjust": ["v02", "v03", "v04"]});
    let table = &mut source(random_csv(5, 300, 2, 1));
    let report = run(with(job.clone(), json!({"arcs": arcs, "directions": "given"})), table);
    assert_eq!([&report["mediators"], &report["colliders"]], [&json!(["v02"]), &json!(["v03"])]);
    assert_eq!(report["effects"][0]["estimate"], run(job.clone(), table)["effects"][0]["estimate"]);
    refused(with(job, json!({"adjust": ["v01"]})), table, "invalid-job", &["its own"]);
    refused(
        json!({"task": "effect", "cause": "v00", "outcome": "v01"}),
        table,
        "invalid-job",
        &["arcs", "adjust"],
    );
}

#[test]
fn tiers_overrule_the_networks_proposal_of_what_comes_before() {
    let arcs = [["v02", "v00"], ["v03", "v00"], ["v00", "v04"], ["v00", "v01"]];
    let before = |tiers: Value| {
        let job = json!({"task": "before-cause", "arcs": arcs, "cause": "v00", "outcome": "v01", "constraints": {"tiers": tiers}});
        run(job, &mut source(random_csv(6, 50, 2, 1)))["before"].take()
    };
    assert_eq!(before(json!([])), json!(["v02", "v03", "v05"]));
    // With v03 later, nothing directs the edge of v02 any more.
    assert_eq!(before(json!([["v04"], ["v00"], ["v03"]])), json!(["v04", "v05"]));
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
