//! Decomposition into strongly connected components (Fan, Malone and Yuan, 2014).
//!
//! Draw an arc to each variable from every parent in any of its candidates. A cycle in a network
//! lies within one component of that graph, so the components can be solved separately.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::graph::ParentSet;
use dagsmith_core::score::{Candidates, Family};
use foldhash::HashSet;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use crate::Selection;

/// A strongly connected component, with its variables renumbered from zero. A parent from outside
/// cannot close a cycle, so it is left out of the families; of those that then coincide, the best
/// stays.
pub struct Component {
    pub candidates: Candidates,
    /// Ascending.
    members: Vec<usize>,
    /// For each member and family, the index of the family that it came from.
    origins: Vec<Vec<usize>>,
}

/// The components, in topological order.
pub fn split(candidates: &Candidates, control: &Control) -> Result<Vec<Component>, Halt> {
    let mut graph = DiGraph::<(), ()>::new();
    let nodes: Vec<_> = candidates.lists().iter().map(|_| graph.add_node(())).collect();
    for (child, list) in candidates.lists().iter().enumerate() {
        let mut used = vec![false; nodes.len()];
        list.iter().flat_map(|family| family.parents.iter()).for_each(|parent| used[parent] = true);
        graph.extend_with_edges(
            (0..nodes.len())
                .filter(|&parent| used[parent])
                .map(|parent| (nodes[parent], nodes[child])),
        );
    }
    let groups = kosaraju_scc(&graph).into_iter().rev();
    groups
        .map(|group| {
            Component::new(candidates, group.iter().map(|node| node.index()).collect(), control)
        })
        .collect()
}

impl Component {
    fn new(whole: &Candidates, mut members: Vec<usize>, control: &Control) -> Result<Self, Halt> {
        members.sort_unstable();
        let inside = |parents: &ParentSet| {
            parents
                .iter()
                .filter_map(|parent| members.binary_search(&parent).ok())
                .collect::<ParentSet>()
        };
        let restricted = control.map(members.len(), |place| {
            let families = whole.of(members[place]);
            let required = inside(&families[families.len() - 1].parents);
            let (mut list, mut origin, mut seen) = (Vec::new(), Vec::new(), HashSet::default());
            for (index, family) in families.iter().enumerate() {
                let parents = inside(&family.parents);
                let is_last = parents == required;
                if seen.insert(parents.clone()) {
                    list.push(Family { score: family.score, parents });
                    origin.push(index);
                }
                // Later families score no more, and need at least these parents.
                if is_last {
                    break;
                }
            }
            Ok((list, origin))
        })?;
        let (lists, origins) = restricted.into_iter().unzip();
        Ok(Self { candidates: Candidates::presorted(lists), members, origins })
    }

    /// The members, in the order in which `order` has them.
    pub fn restrict(&self, order: &[usize]) -> Vec<usize> {
        order.iter().filter_map(|variable| self.members.binary_search(variable).ok()).collect()
    }

    /// Appends the selection's order and writes its choices, both in the whole problem's numbering.
    pub fn lift(&self, selection: &Selection, order: &mut Vec<usize>, choice: &mut [usize]) {
        for &member in &selection.order {
            order.push(self.members[member]);
            choice[self.members[member]] = self.origins[member][selection.choice[member]];
        }
    }
}
