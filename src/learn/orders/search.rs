//! The `order` method: annealing over all candidate families if they can be listed, and otherwise
//! over a pool that grows where the search goes.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::score::{Candidates, Family};

use super::Chains;
use super::pool::Pool;
use crate::local::Neighbourhoods;
use crate::start::first_network;
use crate::{Incumbent, Problem, Selection};

/// The share of the work that may go on listing every family, if that reaches the parent limit.
const FULL_LISTING_SHARE: f64 = 0.5;
/// The share that may go on listing small families as the pool's start.
const POOL_LISTING_SHARE: f64 = 0.1;

/// The search ends early once this many chains from scratch agree on the best score.
const AGREEMENT: usize = 12;

const PHASE: &str = "Searching over orders";

/// `work` is in units of about a nanosecond on one thread.
pub fn order(
    problem: Problem,
    work: f64,
    incumbent: &mut Incumbent,
    control: &Control,
) -> Result<(), Halt> {
    let Problem { score, constraints, .. } = problem;
    let mut neighbourhoods = first_network(problem, incumbent, control)?;

    let mut scores = score.family_scores(control)?;
    let affordable = |limit: &usize| {
        let share = if *limit == constraints.max_parents() {
            FULL_LISTING_SHARE
        } else {
            POOL_LISTING_SHARE
        };
        scores.cost_to(*limit) <= share * work
            && control.memory().has_room(8.0 * scores.bytes_to(*limit))
    };
    let limit = (constraints.least_limit()..=constraints.max_parents())
        .take_while(|&limit| scores.cost_to(limit) <= work)
        .filter(affordable)
        .last();
    let Some(limit) = limit else {
        return improve(&mut neighbourhoods, None, work, incumbent, control);
    };
    let work = work - scores.cost_to(limit);
    scores.raise_to(limit, control)?;
    let candidates = Candidates::new(&*scores, constraints.limited_to(limit), control)?;
    drop(scores);
    if limit < constraints.max_parents() {
        return improve(&mut neighbourhoods, Some(&candidates), work, incumbent, control);
    }
    let mut chains = Chains::new(problem.seed);
    let mut best = Selection::near_order(&candidates, incumbent.dag().topological_order());
    while chains.work < work && chains.confirmations < AGREEMENT {
        control.phase(PHASE, Some(chains.work / work));
        chains.round(&candidates, &mut best, (work - chains.work).min(work / 8.0), control)?;
        incumbent.offer_selection(&candidates, &best);
    }
    Ok(())
}

/// Anneals from the incumbent over a growing pool, which starts with `listed` if given.
pub fn improve(
    neighbourhoods: &mut Neighbourhoods,
    listed: Option<&Candidates>,
    work: f64,
    incumbent: &mut Incumbent,
    control: &Control,
) -> Result<(), Halt> {
    let problem = neighbourhoods.problem;
    let mut pool = match listed {
        Some(candidates) => Pool::new(candidates, control)?,
        None => Pool::new(&required_families(problem, control)?, control)?,
    };
    let starts = [incumbent.dag(), problem.constraints.required()];
    pool.explore(
        starts.iter().flat_map(|dag| dag.parent_sets().iter().cloned().enumerate()),
        usize::MAX,
        neighbourhoods,
        control,
    )?;
    let mut chains = Chains::new(problem.seed);
    let mut order = incumbent.dag().topological_order().to_vec();
    while chains.work < work && chains.confirmations < AGREEMENT {
        control.phase(PHASE, Some(chains.work / work));
        let candidates = pool.candidates(control)?;
        let mut best = Selection::near_order(&candidates, &order);
        let before = chains.work;
        let visited = chains.round(
            &candidates,
            &mut best,
            ((work - before) / 2.0).min(work / 16.0),
            control,
        )?;
        incumbent.offer_selection(&candidates, &best);

        // Exploring gets as much work as annealing had: first the best network's families and their
        // subsets, which opens swaps; then wherever the chains rested; then the best-scoring.
        let most =
            ((chains.work - before) / problem.score.neighbourhood_cost()) as usize + order.len();
        let held = best.parent_sets(&candidates);
        let subsets = held.iter().enumerate().flat_map(|(child, parents)| {
            let optional =
                parents.iter().filter(move |&parent| !problem.constraints.requires(parent, child));
            optional.map(move |parent| (child, parents.toggled(parent)))
        });
        let by_rank = (0..64).flat_map(|rank| (0..order.len()).map(move |child| (child, rank)));
        let others = visited.into_iter().rev().chain(by_rank).filter_map(|(child, index)| {
            Some((child, candidates.of(child).get(index)?.parents.clone()))
        });
        let explored = pool.explore(
            held.iter().cloned().enumerate().chain(subsets).chain(others),
            most,
            neighbourhoods,
            control,
        )?;
        chains.work += explored as f64 * problem.score.neighbourhood_cost()
            + 300.0 * candidates.total() as f64;
        if explored == most {
            chains.confirmations = 0;
        }
        order = best.order;
    }
    Ok(())
}

fn required_families(problem: Problem, control: &Control) -> Result<Candidates, Halt> {
    let required = problem.constraints.required();
    let scores = problem.score.network(required);
    let lists = required
        .parent_sets()
        .iter()
        .zip(scores)
        .map(|(parents, score)| vec![Family { score, parents: parents.clone() }]);
    Candidates::sorted(lists.collect(), control)
}
