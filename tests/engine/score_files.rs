//! Learning from the local scores in a `.jkl` file.

use dagsmith_core::math::Random;
use proptest::prelude::*;
use serde_json::json;

use crate::brute_force::*;
use crate::command_line::dagsmith;
use crate::harness::*;

const CHAIN: &str = "3\na 2\n-5 0\n-4.5 1 b\nb 2\n-3 1 a\n-5 0\nc 3\n-5 0\n-4 1 b\n-1 2 a b\n";

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_optimum_of_a_file_is_that_of_its_listed_families(n in 2..=5usize, limit in 0..=4usize, seed: u64) {
        let (mut random, mut file) = (Random::new(seed, 0), format!("{n}\r\n"));
        let mut scores = vec![vec![f64::NEG_INFINITY; 1 << n]; n];
        for (child, scores) in scores.iter_mut().enumerate() {
            // The empty set, too, may be missing.
            let mut sets: Vec<usize> = (0..6).map(|_| random.below(1 << n) & random.below(1 << n) & !(1 << child)).collect();
            sets.sort_unstable();
            sets.dedup();
            file += &format!("v{child:02} {}\r\n", sets.len());
            for set in sets {
                scores[set] = 100.0 * random.unit() - 70.0;
                let parents: String = members(set).map(|parent| format!(" v{parent:02}")).collect();
                file += &format!("{} {}{parents}\r\n", scores[set], set.count_ones());
            }
        }
        let (rules, mut file) = (Rules::random(n, limit, seed), source_named("scores.jkl", file));
        for rules in [Rules::none(n, limit), rules] {
            let best = optimum(&scores, |dag| rules.admit(dag));
            for algorithm in ["exact", "astar", "ilp"] {
                let job = json!({"task": "learn", "algorithm": algorithm, "maxParents": limit, "constraints": rules.to_json()});
                if best == f64::NEG_INFINITY {
                    refused(job, &mut file, "conflicting-constraints", &[]);
                    continue;
                }
                let report = run(job, &mut file);
                assert_eq!(report["status"], "optimal");
                assert_close(number(&report["score"]), best, 1e-9, algorithm);
                let dag = masks_of(&report["arcs"], n);
                assert_close((0..n).map(|child| scores[child][dag[child]]).sum(), best, 1e-9, "the arcs' own score");
            }
        }
    }
}

#[test]
fn exported_scores_give_the_tables_optimum() {
    let mut table = source(random_csv(14, 400, 3, 9));
    let exported = run_as_is(json!({"task": "local-scores"}), &mut table);
    let mut file = source_named("table.JKL", text(&exported["text"]));
    let best = number(&run_as_is(json!({"task": "learn"}), &mut table)["score"]);
    let report = run(json!({"task": "learn"}), &mut file);
    assert_eq!(
        (text(&report["status"]), text(&report["settings"]["score"]["name"])),
        ("optimal", "jkl")
    );
    assert_close(number(&report["score"]), best, 1e-12, "the optimum");
    for algorithm in ["tabu", "hc", "order"] {
        let report = run(json!({"task": "learn", "algorithm": algorithm, "work": 0.01}), &mut file);
        assert_eq!(report["status"], "heuristic");
        assert!(number(&report["score"]) <= best + 1e-9);
    }
}

#[test]
fn the_command_learns_from_a_file_of_scores() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("chain.jkl");
    std::fs::write(&path, CHAIN).unwrap();
    let summary =
        String::from_utf8(dagsmith(&["learn", path.to_str().unwrap()], "").stdout).unwrap();
    for part in ["Proved best", "any number of parents", "-9.000000 (jkl;", "Variables   3"] {
        assert!(summary.contains(part), "{summary}");
    }
}

#[test]
fn what_a_file_of_scores_cannot_do_is_refused() {
    let mut file = source_named("chain.jkl", CHAIN);
    refused(
        json!({"task": "learn", "algorithm": "mmhc"}),
        &mut file,
        "invalid-job",
        &["mmhc", "rows"],
    );
    refused(json!({"task": "compare"}), &mut file, "unreadable-table", &[".jkl"]);
    refused(
        json!({"task": "learn", "score": {"name": "jkl"}}),
        &mut case("chain.csv"),
        "invalid-job",
        &[".jkl"],
    );
    for (right, wrong, words) in [
        ("3\na", "4\na", &["declares 4"][..]),
        ("3\na", "three\na", &["Line 1", "number of variables"]),
        ("-4.5 1 b", "-4.5 1 z", &["Line 4", "\"z\""]),
        ("-4.5 1 b", "-4.5 1 a", &["Line 4", "own parent"]),
        ("-4.5 1 b", "NaN 1 b", &["Line 4", "score"]),
        ("-4.5 1 b", "-4.5 2 b", &["Line 4", "that many"]),
        ("-4.5 1 b", "-4.5 0", &["Line 4", "twice"]),
        ("c 3", "c 4", &["3 of the 4"]),
    ] {
        let mut file = source_named("chain.jkl", CHAIN.replace(right, wrong));
        refused(json!({"task": "learn"}), &mut file, "unreadable-scores", words);
    }
    let mut file = source_named("chain.jkl", CHAIN.replace("c 3", "c 9000000"));
    refused(json!({"task": "learn"}), &mut file, "too-large", &["limit of 5000000"]);
}
