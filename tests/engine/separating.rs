//! D-separation against the moral graph of the ancestors (Lauritzen et al., 1990), and typed-in networks.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::brute_force::{Masks, all_dags, arcs_of, members};
use crate::command_line::dagsmith;
use crate::harness::*;
use crate::simulated::name;

pub fn ancestors(dag: &Masks, set: usize) -> usize {
    (0..dag.len()).fold(set, |set, _| members(set).fold(set, |set, child| set | dag[child]))
}

pub fn is_separated(dag: &Masks, [first, second]: [usize; 2], given: usize) -> bool {
    let kept = members(ancestors(dag, given | 1 << first | 1 << second));
    let families: Vec<usize> = kept.map(|child| (dag[child] | 1 << child) & !given).collect();
    let spread = |set: usize| families.iter().filter(|&own| own & set != 0).fold(set, |a, b| a | b);
    (0..dag.len()).fold(1 << first, |set, _| spread(set)) >> second & 1 == 0
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn separation_agrees_with_the_moral_graph_and_its_path_is_open(index in 0..29281usize, others in 0..8usize) {
        let (dag, given) = (&all_dags(5)[index], others << 2);
        let job = json!({
            "task": "separation", "variables": Vec::from_iter((0..5).map(name)), "arcs": arcs_of(dag),
            "first": "v00", "second": "v01", "given": Vec::from_iter(members(given).map(name)),
        });
        let report = run(job, &mut source(""));
        assert_eq!(report["separated"], is_separated(dag, [0, 1], given));
        assert_eq!(report["separated"], report["path"].is_null());
        let Some(path) = report["path"].as_array() else { return Ok(()) };
        let path: Vec<usize> = path.iter().map(|own| text(own)[1..].parse().unwrap()).collect();
        let has = |from: usize, to: usize| dag[to] >> from & 1 == 1;
        assert_eq!([path[0], path[path.len() - 1]], [0, 1]);
        assert!((0..path.len()).all(|place| !path[..place].contains(&path[place])));
        assert!(path.windows(2).all(|step| has(step[0], step[1]) || has(step[1], step[0])));
        for step in path.windows(3) {
            let collides = has(step[0], step[1]) && has(step[2], step[1]);
            assert_eq!(items(&report["colliders"]).contains(&json!(name(step[1]))), collides);
            assert!(if collides { ancestors(dag, given) } else { !given } >> step[1] & 1 == 1);
        }
    }
}

#[test]
fn the_command_says_which_path_is_open() {
    let said = |more: &[&str]| {
        let arguments = [&["separation", "shuffled_rows.bif", "Soil", "Water"], more].concat();
        String::from_utf8(dagsmith(&arguments, "").stdout).unwrap()
    };
    assert!(said(&[]).starts_with("D-separated"));
    assert!(said(&["--given", "Bloom"]).contains("Soil - Bloom - Water"));
}

fn lawn(rain: Value, wet: Value) -> Value {
    json!({"task": "compose", "variables": [
        {"name": "wet lawn", "states": ["no", "yes"], "parents": ["rain"], "probabilities": wet},
        with(json!({"name": "rain", "states": ["no", "yes"], "parents": [], "probabilities": [[0.8, 0.2]]}), rain),
    ]})
}

#[test]
fn a_typed_network_answers_by_bayes_rule() {
    let job = with(lawn(json!({}), json!([[0.9, 0.1], [0.3, 0.7]])), json!({"format": "xmlbif"}));
    let mut file = source_named("lawn.xml", text(&run(job, &mut source(""))["text"]));
    let answer = run(json!({"task": "query", "evidence": {"wet lawn": "yes"}}), &mut file);
    assert_close(number(&answer["marginals"]["rain"]["yes"]), 0.14 / 0.22, 1e-12, "rain");
}

#[test]
fn a_typed_network_is_checked() {
    let even = || json!([[0.5, 0.5], [0.5, 0.5]]);
    for (job, cause) in [
        (lawn(json!({}), json!([[0.9, 0.4], [0.3, 0.7]])), "wet lawn"),
        (lawn(json!({}), json!([[1.5, -0.5], [0.3, 0.7]])), "wet lawn"),
        (lawn(json!({}), json!([[0.9, 0.1]])), "wet lawn"),
        (lawn(json!({"states": ["no", "no"]}), even()), "rain"),
        (lawn(json!({"parents": ["wet lawn"], "probabilities": even()}), even()), "cycle"),
    ] {
        refused(job, &mut source(""), "invalid-network", &[cause]);
    }
}
