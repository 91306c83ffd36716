//! Exact search that always has something to show: it starts from a heuristic's network and raises
//! the parent limit in steps.
//!
//! Every choice that can affect a proved result rests on estimated work, never on the clock, so the
//! same optimum comes out on any machine. The clock only decides that a proof is out of reach.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::score::{Candidates, FamilyScores};

use super::outlook::Outlook;
use super::{Proof, ProvedBound};
use crate::local::Neighbourhoods;
use crate::start::first_network;
use crate::{Incumbent, Problem, Search, Solver, orders};

/// Work is in units of about a nanosecond on one thread. This much is not worth dividing into steps.
const FIRST_STEP: f64 = 2e9;
/// Each step may cost this many times the one before.
const STEP_GROWTH: f64 = 8.0;
/// What side tasks may take, as a share of the step that they precede.
const SIDE_SHARE: f64 = 0.1;
/// A proof still open after this much work pauses for the lower limits, in case it never ends.
const FIRST_ATTEMPT_WORK: f64 = 8e9;
/// The most spent on order search once a proof is out of reach.
const FALLBACK_WORK: f64 = 3e10;

const POOR_OUTLOOK: &str = "Still searching, but a proof is unlikely in the time left";
const OUT_OF_REACH: &str =
    "Improving the network, since a proof at this parent limit is out of reach";

/// With no `solver`, each part of the problem gets the most suitable.
pub fn exact(search: Search, solver: Option<Solver>) -> Result<Option<ProvedBound>, Halt> {
    let Search { problem, cache, incumbent, control, .. } = search;
    first_network(problem, incumbent, control)?;
    let scores = cache.family_scores(problem, control)?;
    let outlook = Outlook::default();
    LimitSchedule { problem, solver, scores, scored: None, incumbent, outlook, control }.run()
}

struct LimitSchedule<'a, 'b> {
    problem: Problem<'a>,
    solver: Option<Solver>,
    scores: &'a mut dyn FamilyScores,
    /// The parent limit that the scores reach.
    scored: Option<usize>,
    incumbent: &'a mut Incumbent<'b>,
    outlook: Outlook,
    control: &'a Control<'a>,
}

impl LimitSchedule<'_, '_> {
    fn run(&mut self) -> Result<Option<ProvedBound>, Halt> {
        let target = self.problem.constraints.max_parents();
        let mut allowance = FIRST_STEP;
        // Until a step has been timed, assume a machine faster than any.
        let mut seconds_per_work = 1e-10 / self.control.threads() as f64;
        while self.scored != Some(target) {
            let limit = self.next_limit(allowance);
            let cost = self.scores.cost_to(limit);
            if !self.has_room_for(limit) {
                return self.fall_back(Halt::Memory);
            }
            if cost * seconds_per_work > 3.0 * self.control.seconds_left() {
                return self.fall_back(Halt::Time);
            }
            if cost > FIRST_STEP {
                self.search_orders(SIDE_SHARE * cost, self.control)?;
                self.prove_lower_limits(SIDE_SHARE * cost)?;
            }
            let started = self.control.now();
            match self.scores.raise_to(limit, self.control) {
                Err(Halt::Memory) => return self.fall_back(Halt::Memory),
                result => result?,
            }
            if cost > FIRST_STEP / 10.0 {
                seconds_per_work = (self.control.now() - started) / cost;
            }
            self.scored = Some(limit);
            allowance = allowance.max(cost) * STEP_GROWTH;
        }
        match self.prove_target() {
            Err(Halt::Memory) => self.fall_back(Halt::Memory),
            result => result,
        }
    }

    /// The highest limit within `allowance`, and at least one more than now.
    fn next_limit(&self, allowance: f64) -> usize {
        let constraints = self.problem.constraints;
        let least = self.scored.map_or(constraints.least_limit(), |scored| scored + 1);
        let target = self.scores.foreseen_limit(constraints.max_parents()).max(least);
        // A step just short of the target would nearly double the work.
        if self.scores.cost_to(target) <= 3.0 * allowance && self.has_room_for(target) {
            return target;
        }
        let fits =
            |&limit: &usize| self.scores.cost_to(limit) <= allowance && self.has_room_for(limit);
        (least..=target).take_while(fits).last().unwrap_or(least)
    }

    fn has_room_for(&self, limit: usize) -> bool {
        self.control.memory().has_room(self.scores.bytes_to(limit))
    }

    fn candidates(&self, limit: usize) -> Result<Candidates, Halt> {
        self.control.phase("Pruning parent sets", None);
        Candidates::new(self.scores, self.problem.constraints.limited_to(limit), self.control)
    }

