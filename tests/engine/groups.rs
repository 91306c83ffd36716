//! Comparing groups: the test's error rate and its power, by simulation.

use dagsmith_core::math::Random;
use serde_json::{Value, json};

use crate::command_line::dagsmith;
use crate::harness::*;

#[derive(Clone, Copy)]
struct Survey {
    people: usize,
    /// Rows for each person, which are much alike.
    visits: usize,
    /// The slope of e on a in the smaller group, which is a fifth of the people. The other has none.
    planted: f64,
    /// Whether the answers are three levels, and not numbers.
    coarse: bool,
}

const ALIKE: Survey = Survey { people: 200, visits: 1, planted: 0.0, coarse: true };

impl Survey {
    /// a → b → c, with d and e apart.
    fn table(self, seed: u64) -> String {
        let (random, mut text) = (&mut Random::new(seed, 0), "person,sex,a,b,c,d,e".to_owned());
        for person in 0..self.people {
            let (own, is_few) = ([(); 5].map(|()| random.normal()), person % 5 == 0);
            for _ in 0..self.visits {
                let [a, b, c, d, e] = own.map(|value| value + 0.2 * random.normal());
                let values = [
                    a,
                    b + 0.7 * a,
                    c + 0.5 * (b + 0.7 * a),
                    d,
                    e + f64::from(is_few) * self.planted * a,
                ];
                let cell = |value: f64| {
                    if self.coarse { value.round().clamp(-1.0, 1.0) + 2.0 } else { value }
                        .to_string()
                };
                text += &format!(
                    "\np{person},{},{}",
                    if is_few { "m" } else { "f" },
                    values.map(cell).join(",")
                );
            }
        }
        text
    }

    fn compared(self, seed: u64, mut prepare: Value) -> Value {
        prepare["columns"]["person"]["include"] = json!(false);
        prepare["numbers"] = json!("keep");
        let job = json!({"task": "compare-groups", "by": "sex", "permutations": 39, "seed": seed, "prepare": prepare});
        run(job, &mut source(self.table(seed)))
    }

    fn flagged(self, tables: u64, prepare: Value) -> usize {
        (0..tables).filter(|&seed| self.compared(seed, prepare.clone())["differs"] == true).count()
    }
}

/// At a true rate of 5%, more than 17 of 200 has a chance of 1.2%.
#[test]
fn about_one_table_in_twenty_with_no_difference_is_flagged() {
    for survey in [ALIKE, Survey { coarse: false, ..ALIKE }] {
        let flagged = survey.flagged(200, json!({}));
        assert!((2..=17).contains(&flagged), "{flagged} of 200");
    }
}

#[test]
fn whole_people_are_permuted() {
    let survey = Survey { people: 60, visits: 6, ..ALIKE };
    let [by_person, by_row] =
        [json!({}), json!({"group": false, "columns": {"person": {"include": false}}})]
            .map(|own| survey.flagged(60, own));
    assert!(by_person <= 7 && by_row > 30, "{by_person} and {by_row} of 60");
}

/// At a true rate of 5%, more than 7 of 60 has a chance of 1%.
#[test]
fn a_planted_edge_is_always_found_and_another_only_by_chance() {
    for coarse in [true, false] {
        let survey = Survey { people: 1500, planted: 0.7, coarse, ..ALIKE };
        let flags_another = |&seed: &u64| {
            let report = survey.compared(seed, json!({}));
            let edges = items(&report["edges"]);
            assert_eq!(
                json!([edges[0]["between"], edges[0]["differs"], report["pValue"]]),
                json!([["a", "e"], true, 0.025]),
                "{report}"
            );
            edges[1]["differs"] == true
        };
        let flagged = (0..60).filter(flags_another).count();
        assert!(flagged <= 7, "{flagged} of 60");
    }
}

#[test]
fn each_group_has_the_network_of_its_own_rows_on_any_number_of_threads() {
    let table = Survey { people: 600, planted: 1.0, ..ALIKE }.table(5);
    let job =
        json!({"task": "compare-groups", "by": "sex", "permutations": 10, "algorithm": "exact"});
    let [one, three] = [1, 3].map(|threads| {
        on_threads(threads, || without_seconds(run(job.clone(), &mut source(&table))))
    });
    assert_eq!(one, three);
    for group in items(&one["groups"]) {
        let alone = json!({"task": "learn", "prepare": {"where": [{"column": "sex", "in": [group["name"]]}]}});
        let alone = run(alone, &mut source(&table));
        assert_eq!(
            [&group["rows"], &group["cpdag"], &group["status"]],
            [&alone["rows"], &alone["cpdag"], &alone["status"]]
        );
    }
}

#[test]
fn gaps_are_estimated_and_a_gap_in_the_column_is_no_group() {
    let table = Survey { people: 1000, planted: 1.0, coarse: false, ..ALIKE }.table(6);
    let gappy = table.lines().enumerate().map(|(line, text)| {
        let mut cells: Vec<&str> = text.split(',').collect();
        if line % 20 > 13 {
            cells[line % 20 - 13] = "";
        }
        cells.join(",")
    });
    let job = json!({"task": "compare-groups", "by": "sex", "permutations": 19, "prepare": {"numbers": "keep", "missing": "em"}});
    let report = run(job, &mut source(gappy.collect::<Vec<_>>().join("\n")));
    assert_eq!(report["ungroupedRows"], 50);
    assert_eq!(
        [&report["edges"][0]["between"], &report["differs"]],
        [&json!(["a", "e"]), &json!(true)]
    );
}

#[test]
fn a_column_that_gives_no_groups_is_refused() {
    let source = &mut source(ALIKE.table(1));
    refused(
        json!({"task": "compare-groups", "by": "person"}),
        source,
        "invalid-job",
        &["person", "2 to 12"],
    );
    refused(
        json!({"task": "compare-groups", "by": "gender"}),
        source,
        "invalid-recipe",
        &["gender"],
    );
}

#[test]
fn the_command_says_it_plainly() {
    let output = dagsmith(&["compare-groups", "two_switches.csv", "--by", "left"], "");
    assert!(
        String::from_utf8_lossy(&output.stdout).starts_with("More different than random splits")
    );
}
