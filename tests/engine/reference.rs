//! Scores, tests and searches against bnlearn, GOBNILP and others, on the public corpus.

use std::collections::{BTreeMap, BTreeSet};

use dagsmith_core::score::{DegreesOfFreedom, IndependenceTest, IndependenceTester, indicators_of};
use serde_json::{Value, json};

use crate::harness::*;

#[test]
fn local_scores() {
    let Some(corpus) = Corpus::find() else { return };
    let mut tables = BTreeMap::new();
    for case in corpus.cases("local-scores") {
        let table =
            tables.entry(case["dataset"].to_string()).or_insert_with(|| corpus.table(&case));
        let arcs: Vec<_> =
            items(&case["parents"]).iter().map(|parent| [parent, &case["child"]]).collect();
        let priors = [
            ("bdeu_0.1", "bdeu", 0.1),
            ("bdeu_1", "bdeu", 1.0),
            ("bdeu_10", "bdeu", 10.0),
            ("bds_1", "bds", 1.0),
        ];
        let others = [
            ("k2", "k2"),
            ("loglik", "loglik"),
            ("bic", "bic"),
            ("aic", "aic"),
            ("fnml_exact", "fnml"),
            ("qnml_exact", "qnml"),
        ];
        for (key, name, ess) in priors.into_iter().chain(others.map(|(key, name)| (key, name, 1.0)))
        {
            let Some(expected) = case[key].as_f64() else { continue };
            let report = run_as_is(
                json!({"task": "score", "arcs": arcs, "score": {"name": name, "ess": ess}}),
                table,
            );
            assert_close(
                number(&report["families"][text(&case["child"])]),
                expected,
                1e-9,
                format!("{key} of {case}"),
            );
        }
    }
}

#[test]
fn independence_tests() {
    let Some(corpus) = Corpus::find() else { return };
    for case in corpus.cases("citests") {
        let data = corpus.dataset(&case);
        let indicators = indicators_of(&data, &control()).unwrap();
        let find = |name: &Value| data.schema().find(text(name)).unwrap();
        let given: Vec<usize> = items(&case["given"]).iter().map(find).collect();
        for (key, degrees) in
            [("mi", DegreesOfFreedom::Unadjusted), ("mi_adf", DegreesOfFreedom::Adjusted)]
        {
            let mut results = Vec::new();
            IndependenceTester::new(&data, &indicators, degrees).test_each(
                find(&case["x"]),
                &[find(&case["y"])],
                &given,
                &mut |_, test| results.push(test),
            );
            assert_close(results[0].statistic, number(&case[key]["statistic"]), 1e-9, &case);
            assert_eq!(results[0].degrees_of_freedom, number(&case[key]["df"]), "{key} of {case}");
            let (found, expected) =
                (libm::exp(results[0].ln_p_value()), number(&case[key]["p_value"]));
            assert!(
                (found - expected).abs() <= 1e-7 * expected + 1e-300,
                "p = {found} for {key} of {case}"
            );
        }
    }
}

pub fn edge_set(edges: &Value, directed: bool) -> BTreeSet<[&str; 2]> {
    let ends = items(edges).iter().map(|edge| (text(&edge[0]), text(&edge[1])));
    ends.map(|(a, b)| if directed || a < b { [a, b] } else { [b, a] }).collect()
}

#[test]
fn equivalence_classes_and_distances() {
    let Some(corpus) = Corpus::find() else { return };
    for case in corpus.cases("graphs") {
        let names: Vec<&str> = items(&case["nodes"]).iter().map(text).collect();
        let mut table =
            source(format!("{}\n{}\n", names.join(","), vec!["x"; names.len()].join(",")));
        for graph in [&case["a"], &case["b"]] {
            let report = run_as_is(json!({"task": "score", "arcs": graph["arcs"]}), &mut table);
            assert_eq!(
                edge_set(&report["cpdag"]["directed"], true),
                edge_set(&graph["directed"], true)
            );
            assert_eq!(
                edge_set(&report["cpdag"]["undirected"], false),
                edge_set(&graph["undirected"], false)
            );
        }
        let report = run_as_is(
            json!({"task": "distance", "first": case["a"]["arcs"], "second": case["b"]["arcs"]}),
            &mut table,
        );
        assert_eq!(report["shd"], case["shd"]);
    }
}

