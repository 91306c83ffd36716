//! Queries and samples, against the reference and against summing the joint distribution.

use dagsmith_core::math::Random;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::harness::*;

/// Variable i is `v{i}` with states `s0`, `s1`, …. Its parents are listed in no particular order.
pub struct Toy {
    arities: Vec<usize>,
    parents: Vec<Vec<usize>>,
    /// By row, the first parent slowest.
    tables: Vec<Vec<Vec<f64>>>,
}

impl Toy {
    pub fn random(size: usize, seed: u64) -> Self {
        let mut random = Random::new(seed, 0);
        let arities: Vec<usize> =
            (0..size).map(|_| 1 + random.below(3).max(random.below(3))).collect();
        let (order, mut parents) = (random.permutation(size), vec![Vec::new(); size]);
        for (place, &child) in order.iter().enumerate() {
            let count = random.below(4);
            parents[child] = random
                .permutation(place)
                .into_iter()
                .take(count)
                .map(|earlier| order[earlier])
                .collect();
        }
        let mut row = |arity: usize| {
            let mut weights: Vec<f64> =
                (0..arity).map(|_| (random.unit() - 0.2).max(0.0)).collect();
            weights[random.below(arity)] += 0.1;
            weights.iter().map(|weight| weight / weights.iter().sum::<f64>()).collect()
        };
        let rows = |child: usize| parents[child].iter().map(|&parent| arities[parent]).product();
        let tables = (0..size)
            .map(|child| (0..rows(child)).map(|_| row(arities[child])).collect())
            .collect();
        Self { arities, parents, tables }
    }

    pub fn xmlbif(&self) -> String {
        let variable = |child: usize| {
            let outcomes: String = (0..self.arities[child])
                .map(|state| format!("<OUTCOME>s{state}</OUTCOME>"))
                .collect();
            let given: String = self.parents[child]
                .iter()
                .map(|parent| format!("<GIVEN>v{parent}</GIVEN>"))
                .collect();
            let table: String =
                self.tables[child].concat().iter().map(|p| format!("{p} ")).collect();
            format!(
                "<VARIABLE><NAME>v{child}</NAME>{outcomes}</VARIABLE><DEFINITION><FOR>v{child}</FOR>{given}<TABLE>{table}</TABLE></DEFINITION>"
            )
        };
        format!(
            "<BIF><NETWORK>{}</NETWORK></BIF>",
            (0..self.arities.len()).map(variable).collect::<String>()
        )
    }

    /// P(each state, observations) under the interventions. Both are lists of (variable, state).
    fn enumerate(&self, observed: &[(usize, usize)], set: &[(usize, usize)]) -> Vec<Vec<f64>> {
        let mut sums: Vec<Vec<f64>> = self.arities.iter().map(|&arity| vec![0.0; arity]).collect();
        for mut index in 0..self.arities.iter().product() {
            let digit = |&arity: &usize| {
                let rest = index / arity;
                std::mem::replace(&mut index, rest) % arity
            };
            let states: Vec<usize> = self.arities.iter().map(digit).collect();
            if observed.iter().chain(set).all(|&(variable, state)| states[variable] == state) {
                let factor = |child: usize| {
                    let row = self.parents[child]
                        .iter()
                        .fold(0, |row, &parent| row * self.arities[parent] + states[parent]);
                    self.tables[child][row][states[child]]
                };
                let free =
                    (0..states.len()).filter(|&child| set.iter().all(|pair| pair.0 != child));
                let joint: f64 = free.map(factor).product();
                sums.iter_mut().zip(&states).for_each(|(sums, &state)| sums[state] += joint);
            }
        }
        sums
    }
}

fn named(findings: &[(usize, usize)]) -> Value {
    findings.iter().map(|(variable, state)| (format!("v{variable}"), format!("s{state}"))).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn queries_equal_enumeration(size in 1..9usize, observations in 0..4usize, interventions in 0..3usize, seed: u64) {
        let (toy, mut random) = (Toy::random(size, seed), Random::new(seed, 1));
        let chosen = random.permutation(size).into_iter().take(observations + interventions);
        let findings: Vec<_> = chosen.map(|variable| (variable, random.below(toy.arities[variable]))).collect();
        let (observed, set) = findings.split_at(observations.min(size));
        let (sums, mut file) = (toy.enumerate(observed, set), source(toy.xmlbif()));
        let total: f64 = sums[0].iter().sum();
        for (method, samples) in [("exact", 1), ("likelihood-weighting", 4000)] {
            let job = json!({"task": "query", "evidence": named(observed), "interventions": named(set), "method": method, "samples": samples});
            if total == 0.0 {
                refused(job, &mut file, "impossible-evidence", &["impossible", "v"]);
            } else if method == "exact" || total > 0.01 {
                let report = run(job, &mut file);
                // Five standard errors of a share, which is at most 0.5 / √n.
                let tolerance = report["effectiveSamples"].as_f64().map_or(1e-12, |worth| 2.5 / worth.sqrt());
                assert_eq!(report["approximate"], method != "exact");
                assert_close(number(&report["evidenceProbability"]), total, tolerance, method);
                for (variable, sums) in sums.iter().enumerate() {
                    for (state, sum) in sums.iter().enumerate() {
                        let found = &report["marginals"][format!("v{variable}")][format!("s{state}")];
                        assert_close(number(found), sum / total, tolerance, method);
                    }
                }
            }
        }
    }
}