    fn start_proof(&self, limit: usize) -> Result<Proof, Halt> {
        let order = self.incumbent.dag().topological_order();
        Proof::new(self.candidates(limit)?, order, self.solver, self.problem.seed, self.control)
    }

    fn prove_target(&mut self) -> Result<Option<ProvedBound>, Halt> {
        let target = self.problem.constraints.max_parents();
        let mut proof = self.start_proof(target)?;
        if !self.advance(&mut proof, target, FIRST_ATTEMPT_WORK)? {
            self.prove_lower_limits(FIRST_ATTEMPT_WORK / 8.0)?;
            self.advance(&mut proof, target, f64::INFINITY)?;
        }
        Ok(proof.proved_bound())
    }

    /// Tries the highest scored limit below the target, whose proof holds for the lower ones too. If that
    /// takes more than `effort`, works up through the others until one does.
    fn prove_lower_limits(&mut self, effort: f64) -> Result<(), Halt> {
        let constraints = self.problem.constraints;
        let first =
            self.incumbent.proved_limit().map_or(constraints.least_limit(), |proved| proved + 1);
        let mut limits =
            first..self.scored.map_or(0, |scored| scored + 1).min(constraints.max_parents());
        if effort.is_finite()
            && let Some(highest) = limits.next_back()
            && self.try_limit(highest, effort)?
        {
            return Ok(());
        }
        for limit in limits {
            if !self.try_limit(limit, effort)? {
                break;
            }
        }
        Ok(())
    }

    fn try_limit(&mut self, limit: usize, effort: f64) -> Result<bool, Halt> {
        match self.start_proof(limit).and_then(|mut own| self.advance(&mut own, limit, effort)) {
            Err(Halt::Memory) => Ok(false),
            result => result,
        }
    }

    /// Returns whether the proof is complete.
    fn advance(&mut self, proof: &mut Proof, limit: usize, effort: f64) -> Result<bool, Halt> {
        let is_target = limit == self.problem.constraints.max_parents();
        let phase = if is_target {
            "Proving the best network".into()
        } else {
            format!("Proving the best network for a parent limit of {limit}")
        };
        self.control.phase(&phase, None);
        let (incumbent, control) = (&mut *self.incumbent, self.control);
        let outlook = &mut self.outlook;
        let proved = proof.advance(effort, control, &mut |progress| {
            incumbent.offer_selection(progress.candidates, progress.best);
            // A bound under a lower limit says nothing about the job's own.
            if is_target {
                incumbent.bound_by(progress.bound, progress.solver);
                outlook.note(control.now(), progress.bound - progress.best.score);
                let is_poor = outlook.is_poor(control.now(), control.seconds_left());
                control.phase(if is_poor { POOR_OUTLOOK } else { &phase }, None);
            }
        })?;
        if proved {
            self.incumbent.prove_limit(limit);
        }
        Ok(proved)
    }

    fn search_orders(&mut self, work: f64, control: &Control) -> Result<(), Halt> {
        let listed = match self.scored.map(|scored| {
            self.candidates(scored.min(2).max(self.problem.constraints.least_limit()))
        }) {
            Some(Err(Halt::Memory)) | None => None,
            Some(result) => Some(result?),
        };
        let mut neighbourhoods = Neighbourhoods::new(self.problem, control)?;
        match orders::improve(&mut neighbourhoods, listed.as_ref(), work, self.incumbent, control) {
            Err(Halt::Memory) => Ok(()),
            result => result,
        }
    }

    /// The target cannot be proved. Spends what time is left on a good network and a lower limit.
    fn fall_back(&mut self, reason: Halt) -> Result<Option<ProvedBound>, Halt> {
        let control = self.control;
        let listener = |_: &str, _| control.phase(OUT_OF_REACH, None);
        let mut rest = LimitSchedule {
            scores: &mut *self.scores,
            incumbent: &mut *self.incumbent,
            outlook: Outlook::default(),
            control: &control.reporting_to(&listener),
            ..*self
        };
        rest.improve_without_proof(reason)
    }

    fn improve_without_proof(&mut self, reason: Halt) -> Result<Option<ProvedBound>, Halt> {
        self.search_orders(FIRST_STEP / 2.0, self.control)?;
        self.prove_lower_limits(FIRST_STEP)?;
        match self
            .search_orders(FALLBACK_WORK, &self.control.within(self.control.seconds_left() / 2.0))
        {
            Ok(()) | Err(Halt::Time) => {}
            Err(halt) => return Err(halt),
        }
        match self.prove_lower_limits(f64::INFINITY) {
            Err(Halt::User) => Err(Halt::User),
            _ => Err(reason),
        }
    }
}
