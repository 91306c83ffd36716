//! Bounds on supersets, against scoring every family.

use std::collections::BTreeMap;

use dagsmith_core::dataset::{Dataset, Weighting};
use dagsmith_core::graph::{Constraints, Knowledge, ParentSet};
use dagsmith_core::math::Random;
use dagsmith_core::score::{BoundedScores, Candidates, FamilyScores, LocalScore, Score};
use dagsmith_learn::{Cache, EXACT, Problem, learn, learn_sharing};
use proptest::prelude::*;
use serde_json::json;

use crate::brute_force::{Rules, all_scores, members, optimum};
use crate::harness::*;

/// Tiers, and forbidden and required arcs that they allow, some variable often needing two parents.
fn knowledge(n: usize, seed: u64) -> Knowledge {
    let mut random = Random::new(seed, 2);
    let order = random.permutation(n);
    let mut arcs = |most: usize| -> Vec<(usize, usize)> {
        let ends = (0..random.below(most + 1)).map(|_| n - 1 - random.below(3));
        ends.collect::<Vec<_>>().iter().map(|&to| (order[random.below(to)], order[to])).collect()
    };
    let (required, mut forbidden) = (arcs(3), arcs(4));
    forbidden.retain(|arc| !required.contains(arc));
    let tiers = vec![order[..random.below(3)].to_vec(), order[n - random.below(3)..].to_vec()];
    Knowledge { required, forbidden, tiers }
}

/// With a copy of one column and a column that is nearly constant, which the entropy bound is for.
fn awkward_table(n: usize, rows: usize, states: usize, seed: u64) -> Dataset {
    let extend = |(row, line): (usize, &str)| match row {
        0 => format!("{line},copy,rare"),
        _ => format!("{line},{},{}", &line[..2], row % 23 == 1),
    };
    let csv = random_csv(n - 2, rows, states, seed);
    dataset_of_csv(&csv.lines().enumerate().map(extend).collect::<Vec<_>>().join("\n"))
}

fn bounded<'a>(score: &'a dyn LocalScore, constraints: &Constraints) -> BoundedScores<'a> {
    let bound = score.superset_bound(constraints.max_parents(), &control()).unwrap();
    let mut scores = BoundedScores::new(score, bound.unwrap(), constraints, &control()).unwrap();
    scores.raise_to(constraints.max_parents(), &control()).unwrap();
    scores
}

/// From every family, scored alone: those that beat all their admitted subsets by more than `lead`.
fn unbeaten(
    score: &dyn LocalScore,
    constraints: &Constraints,
    lead: f64,
) -> BTreeMap<(usize, ParentSet), f64> {
    let (n, mut found) = (score.variables(), BTreeMap::new());
    for child in 0..n {
        let mut best = vec![f64::NEG_INFINITY; 1 << n];
        for set in 0..1usize << n {
            let parents: ParentSet = members(set).collect();
            best[set] = members(set).map(|one| best[set ^ 1 << one]).fold(best[set], f64::max);
            if constraints.admits_family(child, &parents) {
                let own = score.family(child, &parents);
                found.extend((own > best[set] + lead).then_some(((child, parents), own)));
                best[set] = best[set].max(own);
            }
        }
    }
    found
}