#[test]
fn posteriors_match_the_reference() {
    let Some(corpus) = Corpus::find() else { return };
    for case in corpus.cases("inference") {
        let mut file = open(&corpus.0.join(format!("networks/{}.bif", text(&case["network"]))));
        let report = run(json!({"task": "query", "evidence": case["evidence"]}), &mut file);
        let ratio = number(&report["evidenceProbability"]) / number(&case["evidence_probability"]);
        assert_close(ratio, 1.0, 1e-9, &case);
        for (state, expected) in items(&case["states"]).iter().zip(items(&case["posterior"])) {
            assert_close(
                number(&report["marginals"][text(&case["target"])][text(state)]),
                number(expected),
                1e-9,
                &case,
            );
        }
    }
}

#[test]
fn a_thousand_unlikely_observations_do_not_underflow() {
    let sign = |index: usize| {
        format!(
            "variable x{index} {{ type discrete [2] {{ a, b }}; }} probability (x{index} | c) {{ (a) 0.001, 0.999; (b) 0.999, 0.001; }}\n"
        )
    };
    let signs: String = (0..1001).map(sign).collect();
    let mut file = source(format!(
        "variable c {{ type discrete [2] {{ a, b }}; }} probability (c) {{ table 0.5, 0.5; }}\n{signs}"
    ));
    let evidence: Value =
        (0..1001).map(|index| (format!("x{index}"), ["a", "b"][index % 2])).collect();
    let report = run(json!({"task": "query", "evidence": evidence}), &mut file);
    assert_close(number(&report["marginals"]["c"]["b"]), 0.999, 1e-9, "the one sign left over");
    let expected = 500.0 * libm::log(0.001 * 0.999) + libm::log(0.5);
    assert_close(number(&report["logEvidenceProbability"]), expected, 1e-9, "the evidence");
}

#[test]
fn questions_that_cannot_be_answered_are_refused() {
    let mut file = case("table_order.net");
    for (fields, code, words) in [
        (
            json!({"evidence": {"Soil": "Clay"}}),
            "unknown-state",
            &["\"Clay\"", "\"clay\", \"sand\""][..],
        ),
        (json!({"evidence": {"soil": "clay"}}), "unknown-variable", &["did you mean \"Soil\""]),
        (
            json!({"evidence": {"Soil": "clay"}, "interventions": {"Soil": "sand"}}),
            "invalid-job",
            &["both"],
        ),
        (json!({"memoryLimit": 1e-4}), "too-large", &["MB", "likelihood weighting"]),
    ] {
        refused(with(json!({"task": "query"}), fields), &mut file, code, words);
    }
    let cost = |megabytes: f64| {
        run(json!({"task": "describe", "memoryLimit": megabytes}), &mut case("table_order.net"))
    };
    assert_eq!(
        [1e-4, 1.0].map(|megabytes| cost(megabytes)["exactInference"]["fits"] == true),
        [false, true]
    );
    refused(json!({"task": "query"}), &mut source("[A][B|A]"), "no-probabilities", &["BIF"]);
}

#[test]
fn samples_are_seeded_and_follow_the_network() {
    let sample = |rows: u32, seed: u32| {
        run(json!({"task": "sample", "rows": rows, "seed": seed}), &mut case("shuffled_rows.bif"))["text"].clone()
    };
    let many = sample(40_000, 1);
    assert!(
        text(&many).starts_with(text(&sample(50, 1)))
            && !text(&many).starts_with(text(&sample(50, 2)))
    );
    for (row, expected) in [
        ("clay,low,yes", 0.3 * 0.2 * 0.1),
        ("sand,high,yes", 0.7 * 0.5 * 0.6),
        ("sand,low,no", 0.7 * 0.2 * 0.6),
    ] {
        let share = text(&many).lines().filter(|line| *line == row).count() as f64 / 4e4;
        assert_close(share, expected, 4.0 * (expected / 4e4f64).sqrt(), row);
    }
    let learned = run_as_is(json!({"task": "learn"}), &mut source(text(&many)));
    let truth = json!([["Soil", "Bloom"], ["Water", "Bloom"]]);
    let distance = |first: &Value| {
        let job = json!({"task": "distance", "first": first, "second": truth, "variables": ["Soil", "Water", "Bloom"]});
        let report = run(job, &mut source(""));
        ["shd", "precision", "recall"].map(|field| number(&report[field]))
    };
    assert_eq!(
        (distance(&learned["arcs"]), distance(&json!([["Bloom", "Soil"]]))),
        ([0.0, 1.0, 1.0], [2.0, 1.0, 0.5])
    );
}

#[test]
fn sampled_names_stay_text_in_a_spreadsheet() {
    let mut file = source(
        "variable \"=A1\" { type discrete [2] { \"@x, y\", -1 }; } probability (\"=A1\") { table 1, 0; }",
    );
    let mut sample = |verbatim: bool| {
        run(json!({"task": "sample", "rows": 1, "verbatim": verbatim}), &mut file)["text"].clone()
    };
    assert_eq!([sample(false), sample(true)], ["'=A1\n\"'@x, y\"\n", "=A1\n\"@x, y\"\n"]);
}
