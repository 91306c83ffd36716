//! The network that the long searches start from.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use dagsmith_core::control::{Control, Halt, Host, MemoryBudget};
use dagsmith_core::graph::Constraints;
use dagsmith_learn::{CHOW_LIU, EXACT, ORDER, Problem, learn};

use crate::harness::*;

/// Stops at the first network after that of no arcs.
#[derive(Default)]
struct Impatient(AtomicUsize);

impl Host for Impatient {
    fn now(&self) -> f64 {
        0.0
    }

    fn stop_requested(&self) -> bool {
        self.0.load(Relaxed) > 1
    }
}

#[test]
fn on_a_wide_table_an_early_stop_gives_no_less_than_the_tree() {
    let data = dataset_of_csv(&random_csv(700, 200, 3, 1));
    let constraints = &Constraints::unconstrained(700, 3);
    for name in ["bdeu", "k2"] {
        let score = &*score_named(name).on(&data);
        let problem = Problem { dataset: Some(&data), score, constraints, seed: 1 };
        let tree = learn(problem, &CHOW_LIU.into(), None, &control()).best.score();
        for learner in [EXACT, ORDER] {
            let host = Impatient::default();
            let count = |_: &_| _ = host.0.fetch_add(1, Relaxed);
            let control = Control::new(&host, MemoryBudget::new(2e9));
            let outcome = learn(problem, &learner.into(), Some(&count), &control);
            assert_eq!(outcome.ending.halt(), Some(Halt::User));
            assert!(outcome.best.score() >= tree, "{} under {name}", learner.id);
            let rescored = score.network(outcome.best.structure.representative()).iter().sum();
            assert_close(outcome.best.score(), rescored, 1e-12, name);
        }
    }
}
