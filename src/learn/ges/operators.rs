//! The operators that are open to a class, and what each gains.
//!
//! In a member of the class, a variable's parents are those of its arcs and a clique of its siblings. An operator
//! changes one arc of such a family, so its gain is one that local search has already counted.

use std::cell::LazyCell;
use std::sync::Arc;

use dagsmith_core::control::{Control, Halt, Lease};
use dagsmith_core::graph::{ParentSet, Pdag, Relation};
use foldhash::{HashMap, HashMapExt};

use super::class::{Class, Operator};
use crate::local::{FamilyKey, Neighbourhood, Neighbourhoods};
use crate::{MoveKind, Problem};

pub struct Operators<'a> {
    pub neighbourhoods: Neighbourhoods<'a>,
    /// Cliques of siblings are many where edges are dense. A quick search leaves out the larger ones.
    pub largest_clique: usize,
    /// Every family of the class that was last surveyed, with its clique of siblings.
    families: Vec<(FamilyKey, ParentSet)>,
    around: HashMap<FamilyKey, Arc<Neighbourhood>>,
    /// By variable: that of its family with no siblings, which is the one most often asked for.
    directed: Vec<Arc<Neighbourhood>>,
    lease: Lease,
}

impl<'a> Operators<'a> {
    pub fn new(neighbourhoods: Neighbourhoods<'a>, control: &Control) -> Result<Self, Halt> {
        let lease = control.memory().lease(0.0)?;
        Ok(Self {
            neighbourhoods,
            largest_clique: usize::MAX,
            families: Vec::new(),
            around: HashMap::default(),
            directed: Vec::new(),
            lease,
        })
    }

    /// Makes ready for [`Self::each`] on this class.
    pub fn survey(&mut self, pdag: &Pdag, control: &Control) -> Result<(), Halt> {
        let limit = self.neighbourhoods.problem.constraints.max_parents();
        self.families.clear();
        for child in 0..pdag.variables() {
            let (siblings, mut next) =
                (ParentSet::from_iter(pdag.undirected_neighbours(child)), self.families.len());
            self.families.push(((child, pdag.parents(child)), ParentSet::default()));
            while let Some(((_, parents), clique)) = self.families.get(next).cloned() {
                let joins = |&other: &usize| {
                    clique.iter().all(|member| member < other && pdag.adjacent(member, other))
                };
                let has_room = parents.len() < limit && clique.len() < self.largest_clique;
                let grown = siblings.iter().filter(|_| has_room).filter(joins);
                self.families.extend(
                    grown.map(|other| ((child, parents.toggled(other)), clique.toggled(other))),
                );
                self.lease
                    .resize(self.families.len() as f64 * (8.0 * pdag.variables() as f64 + 200.0))?;
                next += 1;
            }
        }
        let room = HashMap::with_capacity(self.families.len());
        let (mut known, mut missing) = (std::mem::replace(&mut self.around, room), Vec::new());
        for (key, _) in &self.families {
            match known.remove_entry(key) {
                Some(entry) => self.around.extend([entry]),
                None => missing.push(key.clone()),
            }
        }
        let counted = self.neighbourhoods.get(&missing, Vec::new, control)?;
        self.around.extend(missing.into_iter().zip(counted));
        let directed = self.families.iter().filter(|(_, clique)| clique.is_empty());
        self.directed = directed.map(|(key, _)| Arc::clone(&self.around[key])).collect();
        Ok(())
    }

    /// Visits the operators of one kind that gain more than `floor`. The visitor returns the floor from then on.
    pub fn each(
        &self,
        pdag: &Pdag,
        kind: MoveKind,
        mut floor: f64,
        mut visit: impl FnMut(Operator, f64) -> f64,
    ) {
        for (key @ (to, parents), clique) in &self.families {
            let to = *to;
            let around = if clique.is_empty() { &self.directed[to] } else { &self.around[key] };
            let mut offer =
                |from: usize, gain: f64, is_valid: &dyn Fn() -> bool, floor: &mut f64| {
                    if gain > *floor && is_valid() {
                        *floor = visit(Operator { kind, from, to, clique: clique.clone() }, gain);
                    }
                };
            match kind {
                MoveKind::Add if around.best_gain <= floor => {}
                MoveKind::Add => {
                    // Chickering's condition: the clique holds each sibling that is next to the new parent, and blocks
                    // every semi-directed path to it.
                    let is_open =
                        |next, relation| relation != Relation::Parent && !clique.contains(next);
                    let reached = LazyCell::new(|| pdag.reached(&[to], is_open));
                    for (from, &gain) in around.gains.iter().enumerate() {
                        let is_valid = || {
                            !pdag.adjacent(from, to)
                                && !reached[from]
                                && holds_shared(pdag, from, to, clique)
                        };
                        offer(from, gain, &is_valid, &mut floor);
                    }
                }
                MoveKind::Delete => {
                    parents
                        .iter()
                        .for_each(|from| offer(from, around.gains[from], &|| true, &mut floor));
                }
                MoveKind::Reverse => {
                    for (from, relation) in pdag.relatives(to) {
                        let without = match relation {
                            Relation::Child => self.directed[from].gains[to],
                            Relation::Sibling if !clique.contains(from) => {
                                self.gain_without(pdag, from, to, clique)
                            }
                            _ => continue,
                        };
                        offer(from, around.gains[from] + without, &|| true, &mut floor);
                    }
                }
            }
        }
    }

    /// What `from` gains by losing `to` as a parent, when their undirected edge is turned.
    fn gain_without(&self, pdag: &Pdag, from: usize, to: usize, clique: &ParentSet) -> f64 {
        // Without a new v-structure, turning it stays within the class.
        if clique.iter().all(|member| pdag.adjacent(member, from)) {
            return f64::NEG_INFINITY;
        }
        let mut parents = pdag.parents(from);
        let shared = clique.iter().filter(|&member| pdag.adjacent(member, from));
        shared.chain([to]).for_each(|own| parents.insert(own));
        self.around.get(&(from, parents)).map_or(f64::NEG_INFINITY, |around| around.gains[to])
    }

    /// The class that the operator leads to, scored afresh. `None` if it has no member that meets the constraints.
    pub fn apply(&self, class: &Class, operator: &Operator) -> Option<Class> {
        let Problem { score, constraints, .. } = self.neighbourhoods.problem;
        let dag = class.member_after(operator).filter(|dag| constraints.admits(dag))?;
        let family = |child: usize| {
            let parents = dag.parents(child);
            let scored = |parents: ParentSet| self.around.get(&(child, parents));
            let by_addition = |added: usize| {
                scored(parents.toggled(added)).map(|own| own.score + own.gains[added])
            };
            let known = scored(parents.clone())
                .map(|own| own.score)
                .or_else(|| parents.iter().find_map(by_addition));
            known.filter(|known| known.is_finite()).unwrap_or_else(|| score.family(child, parents))
        };
        let families = (0..dag.variables()).map(family).collect();
        Some(Class::new(dag, families, constraints))
    }
}

fn holds_shared(pdag: &Pdag, from: usize, to: usize, clique: &ParentSet) -> bool {
    pdag.neighbours(from).all(|other| clique.contains(other) || !pdag.undirected(other, to))
}
