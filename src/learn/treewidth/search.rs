//! The best forest, the learner's own network if it keeps to the width, and climbs from both.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::graph::{Dag, Triangulation};

use super::climb::Climber;
use crate::chow_liu::heaviest_branching;
use crate::local::{Neighbourhoods, Position, Shape, climb};
use crate::{
    Cache, Incumbent, Options, Outcome, Problem, ProvedBound, Search, StandingListener, WORK,
};

/// A learner's `run`, and the most variables that it is run on.
type Unbounded = (fn(Search) -> Result<Option<ProvedBound>, Halt>, Option<usize>);

/// A family is a clique of the moral graph, so the width limits the parents too.
pub fn learn_within(
    width: usize,
    problem: Problem,
    unbounded: Unbounded,
    options: &Options,
    listener: Option<StandingListener>,
    control: &Control,
) -> Outcome {
    let constraints = &problem.constraints.limited_to(width);
    let problem = Problem { constraints, ..problem };
    let mut incumbent = Incumbent::new(problem, listener);
    if let Some(required) = Triangulation::within(width, constraints.required().parent_sets()) {
        incumbent.note_elimination_order(&required.order);
    }
    let result = search(width, problem, unbounded, options, &mut incumbent, control);
    Outcome::new(problem, incumbent.into_standing(), result, control)
}

fn search(
    width: usize,
    problem: Problem,
    (run, most_variables): Unbounded,
    options: &Options,
    incumbent: &mut Incumbent,
    control: &Control,
) -> Result<Option<ProvedBound>, Halt> {
    let offer = |dag: &Dag, incumbent: &mut Incumbent| {
        let found = Triangulation::within(width, dag.parent_sets());
        found
            .inspect(|own| {
                incumbent.offer_with_order(
                    &problem.score.network(dag),
                    dag.parent_sets(),
                    &own.order,
                )
            })
            .is_some()
    };
    control.phase("Finding the best forest", None);
    let mut neighbourhoods = Neighbourhoods::new(problem, control)?;
    if problem.constraints.least_limit() <= 1 {
        let (forest, score) = best_forest(&mut neighbourhoods, control)?;
        offer(&forest, incumbent);
        if problem.constraints.max_parents() <= 1 {
            return Ok(Some(ProvedBound::of_best_forest(score, problem.constraints)));
        }
    }
    let mut climber = Climber::new(width, options.number(&WORK), &mut neighbourhoods);
    climber.fill(incumbent, control)?;

    let mut free = Incumbent::new(problem, None);
    let mut bound = None;
    if most_variables.is_some_and(|most| problem.score.variables() > most) {
        climb(climber.neighbourhoods, &options.into(), &mut free, control)?;
    } else {
        bound = run(Search {
            problem,
            options,
            cache: &mut Cache::default(),
            incumbent: &mut free,
            control,
        })?;
    }
    if offer(free.dag(), incumbent) && bound.is_some() {
        return Ok(bound);
    }
    climber.climb_from(free.dag(), incumbent, control)?;
    // An optimum that ties with the learner's is one too.
    Ok(bound.filter(|bound| bound.is_reached_by(incumbent.standing().score())))
}

/// The best network with at most one parent for each variable, and its score.
fn best_forest(neighbourhoods: &mut Neighbourhoods, control: &Control) -> Result<(Dag, f64), Halt> {
    let required = neighbourhoods.problem.constraints.required();
    let n = required.variables();
    let _lease = control.memory().lease(24.0 * n as f64 * n as f64)?;
    let start =
        Position::new(Shape::new(required.parent_sets().to_vec()), neighbourhoods, control)?;
    let gain = |from: Option<usize>, to: usize| match required.parents(to).iter().next() {
        Some(parent) => (from == Some(parent)).then_some(0.0),
        None => Some(from.map_or(0.0, |from| start.gains(to)[from]))
            .filter(|&gain| from.is_none() || gain > 0.0),
    };
    let parents = heaviest_branching(n, gain);
    let gains = parents.iter().enumerate().filter_map(|(to, &from)| gain(from, to));
    let score = gains.chain(start.families()).sum();
    let arcs = parents.iter().enumerate().filter_map(|(to, &from)| Some((from?, to)));
    Ok((Dag::from_arcs(n, arcs).unwrap_or_else(|_| unreachable!("a forest has no cycle")), score))
}
