//! The ways in which an equivalence class and the rules let the edges at one variable point.

use super::{Constraints, Dag, Pdag, Relation};

/// The DAGs that are equivalent to one, and whose arcs point as the rules say.
pub struct RuledClass {
    class: Pdag,
    pub pdag: Pdag,
}

impl RuledClass {
    /// `dag` itself need not meet the rules. Those that do not tell an arc from its reverse are ignored. `None` if
    /// they direct the edges as no equivalent DAG does.
    pub fn new(dag: &Dag, rules: &Constraints) -> Option<Self> {
        let class = Pdag::equivalence_class(dag);
        let mut this = Self { pdag: class.clone(), class };
        let told = dag.arcs().filter(|&(from, to)| rules.are_set_apart(from, to));
        told.for_each(|(from, to)| this.pdag.set_arc(from, to));
        for (from, to) in dag.arcs().flat_map(|(from, to)| [(from, to), (to, from)]) {
            if rules.requires(from, to) || (rules.allows(from, to) && !rules.allows(to, from)) {
                if this.class.directed(to, from) {
                    return None;
                }
                this.pdag.set_arc(from, to);
            }
        }
        if !this.has_member(&this.pdag) {
            return None;
        }
        this.pdag.apply_meek_rules();
        Some(this)
    }

    fn has_member(&self, pdag: &Pdag) -> bool {
        pdag.extension().is_some_and(|dag| Pdag::equivalence_class(&dag) == self.class)
    }

    /// One graph for each set of parents that some member gives `variable`, the fewest parents first.
    /// `None` if there are more than `most`.
    pub fn orientations_at(&self, variable: usize, most: usize) -> Option<Vec<Pdag>> {
        let (mut open, mut found) = (vec![self.pdag.clone()], Vec::new());
        while let Some(pdag) = open.pop().filter(|_| found.len() <= most) {
            let Some(other) = pdag.undirected_neighbours(variable).next() else {
                found.push(pdag);
                continue;
            };
            for (from, to) in [(other, variable), (variable, other)] {
                let mut directed = pdag.clone();
                directed.set_arc(from, to);
                if self.has_member(&directed) {
                    directed.apply_meek_rules();
                    open.push(directed);
                }
            }
        }
        found.sort_by_cached_key(|pdag| (pdag.parents(variable).len(), pdag.parents(variable)));
        (found.len() <= most).then_some(found)
    }
}

impl Pdag {
    pub fn undirected_neighbours(&self, variable: usize) -> impl Iterator<Item = usize> + '_ {
        self.relatives(variable).filter(|own| own.1 == Relation::Sibling).map(|own| own.0)
    }

    /// By variable: whether it is one of `starts`, or a path leads there from one with no arc against it.
    pub fn may_follow(&self, starts: &[usize]) -> Vec<bool> {
        self.reached(starts, |_, relation| relation != Relation::Parent)
    }
}
