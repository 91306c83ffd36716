//! Hill climbing with a tabu list (Glover, 1990) and random restarts.

use std::collections::VecDeque;

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::graph::{Constraints, Dag};
use dagsmith_core::math::Random;

use super::Neighbourhoods;
use super::position::{Position, Shape};
use crate::{
    Incumbent, LearnerOption, Move, MoveKind, OptionKind, Options, Problem, Remark, TRACE,
    tolerance,
};

#[derive(Clone, Debug)]
pub struct TabuOptions {
    /// How many recent networks may not be returned to, and how many moves in a row may fail to
    /// beat the best. Zero is plain hill climbing.
    pub length: usize,
    /// Further climbs, each from a random disturbance of the best network.
    pub restarts: usize,
    /// A network that meets the constraints, to climb from.
    pub start: Option<Dag>,
    /// Whether to keep the moves of the first climb.
    pub trace: bool,
}

pub const RESTARTS: LearnerOption = LearnerOption {
    noun: "the number of restarts",
    help: "Seeded restarts",
    label: Some("Restarts"),
    phrases: Some(["{} restart", "{} restarts"]),
    ..LearnerOption::new("restarts", OptionKind::count(0))
};

pub const TABU_LENGTH: LearnerOption = LearnerOption {
    noun: "the length of the tabu list",
    help: "How many recent networks may not be returned to",
    label: Some("Tabu list length"),
    phrases: Some(["a tabu list of {} network", "a tabu list of {} networks"]),
    ..LearnerOption::new("tabuLength", OptionKind::count(50))
};

pub const START: LearnerOption = LearnerOption {
    noun: "the starting network",
    help: "An arc of the network to climb from; may be repeated",
    promise: Some("`start` from a given network"),
    ..LearnerOption::new("start", OptionKind::Network)
};

impl From<&Options> for TabuOptions {
    fn from(options: &Options) -> Self {
        Self {
            length: options.whole(&TABU_LENGTH),
            restarts: options.whole(&RESTARTS),
            start: options.network(&START).cloned(),
            trace: options.is_on(&TRACE),
        }
    }
}

impl Default for TabuOptions {
    fn default() -> Self {
        (&Options::default()).into()
    }
}

pub fn tabu(
    problem: Problem,
    options: &TabuOptions,
    incumbent: &mut Incumbent,
    control: &Control,
) -> Result<(), Halt> {
    if let Some(start) = &options.start {
        incumbent.replace(start.clone(), problem.score.network(start));
    }
    climb(&mut Neighbourhoods::new(problem, control)?, options, incumbent, control)
}

/// Searches from the incumbent's network.
pub fn climb(
    neighbourhoods: &mut Neighbourhoods,
    options: &TabuOptions,
    incumbent: &mut Incumbent,
    control: &Control,
) -> Result<(), Halt> {
    let problem = neighbourhoods.problem;
    for round in 0..=options.restarts {
        control.phase(
            "Climbing",
            (options.restarts > 0).then(|| round as f64 / (options.restarts + 1) as f64),
        );
        let mut shape = Shape::new(incumbent.dag().parent_sets().to_vec());
        if round > 0 {
            disturb(&mut shape, problem.constraints, &mut Random::new(problem.seed, round as u64));
        }
        let position = Position::new(shape, neighbourhoods, control)?;
        climb_once(
            position,
            neighbourhoods,
            options.length,
            options.trace && round == 0,
            incumbent,
            control,
        )?;
    }
    Ok(())
}

fn climb_once(
    mut position: Position,
    neighbourhoods: &mut Neighbourhoods,
    length: usize,
    trace: bool,
    incumbent: &mut Incumbent,
    control: &Control,
) -> Result<(), Halt> {
    let mut recent = VecDeque::new();
    let (mut best, mut failures) = (f64::NEG_INFINITY, 0);
    loop {
        control.check()?;
        let families = position.families();
        let score: f64 = families.iter().sum();
        let slack = tolerance(score);
        if score > best + slack {
            (best, failures) = (score, 0);
            incumbent.offer(&families, || position.shape.parents.clone());
        } else {
            failures += 1;
        }
        let fresh = |step| !recent.contains(&position.shape.fingerprint_after(step));
        let Some((step, gain)) = position.best_move(slack, fresh) else { return Ok(()) };
        if failures >= length && score + gain <= best + slack {
            return Ok(());
        }
        if trace {
            incumbent.remark(Remark::Move(step, score + gain));
        }
        recent.push_front(position.shape.fingerprint);
        recent.truncate(length);
        position.apply(step, slack, neighbourhoods, control)?;
    }
}

/// Cuts a few variables loose: each arc at them is reversed if it can be, or else deleted.
/// Changing scattered arcs does less, because the next climb just undoes each.
pub fn disturb(shape: &mut Shape, constraints: &Constraints, random: &mut Random) {
    let n = shape.parents.len();
    for _ in 0..2 + n / 10 {
        let centre = random.below(n);
        for other in random.permutation(n) {
            let (from, to) = if shape.parents[centre].contains(other) {
                (other, centre)
            } else {
                (centre, other)
            };
            if !shape.parents[to].contains(from) || constraints.requires(from, to) {
                continue;
            }
            let reversal = Move { kind: MoveKind::Reverse, from, to };
            let reversible = shape.stays_acyclic(reversal)
                && constraints.admits_family(from, &shape.parents[from].toggled(to));
            shape.apply(if reversible {
                reversal
            } else {
                Move { kind: MoveKind::Delete, from, to }
            });
        }
    }
}
