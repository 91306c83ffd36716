//! Local search that holds an elimination order, and makes only the moves for which it has or finds one.

use std::collections::VecDeque;

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::graph::{Dag, Triangulation};
use dagsmith_core::math::Random;
use foldhash::HashSet;

use crate::local::{Neighbourhoods, Position, Shape, disturb};
use crate::{Incumbent, Move, MoveKind, tolerance};

/// In about nanoseconds, for each of a job's units of work.
const WORK_UNIT: f64 = 5e8;
const MOST_RESTARTS: u64 = 60;
const TABU_LENGTH: usize = 20;

pub struct Climber<'n, 'a> {
    pub neighbourhoods: &'n mut Neighbourhoods<'a>,
    width: usize,
    work_left: f64,
}

/// A network with an order that keeps to the width.
struct Bounded {
    position: Position,
    triangulation: Triangulation,
}

impl Bounded {
    fn offer(&self, incumbent: &mut Incumbent) {
        incumbent.offer_with_order(
            &self.position.families(),
            &self.position.shape.parents,
            &self.triangulation.order,
        );
    }
}

impl<'n, 'a> Climber<'n, 'a> {
    pub fn new(width: usize, work: f64, neighbourhoods: &'n mut Neighbourhoods<'a>) -> Self {
        Self { neighbourhoods, width, work_left: work * WORK_UNIT }
    }

    /// Adds each variable's best parent that the present order has room for, again and again. It finds no new
    /// orders, and so is quick on any number of variables.
    pub fn fill(&mut self, incumbent: &mut Incumbent, control: &Control) -> Result<(), Halt> {
        let parents = incumbent.dag().parent_sets().to_vec();
        let Some(triangulation) = Triangulation::within(self.width, &parents) else {
            return Ok(());
        };
        let position = Position::new(Shape::new(parents), self.neighbourhoods, control)?;
        self.add_what_fits(&mut Bounded { position, triangulation }, incumbent, control)
    }

    fn add_what_fits(
        &mut self,
        Bounded { position, triangulation }: &mut Bounded,
        incumbent: &mut Incumbent,
        control: &Control,
    ) -> Result<(), Halt> {
        let n = position.shape.parents.len();
        loop {
            let slack = tolerance(incumbent.standing().score());
            let mut additions: Vec<(f64, usize, usize)> = Vec::new();
            for to in 0..n {
                let gains = position.gains(to).iter().enumerate();
                let gainful = gains.filter(|&(from, &gain)| {
                    gain > slack && !position.shape.parents[to].contains(from)
                });
                additions.extend(gainful.map(|(from, &gain)| (gain, from, to)));
            }
            additions.sort_by(|a, b| b.0.total_cmp(&a.0));
            let mut changed = vec![false; n];
            for (_, from, to) in additions {
                let step = Move { kind: MoveKind::Add, from, to };
                let family = position.shape.parents[to].toggled(from).toggled(to);
                if !changed[to] && position.shape.stays_acyclic(step) && triangulation.join(family)
                {
                    position.apply(step, slack, self.neighbourhoods, control)?;
                    changed[to] = true;
                }
            }
            incumbent.offer_with_order(
                &position.families(),
                &position.shape.parents,
                &triangulation.order,
            );
            if !changed.contains(&true) {
                return Ok(());
            }
        }
    }

    /// Climbs from as much of `start` as fits, and then from disturbances of the best network.
    pub fn climb_from(
        &mut self,
        start: &Dag,
        incumbent: &mut Incumbent,
        control: &Control,
    ) -> Result<(), Halt> {
        let problem = self.neighbourhoods.problem;
        let (mut shape, budget) = (Shape::new(start.parent_sets().to_vec()), self.work_left);
        for round in 1..=MOST_RESTARTS {
            control.phase("Climbing within the treewidth", Some(1.0 - self.work_left / budget));
            let Some(mut bounded) = self.part_that_fits(shape, control)? else { break };
            self.climb(&mut bounded, incumbent, control)?;
            if self.work_left <= 0.0 {
                return self.add_what_fits(&mut bounded, incumbent, control);
            }
            shape = Shape::new(incumbent.dag().parent_sets().to_vec());
            disturb(&mut shape, problem.constraints, &mut Random::new(problem.seed, round));
        }
        Ok(())
    }

