//! FCI against all the ancestral graphs that have the same independences, and on tables.

use dagsmith_core::graph::{Constraints, Dag, Endpoint, Pag};
use dagsmith_core::math::Random;
use dagsmith_core::score::{IndependenceTest, TestResult};
use dagsmith_learn::pag_from;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::brute_force::{Masks, Rules, members, sets_of};
use crate::harness::*;
use crate::own_networks::{is_adjustment, random_dag};
use crate::separating::{ancestors, is_separated};
use crate::simulated::{Linear, name, rows_of};

struct Oracle<'a>(&'a Masks);

impl IndependenceTest for Oracle<'_> {
    fn test_each(
        &mut self,
        x: usize,
        others: &[usize],
        given: &[usize],
        visit: &mut dyn FnMut(usize, TestResult),
    ) {
        for &y in others {
            let is_apart = is_separated(self.0, [x, y], given.iter().map(|own| 1 << own).sum());
            visit(
                y,
                TestResult { statistic: if is_apart { 0.0 } else { 1e3 }, degrees_of_freedom: 1.0 },
            );
        }
    }
}

fn pairs(measured: usize) -> impl Iterator<Item = [usize; 2]> + Clone {
    (0..measured).flat_map(|b| (0..b).map(move |a| [a, b]))
}

/// By pair, and then by each set of the other measured variables.
fn separations(dag: &Masks, measured: usize) -> Vec<Vec<bool>> {
    let of_pair = |ends @ [a, b]: [usize; 2]| {
        let sets = (0..1 << measured).filter(|set| set & (1 << a | 1 << b) == 0);
        sets.map(|set| is_separated(dag, ends, set)).collect()
    };
    pairs(measured).map(of_pair).collect()
}

/// From the DAG that a random order of the measured variables, which are the first, allows.
fn found(dag: &Masks, measured: usize, random: &mut Random) -> Pag {
    let (mut start, mut earlier) = (vec![0; measured], 0);
    for child in random.permutation(measured) {
        let parents =
            members(earlier).filter(|&own| !is_separated(dag, [own, child], earlier - (1 << own)));
        (start[child], earlier) = (parents.map(|own| 1 << own).sum(), earlier | 1 << child);
    }
    let (start, rules) =
        (Dag::new(sets_of(&start)).unwrap(), Constraints::unconstrained(measured, measured));
    pag_from(&start, &rules, (&mut Oracle(dag), 0.05), &control()).unwrap()
}

/// The marks that all the equivalent ancestral graphs share. `None` if there are too many edges to try them all.
fn true_pag(dag: &Masks, measured: usize) -> Option<Pag> {
    let truth = separations(dag, measured);
    let edges = pairs(measured).zip(&truth).filter(|(_, sets)| !sets.contains(&true));
    let (edges, mut pag) = (Vec::from_iter(edges.map(|own| own.0)), Pag::empty(measured));
    let apart = Vec::from_iter(pairs(measured).filter(|ends| !edges.contains(ends)));
    for choice in 0..3usize.pow(Some(edges.len() as u32).filter(|&count| count < 10)?) {
        let mut other = vec![0; measured];
        for (place, &[a, b]) in edges.iter().enumerate() {
            match choice / 3usize.pow(place as u32) % 3 {
                0 => other[b] |= 1 << a,
                1 => other[a] |= 1 << b,
                _ => {
                    [other[a], other[b]] = [other[a], other[b]].map(|own| own | 1 << other.len());
                    other.push(0);
                }
            }
        }
        let mark = |at: usize, far: usize| match other[far] >> at & 1 {
            1 => Endpoint::Tail,
            _ => Endpoint::Arrow,
        };
        let is_sound =
            |at, far| mark(at, far) == Endpoint::Tail || ancestors(&other, 1 << far) >> at & 1 == 0;
        let agrees = |&[a, b]: &[usize; 2]| {
            let ends = [a, b];
            is_separated(
                &other,
                ends,
                ancestors(dag, 1 << a | 1 << b) & ((1 << measured) - 1) & !(1 << a | 1 << b),
            )
        };
        if edges.iter().all(|&[a, b]| is_sound(a, b) && is_sound(b, a))
            && apart.iter().all(agrees)
            && separations(&other, measured) == truth
        {
            for &[a, b] in &edges {
                let shared = |at, far| match pag.mark(far, at) {
                    Some(known) if known != mark(at, far) => Endpoint::Circle,
                    _ => mark(at, far),
                };
                pag.join([a, b], [shared(a, b), shared(b, a)]);
            }
        }
    }
    Some(pag)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn with_d_separation_as_its_test_it_gives_the_true_pag(seed: u64, measured in 4..8usize, hidden in 0..4usize) {
        let random = &mut Random::new(seed, 0);
        let mut dag = random_dag(measured, 1.9 / measured as f64, random);
        dag.resize(measured + hidden, 0);
        for cause in measured..dag.len() {
            random.permutation(measured)[..2].iter().for_each(|&child| dag[child] |= 1 << cause);
        }
        let pag = found(&dag, measured, random);
        if let Some(truth) = true_pag(&dag, measured) {
            assert_eq!(pag, truth);
        }
        for ends in pairs(measured).filter(|&ends| pag.identifies(ends)) {
            assert!((0..1 << measured).any(|set| is_adjustment(&dag, ends, set)), "{ends:?}");
        }
    }
}

/// An example of Spirtes, Glymour and Scheines (2000), with the hidden causes last.
#[test]
fn a_pair_is_separated_by_a_variable_that_is_next_to_neither() {
    let [_, b, c, d, _, f, h, t, u] = std::array::from_fn(|own| 1 << own);
    let dag = vec![d | t, t | f, 0, u | h, b | u, c, c, 0, 0];
    assert!(is_separated(&dag, [0, 4], b | d | f) && !is_separated(&dag, [0, 4], b | d));
    let truth = true_pag(&dag, 7).unwrap();
    for seed in 0..20 {
        assert_eq!(found(&dag, 7, &mut Random::new(seed, 0)), truth);
    }
}

