//! A DAG of causes, some of which were not measured: what to adjust for in it, and the independences that it implies.

use std::collections::BTreeSet;

use super::reach::reached;
use super::{Dag, Endpoint, Pag, ParentSet, Pdag};

pub struct CausalDag {
    pub dag: Dag,
    pub latent: ParentSet,
}

impl Dag {
    /// By variable. Each of `variables` is among them.
    pub fn ancestors(&self, variables: &[usize]) -> Vec<bool> {
        reached(self.variables(), variables, |at| self.parents(at).iter())
    }

    /// By variable. Each of `variables` is among them.
    pub fn descendants(&self, variables: &[usize]) -> Vec<bool> {
        let children = self.children();
        reached(self.variables(), variables, |at| children[at].iter().copied())
    }

    /// With the arcs that `keep(from, to)` holds for.
    pub fn keeping(&self, keep: impl Fn(usize, usize) -> bool) -> Self {
        Self::from_arcs(self.variables(), self.arcs().filter(|&(from, to)| keep(from, to)))
            .unwrap_or_else(|_| unreachable!("fewer arcs make no cycle"))
    }
}

/// The moral graph of two variables' ancestors, where their minimal d-separators are the minimal separators.
struct MoralGraph {
    ends: [usize; 2],
    neighbours: Vec<BTreeSet<usize>>,
    may_block: Vec<bool>,
}

impl MoralGraph {
    fn new(dag: &Dag, ends: [usize; 2], candidates: &ParentSet) -> Self {
        let (among, mut neighbours) =
            (dag.ancestors(&ends), vec![BTreeSet::new(); dag.variables()]);
        for child in (0..dag.variables()).filter(|&child| among[child]) {
            let family = || dag.parents(child).iter().chain([child]);
            family().for_each(|member| neighbours[member].extend(family()));
        }
        let mut may_block = vec![false; dag.variables()];
        candidates.iter().for_each(|member| may_block[member] = true);
        Self { ends, neighbours, may_block }
    }

    /// By variable: whether it is `start`, or is joined to that by a path whose inner variables do not block.
    fn reach(&self, start: usize, blocks: impl Fn(usize) -> bool) -> Vec<bool> {
        reached(self.neighbours.len(), &[start], |at| {
            let is_open = at == start || !blocks(at);
            self.neighbours[at].iter().copied().filter(move |_| is_open)
        })
    }

    /// The minimal separator nearest to `near`, among those beyond it and beyond the rest of `behind`. `None` if nothing
    /// blocks the way from there to the second end.
    fn separator_past(&self, near: usize, behind: &ParentSet) -> Option<ParentSet> {
        let [first, second] = self.ends;
        let stops = |at: usize| self.may_block[at] || at == first || at == second;
        let mut is_cut = self.reach(near, stops);
        (!is_cut[second]).then_some(())?;
        behind.iter().for_each(|member| is_cut[member] = true);
        let met = self.reach(second, |at| is_cut[at] && self.may_block[at]);
        Some((0..met.len()).filter(|&at| met[at] && is_cut[at] && self.may_block[at]).collect())
    }

    /// Each one leads to others when a member is passed (Kloks and Kratsch, 1998). Stops at one more than `most`.
    fn minimal_separators(&self, most: usize) -> Vec<ParentSet> {
        let mut found = Vec::from_iter(self.separator_past(self.ends[0], &ParentSet::default()));
        let (mut known, mut done) = (BTreeSet::from_iter(found.clone()), 0);
        while let Some(set) = found.get(done).filter(|_| found.len() <= most).cloned() {
            let next = set.iter().filter_map(|member| self.separator_past(member, &set));
            found.extend(next.filter(|own| known.insert(own.clone())));
            done += 1;
        }
        found
    }
}

impl CausalDag {
    fn measured(&self, among: &[bool], but: [usize; 2]) -> ParentSet {
        let is_free = |own: &usize| !self.latent.contains(*own) && !but.contains(own);
        (0..among.len()).filter(|&own| among[own]).filter(is_free).collect()
    }