    /// Takes the arcs in turn, from the one that it would cost most to lose.
    fn part_that_fits(
        &mut self,
        wished: Shape,
        control: &Control,
    ) -> Result<Option<Bounded>, Halt> {
        let required = self.neighbourhoods.problem.constraints.required();
        let wished = Position::new(wished, self.neighbourhoods, control)?;
        if let Some(triangulation) = Triangulation::within(self.width, &wished.shape.parents) {
            return Ok(Some(Bounded { position: wished, triangulation }));
        }
        let families = wished.shape.parents.iter().enumerate();
        let arcs = families.flat_map(|(to, own)| {
            own.iter().map(move |from| Move { kind: MoveKind::Add, from, to })
        });
        let mut arcs: Vec<Move> = arcs.filter(|arc| !required.has_arc(arc.from, arc.to)).collect();
        arcs.sort_by(|a, b| wished.gains(a.to)[a.from].total_cmp(&wished.gains(b.to)[b.from]));
        let mut shape = Shape::new(required.parent_sets().to_vec());
        let Some(mut triangulation) = Triangulation::within(self.width, &shape.parents) else {
            return Ok(None);
        };
        for step in arcs {
            control.check()?;
            if self.admit(&mut triangulation, &shape, step) {
                shape.apply(step);
            }
        }
        Ok(Some(Bounded {
            position: Position::new(shape, self.neighbourhoods, control)?,
            triangulation,
        }))
    }

    /// Whether the network keeps to the width after the move. If so, `triangulation` then shows it.
    fn admit(&mut self, triangulation: &mut Triangulation, shape: &Shape, step: Move) -> bool {
        let changed = shape.families_after(step);
        if changed.iter().all(|(child, parents)| triangulation.join(parents.toggled(*child))) {
            return true;
        }
        if self.work_left <= 0.0 {
            return false;
        }
        let mut after = shape.parents.clone();
        changed.into_iter().for_each(|(child, parents)| after[child] = parents);
        self.work_left -= after.len() as f64 * (500.0 + after.len() as f64);
        Triangulation::within(self.width, &after).map(|found| *triangulation = found).is_some()
    }

    /// Tabu search. A move that was refused is not tried again until an arc has gone.
    fn climb(
        &mut self,
        bounded: &mut Bounded,
        incumbent: &mut Incumbent,
        control: &Control,
    ) -> Result<(), Halt> {
        let (mut recent, mut refused) = (VecDeque::new(), HashSet::default());
        let (mut best, mut failures) = (bounded.position.families().iter().sum::<f64>(), 0);
        bounded.offer(incumbent);
        while failures < TABU_LENGTH && self.work_left > 0.0 {
            control.check()?;
            let (Bounded { position, triangulation }, slack) = (&mut *bounded, tolerance(best));
            let is_open = |step: Move| {
                !refused.contains(&(step.from, step.to, step.kind == MoveKind::Delete))
                    && !recent.contains(&position.shape.fingerprint_after(step))
            };
            let Some((step, _)) = position.best_move(slack, is_open) else { break };
            if !self.admit(triangulation, &position.shape, step) {
                refused.insert((step.from, step.to, false));
                continue;
            }
            if step.kind != MoveKind::Add {
                refused.clear();
            }
            recent.push_front(position.shape.fingerprint);
            recent.truncate(TABU_LENGTH);
            position.apply(step, slack, self.neighbourhoods, control)?;
            self.work_left -= self.neighbourhoods.problem.score.neighbourhood_cost();
            let score: f64 = position.families().iter().sum();
            (best, failures) = if score > best + slack { (score, 0) } else { (best, failures + 1) };
            bounded.offer(incumbent);
        }
        Ok(())
    }
}
