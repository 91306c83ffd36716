//! `optimal` cannot be had with a network, a score or a bound that has been tampered with.

use dagsmith::api::FinishedFold;
use dagsmith::api::v2::{self, Runtime};
use dagsmith_core::control::{Control, Halt, Host, MemoryBudget};
use dagsmith_core::graph::{Constraints, ParentSet};
use dagsmith_core::score::{Candidates, FamilyScores, LocalScore};
use dagsmith_learn::{
    Cache, Certificate, Claim, EXACT, Ending, Flaw, Problem, ProvedBound, learn, solve,
};
use serde_json::json;

use crate::brute_force::*;
use crate::harness::*;

const OPTIMUM: [usize; 3] = [0b000, 0b001, 0b011];

/// Each arc from a lower to a higher variable gains 1, and any other loses 1.
fn forward_arcs() -> Tabulated {
    let gain = |child: usize, set: usize| {
        members(set).map(|parent| if parent < child { 1.0 } else { -1.0 }).sum()
    };
    Tabulated((0..3).map(|child| (0..8).map(|set| gain(child, set)).collect()).collect())
}

fn problem<'a>(score: &'a dyn LocalScore, constraints: &'a Constraints) -> Problem<'a> {
    Problem { score, constraints, dataset: None, seed: 1 }
}

fn candidates(score: &dyn LocalScore, constraints: &Constraints) -> Candidates {
    Cache::default().into_candidates(problem(score, constraints), &control()).unwrap()
}

#[test]
fn a_doctored_claim_is_refused() {
    let in_order = |limit| Constraints::unconstrained(3, limit).following(&[0, 1, 2]);
    let (score, free) = (forward_arcs(), Constraints::unconstrained(3, 2));
    let bound = |score: &Tabulated, limit| {
        ProvedBound::in_order(&candidates(score, &in_order(limit)), &[0, 1, 2]).unwrap().1
    };
    let check = |masks: &[usize], claimed, bound: &ProvedBound, constraints: &Constraints| {
        let claim = Claim { parents: &sets_of(masks), score: claimed };
        Certificate::check(claim, bound, &score, constraints).err()
    };
    let (true_bound, rules) = (bound(&score, 2), in_order(2));
    assert_eq!(check(&OPTIMUM, 3.0, &true_bound, &rules), None);
    for (masks, claimed, flaw) in [
        (&[0b100, 0b001, 0b011][..], 2.0, Flaw::NotADag),
        (&[0b001, 0b001, 0b011], 3.0, Flaw::NotADag),
        (&[0b000, 0b001, 0b1001], 3.0, Flaw::NotADag),
        (&[0b000, 0b001], 1.0, Flaw::NotADag),
        (&[0b010, 0b000, 0b011], 1.0, Flaw::BreaksConstraints),
        (&[0b000, 0b000, 0b011], 3.0, Flaw::WrongScore),
        (&OPTIMUM, 3.000001, Flaw::WrongScore),
        (&OPTIMUM, f64::NAN, Flaw::WrongScore),
        (&[0b000, 0b000, 0b011], 2.0, Flaw::BelowBound),
    ] {
        assert_eq!(check(masks, claimed, &true_bound, &rules), Some(flaw), "{masks:?}");
    }
    assert_eq!(check(&OPTIMUM, 3.0, &true_bound, &in_order(1)), Some(Flaw::BreaksConstraints));
    // A search at a lower limit, or in one order, says nothing of all networks.
    assert_eq!(check(&[0, 1, 1], 2.0, &bound(&score, 1), &rules), Some(Flaw::RestrictedSearch));
    assert_eq!(check(&OPTIMUM, 3.0, &true_bound, &free), Some(Flaw::RestrictedSearch));
    let too_low = bound(&Tabulated(vec![vec![0.0; 8]; 3]), 2);
    assert_eq!(check(&OPTIMUM, 3.0, &too_low, &rules), Some(Flaw::AboveBound));
}

/// Its fast path gives other numbers than its definition does.
struct Inconsistent(Tabulated, Tabulated);

impl LocalScore for Inconsistent {
    fn variables(&self) -> usize {
        self.0.variables()
    }

    fn family(&self, child: usize, parents: &ParentSet) -> f64 {
        self.0.family(child, parents)
    }

    fn is_equivalent(&self) -> bool {
        false
    }

    fn family_scores(&self, control: &Control) -> Result<Box<dyn FamilyScores + '_>, Halt> {
        self.1.family_scores(control)
    }
}

#[derive(Default)]
struct Told(std::sync::Mutex<String>);

impl Host for Told {
    fn now(&self) -> f64 {
        0.0
    }

    fn stop_requested(&self) -> bool {
        false
    }

    fn note_fault(&self, account: &str) {
        self.0.lock().unwrap().push_str(account);
    }
}

#[test]
fn a_search_on_wrong_scores_proves_nothing_and_says_so() {
    let (constraints, mut wrong) = (Constraints::unconstrained(3, 2), forward_arcs());
    let told = &Told::default();
    let run = |score: &dyn LocalScore| {
        let control = Control::new(told, MemoryBudget::new(1e9));
        learn(problem(score, &constraints), &EXACT.into(), None, &control)
    };
    assert!(run(&Inconsistent(forward_arcs(), forward_arcs())).ending.is_proved());
    assert_eq!(*told.0.lock().unwrap(), "");
    wrong.0[0][0b110] = 9.0;
    let outcome = run(&Inconsistent(forward_arcs(), wrong));
    assert_eq!(outcome.ending, Ending::Converged);
    assert_eq!((outcome.best.upper_bound, outcome.best.proved_limit), (None, None));
    assert!(told.0.lock().unwrap().contains("proof failed its check"));
}

#[test]
fn a_search_among_some_of_the_families_proves_nothing() {
    let (score, constraints) = (forward_arcs(), Constraints::unconstrained(3, 2));
    let ending = |among| solve(problem(&score, &constraints), among, &[0, 1, 2], &control()).ending;
    let all = candidates(&score, &constraints);
    assert_eq!(ending(Candidates::presorted(all.lists().to_vec())), Ending::Converged);
    assert_eq!(ending(all.forbidding(|from, to| (from, to) == (0, 1))), Ending::Converged);
    assert!(ending(all).is_proved());
}

#[test]
fn a_doctored_earlier_fold_is_learned_again() {
    let job = json!({"task": "compare", "folds": 2, "strategies": [{"algorithm": "exact"}]});
    let mut table = case("chain.csv");
    let honest = run(job.clone(), &mut table)["strategies"][0]["folds"][0].clone();
    assert_eq!(honest["status"], "optimal");
    let mut resumed_with = |changes| {
        let earlier = with(with(honest.clone(), json!({"strategy": 0, "seconds": 77.0})), changes);
        let earlier: FinishedFold = serde_json::from_value(earlier).unwrap();
        let runtime = Runtime { host: &Clock, on_progress: None };
        let report = v2::resume(job.clone(), &mut table, &[earlier], runtime).unwrap();
        json!(report)["strategies"][0]["folds"][0].clone()
    };
    assert_eq!(resumed_with(json!({}))["seconds"], 77.0);
    for changes in [json!({"arcs": []}), json!({"score": -1.0})] {
        assert_eq!(without_seconds(resumed_with(changes)), without_seconds(honest.clone()));
    }
}
