//! What a DAG says of dependence: d-separation (Pearl, 1988) and Markov blankets.

use std::collections::VecDeque;

use super::{Dag, ParentSet};

/// A variable on a path, and whether the path came to it along an arc, from a parent.
type Arrival = (usize, bool);

impl Dag {
    pub fn children(&self) -> Vec<Vec<usize>> {
        let mut children = vec![Vec::new(); self.variables()];
        self.arcs().for_each(|(from, to)| children[from].push(to));
        children
    }

    /// Its parents, its children and their other parents.
    pub fn markov_blanket(&self, variable: usize) -> ParentSet {
        let families = (0..self.variables())
            .filter(|&child| child == variable || self.has_arc(variable, child));
        let members = families.flat_map(|child| self.parents(child).iter().chain([child]));
        members.filter(|&member| member != variable).collect()
    }

    /// A shortest path that `given` leaves open, or `None` if it d-separates the two. On an open path
    /// every collider is given or has a descendant that is, and no other variable is given.
    pub fn open_path(&self, first: usize, second: usize, given: &ParentSet) -> Option<Vec<usize>> {
        let children = self.children();
        let mut opens_collider = vec![false; self.variables()];
        for &variable in self.topological_order().iter().rev() {
            opens_collider[variable] = given.contains(variable)
                || children[variable].iter().any(|&child| opens_collider[child]);
        }
        let start = (first, false);
        let mut before: Vec<[Option<Arrival>; 2]> = vec![[None; 2]; self.variables()];
        let mut queue = VecDeque::from([start]);
        while let Some(arrival @ (variable, from_parent)) = queue.pop_front() {
            if variable == second {
                let earlier = |&(at, from_parent): &Arrival| before[at][usize::from(from_parent)];
                let back: Vec<Arrival> = std::iter::successors(Some(arrival), earlier).collect();
                return Some(back.iter().rev().map(|&(at, _)| at).collect());
            }
            let passes = !given.contains(variable);
            let goes_up = if from_parent { opens_collider[variable] } else { passes };
            let down = children[variable].iter().filter(|_| passes).map(|&child| (child, true));
            let up =
                self.parents(variable).iter().filter(|_| goes_up).map(|parent| (parent, false));
            for next in down.chain(up).filter(|&(next, _)| next != first) {
                let known = &mut before[next.0][usize::from(next.1)];
                if known.is_none() {
                    *known = Some(arrival);
                    queue.push_back(next);
                }
            }
        }
        None
    }
}
