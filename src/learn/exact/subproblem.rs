//! The search within one strongly connected component: annealing for an incumbent, then each solver
//! of the portfolio until one closes the gap.

use dagsmith_core::control::{Control, Halt};

use super::components::Component;
use super::portfolio::{named, portfolio};
use super::{astar, dp, ilp};
use crate::orders::Chains;
use crate::{Selection, Solver};

pub struct Subproblem {
    pub component: Component,
    /// The incumbent, in the component's own numbering.
    pub best: Selection,
    /// The least upper bound that any solver has given.
    pub bound: f64,
    pub proved: bool,
    /// The solvers still to try with their work limits, next last.
    solvers: Vec<(Solver, f64)>,
    /// Simulated annealing over orders, the primal heuristic that all solvers share.
    chains: Option<Chains>,
    /// Kept between calls, so that branch and cut resumes. The other solvers start afresh.
    tree: Option<ilp::Tree>,
}

impl Subproblem {
    /// `order` is an order of the whole problem's variables.
    pub fn new(component: Component, order: &[usize], solver: Option<Solver>) -> Self {
        let best = Selection::near_order(&component.candidates, &component.restrict(order));
        let solvers = solver.map_or_else(
            || portfolio(&component.candidates),
            |solver| named(solver, &component.candidates),
        );
        let (bound, proved) =
            (component.candidates.cyclic_bound(), component.candidates.variables() == 1);
        Self { component, best, bound, proved, solvers, chains: None, tree: None }
    }

    /// The solver that is at work, or that gave the proof.
    pub fn solver(&self) -> Option<Solver> {
        self.solvers.last().map(|&(solver, _)| solver)
    }

    /// Runs until a solver proves the incumbent optimal or has used up `effort`. A solver that
    /// reaches its own work limit or the memory budget gives way to the next.
    pub fn advance(
        &mut self,
        effort: f64,
        seed: u64,
        control: &Control,
        report: &mut dyn FnMut(&Component, Solver, &Selection, f64),
    ) -> Result<(), Halt> {
        let Self { component, best, bound, .. } = self;
        let candidates = &component.candidates;
        let chains = self.chains.get_or_insert_with(|| Chains::new(seed));
        while let Some(&(solver, work_limit)) = self.solvers.last() {
            let granted = effort.min(work_limit);
            let mut on_bound = |selection: &Selection, found: f64| {
                *bound = bound.min(found).max(selection.score);
                report(component, solver, selection, *bound);
            };
            // Every solver prunes against the incumbent, so a good one pays for itself.
            let n = candidates.variables() as f64;
            let warm_up = if solver == Solver::Subsets {
                libm::pow(2.0, n) * 10.0
            } else {
                1e3 * n * candidates.total() as f64
            };
            if warm_up > 1e5 && chains.work == 0.0 {
                chains.run(candidates, best, warm_up.min(3e8).min(effort), 3, control)?;
            }
            on_bound(best, f64::INFINITY);
            let result = match solver {
                Solver::Subsets => dp::solve(candidates, best, control).map(|()| true),
                Solver::AStar => astar::solve(candidates, best, granted, &mut on_bound, control),
                Solver::Ilp => {
                    let tree = self.tree.get_or_insert_with(|| ilp::Tree::new(candidates, best));
                    tree.search(candidates, best, chains, granted, &mut on_bound, control)
                }
            };
            match result {
                Ok(false) if work_limit <= effort => drop(self.solvers.pop()),
                Ok(proved) => {
                    on_bound(best, if proved { best.score } else { f64::INFINITY });
                    self.proved = proved;
                    return Ok(());
                }
                Err(Halt::Memory) => {
                    self.tree = None;
                    self.solvers.pop();
                }
                Err(halt) => return Err(halt),
            }
        }
        Err(Halt::Memory)
    }
}
