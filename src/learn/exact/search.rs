//! The search over a whole problem. Its strongly connected components are independent, so the
//! optimum and the upper bound are the sums of theirs.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::score::Candidates;

use super::certificate::ProvedBound;
use super::components;
use super::subproblem::Subproblem;
use crate::{Selection, Solver};

/// The incumbent and the upper bound of the whole problem, reported as the search goes.
pub struct Progress<'a> {
    pub candidates: &'a Candidates,
    pub best: &'a Selection,
    pub bound: f64,
    pub solver: Option<Solver>,
}

/// An exact search that can be paused and resumed.
pub struct Proof {
    candidates: Candidates,
    /// In topological order.
    subproblems: Vec<Subproblem>,
    seed: u64,
}

impl Proof {
    /// Starts from the best network near `order`. With no `solver`, each component runs the
    /// portfolio.
    pub fn new(
        candidates: Candidates,
        order: &[usize],
        solver: Option<Solver>,
        seed: u64,
        control: &Control,
    ) -> Result<Self, Halt> {
        let subproblems = components::split(&candidates, control)?
            .into_iter()
            .map(|component| Subproblem::new(component, order, solver))
            .collect();
        Ok(Self { candidates, subproblems, seed })
    }

    pub fn candidates(&self) -> &Candidates {
        &self.candidates
    }

    /// The incumbent: the best network found so far.
    pub fn best(&self) -> Selection {
        let (mut order, mut choice) = (Vec::new(), vec![0; self.candidates.variables()]);
        self.subproblems
            .iter()
            .for_each(|sub| sub.component.lift(&sub.best, &mut order, &mut choice));
        Selection::of_choice(&self.candidates, order, choice)
    }

    /// Spends about `effort` on each unsolved component, smallest first.
    /// Returns whether [`Self::best`] is now proved optimal.
    pub fn advance(
        &mut self,
        effort: f64,
        control: &Control,
        report: &mut dyn FnMut(Progress),
    ) -> Result<bool, Halt> {
        let mut unsolved: Vec<usize> =
            (0..self.subproblems.len()).filter(|&index| !self.subproblems[index].proved).collect();
        unsolved.sort_by_key(|&index| self.subproblems[index].best.order.len());
        let largest = unsolved.last().copied();
        for index in unsolved {
            // The other components stand still meanwhile, so each report splices this one's
            // incumbent and bound into theirs.
            let Selection { order, choice, .. } = self.best();
            let start: usize =
                self.subproblems[..index].iter().map(|sub| sub.best.order.len()).sum();
            let others = self.bound() - self.subproblems[index].bound;
            let candidates = &self.candidates;
            self.subproblems[index].advance(
                effort,
                self.seed,
                control,
                &mut |component, solver, selection, bound| {
                    let (mut lifted, mut choice) = (order[..start].to_vec(), choice.clone());
                    component.lift(selection, &mut lifted, &mut choice);
                    lifted.extend_from_slice(&order[lifted.len()..]);
                    let best = Selection::of_choice(candidates, lifted, choice);
                    report(Progress {
                        candidates,
                        best: &best,
                        bound: others + bound,
                        solver: Some(solver),
                    });
                },
            )?;
        }
        let solver = largest.and_then(|index| self.subproblems[index].solver());
        report(Progress {
            candidates: &self.candidates,
            best: &self.best(),
            bound: self.bound(),
            solver,
        });
        Ok(self.subproblems.iter().all(|sub| sub.proved))
    }

    /// `None` while a gap is open, or if the candidates were only a selection.
    pub fn proved_bound(&self) -> Option<ProvedBound> {
        let closed = self.subproblems.iter().all(|sub| sub.proved);
        let scope = self.candidates.scope().filter(|_| closed)?;
        Some(ProvedBound::new(self.bound(), scope.clone()))
    }

    fn bound(&self) -> f64 {
        self.subproblems.iter().map(|sub| sub.bound).sum()
    }
}
