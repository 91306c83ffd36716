//! Exact methods against enumeration, and against each other where that is too slow.

use dagsmith_core::graph::{Dag, Pdag};
use dagsmith_core::math::Random;
use dagsmith_core::score::{Candidates, Family};
use dagsmith_learn::{Proof, Solver};
use proptest::prelude::*;
use serde_json::json;

use crate::brute_force::*;
use crate::harness::*;

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_exact_method_equals_enumeration_for_every_score(
        n in 2..=5usize, rows in 2..80usize, limit in 0..=4usize, ess in 0.1..20.0, constrained: bool, seed: u64,
    ) {
        let csv = random_csv(n, rows, 3, seed);
        let (data, mut table) = (dataset_of_csv(&csv), source(&csv));
        let rules = if constrained { Rules::random(n, limit, seed) } else { Rules::none(n, limit) };
        for name in scores_of_categories() {
            let scores = all_scores(&data, name, ess);
            let best = optimum(&scores, |dag| rules.admit(dag));
            for algorithm in ["exact", "astar", "ilp"] {
                let job = json!({
                    "task": "learn", "algorithm": algorithm, "score": {"name": name, "ess": ess},
                    "maxParents": limit, "constraints": rules.to_json(), "prepare": {"asIs": true},
                });
                if best == f64::NEG_INFINITY {
                    refused(job, &mut table, "conflicting-constraints", &["required"]);
                    continue;
                }
                let report = run(job, &mut table);
                let dag = masks_of(&report["arcs"], n);
                assert_eq!(report["status"], "optimal");
                assert!(rules.admit(&dag));
                assert_close(number(&report["score"]), best, 1e-9, format!("{algorithm} with {name}"));
                assert_close((0..n).map(|child| scores[child][dag[child]]).sum(), best, 1e-9, "the arcs' own score");
            }
        }
    }

    /// Arbitrary scores make far harder programs than small tables do, and there is no warm start.
    #[test]
    fn solvers_equal_plain_dynamic_programming_on_arbitrary_scores(n in 6..=13usize, ties: bool, seed: u64) {
        let mut random = Random::new(seed, 0);
        let mut list = |child: usize| {
            let mut masks: Vec<usize> = (0..40).map(|_| (0..3).fold(0, |set, _| set | 1 << random.below(n)) & !(1 << child)).chain([0]).collect();
            masks.sort_unstable();
            masks.dedup();
            let score = |mask: usize| if mask == 0 { 0.0 } else { 1.0 + 10.0 * random.unit() * mask.count_ones() as f64 };
            masks.iter().copied().zip(masks.iter().copied().map(score).map(|score| if ties { score.round() } else { score })).collect::<Vec<_>>()
        };
        let lists: Vec<Vec<(usize, f64)>> = (0..n).map(&mut list).collect();
        let mut best = vec![0.0f64; 1 << n];
        for set in 1..best.len() {
            for sink in members(set) {
                let fitting = lists[sink].iter().filter(|(mask, _)| mask & !set == 0);
                best[set] = best[set].max(best[set ^ 1 << sink] + fitting.map(|&(_, score)| score).fold(0.0, f64::max));
            }
        }
        let families = lists.iter().map(|list| list.iter().map(|&(mask, score)| Family { score, parents: members(mask).collect() }).collect());
        let candidates = Candidates::sorted(families.collect(), &control()).unwrap();
        for solver in [Solver::Subsets, Solver::AStar, Solver::Ilp] {
            let mut proof = Proof::new(candidates.clone(), &(0..n).collect::<Vec<_>>(), Some(solver), 1, &control()).unwrap();
            // No effort at first: that skips the annealing, so the solver must find the optimum itself.
            let mut effort = 0.0;
            while !proof.advance(effort, &control(), &mut |news| assert!(news.bound >= best[(1 << n) - 1] - 1e-7)).unwrap() {
                effort = if solver == Solver::AStar { 2.0 * effort + 1e6 } else { 0.0 };
            }
            assert!(Dag::new(proof.best().parent_sets(&candidates)).is_ok());
            assert_close(proof.best().score, best[(1 << n) - 1], 1e-9, format!("{solver:?}"));
        }
    }

    #[test]
    fn equivalent_dags_share_a_bdeu_score(rows in 5..60usize, pick: prop::sample::Index, seed: u64) {
        let mut table = source(random_csv(4, rows, 4, seed));
        let class = |masks: &Masks| Pdag::equivalence_class(&Dag::new(masks.iter().map(|&mask| members(mask).collect()).collect()).unwrap());
        let chosen = class(pick.get(all_dags(4)));
        let mut score = |masks: &Masks| {
            let arcs: Vec<_> = (0..4).flat_map(|to| members(masks[to]).map(move |from| [format!("v0{from}"), format!("v0{to}")])).collect();
            number(&run_as_is(json!({"task": "score", "arcs": arcs}), &mut table)["score"])
        };
        let expected = score(pick.get(all_dags(4)));
        for other in all_dags(4).iter().filter(|other| class(other) == chosen) {
            assert_close(score(other), expected, 1e-12, "an equivalent DAG");
        }
    }

    #[test]
    fn knowledge_directs_exactly_the_arcs_that_all_admitted_equivalents_share(pick: prop::sample::Index, seed: u64) {
        let rules = Rules::random(5, 4, seed);
        let admitted: Vec<&Masks> = all_dags(5).iter().filter(|dag| rules.admit(dag)).collect();
        prop_assume!(!admitted.is_empty());
        let chosen = *pick.get(&admitted);
        let adjacent = |dag: &Masks, a: usize, b: usize| (dag[a] >> b | dag[b] >> a) & 1 == 1;
        let pairs = || (0..5).flat_map(|a| (0..a).map(move |b| (a, b)));
        let colliders = |dag: &Masks, a: usize, b: usize| (0..5).filter(|&c| dag[c] >> a & dag[c] >> b & 1 == 1).collect::<Vec<_>>();
        let equivalent = |other: &Masks| {
            pairs().all(|(a, b)| adjacent(chosen, a, b) == adjacent(other, a, b) && (adjacent(other, a, b) || colliders(chosen, a, b) == colliders(other, a, b)))
        };
        let shared = admitted.iter().filter(|other| equivalent(other)).fold(chosen.clone(), |all, dag| all.iter().zip(*dag).map(|(a, b)| a & b).collect());
        let arcs: Vec<_> = (0..5).flat_map(|to| members(chosen[to]).map(move |from| [format!("v0{from}"), format!("v0{to}")])).collect();
        let report = run_as_is(json!({"task": "score", "arcs": arcs, "constraints": rules.to_json()}), &mut source(random_csv(5, 9, 2, 1)));
        assert_eq!(masks_of(&report["pdag"]["directed"], 5), shared);
    }
}

