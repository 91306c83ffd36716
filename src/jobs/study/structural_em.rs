//! Structural EM (Friedman, 1997): expected counts under the current network, then a search on those
//! counts, until the network stays in its class.
//!
//! Its result is the completed dataset, on which any learner and any score can then be run. It takes the
//! default score and no background knowledge, so that all runs on a table see the same counts, and their
//! scores can be compared.

use std::borrow::Cow;

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::Dataset;
use dagsmith_core::graph::{Constraints, Dag, Pdag};
use dagsmith_core::score::Score;
use dagsmith_learn::{Method, ORDER, OptionValue, Options, Problem, START, TABU, WORK, learn};
use dagsmith_model::{Estimator, Model, complete, copies_for};

const MAX_PARENTS: usize = 3;
const SMOOTHING: Estimator = Estimator::Bayes(1.0);

#[derive(Clone, Copy)]
pub struct Effort {
    /// About how many lines the completions of all rows make.
    lines: usize,
    rounds: usize,
    /// How often each round fits its network and draws the gaps again.
    fits: usize,
    /// Of order search in each round, which gets past the peaks that tabu search stays on.
    work: Option<f64>,
}

impl Effort {
    /// For the table itself.
    pub const FULL: Self = Self { lines: 8000, rounds: 8, fits: 3, work: Some(0.1) };
    /// For each of many folds or resamples.
    pub const QUICK: Self = Self { lines: 4000, rounds: 4, fits: 1, work: None };
}

pub struct Completion {
    pub dataset: Dataset,
    /// The network that its gaps were drawn from.
    pub dag: Dag,
    /// What ended the rounds early.
    pub halt: Option<Halt>,
}

struct Rounds<'a> {
    observed: &'a Dataset,
    effort: Effort,
    seed: u64,
}

impl Rounds<'_> {
    fn expect(&self, network: &Model, control: &Control) -> Result<Dataset, Halt> {
        let copies = copies_for(self.observed, self.effort.lines);
        Ok(complete(network, self.observed, copies, self.seed, control)?.0)
    }

    /// Never worse than the network that the counts came from.
    fn search(
        &self,
        Completion { dataset, dag, .. }: &Completion,
        control: &Control,
    ) -> Result<Dag, Halt> {
        let score = &*Score::default_for(dataset).on(dataset);
        let constraints = &Constraints::unconstrained(dataset.width(), MAX_PARENTS);
        let problem = Problem { dataset: Some(dataset), score, constraints, seed: self.seed };
        let options = Options::default().with(&START, OptionValue::Network(dag.clone()));
        let climb = Method { learner: TABU, options };
        let mut best = learn(problem, &climb, None, control).best;
        if let Some(work) = self.effort.work {
            let options = Options::default().with(&WORK, OptionValue::Number(work));
            let anneal = Method { learner: ORDER, options };
            let found = learn(problem, &anneal, None, control).best;
            if found.score() > best.score() + dagsmith_learn::tolerance(best.score()) {
                best = found;
            }
        }
        control.check().map(|()| best.structure.dag().clone())
    }

    /// Returns whether the network changed its class.
    fn advance(&self, completion: &mut Completion, control: &Control) -> Result<bool, Halt> {
        let dag = self.search(completion, control)?;
        let changed = Pdag::equivalence_class(&dag) != Pdag::equivalence_class(&completion.dag);
        completion.dag = dag;
        for _ in 0..self.effort.fits {
            let network =
                Model::fit(&completion.dataset, &completion.dag, SMOOTHING, &[], control)?;
            completion.dataset = self.expect(&network, control)?;
        }
        Ok(changed)
    }
}

/// Stopped or not, there is a completion: at the least, each gap is drawn from its own column.
pub fn structural_em(
    observed: &Dataset,
    effort: Effort,
    seed: u64,
    control: &Control,
) -> Completion {
    let (rounds, dag) = (Rounds { observed, effort, seed }, Dag::empty(observed.width()));
    let own_gaps: Vec<_> =
        (0..observed.width()).map(|at| observed.values(at).gaps.clone()).collect();
    let dataset = Control::unlimited(|control| {
        rounds.expect(&Model::fit(observed, &dag, SMOOTHING, &own_gaps, control)?, control)
    });
    let mut completion = Completion { dataset, dag, halt: None };
    for round in 0..effort.rounds {
        control.phase("Estimating the gaps", Some(round as f64 / effort.rounds as f64));
        match rounds.advance(&mut completion, &control.quiet()) {
            Ok(true) => {}
            Ok(false) => break,
            Err(halt) => return Completion { halt: Some(halt), ..completion },
        }
    }
    completion
}

/// One of a study's samples, completed if it has gaps.
pub fn completed_sample<'a>(
    sample: &'a Dataset,
    seed: u64,
    control: &Control,
) -> Result<Cow<'a, Dataset>, Halt> {
    if !sample.has_gaps() {
        return Ok(Cow::Borrowed(sample));
    }
    let Completion { dataset, halt, .. } =
        structural_em(sample, Effort::QUICK, seed, &control.quiet());
    halt.map_or(Ok(Cow::Owned(dataset)), Err)
}
