//! What the best network loses if one of its edges is forbidden.

use std::collections::BTreeMap;

use dagsmith_core::control::{Control, Halt, Ledger};
use dagsmith_learn::{Cache, EXACT, Ending, Outcome, Problem, Standing, learn_sharing, solve};

use super::pace::Pace;

#[derive(Default)]
pub struct Costs {
    /// The best network, and the seconds that it took.
    pub optimum: Option<(Outcome, f64)>,
    /// For each of its arcs, the best network that joins the two variables in neither direction.
    pub without: BTreeMap<(usize, usize), Outcome>,
}

/// Costs are only found for a proved optimum, and never for required arcs.
pub fn edge_costs(
    problem: Problem,
    time_limit: f64,
    costs: &Ledger<Costs>,
    control: &Control,
) -> Result<(), Halt> {
    let (mut cache, started) = (Cache::default(), control.now());
    let keep = |outcome: Outcome| {
        let seconds = control.now() - started;
        costs.update(|costs| costs.optimum = Some((outcome, seconds)));
    };
    let so_far =
        |best: &Standing| keep(Outcome { best: best.clone(), ending: Ending::Stopped(Halt::User) });
    let clock = control.within(time_limit);
    let optimum = learn_sharing(problem, &EXACT.into(), &mut cache, Some(&so_far), &clock);
    keep(optimum.clone());
    if let Some(halt) = optimum.ending.halt() {
        return Err(halt);
    }
    let (dag, candidates) =
        (optimum.best.structure.dag(), cache.into_candidates(problem, control)?);
    let arcs: Vec<_> =
        dag.arcs().filter(|&(from, to)| !problem.constraints.requires(from, to)).collect();
    let pace = Pace::new(
        control,
        ("Doing without each edge", "edges"),
        arcs.len(),
        arcs.len(),
        time_limit,
    );
    control.side_by_side(arcs.len(), 3.0 * candidates.bytes(), |index, lane| {
        let (a, b) = arcs[index];
        let joins = |from, to| (from, to) == (a, b) || (from, to) == (b, a);
        let constraints = &problem.constraints.clone().forbidding(joins);
        let (problem, fewer) = (Problem { constraints, ..problem }, candidates.forbidding(joins));
        let outcome = solve(problem, fewer, dag.topological_order(), &pace.start(lane, true));
        if !lane.is_cramped() {
            costs.update(|costs| costs.without.insert((a, b), outcome));
            pace.step_done();
        }
        Ok(())
    })
}
