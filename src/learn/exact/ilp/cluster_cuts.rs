//! Separating cluster constraints. A set of variables violates its constraint if its *uncovered*
//! weight, that of its members' families with no parent inside the set, is less than one.
//!
//! A cluster is built greedily from each starting variable. If that finds nothing, each family is
//! reduced to one arc, from the parent that joined first, which makes the search a minimum cut.
//! Dropping parents can only raise the uncovered weight, so a cluster found that way is violated.

use super::fractional::SupportGraph;
use super::inequalities::{Inequality, LEAST_VIOLATION};

/// On wider problems only so many evenly spaced variables start a cluster.
const MOST_STARTS: usize = 64;

/// Adds violated cuts to `found`, and returns the work done. `seed` varies the starting variables.
pub fn separate(graph: &SupportGraph, seed: u64, found: &mut Vec<Inequality>) -> f64 {
    let n = graph.uses.len();
    let stride = n.div_ceil(MOST_STARTS);
    for start in ((seed % stride as u64) as usize..n).step_by(stride) {
        let (members, tails, sizes) = graph.greedy_cluster(start);
        match sizes {
            Some(sizes) => found.extend(
                sizes.map(|size| Inequality::Cluster(members[..size].iter().copied().collect())),
            ),
            None => found.extend(
                graph
                    .minimum_cut(start, &tails)
                    .map(|members| Inequality::Cluster(members.into_iter().collect())),
            ),
        }
    }
    (n / stride) as f64 * (40.0 * graph.families.len() as f64 + (n * n) as f64)
}

impl SupportGraph<'_> {
    /// Returns all variables in the order in which they joined, each family's first parent to
    /// join, and the sizes of the first and the most violated cluster on the way.
    #[inline(never)]
    fn greedy_cluster(&self, start: usize) -> (Vec<usize>, Vec<Option<usize>>, Option<[usize; 2]>) {
        let n = self.uses.len();
        // What each outsider would add to the uncovered weight: its own, less what it would cover.
        let mut costs = vec![1.0; n];
        let mut tails = vec![None; self.families.len()];
        let (mut members, mut uncovered, mut next) = (Vec::with_capacity(n), 0.0, start);
        let (mut threshold, mut sizes) = (1.0 - LEAST_VIOLATION, None::<[usize; 2]>);
        while costs[next] < f64::INFINITY {
            uncovered += std::mem::replace(&mut costs[next], f64::INFINITY);
            members.push(next);
            for (_, family) in self
                .of(next)
                .filter(|&index| tails[index].is_none())
                .map(|index| self.families[index])
            {
                family.parents.iter().for_each(|parent| costs[parent] -= family.weight);
            }
            for &index in
                self.uses[next].iter().filter(|&&index| *tails[index].get_or_insert(next) == next)
            {
                let (child, family) = self.families[index];
                if costs[child] == f64::INFINITY {
                    family.parents.iter().for_each(|parent| costs[parent] += family.weight);
                } else {
                    costs[child] -= family.weight;
                }
            }
            if uncovered < threshold {
                threshold = uncovered - 0.1;
                sizes = Some([sizes.map_or(members.len(), |[first, _]| first), members.len()]);
            }
            next =
                (0..n).fold(0, |best, other| if costs[other] < costs[best] { other } else { best });
        }
        (members, tails, sizes)
    }

    /// Maximum flow to `sink` by shortest augmenting paths. Each family is an arc from its tail, or
    /// from the source if it has no parents, to its child, with its weight as capacity. If less than
    /// one arrives, the variables that still reach the sink in the residual graph are a violated
    /// cluster.
    #[inline(never)]
    fn minimum_cut(&self, sink: usize, tails: &[Option<usize>]) -> Option<Vec<usize>> {
        const NEGLIGIBLE: f64 = 1e-6;
        let mut flows = vec![0.0; self.families.len()];
        // For each variable reached, the arc that leads on towards the sink.
        let mut onward = vec![None; self.uses.len()];
        let (mut reached, mut path, mut total) = (Vec::new(), Vec::new(), 0.0);
        while total < 1.0 - LEAST_VIOLATION {
            reached.drain(..).for_each(|variable: usize| onward[variable] = None);
            reached.push(sink);
            // Breadth-first search backwards from the sink, until it meets an arc from the source.
            let (mut place, mut source_arc) = (0, None);
            while source_arc.is_none() {
                let Some(&variable) = reached.get(place) else { return Some(reached) };
                place += 1;
                let forward_arcs = self
                    .of(variable)
                    .filter(|&arc| self.families[arc].1.weight - flows[arc] > NEGLIGIBLE)
                    .map(|arc| (arc, tails[arc]));
                let backward_arcs = self.uses[variable]
                    .iter()
                    .filter(|&&arc| tails[arc] == Some(variable) && flows[arc] > NEGLIGIBLE);
                for (arc, other) in
                    forward_arcs.chain(backward_arcs.map(|&arc| (arc, Some(self.families[arc].0))))
                {
                    match other {
                        None => source_arc = Some((arc, variable)),
                        Some(other) if other != sink && onward[other].is_none() => {
                            onward[other] = Some((arc, variable));
                            reached.push(other);
                        }
                        Some(_) => {}
                    }
                }
            }
            path.clear();
            path.extend(
                std::iter::successors(source_arc, |&(_, variable)| onward[variable])
                    .map(|(arc, into)| (arc, self.families[arc].0 == into)),
            );
            let residual = |&(arc, forward): &(usize, bool)| {
                if forward { self.families[arc].1.weight - flows[arc] } else { flows[arc] }
            };
            let sent = path.iter().map(residual).fold(1.0, f64::min);
            path.iter()
                .for_each(|&(arc, forward)| flows[arc] += if forward { sent } else { -sent });
            total += sent;
        }
        None
    }
}