/// a causes b, d causes c, b and c share a hidden cause, and c causes e.
fn confounded() -> String {
    rows_of(["a", "b", "c", "d", "e"], (2000, 1), |random| {
        let [a, d, hidden] = [(); 3].map(|()| random.normal());
        let [b, c] = [a, d].map(|own| own + hidden + random.normal());
        [a, b, c, d, c + random.normal()]
    })
}

fn marks_in(pag: &Value, [a, b]: [&str; 2]) -> Option<[&'static str; 2]> {
    items(pag).iter().find_map(|edge| {
        let place = |name: &str| items(&edge["between"]).iter().position(|own| own == name);
        let mark = |place: usize| {
            ["tail", "circle", "arrow"].into_iter().find(|own| edge["marks"][place] == *own)
        };
        Some([mark(place(a)?)?, mark(place(b)?)?])
    })
}

#[test]
fn a_hidden_cause_is_found_resampled_exported_and_heeded_by_an_effect() {
    let table = &mut source(confounded());
    let report = run(json!({"task": "learn", "algorithm": "fci"}), table);
    let (pag, arcs) = (&report["pag"], &report["arcs"]);
    assert_eq!((items(pag).len(), &report["status"]), (4, &json!("heuristic")));
    assert_eq!(
        [["a", "b"], ["b", "c"], ["d", "c"], ["c", "e"]].map(|ends| marks_in(pag, ends).unwrap()),
        [["circle", "arrow"], ["arrow", "arrow"], ["circle", "arrow"], ["tail", "arrow"]]
    );
    for (format, parts) in [
        ("tetrad", ["a o-> b", "b <-> c", "c --> e"]),
        ("dagitty", ["pag {", "\"a\" @-> \"b\"", "\"b\" <-> \"c\""]),
        ("dot", ["arrowtail=odot", "arrowtail=normal", "\"c\" -> \"e\"\n"]),
        ("arc-list", ["from,to,edge", "a,b,o->", "b,c,<->"]),
    ] {
        let written =
            run(json!({"task": "fit", "arcs": arcs, "pag": pag, "format": format}), table);
        assert!(parts.iter().all(|part| text(&written["text"]).contains(part)), "{written}");
    }
    for (cause, outcome, is_open) in [("b", "c", true), ("a", "b", true), ("c", "e", false)] {
        let job =
            json!({"task": "effect", "adjust": [], "pag": pag, "cause": cause, "outcome": outcome});
        assert_eq!(run(job, table)["mayBeConfounded"], is_open, "{cause} on {outcome}");
    }
    let strength =
        run(json!({"task": "arc-strength", "algorithm": "fci", "replicates": 30}), table);
    let is_shared =
        |edge: &&Value| [&edge["from"], &edge["to"]].iter().all(|end| **end == "b" || **end == "c");
    let commonest = &items(&strength["edges"]).iter().find(is_shared).unwrap()["kinds"][0];
    assert!(
        commonest["marks"] == json!(["arrow", "arrow"]) && number(&commonest["share"]) > 0.6,
        "{commonest}"
    );
}

#[test]
fn the_rules_are_obeyed() {
    for seed in 0..40 {
        let (rules, table) =
            (Rules::random(6, 4, seed), Linear::new(6, 300, seed).csv(|_, x| x.to_string()));
        let job = json!({"task": "learn", "algorithm": "fci", "constraints": rules.to_json()});
        let report = match try_run(job, &mut source(table)) {
            Err(failure) if failure.code == "conflicting-constraints" => continue,
            report => report.unwrap(),
        };
        let marks = |from: usize, to: usize| marks_in(&report["pag"], [&name(from), &name(to)]);
        for &(from, to) in &rules.required {
            assert_eq!(marks(from, to), Some(["tail", "arrow"]));
        }
        for (from, to) in pairs(6).flat_map(|[a, b]| [(a, b), (b, a)]) {
            let mut dag = vec![0; 6];
            rules.required.iter().chain([&(from, to)]).for_each(|&(from, to)| dag[to] |= 1 << from);
            let is_barred = !rules.admit(&dag);
            assert!(!is_barred || marks(from, to).is_none_or(|own| own[0] == "arrow"), "{seed}");
        }
    }
}

#[test]
fn it_has_under_half_the_wrong_marks_of_causal_learn_on_the_corpus() {
    let Some(Corpus(folder)) = Corpus::find() else { return };
    let truths: Value =
        serde_json::from_slice(&std::fs::read(folder.join("designs/truth.json")).unwrap()).unwrap();
    let (mut ours, mut theirs) = (0, 0);
    for case in items(&truths["cases"]).iter().filter(|case| case["kind"] == "hidden") {
        let table = &mut open(&folder.join(format!("designs/{}.csv", text(&case["dataset"]))));
        let wrong = |pag: &Value| {
            let ends = pairs(20).flat_map(|[a, b]| [[name(a), name(b)], [name(b), name(a)]]);
            ends.filter(|[a, b]| {
                [pag, &case["pag"]]
                    .map(|own| marks_in(own, [a, b]).map(|marks| marks[0]))
                    .windows(2)
                    .any(|own| own[0] != own[1])
            })
            .count()
        };
        ours += wrong(&run(json!({"task": "learn", "algorithm": "fci"}), table)["pag"]);
        theirs += wrong(&case["causalLearn"]);
    }
    assert!(2 * ours < theirs, "{ours} and {theirs}");
}
