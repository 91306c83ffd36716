//! How often an effect's 95% interval holds the truth, with the learning of the network included.

use dagsmith_core::math::Random;
use serde_json::json;

use crate::effects::{covers, learned_effect, step_of};
use crate::harness::*;
use crate::simulated::rows_of;

const TABLES: u64 = 200;
const ROWS: usize = 500;

fn chance(logit: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-logit))
}

fn drawn(random: &mut Random, logit: f64) -> f64 {
    f64::from(random.unit() < chance(logit))
}

/// Columns that start with a c come before the cause x, and all others after it. `truth` is for one unit of x.
fn check(truth: f64, table: impl Fn(u64) -> String) {
    let holds = |&seed: &u64| {
        let csv = table(seed);
        let names = csv
            .lines()
            .next()
            .unwrap()
            .split(',')
            .filter(|name| !["x", "patient_id"].contains(name));
        let (before, after): (Vec<_>, Vec<_>) = names.partition(|name| name.starts_with('c'));
        let report = learned_effect(&mut source(&csv), ["x", "y"], json!([before, ["x"], after]));
        let step = if report["effects"][0]["arms"].is_null() { step_of(&report) } else { 1.0 };
        report["effects"][0]["interval"].is_array() && covers(&report["effects"][0], truth * step)
    };
    let held = (0..TABLES).filter(holds).count();
    assert!((180..=196).contains(&held), "{held} of {TABLES}");
}

#[test]
fn with_eight_weak_confounders() {
    let names = ["c0", "c1", "c2", "c3", "c4", "c5", "c6", "c7", "x", "y"];
    check(0.0, |seed| {
        rows_of(names, (ROWS, seed), |random| {
            let mut row = [(); 10].map(|()| random.normal());
            let sum: f64 = row[..8].iter().sum();
            (row[8], row[9]) = (row[8] + 0.1 * sum, row[9] + 0.3 * sum);
            row
        })
    });
}

#[test]
fn with_curved_confounders() {
    check(1.0, |seed| {
        rows_of(["c0", "c1", "x", "y"], (ROWS, seed), |random| {
            let (a, b) = (random.normal(), random.normal());
            let both = a * a + libm::sin(2.0 * b);
            let x = drawn(random, 0.7 * both - 0.7);
            [a, b, x, x + both + random.normal()]
        })
    });
}

#[test]
fn with_skewed_confounders() {
    check(0.5, |seed| {
        rows_of(["c0", "c1", "x", "y"], (ROWS, seed), |random| {
            let (a, b) = (random.normal(), libm::exp(random.normal()));
            let x = 0.5 * a + 0.3 * b + random.normal();
            [libm::exp(a), b, x, 0.5 * x + a + 0.7 * b + random.normal()]
        })
    });
}

#[test]
fn with_a_rare_arm() {
    check(1.0, |seed| {
        rows_of(["c0", "x", "y"], (ROWS, seed), |random| {
            let a = random.normal();
            let x = drawn(random, 0.5 * a - 3.4);
            [a, x, x + a + (1.0 + 0.5 * x) * random.normal()]
        })
    });
}

#[test]
fn with_an_outcome_that_is_yes_or_no() {
    check(0.15, |seed| {
        rows_of(["c0", "x", "y"], (ROWS, seed), |random| {
            let a = random.normal();
            let x = drawn(random, 0.7 * a - 1.5);
            [a, x, f64::from(random.unit() < 0.15 * x + 0.4 * chance(2.0 * a))]
        })
    });
}

#[test]
fn with_dropout() {
    check(1.5, |seed| {
        rows_of(["x", "early", "y"], (300, seed), |random| {
            let x = drawn(random, 0.0);
            let early = x + random.normal();
            let late = early + 0.5 * x + random.normal();
            [x, early, if drawn(random, -1.2 * early) == 1.0 { f64::NAN } else { late }]
        })
    });
}

#[test]
fn with_people_who_have_several_rows() {
    for is_trait in [true, false] {
        check(0.5, |seed| {
            let (random, mut csv) = (&mut Random::new(seed, 0), String::from("patient_id,c0,x,y"));
            for person in 0..60 {
                let (age, level) = (random.normal(), random.normal());
                let arm = drawn(random, 0.6 * age);
                for _ in 0..5 {
                    let x = if is_trait { arm } else { level + random.normal() };
                    csv += &format!(
                        "\nP{person},{age:.3},{x:.3},{:.3}",
                        0.5 * x + age + level + random.normal()
                    );
                }
            }
            csv
        });
    }
}