    /// The DAG without the first arc of each causal path, and the measured ancestors of the two that the cause leaves
    /// alone. If any set identifies the effect, that one does (van der Zander, Liśkiewicz and Textor, 2014).
    fn back_door(&self, ends @ [cause, outcome]: [usize; 2]) -> (Dag, ParentSet) {
        let (leads_there, follows) =
            (self.dag.ancestors(&[outcome]), self.dag.descendants(&[cause]));
        let mut before = self.dag.ancestors(&ends);
        before.iter_mut().zip(follows).for_each(|(before, follows)| *before &= !follows);
        (
            self.dag.keeping(|from, to| from != cause || !leads_there[to]),
            self.measured(&before, ends),
        )
    }

    /// All that may help, or `None` if no set of measured variables identifies the total effect.
    pub fn adjustment(&self, ends @ [cause, outcome]: [usize; 2]) -> Option<ParentSet> {
        let (dag, set) = self.back_door(ends);
        dag.open_path(cause, outcome, &set).is_none().then_some(set)
    }

    /// Smallest first. If there are more than `most`, it gives more than that many, but not all.
    pub fn minimal_adjustments(&self, ends: [usize; 2], most: usize) -> Vec<ParentSet> {
        let (dag, candidates) = self.back_door(ends);
        let mut sets = MoralGraph::new(&dag, ends, &candidates).minimal_separators(most);
        sets.sort_by_key(|set| (set.len(), set.clone()));
        sets
    }

    /// A minimal set of measured variables that d-separates the two, as near to the first as can be.
    pub fn separator(&self, ends: [usize; 2]) -> Option<ParentSet> {
        let candidates = self.measured(&self.dag.ancestors(&ends), ends);
        MoralGraph::new(&self.dag, ends, &candidates).separator_past(ends[0], &ParentSet::default())
    }
}

impl Pag {
    /// Whether the arc can hide no common cause of its ends (Zhang, 2008).
    fn is_visible(&self, from: usize, to: usize) -> bool {
        let joined = |a, b| self.points_at(a, b) && self.points_at(b, a) && self.directed(b, to);
        let colliders = self.reached(from, joined);
        (0..self.variables()).filter(|&own| colliders[own]).any(|collider| {
            let mut others = self.neighbours(collider).filter(|&other| other != to);
            others.any(|other| self.points_at(other, collider) && !self.adjacent(other, to))
        })
    }

    /// One of the networks that it stands for, with a hidden variable for each edge that has two arrowheads.
    fn member(&self) -> Option<CausalDag> {
        let (mut open, mut parents) =
            (Pdag::empty(self.variables()), vec![ParentSet::default(); self.variables()]);
        for ([a, b], marks) in self.edges() {
            match marks {
                [Endpoint::Arrow, _] => {
                    let hidden = parents.len();
                    parents.push(ParentSet::default());
                    [a, b].into_iter().for_each(|end| parents[end].insert(hidden));
                }
                [_, Endpoint::Arrow] => parents[b].insert(a),
                _ => open.set_undirected(a, b),
            }
        }
        open.extension()?.arcs().for_each(|(from, to)| parents[to].insert(from));
        let latent = (self.variables()..parents.len()).collect();
        Some(CausalDag { dag: Dag::new(parents).ok()?, latent })
    }

    /// Whether some adjustment gives the total effect in every network that it stands for (Perković et al., 2018).
    pub fn identifies(&self, ends @ [cause, outcome]: [usize; 2]) -> bool {
        let may_lead = self.reached(outcome, |to, from| from != cause && self.may_cause(from, to));
        let mut first_steps =
            self.neighbours(cause).filter(|&next| may_lead[next] && self.may_cause(cause, next));
        first_steps.all(|next| self.directed(cause, next) && self.is_visible(cause, next))
            && self.member().is_some_and(|member| member.adjustment(ends).is_some())
    }
}
