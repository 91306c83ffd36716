//! Directing a skeleton's edges, and finding a DAG for a result that may have none.

use dagsmith_core::graph::{Dag, Pdag, descends};
use foldhash::HashMap;

use super::skeleton::Skeleton;
use crate::Problem;

/// Directs what the rules decide, and then the v-structures, from those whose weaker edge is strongest. Returns the
/// ones that would reverse an earlier arc or close a cycle. `edges` are strongest first.
pub fn direct_colliders(
    problem: Problem,
    skeleton: &Skeleton,
    edges: &[(usize, usize)],
    graph: &mut Pdag,
) -> Vec<[usize; 3]> {
    let (mut ranks, rules) = (HashMap::default(), problem.constraints);
    rules.required().arcs().for_each(|(from, to)| graph.set_arc(from, to));
    for (rank, &(a, b)) in edges.iter().enumerate() {
        for (from, to) in [(a, b), (b, a)] {
            ranks.insert((from, to), rank);
            if graph.undirected(from, to) && !rules.allows(to, from) {
                // The rules allow it only one way, and that would close a cycle of stronger edges.
                if graph.has_directed_path(to, from) {
                    graph.remove(from, to);
                } else {
                    graph.set_arc(from, to);
                }
            }
        }
    }
    let mut colliders = Vec::new();
    for middle in 0..graph.variables() {
        for a in graph.neighbours(middle) {
            let collides = |&b: &usize| {
                a < b
                    && !problem.score.information().is_some_and(|own| own.never_meet(a, b))
                    && !ranks.contains_key(&(a, b))
                    && skeleton.separates_without(a, b, middle)
            };
            colliders.extend(graph.neighbours(middle).filter(collides).map(|b| [a, middle, b]));
        }
    }
    colliders.sort_by_key(|&[a, middle, b]| ranks[&(a, middle)].max(ranks[&(b, middle)]));
    colliders.retain(|&[a, middle, b]| {
        let conflicts = [a, b].iter().any(|&end| graph.has_directed_path(middle, end));
        if !conflicts {
            graph.set_arc(a, middle);
            graph.set_arc(b, middle);
        }
        conflicts
    });
    colliders
}

/// Takes the arcs and then the other edges, from the strongest. One that does not fit is turned round, or left out.
pub fn stand_in(problem: Problem, edges: &[(usize, usize)], graph: &Pdag) -> Dag {
    let mut parents = problem.constraints.required().parent_sets().to_vec();
    let mut edges = edges.to_vec();
    edges.sort_by_key(|&(a, b)| graph.undirected(a, b));
    for (a, b) in edges.into_iter().filter(|&(a, b)| !problem.constraints.required().adjacent(a, b))
    {
        let fits = |&(from, to): &(usize, usize)| {
            problem.constraints.admits_family(to, &parents[to].toggled(from))
                && problem.score.can_extend(&parents[to])
                && !descends(&parents, from, to)
        };
        let is_backward =
            graph.directed(b, a) || (graph.undirected(a, b) && parents[a].len() < parents[b].len());
        let choices = if is_backward { [(b, a), (a, b)] } else { [(a, b), (b, a)] };
        if let Some((from, to)) = choices.into_iter().find(fits) {
            parents[to].insert(from);
        }
    }
    Dag::new(parents).unwrap_or_else(|_| unreachable!("no arc closed a cycle"))
}
