//! The intervals of answers, against Jeffreys' interval and simulated truths.

use dagsmith_core::math::Random;
use serde_json::{Value, json};

use crate::harness::*;
use crate::simulated::{csv_of, keeping, normals, texts};

fn query(evidence: Value, replicates: u32) -> Value {
    json!({"task": "query", "arcs": [["x", "y"]], "evidence": evidence, "replicates": replicates})
}

#[test]
fn an_answer_from_eleven_rows_has_their_interval() {
    let table = "x,y,count\nrare,yes,4\nrare,no,7\nusual,yes,0\nusual,no,500";
    let job = |state: &str| with(query(json!({"x": state}), 4000), json!({"estimator": "mle"}));
    let report = run(job("rare"), &mut source(table));
    assert_eq!(report["matchingRows"], 11);
    // The quantiles of Beta(4.5, 7.5) and Beta(0.5, 500.5).
    for (found, expected) in items(&report["intervals"]["y"]["yes"]).iter().zip([0.1372, 0.6520]) {
        assert!((number(found) - expected).abs() < 0.015, "{report}");
    }
    let never = &run(job("usual"), &mut source(table))["intervals"]["y"]["yes"];
    assert!(number(&never[0]) == 0.0 && (number(&never[1]) - 0.00501).abs() < 5e-4, "{never}");
}

#[test]
fn the_interval_of_a_mean_holds_the_truth_about_nineteen_times_in_twenty() {
    let holds = |&seed: &u64| {
        let (x, noise) = (normals(80, seed, 0), normals(80, seed, 1));
        let y = x.iter().zip(noise).map(|(x, noise)| 5.0 + 2.0 * x + noise);
        let table = csv_of(&[("x", texts(x.clone())), ("y", texts(y))]);
        let ends = &run(keeping(query(json!({"x": 1}), 200)), &mut source(table))["numbers"]["y"]["meanInterval"];
        (number(&ends[0])..number(&ends[1])).contains(&7.0)
    };
    let held = (0..100).filter(holds).count();
    assert!((87..100).contains(&held), "{held} of 100");
}

#[test]
fn repeated_rows_of_one_person_do_not_narrow_it() {
    let random = &mut Random::new(1, 0);
    let person = |id: usize| format!("\np{id},{},{}", random.below(2), random.below(2)).repeat(16);
    let table = (0..100).map(person).fold("person,x,y".to_owned(), |text, rows| text + &rows);
    let [by_row, by_person] = [
        json!({"group": false, "columns": {"person": {"include": false}}}),
        json!({"group": "person"}),
    ]
    .map(|prepare| {
        let report =
            run(with(query(json!({}), 300), json!({"prepare": prepare})), &mut source(&table));
        number(&report["intervals"]["y"]["1"][1]) - number(&report["intervals"]["y"]["1"][0])
    });
    assert!((3.0..5.0).contains(&(by_person / by_row)), "{by_person} and {by_row}");
}

/// A category, and a number that follows it: such a network is sampled.
fn mixed_table(rows: usize, seed: u64) -> String {
    let random = &mut Random::new(seed, 0);
    let line = |_| {
        let is_on = random.unit() < 0.3;
        format!("\n{},{}", if is_on { "on" } else { "off" }, f64::from(is_on) + random.normal())
    };
    "x,y".to_owned() + &(0..rows).map(line).collect::<String>()
}

#[test]
fn a_sampled_interval_is_centred_on_its_estimate_and_holds_the_truth() {
    let mut held = [0; 2];
    for seed in 0..100 {
        let job = with(keeping(query(json!({}), 60)), json!({"samples": 3000, "seed": seed}));
        let report = run(job, &mut source(mixed_table(1500, seed)));
        let mean = &report["numbers"]["y"];
        let figures = [
            (&report["marginals"]["x"]["on"], &report["intervals"]["x"]["on"]),
            (&mean["mean"], &mean["meanInterval"]),
        ];
        for ((estimate, ends), held) in figures.into_iter().zip(&mut held) {
            let [estimate, low, high] = [estimate, &ends[0], &ends[1]].map(number);
            assert!((0.25..0.75).contains(&((estimate - low) / (high - low))), "{report}");
            *held += usize::from((low..high).contains(&0.3));
        }
    }
    assert!(held.iter().all(|held| (88..100).contains(held)), "{held:?} of 100");
}

#[test]
fn a_handful_of_draws_gives_no_interval() {
    let report = run(query(json!({}), 19), &mut source("x,y\na,b\nc,d\na,d\nc,b"));
    assert_eq!([&report["replicates"], &report["intervals"]], [&json!(19), &Value::Null]);
}

#[test]
fn smaller_resamples_of_a_large_table_give_the_whole_table_s_interval() {
    let rows = 16_000;
    let (x, noise) = (normals(rows, 1, 0), normals(rows, 1, 1));
    let y = x.iter().zip(noise).map(|(x, noise)| 2.0 * x + noise);
    let table = csv_of(&[("x", texts(x.clone())), ("y", texts(y))]);
    let report = run(keeping(query(json!({"x": 1}), 1000)), &mut source(table));
    let ends = &report["numbers"]["y"]["meanInterval"];
    // The variance of a fitted mean, one deviation out, is 2 / n.
    let ratio = (number(&ends[1]) - number(&ends[0])) / (3.92 * (2.0 / rows as f64).sqrt());
    assert!((0.9..1.1).contains(&ratio), "{ratio}");
}
