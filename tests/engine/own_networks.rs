//! A person's own network: its adjustment sets against brute force, the level of its tests, and its files.

use std::collections::BTreeSet;

use dagsmith_core::math::Random;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::brute_force::{Masks, arcs_of, members};
use crate::command_line::dagsmith;
use crate::effects::covers;
use crate::harness::*;
use crate::separating::{ancestors, is_separated};
use crate::simulated::{name, rows_of};

pub fn mask_of(names: &Value) -> usize {
    items(names).iter().map(|own| 1 << text(own)[1..].parse::<usize>().unwrap()).sum()
}

pub fn random_dag(variables: usize, density: f64, random: &mut Random) -> Masks {
    let (order, mut dag) = (random.permutation(variables), vec![0; variables]);
    for (place, &child) in order.iter().enumerate() {
        dag[child] = order[..place]
            .iter()
            .filter(|_| random.unit() < density)
            .map(|parent| 1 << parent)
            .sum();
    }
    dag
}

/// The adjustment criterion (Shpitser, VanderWeele and Robins, 2010).
pub fn is_adjustment(dag: &Masks, ends @ [cause, outcome]: [usize; 2], set: usize) -> bool {
    let follows = |own: usize| ancestors(dag, 1 << own) >> cause & 1 == 1 && own != cause;
    let on_path: usize =
        members(ancestors(dag, 1 << outcome)).filter(|&own| follows(own)).map(|own| 1 << own).sum();
    let mut cut = dag.clone();
    members(on_path).for_each(|child| cut[child] &= !(1 << cause));
    set & (1 << cause | 1 << outcome) == 0
        && ancestors(dag, set) & on_path == 0
        && is_separated(&cut, ends, set)
}

fn subsets(mask: usize) -> impl Iterator<Item = usize> + Clone {
    (0..=mask).filter(move |set| set & !mask == 0)
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_adjustment_sets_are_the_minimal_ones_among_all_sets(seed: u64, hidden in 0..3usize, density in 0.2..0.55) {
        let (dag, measured) = (random_dag(9, density, &mut Random::new(seed, 0)), 9 - hidden);
        let job = json!({
            "task": "adjustment-sets", "variables": Vec::from_iter((0..measured).map(name)), "arcs": arcs_of(&dag),
            "latent": Vec::from_iter((measured..9).map(name)), "cause": "v00", "outcome": "v01",
        });
        let valid = Vec::from_iter(subsets((1 << measured) - 4).filter(|&set| is_adjustment(&dag, [0, 1], set)));
        let minimal = valid.iter().copied().filter(|set| valid.iter().all(|other| other == set || other & !set != 0));
        let mut found = Vec::from_iter(items(&run(job, &mut source(""))["sets"]).iter().map(mask_of));
        found.sort_unstable();
        assert_eq!(found, Vec::from_iter(minimal));
    }

    #[test]
    fn every_pair_that_can_be_separated_is_tested_by_a_minimal_set(seed: u64, density in 0.2..0.5) {
        let dag = random_dag(8, density, &mut Random::new(seed, 0));
        let job = json!({"task": "test-network", "arcs": arcs_of(&dag), "latent": ["v06", "v07"]});
        let report = run_as_is(job, &mut source(random_csv(6, 40, 2, 1)));
        let mut tested = BTreeSet::new();
        for test in items(&report["tests"]) {
            let (pair, given) = (mask_of(&json!([test["first"], test["second"]])), mask_of(&test["given"]));
            let ends = Vec::from_iter(members(pair)).try_into().unwrap();
            assert!(tested.insert(pair) && given < 64);
            assert!(subsets(given).all(|set| is_separated(&dag, ends, set) == (set == given)));
        }
        for pair in subsets(63).filter(|pair| pair.count_ones() == 2) {
            let ends = Vec::from_iter(members(pair)).try_into().unwrap();
            assert_eq!(tested.contains(&pair), subsets(63 - pair).any(|set| is_separated(&dag, ends, set)));
        }
        assert!(items(&report["tests"]).is_sorted_by_key(|test| number(&test["pValue"])));
    }
}

/// a causes b and c, which cause d, which causes e.
fn diamond(seed: u64, kind: &str) -> String {
    rows_of(["a", "b", "c", "d", "e"], (400, seed), |random| {
        let mut child = |mean: f64| match kind {
            "curved" => libm::tanh(2.0 * mean) + 0.3 * mean * mean + random.normal(),
            "uneven" => mean + libm::exp(0.5 * libm::tanh(mean)) * random.normal(),
            "yes or no" => f64::from(mean + random.normal() > 0.4),
            _ => 0.8 * mean + random.normal(),
        };
        let a = child(0.0);
        let (b, c) = (child(a), child(a));
        let d = child((b + c) / 2.0);
        [a, b, c, d, child(d)].map(|own| if kind == "skewed" { libm::exp(0.7 * own) } else { own })
    })
}

#[test]
fn a_true_network_fails_one_time_in_twenty_and_one_that_lacks_an_arc_fails_there() {
    let arcs = [["a", "b"], ["a", "c"], ["b", "d"], ["c", "d"], ["d", "e"]];
    for kind in ["straight", "curved", "skewed", "uneven", "yes or no"] {
        let worst = |arcs: &[[&str; 2]], seed| {
            run(json!({"task": "test-network", "arcs": arcs}), &mut source(diamond(seed, kind)))["tests"][0].take()
        };
        let failed = (0..200).filter(|&seed| number(&worst(&arcs, seed)["pValue"]) < 0.05).count();
        assert!((1..=17).contains(&failed), "{kind}: {failed} of 200");
        let test = worst(&arcs[..4], 1);
        assert!(
            test["fails"] == true && [&test["first"], &test["second"]].contains(&&json!("e")),
            "{kind}: {test}"
        );
    }
}