#[test]
fn chow_liu_trees() {
    let Some(corpus) = Corpus::find() else { return };
    for case in corpus.cases("chow-liu") {
        let mut table = corpus.table(&case);
        let [tree, empty] = ["chow-liu", "empty"].map(|algorithm| {
            run_as_is(
                json!({"task": "learn", "algorithm": algorithm, "score": {"name": "loglik"}}),
                &mut table,
            )
        });
        let information =
            (number(&tree["score"]) - number(&empty["score"])) / number(&tree["rows"]);
        assert_close(information, number(&case["total_mi"]), 1e-9, &case["dataset"]);
    }
}

/// Our score's lead over bnlearn's, as a share of it, for each of its finished runs. Ascending.
fn leads_over_bnlearn(corpus: &Corpus, algorithm: &str) -> Vec<f64> {
    let mut leads = Vec::new();
    for case in corpus.cases("heuristics") {
        let mut table = corpus.table(&case);
        for theirs in items(&case["runs"])
            .iter()
            .filter(|theirs| theirs["algorithm"] == algorithm && theirs["status"] == "ok")
        {
            let ours = run_as_is(
                json!({"task": "learn", "algorithm": algorithm, "maxParents": theirs["maxp"]}),
                &mut table,
            );
            leads.push(1.0 - number(&ours["score"]) / number(&theirs["bdeu"]));
        }
    }
    leads.sort_by(f64::total_cmp);
    leads
}

#[test]
fn tabu_is_as_good_as_bnlearns() {
    let Some(corpus) = Corpus::find() else { return };
    let leads = leads_over_bnlearn(&corpus, "tabu");
    assert!(leads[leads.len() / 2] >= -1e-12);
    assert!(leads[leads.len() / 20] >= -0.02);
}

#[test]
fn mmhc_is_within_five_percent_of_bnlearns() {
    let Some(corpus) = Corpus::find() else { return };
    assert!(leads_over_bnlearn(&corpus, "mmhc")[0] >= -0.05);
}

fn check_optima(algorithm: &str, applies: impl Fn(&Value) -> bool) {
    let Some(corpus) = Corpus::find() else { return };
    let cases: Vec<Value> = corpus.cases("optima").into_iter().filter(applies).collect();
    assert!(cases.len() > 30);
    for case in cases {
        let job = json!({"task": "learn", "algorithm": algorithm, "maxParents": case["maxParents"], "score": {"name": "bdeu", "ess": case["ess"]}});
        let report = run_as_is(job, &mut corpus.table(&case));
        let what = format!("{} at limit {}", case["dataset"], case["maxParents"]);
        assert_eq!(report["status"], "optimal", "{what}");
        assert_close(number(&report["score"]), number(&case["score"]), 1e-9, what);
    }
}

fn under(case: &Value, key: &str, most: f64) -> bool {
    case[key].as_f64().is_some_and(|value| value < most)
}

#[test]
fn exact_proves_the_optima() {
    check_optima("exact", |case| under(case, "peerSeconds", 60.0));
}

/// No other program proved these, so our two unrelated solvers check each other.
#[test]
fn astar_and_ilp_agree_beyond_the_peers() {
    let Some(corpus) = Corpus::find() else { return };
    let case =
        corpus.cases("unproved").into_iter().find(|case| case["dataset"] == "kr-vs-kp").unwrap();
    let [astar, ilp] = ["astar", "ilp"].map(|algorithm| {
        run_as_is(
            json!({"task": "learn", "algorithm": algorithm, "maxParents": 2}),
            &mut corpus.table(&case),
        )
    });
    assert_eq!((text(&astar["status"]), text(&ilp["status"])), ("optimal", "optimal"));
    assert_close(number(&astar["score"]), number(&ilp["score"]), 1e-10, "the optimum");
    assert!((number(&case["bestScore"])..=number(&case["bound"])).contains(&number(&ilp["score"])));
}

#[test]
fn astar_proves_the_optima() {
    check_optima("astar", |case| under(case, "peerSeconds", 5.0) && under(case, "variables", 21.0));
}

#[test]
fn ilp_proves_the_optima() {
    check_optima("ilp", |case| {
        under(case, "peerSeconds", 5.0) && under(case, "gobnilpSeconds", 2.0)
    });
}
