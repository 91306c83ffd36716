//! The two ways to the posterior, and what either has found so far.

use dagsmith_core::control::{Control, Halt, Ledger};
use dagsmith_core::graph::Dag;
use dagsmith_core::score::{Candidates, Family};

use super::listing::{affordable_families, all_families};
use super::sampler::{Convergence, Sampler};
use super::subsets::arc_probabilities;
use crate::orders::Chains;
use crate::{Problem, Selection};

/// In about nanoseconds: the annealing that finds a good network to start from.
const START_WORK: f64 = 1.5e8;
/// From this many variables the sums take long enough to be stopped, so a short sample comes first.
const SLOW_SUMS: usize = 16;
const SHORT_SAMPLE: f64 = 0.05;

#[derive(Default)]
pub struct Posterior {
    /// From, to and probability. Any other arc has none.
    pub arcs: Vec<(usize, usize, f64)>,
    /// `None` unless they are from a sample.
    pub convergence: Option<Convergence>,
    /// Networks from the chains, the latest last.
    pub draws: Vec<Dag>,
    /// If the parents of each variable were chosen among only so many.
    pub candidate_parents: Option<usize>,
    /// The best network that was met. It is not proved best.
    pub best: Option<Dag>,
}

pub struct ArcPosterior<'a> {
    pub problem: Problem<'a>,
    pub found: &'a Ledger<Posterior>,
}

impl ArcPosterior<'_> {
    pub fn exact(&self, control: &Control) -> Result<(), Halt> {
        let families = all_families(self.problem, control)?;
        let start = self.start(&families.lists, control)?;
        if start.len() >= SLOW_SUMS {
            self.run_chains(&families.lists, &start, SHORT_SAMPLE, control)?;
        }
        let arcs = arc_probabilities(&families.lists, control)?;
        self.found.update(|found| (found.arcs, found.convergence) = (arcs, None));
        Ok(())
    }

    /// `work` is in a job's units.
    pub fn sample(&self, work: f64, control: &Control) -> Result<(), Halt> {
        let listing = affordable_families(self.problem, control)?;
        self.found.update(|found| found.candidate_parents = listing.candidate_parents);
        self.run_chains(&listing.lists, &self.start(&listing.lists, control)?, work, control)
    }

    /// Finds a good network, and returns its order.
    fn start(&self, lists: &[Vec<Family>], control: &Control) -> Result<Vec<usize>, Halt> {
        control.phase("Finding a network to start from", None);
        let candidates = Candidates::unbeaten(lists, self.problem.constraints, control)?;
        let mut best = Selection::near_order(
            &candidates,
            self.problem.constraints.required().topological_order(),
        );
        let work = START_WORK.min(1e4 * lists.len().pow(2) as f64 * lists.len() as f64);
        Chains::new(self.problem.seed).round(&candidates, &mut best, work, control)?;
        self.found.update(|found| found.best = Dag::new(best.parent_sets(&candidates)).ok());
        Ok(best.order)
    }

    fn run_chains(
        &self,
        lists: &[Vec<Family>],
        start: &[usize],
        work: f64,
        control: &Control,
    ) -> Result<(), Halt> {
        Sampler::new(self.problem, lists, start, work).run(control, |arcs, convergence, draws| {
            self.found.update(|found| {
                (found.arcs, found.convergence) = (arcs, Some(convergence));
                found.draws.extend(draws);
            });
        })
    }
}