/// Two hidden causes meet in m, which is no confounder. z is one.
fn m_bias() -> String {
    rows_of(["m", "z", "x", "y"], (2000, 1), |random| {
        let [u, v, z] = [(); 3].map(|()| random.normal());
        let x = u + z + random.normal();
        [u + v + 0.3 * random.normal(), z, x, 0.5 * x + v + z + random.normal()]
    })
}

const M_BIAS: &str = "dag {\nbb=\"0,0,1,1\"\nu [latent,pos=\"-1.5,2\"]\nx [exposure]; z->{x y}\nm<-u->x->y [pos=\"1,1\"]\n\"m\" <-> y\n}";

#[test]
fn a_network_with_unmeasured_variables_is_obeyed() {
    let file = run(json!({"task": "describe"}), &mut source(M_BIAS));
    assert_eq!(file["latent"], json!(["u", "Cause of m and y"]));
    let own = json!({"arcs": file["arcs"], "latent": file["latent"]});
    let asked = with(
        own.clone(),
        json!({"task": "effect", "cause": "x", "outcome": "y", "directions": "given"}),
    );
    let table = &mut source(m_bias());
    let report = run(asked.clone(), table);
    let [effect] = items(&report["effects"]) else { panic!("{report}") };
    assert!(effect["adjustment"] == json!(["z"]) && covers(effect, 0.5), "{effect}");
    let biased = run(with(asked.clone(), json!({"adjust": ["z", "m"]})), table);
    assert!(biased["colliders"] == json!(["m"]) && !covers(&biased["effects"][0], 0.5));
    let unseen = run(with(asked, json!({"latent": ["u", "z", "Cause of m and y"]})), table);
    assert_eq!(
        [&unseen["effects"][0]["estimate"], &unseen["effects"][0]["noInterval"]],
        [&Value::Null, &json!("no-adjustment")]
    );

    let scored = run(with(own.clone(), json!({"task": "score"})), table);
    assert_eq!((items(&scored["arcs"]).len(), items(&scored["unmeasured"]["arcs"]).len()), (3, 4));
    for format in ["dagitty", "tetrad"] {
        let written = run(with(own.clone(), json!({"task": "fit", "format": format})), table);
        let read = run(json!({"task": "describe"}), &mut source(text(&written["text"])));
        assert_eq!(
            (&read["format"], items(&read["arcs"]).len(), items(&read["latent"]).len()),
            (&json!(format), 7, 2)
        );
    }
    let ring = json!({"task": "score", "arcs": [["x", "u"], ["u", "x"]], "latent": ["u"]});
    refused(ring, table, "cycle", &["u"]);
}

#[test]
fn dagitty_and_tetrad_are_read_as_people_paste_them() {
    let arcs = |text: &str| {
        let file = run(json!({"task": "describe"}), &mut source(text));
        BTreeSet::from_iter(items(&file["arcs"]).iter().map(|arc| format!("{} {}", arc[0], arc[1])))
    };
    let chain = arcs("a -> b\nb -> c");
    for text in [
        "dag{a->b->c}",
        "\u{feff}DAG G {\r\n c <- b <- a ;\r\n}\r\n",
        "g <- dagitty('dag {\na -> b; b -> c\n}')",
        "Graph Nodes:\na;b;c\n\nGraph Edges:\n1. a --> b\n2. c <-- b dd nl\n\nGraph Attributes:\nBIC: -12.5\n",
        "Graph Nodes:\r\na,b,c\r\n\r\nGraph Edges:\r\n1. a --> b [a --> b]:0.9;[no edge]:0.1;\r\n2. b --> c\r\n",
    ] {
        assert_eq!(arcs(text), chain, "{text}");
    }
    let deep = format!("dag {}", "{".repeat(100_000));
    for (text, words) in [
        ("dag {\na -> b\nb -- c\n}", &["Line 3", "direction open"][..]),
        ("Graph Nodes:\na;b\n\nGraph Edges:\n1. a o-> b", &["Line 5", "direction open"]),
        ("dag { a -> b", &["closing brace"]),
        ("dag { a -> b -> a }", &["cycle"]),
        ("dag { a -> \"b }", &["quote"]),
        ("dag { a => b }", &["expected a name"]),
        (&deep, &["nested"]),
    ] {
        refused(json!({"task": "describe"}), &mut source(text), "unreadable-network", words);
    }
}

#[test]
fn the_command_tests_a_network_and_gives_its_sets_and_its_effect() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    let [table, right, wrong] =
        [("own.csv", &*m_bias()), ("own.txt", M_BIAS), ("wrong.txt", "dag { z -> x -> y }")].map(
            |(name, contents)| {
                std::fs::write(folder.join(name), contents).unwrap();
                folder.join(name).display().to_string()
            },
        );
    let said = |arguments: &[&str]| String::from_utf8(dagsmith(arguments, "").stdout).unwrap();
    assert!(said(&["test-network", &table, &right]).contains("against 0 of the 1"));
    assert!(said(&["test-network", &table, &wrong]).contains("z and y, given x"));
    assert_eq!(said(&["adjustment-sets", &right, "x", "y"]).trim(), "{z}");
    let effect = ["effect", &table, "--cause", "x", "--outcome", "y"];
    assert!(said(&[&effect[..], &["--network", &right]].concat()).contains("adjusted for z\n"));
    assert!(said(&[&effect[..], &["--adjust", "z,m"]].concat()).contains("adjusted for m, z"));
}