fn assert_loses_nothing(score: &dyn LocalScore, constraints: &Constraints) {
    let scores = bounded(score, constraints);
    let candidates = Candidates::new(&scores, constraints.clone(), &control()).unwrap();
    // Where the limit is said not to bind, nothing beyond it may be needed either.
    let scope = candidates.scope().unwrap();
    assert!(scope.covers(constraints));
    let possible = unbeaten(score, scope, -1e-7);
    for (child, list) in candidates.lists().iter().enumerate() {
        for family in list {
            assert_close(family.score, possible[&(child, family.parents.clone())], 1e-9, child);
        }
    }
    for (child, parents) in unbeaten(score, scope, 1e-7).into_keys() {
        let is_kept = candidates.of(child).iter().any(|family| family.parents == parents);
        assert!(is_kept, "{parents:?} of {child} was lost");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn bounds_on_counts_lose_no_family(n in 6..=9usize, rows in 10..400usize, states in 2..=4usize, limit in 3..=9usize, penalty in 0.1..2.0, seed: u64) {
        let data = awkward_table(n, rows, states, seed);
        let mut random = Random::new(seed, 3);
        let counts: Vec<u32> = (0..rows).map(|_| random.below(4) as u32 + 1).collect();
        let codes = (0..n).map(|variable| data.codes(variable).to_vec().into()).collect();
        let counted = Dataset::of_schema(codes, data.schema().clone(), Weighting::Counts(counts));
        let bic = Score { penalty, ..score_named("bic") };
        for score in [bic.on(&data), bic.on(&counted), score_named("aic").on(&data)] {
            assert_loses_nothing(&*score, &Constraints::unconstrained(n, limit));
            assert_loses_nothing(&*score, &Constraints::new(n, limit, &knowledge(n, seed)).unwrap());
        }
    }

    #[test]
    fn bounds_on_regressions_lose_no_family(n in 6..=9usize, rows in 80..400usize, states in 2..=3usize, limit in 3..=9usize, penalty in 0.3..4.0, seed: u64) {
        let data = dataset_of_csv(&random_csv(n, rows, states, seed));
        prop_assume!(dagsmith_core::count::covariance_of(&data).determined.is_empty());
        let score = Score { penalty, ..score_named("bic-g") }.on(&data);
        assert_loses_nothing(&*score, &Constraints::unconstrained(n, limit));
        assert_loses_nothing(&*score, &Constraints::new(n, limit, &knowledge(n, seed)).unwrap());
    }

    #[test]
    fn no_limit_gives_the_best_of_all_networks(rows in 20..300usize, seed: u64) {
        let csv = random_csv(5, rows, 3, seed);
        let rules = Rules::random(5, 4, seed);
        for name in ["bic", "aic", "bdeu"] {
            let best = optimum(&all_scores(&dataset_of_csv(&csv), name, 1.0), |dag| rules.admit(dag));
            prop_assume!(best.is_finite());
            for limit in [json!("none"), json!(2)] {
                let job = json!({"task": "learn", "score": {"name": name}, "maxParents": limit, "constraints": rules.to_json()});
                let report = run_as_is(job, &mut source(&csv));
                assert!(report["coversAllNetworks"] == true || limit == 2);
                if report["coversAllNetworks"] == true {
                    assert_eq!(report["status"], "optimal");
                    assert_close(number(&report["score"]), best, 1e-9, name);
                }
            }
        }
    }
}

/// Its levels are long enough to be cut into many tasks, and are counted in both ways.
#[test]
fn a_wider_table_keeps_the_families_that_scoring_every_set_keeps() {
    for (n, rows, states) in [(18, 150, 2), (24, 2000, 5)] {
        let data = awkward_table(n, rows, states, 7);
        let score = score_named("bic").on(&data);
        let constraints = Constraints::new(n, 6, &knowledge(n, 4)).unwrap();
        let mut every = score.family_scores(&control()).unwrap();
        every.raise_to(6, &control()).unwrap();
        let kept = |scores: &dyn FamilyScores| {
            Candidates::new(scores, constraints.clone(), &control()).unwrap().lists().to_vec()
        };
        let sets =
            |lists: &[Vec<dagsmith_core::score::Family>]| -> Vec<std::collections::BTreeSet<_>> {
                lists
                    .iter()
                    .map(|list| list.iter().map(|one| one.parents.clone()).collect())
                    .collect()
            };
        let [alone, shared] =
            [1, 3].map(|threads| on_threads(threads, || kept(&bounded(&*score, &constraints))));
        assert_eq!(alone, shared);
        assert_eq!(sets(&alone), sets(&kept(&*every)));
    }
}

#[test]
fn a_limit_is_said_not_to_bind_only_where_bounds_show_it() {
    let learn = |name: &str, limit: u32| {
        let job = json!({"task": "learn", "score": {"name": name}, "maxParents": limit});
        let report = run_as_is(job, &mut source(random_csv(14, 40, 4, 1)));
        assert_eq!(report["status"], "optimal");
        report.get("coversAllNetworks").cloned()
    };
    assert_eq!(
        [learn("bic", 5), learn("bic", 1), learn("bdeu", 5)],
        [Some(json!(true)), None, None]
    );
}

#[test]
fn sharing_bounded_scores_between_limits_changes_no_result() {
    let data = awkward_table(12, 60, 3, 5);
    let score = &*score_named("bic").on(&data);
    let limits = [11, 2, 4, 1, 11].map(|limit| Constraints::unconstrained(12, limit));
    let mut cache = Cache::default();
    for constraints in &limits {
        let problem = Problem { dataset: Some(&data), score, constraints, seed: 1 };
        let shared = learn_sharing(problem, &EXACT.into(), &mut cache, None, &control());
        let alone = learn(problem, &EXACT.into(), None, &control());
        assert!(alone.ending.is_proved());
        assert_eq!(
            (shared.best.structure.dag(), shared.ending),
            (alone.best.structure.dag(), alone.ending)
        );
    }
}

#[test]
fn the_reference_optima_with_no_limit_are_proved() {
    let Some(corpus) = Corpus::find() else { return };
    for case in corpus.cases("bic-optima") {
        let job = json!({"task": "learn", "score": {"name": "bic"}, "maxParents": "none", "timeLimit": 600});
        let report = run_as_is(job, &mut corpus.table(&case));
        assert_eq!(
            (&report["status"], &report["coversAllNetworks"]),
            (&json!("optimal"), &json!(true))
        );
        assert_close(number(&report["score"]), number(&case["score"]), 1e-8, &case["dataset"]);
    }
}

#[test]
fn a_limit_is_a_whole_number_or_none() {
    let job = json!({"task": "learn", "maxParents": "all"});
    refused(job, &mut case("chain.csv"), "invalid-job", &["`maxParents`", "\"none\"", "\"all\""]);
    let job = json!({"task": "compare", "folds": 2, "strategies": [{"algorithm": "exact", "maxParents": "none"}]});
    let strategy = &run(job, &mut case("chain.csv"))["strategies"][0];
    assert_eq!((&strategy["name"], &strategy["maxParents"]), (&json!("opt-none"), &json!(2)));
}
