//! A way to learn a network: what it is called, what it takes, and how it is run.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::Schema;
use dagsmith_core::graph::Constraints;
use dagsmith_core::score::Citation;

use super::{
    Cache, Incumbent, LearnerOption, Options, Outcome, Problem, ProvedBound, Search,
    StandingListener, TREEWIDTH, treewidth,
};

/// One entry of the catalogue of learners.
#[derive(Debug)]
pub struct Learner {
    /// In jobs and flags.
    pub id: &'static str,
    /// In forms.
    pub name: &'static str,
    /// One sentence under the name.
    pub about: &'static str,
    /// In a methods paragraph, after "by".
    pub phrase: &'static str,
    pub citation: Option<Citation>,
    /// A part that comes from another work, to follow the phrase and its citation.
    pub extension: Option<(&'static str, Citation)>,
    /// In the name of a strategy, if not `id`.
    pub short_name: Option<&'static str>,
    /// For a learner that neither maximises the score nor has a parent limit to choose: what its
    /// network is, to follow "The network". `{phrase}` stands for the phrase with its citation.
    pub builds: Option<&'static str>,
    /// What to say of its result, if not that it found a network and a better one may exist.
    pub headline: Option<&'static str>,
    pub options: &'static [LearnerOption],
    /// Whether it aims at a proof.
    pub proves: bool,
    /// Whether it predicts by the mean of many networks, so that the one that it reports cannot stand for it.
    pub averages: bool,
    /// Whether it gives a PAG.
    pub allows_hidden: bool,
    /// Whether it may well use all the time that it is given.
    pub is_long: bool,
    /// Whether it reads the table itself, and not only scores.
    pub needs_rows: bool,
    /// Says why it cannot honour the constraints, if it cannot.
    pub objection: fn(&Constraints, &Schema) -> Option<String>,
    /// Leaves its network in the incumbent. Returns a bound if it proved one.
    pub run: fn(Search) -> Result<Option<ProvedBound>, Halt>,
}

impl Learner {
    /// With more variables than this, tabu search takes its place under a bound on treewidth. A long
    /// search would use up the time, and its network would seldom keep to the width.
    pub fn most_variables_under_treewidth(&self) -> Option<usize> {
        self.is_long.then_some(24)
    }

    /// A quick search by score with no options, for the fields that an entry leaves out.
    pub(super) const fn quick(run: fn(Search) -> Result<Option<ProvedBound>, Halt>) -> Self {
        Self {
            id: "",
            name: "",
            about: "",
            phrase: "",
            citation: None,
            extension: None,
            short_name: None,
            builds: None,
            headline: None,
            options: &[],
            proves: false,
            averages: false,
            allows_hidden: false,
            is_long: false,
            needs_rows: false,
            objection: |_, _| None,
            run,
        }
    }
}

/// A learner with its options.
#[derive(Clone, Debug)]
pub struct Method {
    pub learner: &'static Learner,
    pub options: Options,
}

impl From<&'static Learner> for Method {
    fn from(learner: &'static Learner) -> Self {
        Self { learner, options: Options::default() }
    }
}

/// Runs a method to its end or until it is stopped. Either way there is a network.
pub fn learn(
    problem: Problem,
    method: &Method,
    listener: Option<StandingListener>,
    control: &Control,
) -> Outcome {
    learn_sharing(problem, method, &mut Cache::default(), listener, control)
}

/// As [`learn`], using what earlier runs left in `cache` and adding to it.
pub fn learn_sharing<'a>(
    problem: Problem<'a>,
    Method { learner, options }: &Method,
    cache: &mut Cache<'a>,
    listener: Option<StandingListener>,
    control: &Control,
) -> Outcome {
    if let Some(width) = options.limit(&TREEWIDTH) {
        return treewidth::learn_within(
            width,
            problem,
            (learner.run, learner.most_variables_under_treewidth()),
            options,
            listener,
            control,
        );
    }
    let mut incumbent = Incumbent::new(problem, listener);
    if let Some(dag) =
        options.known.as_ref().filter(|dag| learner.is_long && problem.constraints.admits(dag))
    {
        incumbent.offer(&problem.score.network(dag), || dag.parent_sets().into());
    }
    let search = Search { problem, options, cache, incumbent: &mut incumbent, control };
    let result = control.check().and_then(|()| (learner.run)(search));
    Outcome::new(problem, incumbent.into_standing(), result, control)
}
