//! The best network so far, which outlives whatever stops the search.

use dagsmith_core::graph::{Dag, ParentSet};
use dagsmith_core::score::Candidates;

use super::{Problem, Remark, Selection, Solver, Structure, tolerance};

/// A structure and what is known about it.
#[derive(Clone, Debug)]
pub struct Standing {
    pub structure: Structure,
    /// The local score of each variable, in the structure's representative.
    pub families: Vec<f64>,
    /// No network within the problem's own parent limit scores higher.
    pub upper_bound: Option<f64>,
    /// No network with at most this many parents a variable scores higher.
    pub proved_limit: Option<usize>,
    /// The solver that worked on the hardest part.
    pub solver: Option<Solver>,
    pub remarks: Vec<Remark>,
}

impl Standing {
    pub fn score(&self) -> f64 {
        self.families.iter().sum()
    }
}

pub type StandingListener<'a> = &'a (dyn Fn(&Standing) + Sync);

pub struct Incumbent<'a> {
    standing: Standing,
    listener: Option<StandingListener<'a>>,
    /// Bounds on a score of estimated values say nothing of the table, and are not kept.
    keeps_bounds: bool,
    proved_limit: Option<usize>,
}

impl<'a> Incumbent<'a> {
    /// Starts from the network of the required arcs.
    pub fn new(problem: Problem, listener: Option<StandingListener<'a>>) -> Self {
        let dag = problem.constraints.required().clone();
        let families = problem.score.network(&dag);
        let standing = Standing {
            structure: Structure::Dag(dag),
            families,
            upper_bound: None,
            proved_limit: None,
            solver: None,
            remarks: Vec::new(),
        };
        let incumbent = Self {
            standing,
            listener,
            keeps_bounds: !problem.score.is_estimated(),
            proved_limit: None,
        };
        incumbent.announce();
        incumbent
    }

    pub fn standing(&self) -> &Standing {
        &self.standing
    }

    /// While a search is among DAGs.
    pub fn dag(&self) -> &Dag {
        self.standing.structure.dag()
    }

    pub fn into_standing(self) -> Standing {
        self.standing
    }

    fn is_beaten_by(&self, families: &[f64]) -> bool {
        let held = self.standing.score();
        families.iter().sum::<f64>() > held + tolerance(held)
    }

    /// Takes the network if it is better. `parents` is only called then, and must be acyclic.
    pub fn offer(&mut self, families: &[f64], parents: impl FnOnce() -> Vec<ParentSet>) {
        if self.is_beaten_by(families) {
            let Ok(dag) = Dag::new(parents()) else {
                unreachable!("a search offered a network with a cycle")
            };
            self.replace(dag, families.to_vec());
        }
    }

    pub fn offer_selection(&mut self, candidates: &Candidates, selection: &Selection) {
        let scores: Vec<f64> = selection.families(candidates).map(|family| family.score).collect();
        self.offer(&scores, || selection.parent_sets(candidates));
    }

    /// Takes the network whatever its score.
    pub fn replace(&mut self, dag: Dag, families: Vec<f64>) {
        self.settle(Structure::Dag(dag), families);
    }

    /// The same for any structure. `families` are those of its representative.
    pub fn settle(&mut self, structure: Structure, families: Vec<f64>) {
        (self.standing.structure, self.standing.families) = (structure, families);
        self.announce();
    }

    /// As [`Self::offer`], with the order that shows the network's treewidth.
    pub fn offer_with_order(&mut self, families: &[f64], parents: &[ParentSet], order: &[usize]) {
        if self.is_beaten_by(families) {
            self.note_elimination_order(order);
            self.offer(families, || parents.into());
        }
    }

    pub fn note_elimination_order(&mut self, order: &[usize]) {
        self.standing.remarks.retain(|remark| !matches!(remark, Remark::EliminationOrder(_)));
        self.remark(Remark::EliminationOrder(order.into()));
    }

    pub fn remark(&mut self, remark: Remark) {
        self.standing.remarks.push(remark);
    }

    pub fn bound_by(&mut self, bound: f64, solver: Option<Solver>) {
        let bound = self.standing.upper_bound.map_or(bound, |known| known.min(bound));
        self.standing.upper_bound = self.keeps_bounds.then(|| bound.max(self.standing.score()));
        self.standing.solver = solver;
        self.announce();
    }

    /// The highest parent limit that needs no more searching.
    pub fn proved_limit(&self) -> Option<usize> {
        self.proved_limit
    }

    pub fn prove_limit(&mut self, limit: usize) {
        self.proved_limit = self.proved_limit.max(Some(limit));
        self.standing.proved_limit = self.proved_limit.filter(|_| self.keeps_bounds);
        self.announce();
    }

    fn announce(&self) {
        if let Some(listener) = self.listener {
            listener(&self.standing);
        }
    }
}
