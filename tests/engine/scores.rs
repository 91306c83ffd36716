//! What every `LocalScore` promises, whether it has fast paths or only the plain defaults.

use std::collections::BTreeSet;

use dagsmith_core::graph::{Constraints, Dag, ParentSet, Pdag};
use dagsmith_core::math::Random;
use dagsmith_core::score::{LocalScore, Pruning, SCORES};
use dagsmith_learn::{LEARNERS, Problem, learn};
use proptest::prelude::*;

use crate::brute_force::*;
use crate::harness::{assert_close, control, dataset_of_csv, random_csv, score_named, seeded};

fn kept(score: &dyn LocalScore, limit: usize, pruning: Pruning) -> BTreeSet<(usize, ParentSet)> {
    let constraints = Constraints::unconstrained(score.variables(), limit);
    let mut scores = score.family_scores(&control()).unwrap();
    scores.raise_to(limit, &control()).unwrap();
    let mut found = BTreeSet::new();
    let lists = scores.families(&constraints, pruning, &control()).unwrap().lists;
    for (child, list) in lists.into_iter().enumerate() {
        for family in list {
            let alone = score.family(child, &family.parents);
            // Where columns determine each other, a linear score states a larger error of its own.
            let allowed = (1e-10 * alone.abs().max(1.0)).max(score.rounding_error());
            assert!((family.score - alone).abs() <= allowed, "{family:?}, and alone {alone}");
            assert!(found.insert((child, family.parents)));
        }
    }
    found
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_score_of_three_methods_serves_every_learner(n in 2..=5usize, limit in 0..=4usize, seed: u64) {
        let mut random = Random::new(seed, 0);
        let score = Tabulated((0..n).map(|_| (0..1 << n).map(|_| -20.0 * random.unit()).collect()).collect());
        let (rules, constraints) = (Rules::none(n, limit), &Constraints::unconstrained(n, limit));
        let best = optimum(&score.0, |dag| rules.admit(dag));
        for learner in LEARNERS.iter().filter(|learner| !learner.needs_rows) {
            let mut method = dagsmith_learn::Method::from(learner);
            method.options = method.options.with(&dagsmith_learn::WORK, dagsmith_learn::OptionValue::Number(0.001));
            let outcome = learn(Problem { score: &score, constraints, dataset: None, seed }, &method, None, &control());
            assert!(constraints.admits(outcome.best.structure.representative()), "{}", learner.id);
            assert_close(outcome.best.score(), score.network(outcome.best.structure.representative()).iter().sum(), 1e-12, learner.id);
            assert_eq!(outcome.ending.is_proved(), learner.proves, "{}", learner.id);
            if learner.proves {
                assert_close(outcome.best.score(), best, 1e-12, learner.id);
            }
        }
    }

    #[test]
    fn pruning_keeps_the_families_within_its_slack(limit in 0..=4usize, slack in 0.01..6.0, seed: u64) {
        let data = dataset_of_csv(&random_csv(5, 60, 3, seed));
        for kind in SCORES {
            let fast = score_named(kind.id).on(&data);
            let of = |child: usize| (0..32usize).map(|set| fast.family(child, &members(set & !(1 << child)).collect())).collect();
            let plain = Tabulated((0..5).map(of).collect());
            let within = |slack: f64| -> BTreeSet<(usize, ParentSet)> {
                let all = (0..5).flat_map(|child| (0..32usize).map(move |set| (child, set)));
                all.filter(|&(child, set)| set >> child & 1 == 0 && set.count_ones() as usize <= limit)
                    .filter(|&(child, set)| (0..set).all(|subset| subset & !set != 0 || plain.0[child][subset] - plain.0[child][set] < slack))
                    .map(|(child, set)| (child, members(set).collect()))
                    .collect()
            };
            for score in [&*fast, &plain] {
                assert_eq!(kept(score, limit, Pruning::None), within(f64::INFINITY), "{}", kind.id);
                assert_eq!(kept(score, limit, Pruning::Subsets { slack }), within(slack), "{}", kind.id);
            }
        }
    }
}

#[test]
fn each_score_knows_whether_equivalent_networks_tie() {
    let data = dataset_of_csv(&random_csv(4, 25, 5, 3));
    let dags: Vec<Dag> =
        all_dags(4).iter().map(|masks| Dag::new(sets_of(masks)).unwrap()).collect();
    let classes: Vec<Pdag> = dags.iter().map(Pdag::equivalence_class).collect();
    for kind in SCORES {
        let score = score_named(kind.id).on(&data);
        let totals: Vec<f64> = dags.iter().map(|dag| score.network(dag).iter().sum()).collect();
        let ties = classes.iter().zip(&totals).all(|(class, total)| {
            let first = classes.iter().position(|other| other == class).unwrap();
            (totals[first] - total).abs() < score.rounding_error().max(1e-9)
        });
        assert_eq!(score.is_equivalent(), ties, "{}", kind.id);
    }
}
