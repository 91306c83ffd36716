//! Structural EM (Friedman, 1997): expected counts under the current network, then a search on those
//! counts, until the network hardly gains.
//!
//! Its result is the completed dataset, on which any learner and any score can then be run. It takes the
//! default score and no background knowledge, so that all runs on a table see the same counts, and their
//! scores can be compared.

use std::borrow::Cow;

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::{Dataset, StudyDesign};
use dagsmith_core::design::centred;
use dagsmith_core::graph::{Constraints, Dag};
use dagsmith_core::score::Score;
use dagsmith_core::shape::codings_of;
use dagsmith_learn::{Method, ORDER, OptionValue, Options, Problem, START, TABU, WORK, learn};
use dagsmith_model::{Estimator, Fitting, Model, complete, copies_for, rounds_for};
use fixedbitset::FixedBitSet;

const MAX_PARENTS: usize = 3;
/// The rounds end when one gains fewer nats than this for each variable.
const SETTLED: f64 = 0.3;
const FITTING: Fitting = Fitting { estimator: Estimator::Bayes(1.0), is_additive: true };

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
    fn expect(
        &self,
        network: &Model,
        control: &Control,
    ) -> Result<(Dataset, Vec<FixedBitSet>), Halt> {
        let copies = copies_for(self.observed, self.effort.lines);
        complete(network, self.observed, copies, self.seed, control)
    }

    /// Each fit takes an edge toward its size by about the share of the rows that have both its ends.
    fn fits_for(&self, dag: &Dag) -> usize {
        let gaps = |variable: usize| &self.observed.values(variable).gaps;
        let lacking =
            dag.arcs().map(|(from, to)| gaps(from).union_count(gaps(to))).max().unwrap_or(0);
        let share = 1.0 - lacking as f64 / self.observed.lines() as f64;
        let fits = self.effort.fits as f64 * (0.5 / share).clamp(1.0, 3.0);
        (fits.round() as usize).min(rounds_for(self.observed, dag))
    }

    /// Never worse than the network that the counts came from. Also gives its gain over that.
    fn search(
        &self,
        Completion { dataset, dag, .. }: &Completion,
        control: &Control,
    ) -> Result<(Dag, f64), Halt> {
        let score = Score::default_for(dataset);
        score.measure(dataset, control)?;
        let score = &*score.for_estimating(dataset);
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
        control.check().map(|()| {
            (best.structure.dag().clone(), best.score() - score.network(dag).iter().sum::<f64>())
        })
    }

    /// Returns whether the network gained enough to go on.
    fn advance(
        &self,
        round: usize,
        completion: &mut Completion,
        control: &Control,
    ) -> Result<bool, Halt> {
        let (dag, gain) = self.search(completion, control)?;
        completion.dag = dag;
        let mut network = Model::fit(&completion.dataset, &completion.dag, FITTING, &[], control)?;
        for _ in 1..self.fits_for(&completion.dag) {
            let (dataset, barren) = self.expect(&network, control)?;
            network = network.refit(&dataset, FITTING.estimator, &barren, control)?;
        }
        let (dataset, _) = self.expect(&network, control)?;
        // After a stop there is no time for this, and the last completion must be ready to be scored.
        Score::default_for(&dataset).measure(&dataset, control)?;
        completion.dataset = dataset;
        // Where few rows have gaps, better draws of those can hardly change the next search.
        let may_change = round + 1 < rounds_for(self.observed, &completion.dag);
        Ok(may_change && gain > SETTLED * self.observed.width() as f64)
    }
}

/// Stopped or not, there is a completion: at the least, each gap is drawn from its own column.
pub fn structural_em(
    observed: &Dataset,
    effort: Effort,
    seed: u64,
    control: &Control,
) -> Completion {
    if !observed.design().is_plain() {
        // Gaps are drawn as changes within a person, by a network that knows nothing of the design.
        let centred = Control::unlimited(|control| centred(observed, control)).into_owned();
        let design = centred.design().clone();
        let completion =
            structural_em(&centred.with_design(StudyDesign::default()), effort, seed, control);
        return Completion { dataset: completion.dataset.with_design(design), ..completion };
    }
    let (rounds, dag) = (Rounds { observed, effort, seed }, Dag::empty(observed.width()));
    let own_gaps: Vec<_> =
        (0..observed.width()).map(|at| observed.values(at).gaps.clone()).collect();
    // On every thread, if there is time.
    _ = codings_of(observed, FITTING.is_additive, control);
    let (dataset, _) = Control::unlimited(|control| {
        rounds.expect(&Model::fit(observed, &dag, FITTING, &own_gaps, control)?, control)
    });
    let mut completion = Completion { dataset, dag, halt: None };
    for round in 0..effort.rounds {
        control.phase("Estimating the gaps", Some(round as f64 / effort.rounds as f64));
        match rounds.advance(round, &mut completion, &control.quiet()) {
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
