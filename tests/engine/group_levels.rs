//! Groups that differ in their levels or scales, and not in their dependence.

use dagsmith_core::math::Random;
use serde_json::{Value, json};

use crate::command_line::dagsmith;
use crate::harness::*;

/// A table of 300 rows, of which a third are in the group `m`. `row` is told whether it is one of those.
fn table(seed: u64, row: impl Fn(bool, &mut Random) -> [f64; 4]) -> String {
    let random = &mut Random::new(seed, 0);
    let line = |place: usize| {
        let is_few = place.is_multiple_of(3);
        let cells =
            row(is_few, random).map(|x| if x.is_nan() { String::new() } else { x.to_string() });
        format!("\n{},{}", if is_few { "m" } else { "f" }, cells.join(","))
    };
    "sex,a,b,c,d".to_owned() + &(0..300).map(line).collect::<String>()
}

/// a → b → c, and d apart.
fn chain(random: &mut Random) -> [f64; 4] {
    let [a, b, c, d] = [(); 4].map(|()| random.normal());
    [a, 0.7 * a + 0.7 * b, 0.5 * (0.7 * a + 0.7 * b) + 0.85 * c, d]
}

fn compared(table: String, prepare: &Value) -> Value {
    let job =
        json!({"task": "compare-groups", "by": "sex", "permutations": 39, "prepare": prepare});
    run(job, &mut source(table))
}

/// Of 100 tables: those whose dependence is said to differ, and those in which some level is.
fn flagged(prepare: Value, row: impl Fn(bool, &mut Random) -> [f64; 4]) -> [usize; 2] {
    let reports: Vec<Value> = (0..100).map(|seed| compared(table(seed, &row), &prepare)).collect();
    ["/differs", "/levels/0/differs"]
        .map(|path| reports.iter().filter(|own| own.pointer(path) == Some(&json!(true))).count())
}

/// At a true rate of 5%, more than 11 of 100 has a chance of 0.4%.
const BY_CHANCE: usize = 11;

#[test]
fn shifted_means_are_a_difference_of_level_alone() {
    let shifted =
        |is_few: bool, random: &mut Random| chain(random).map(|x| x + 1.5 * f64::from(is_few));
    for numbers in ["bin", "keep"] {
        let [dependence, level] = flagged(json!({"numbers": numbers}), shifted);
        assert!(dependence <= BY_CHANCE && level == 100, "{numbers}: {dependence} and {level}");
    }
}

#[test]
fn another_scale_is_no_difference() {
    let stretched =
        |is_few: bool, random: &mut Random| chain(random).map(|x| if is_few { 3.0 * x } else { x });
    let [dependence, level] = flagged(json!({"numbers": "keep"}), stretched);
    assert!(dependence <= BY_CHANCE && level <= BY_CHANCE, "{dependence} and {level}");
}

#[test]
fn other_shares_of_states_with_the_same_odds_ratios_are_a_difference_of_level_alone() {
    let row = |is_few: bool, random: &mut Random| {
        let mut draw = |logit: f64| {
            f64::from(random.unit() < 1.0 / (1.0 + libm::exp(2.0 * f64::from(!is_few) - logit)))
        };
        let a = draw(0.0);
        let b = draw(2.0 * a - 1.0);
        [a, b, draw(2.0 * b - 1.0), draw(0.0)]
    };
    let [dependence, level] = flagged(json!({}), row);
    assert!(dependence <= BY_CHANCE && level == 100, "{dependence} and {level}");
}

#[test]
fn shifted_answers_on_a_scale_are_a_difference_of_level_alone() {
    let row = |is_few: bool, random: &mut Random| {
        chain(random).map(|x| (x + f64::from(is_few)).round().clamp(-2.0, 2.0) + 3.0)
    };
    let [dependence, level] = flagged(json!({}), row);
    assert!(dependence <= BY_CHANCE && level == 100, "{dependence} and {level}");
}

#[test]
fn more_gaps_in_one_group_are_no_difference() {
    let row = |is_few: bool, random: &mut Random| {
        chain(random)
            .map(|x| if is_few && random.unit() < 0.25 { f64::NAN } else { x + f64::from(is_few) })
    };
    let [dependence, _] = flagged(json!({"numbers": "keep", "missing": "em"}), row);
    assert!(dependence <= BY_CHANCE, "{dependence}");
}

/// Fisher's z puts 0.9 and 0.7 at 4.9 standard errors apart in these groups.
#[test]
fn a_weaker_correlation_is_found_beside_a_shift() {
    let row = |is_few: bool, random: &mut Random| {
        let ([a, b, c, d], r) =
            ([(); 4].map(|()| random.normal()), if is_few { 0.7 } else { 0.9f64 });
        [a, r * a + (1.0 - r * r).sqrt() * b, c, d].map(|x| x + 2.0 * f64::from(is_few))
    };
    let [dependence, _] = flagged(json!({}), row);
    assert!(dependence >= 85, "{dependence}");
    let report = compared(table(1, row), &json!({}));
    let largest = &report["largest"];
    assert_eq!([&largest["between"], &report["differs"]], [&json!(["a", "b"]), &json!(true)]);
    assert!(number(&largest["standardErrors"]) > number(&largest["byChance"]));
}

#[test]
fn the_quoted_statistic_is_the_one_that_decides() {
    for seed in 0..60 {
        let report = compared(table(seed, |_, random| chain(random)), &json!({}));
        let [own, by_chance] =
            ["standardErrors", "byChance"].map(|field| number(&report["largest"][field]));
        assert_eq!(report["differs"], own > by_chance, "{report}");
    }
}

#[test]
fn levels_are_reported_apart() {
    let report =
        run(json!({"task": "compare-groups", "by": "sex"}), &mut case("../answers/means_only.csv"));
    assert_eq!(report["differs"], false);
    let differing = items(&report["levels"]).iter().filter(|level| level["differs"] == true);
    assert_eq!(
        Vec::from_iter(differing.map(|level| text(&level["variable"]))),
        ["height", "haemoglobin"]
    );
    let medians = &report["levels"][0]["byGroup"];
    assert!(number(&medians[1]) - number(&medians[0]) > 10.0, "{medians}");
}

#[test]
fn the_command_concludes_nothing_from_too_few_splits() {
    let said = |splits| {
        dagsmith(
            &[
                "compare-groups",
                "../answers/means_only.csv",
                "--by",
                "sex",
                "--permutations",
                splits,
            ],
            "",
        )
        .stdout
    };
    assert!(said("18").starts_with(b"Too few random splits (18)"));
    assert!(said("19").starts_with(b"No more different"));
}

#[test]
fn one_curve_is_no_difference_though_the_groups_lie_on_other_parts_of_it() {
    let row = |is_few: bool, random: &mut Random| {
        let [a, b, c, d] = [(); 4].map(|()| random.normal());
        let a = a + if is_few { 1.0 } else { -0.5 };
        [a, a * a + b, libm::exp(c), d]
    };
    let [dependence, _] = flagged(json!({}), row);
    assert!(dependence <= BY_CHANCE, "{dependence}");
}

#[test]
fn a_difference_in_a_curve_alone_is_found() {
    let row = |is_few: bool, random: &mut Random| {
        let [a, b, c, d] = [(); 4].map(|()| random.normal());
        [a, if is_few { 0.0 } else { a * a } + b, c, d]
    };
    let [dependence, _] = flagged(json!({}), row);
    assert!(dependence >= 85, "{dependence}");
}
