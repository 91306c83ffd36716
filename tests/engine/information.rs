//! Estimated gaps and corrected scales count only for what the table knows.

use dagsmith_core::math::Random;
use serde_json::{Value, json};

use crate::harness::*;
use crate::simulated::{answer, edges_of, rows_of};

/// a → b, with a slope of 0.7, and c and d apart. Each cell is blank by that chance.
fn gappy(blank: f64, seed: u64) -> dagsmith::api::Source {
    source(rows_of(["a", "b", "c", "d"], (400, seed), |random| {
        let [a, b, c, d] = [(); 4].map(|()| random.normal());
        [a, 0.7 * a + 0.7 * b, c, d].map(|x| if random.unit() < blank { f64::NAN } else { x })
    }))
}

/// Each share has 30 tables of five unrelated pairs. At a rate of 5%, more than 15 of 150 has a chance of 0.4%.
#[test]
fn gaps_make_no_edges_and_hide_few() {
    for blank in [0.1, 0.3, 0.6] {
        let (mut false_edges, mut found, mut likely) = ([0; 2], [0; 2], 0);
        for table in &mut Vec::from_iter((0..30).map(|seed| gappy(blank, seed))) {
            for (place, algorithm) in ["exact", "pc"].into_iter().enumerate() {
                let edges = edges_of(&run(json!({"task": "learn", "algorithm": algorithm}), table));
                let is_found = usize::from(edges.contains(&"a-b".into()));
                (found[place], false_edges[place]) =
                    (found[place] + is_found, false_edges[place] + edges.len() - is_found);
            }
            let arcs = run(json!({"task": "arc-posterior"}), table)["arcs"].clone();
            let is_false = |arc: &&Value| text(&arc["from"]).max(text(&arc["to"])) > "b";
            likely += items(&arcs)
                .iter()
                .filter(is_false)
                .filter(|arc| number(&arc["probability"]) > 0.475)
                .count();
        }
        let holds = false_edges[0] <= 6
            && false_edges[1] <= 15
            && found.iter().all(|&own| own >= 28)
            && likely <= 2;
        assert!(holds, "{blank}: {false_edges:?} false, {found:?} found, {likely} sure");
    }
}

/// An edge's evidence is half the rows times −ln(1 − r²), less its price. Here r² is a half.
#[test]
fn an_edge_has_the_evidence_of_the_rows_that_hold_both_its_ends() {
    for blank in [0.1, 0.3, 0.6] {
        let evidence = |seed: u64| {
            let table = &mut gappy(blank, seed);
            let [with, without] = [json!([["a", "b"]]), json!([])]
                .map(|arcs| number(&run(json!({"task": "score", "arcs": arcs}), table)["score"]));
            with - without
        };
        let expected =
            200.0 * (1.0 - blank) * (1.0 - blank) * libm::log(2.0) - 0.75 * libm::log(400.0);
        assert_close((0..12).map(evidence).sum::<f64>() / 12.0, expected, 0.25, blank);
    }
}

/// At a true rate of 95%, fewer than 89 of 100 has a chance of 0.4%.
#[test]
fn intervals_hold_the_truth_whatever_is_blank() {
    for blank in [0.1, 0.3, 0.6] {
        let holds = |seed: &u64| {
            let random = &mut Random::new(*seed, 0);
            let mut row = |_| {
                let a = random.unit() < 0.5;
                let cells = [a, a != (random.unit() < 0.2)].map(|own| {
                    if random.unit() < blank {
                        ""
                    } else if own {
                        "yes"
                    } else {
                        "no"
                    }
                });
                format!("\n{},{},k{}", cells[0], cells[1], random.below(2))
            };
            let table =
                &mut source(format!("a,b,other{}", String::from_iter((0..300).map(&mut row))));
            let job = json!({"task": "query", "arcs": [["a", "b"]], "evidence": {"a": "yes"}, "replicates": 200});
            let ends = run(job, table)["intervals"]["b"]["yes"].clone();
            (number(&ends[0])..number(&ends[1])).contains(&0.8)
        };
        let count = (0..100).filter(holds).count();
        assert!(count >= 89, "{blank}: {count}");
    }
}

#[test]
fn columns_that_never_meet_make_no_collider() {
    let table = &mut answer("never_together.csv");
    for algorithm in ["exact", "tabu", "ges", "mmhc", "pc"] {
        let report = run(json!({"task": "learn", "algorithm": algorithm}), table);
        assert_eq!(edges_of(&report), ["study-test_a", "study-test_b"], "{algorithm}");
        assert_eq!(report["pdag"]["directed"], json!([]), "{algorithm}");
    }
}

/// Of 300 tables. At a rate of 5%, more than 26 has a chance of 0.3%.
fn joined_scales(job: Value, link: f64) -> usize {
    let is_joined = |seed: &u64| {
        let table = rows_of(["q1", "q2", "q3"], (500, *seed), |random| {
            let [x, y, z] = [(); 3].map(|()| random.normal());
            let own = (1.0 - link * link).sqrt();
            [link * z + own * x, link * z + own * y, z]
                .map(|x| 1.0 + [0.5, 1.1, 1.6].partition_point(|&cut| cut < x) as f64)
        });
        edges_of(&run(job.clone(), &mut source(table))).contains(&"q1-q2".into())
    };
    (0..300).filter(is_joined).count()
}

#[test]
fn tests_and_bge_hold_their_level_on_skewed_scales() {
    let (pc, bge) = (
        json!({"task": "learn", "algorithm": "pc"}),
        json!({"task": "learn", "score": {"name": "bge"}}),
    );
    let found = [
        joined_scales(pc.clone(), 0.0),
        joined_scales(pc.clone(), 0.7),
        joined_scales(bge.clone(), 0.0),
    ];
    assert!(found[0] <= 26 && found[1] <= 26 && found[2] <= 6, "{found:?}");
    for job in [pc, bge] {
        let report = run(job, &mut answer("independent_skewed_scales.csv"));
        assert!(items(&report["arcs"]).len() <= 3, "{}", report["arcs"]);
    }
}