#[test]
fn the_integer_program_has_no_ceiling_at_64_variables() {
    // At limit 1 the optimum is a spanning forest, which Chow-Liu finds by another road.
    let mut table = source(random_csv(90, 120, 3, 5));
    let job = |algorithm: &str| json!({"task": "learn", "algorithm": algorithm, "maxParents": 1, "score": {"name": "loglik"}});
    let report = run_as_is(job("ilp"), &mut table);
    assert_eq!((text(&report["status"]), text(&report["solver"])), ("optimal", "ilp"));
    assert_close(
        number(&report["score"]),
        number(&run_as_is(job("chow-liu"), &mut table)["score"]),
        1e-9,
        "the best forest",
    );
}

#[test]
fn exact_falls_back_when_a_solver_runs_out_of_memory() {
    let mut table = source(random_csv(20, 300, 3, 2));
    let job = |megabytes: f64| json!({"task": "learn", "maxParents": 2, "score": {"name": "aic"}, "memoryLimit": megabytes});
    let (roomy, cramped) = (run_as_is(job(2000.0), &mut table), run_as_is(job(4.0), &mut table));
    assert_eq!(roomy["solver"], "dp");
    assert_ne!(cramped["solver"], "dp");
    assert_eq!(cramped["status"], "optimal");
    assert_close(number(&cramped["score"]), number(&roomy["score"]), 1e-10, "the optimum");
}

#[test]
fn exact_search_sees_what_no_pair_shows() {
    let mut table = case("two_switches.csv");
    let exact = run(json!({"task": "learn"}), &mut table);
    assert_close(number(&exact["score"]), -92.001099, 1e-8, "the optimum");
    assert_eq!((text(&exact["status"]), &exact["upperBound"]), ("optimal", &exact["score"]));
    let greedy = run(json!({"task": "learn", "algorithm": "hc"}), &mut table);
    assert_close(number(&greedy["score"]), -131.597883, 1e-8, "no arcs");
    assert_eq!((text(&greedy["status"]), greedy["upperBound"].is_null()), ("heuristic", true));
}

#[test]
fn the_integer_program_ends_on_copies_and_parities() {
    let mut random = dagsmith_core::math::Random::new(3, 0);
    let line = |_| {
        let [a, b, c, d] = [0; 4].map(|_| random.below(2));
        let cells = [a, b, c, d, a ^ b, a ^ b ^ c, b ^ c ^ d, a ^ d, c, a ^ b];
        cells.map(|cell| ["no", "yes"][cell]).join(",") + "\n"
    };
    let csv = "a,b,c,d,e,f,g,h,i,j\n".to_owned() + &(0..200).map(line).collect::<String>();
    let [ilp, astar] = ["ilp", "astar"].map(|algorithm| {
        let job = json!({"task": "learn", "algorithm": algorithm, "score": {"name": "loglik"}, "maxParents": 4});
        run_as_is(job, &mut source(&csv))
    });
    assert_eq!(ilp["status"], "optimal");
    assert_close(number(&ilp["score"]), number(&astar["score"]), 1e-9, "the optimum");
}
