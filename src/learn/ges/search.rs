//! The phases of GES, repeated until none gains.

use std::collections::BTreeSet;

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::graph::ParentSet;

use super::class::{Class, Operator};
use super::operators::Operators;
use crate::{ClassStep, ClassStepKind, Incumbent, MoveKind, Remark, tolerance};

const PHASES: [(MoveKind, ClassStepKind, &str); 3] = [
    (MoveKind::Add, ClassStepKind::Insert, "Adding edges"),
    (MoveKind::Delete, ClassStepKind::Delete, "Removing edges"),
    (MoveKind::Reverse, ClassStepKind::Turn, "Turning edges"),
];

pub fn search(
    operators: &mut Operators,
    trace: bool,
    incumbent: &mut Incumbent,
    control: &Control,
) -> Result<(), Halt> {
    let (start, problem) = (incumbent.standing(), operators.neighbourhoods.problem);
    let mut class =
        Class::new(incumbent.dag().clone(), start.families.clone(), problem.constraints);
    operators.survey(&class.pdag, control)?;
    loop {
        let before = class.score();
        for (kind, step, phase) in PHASES {
            control.phase(phase, None);
            while let Some((Operator { from, to, .. }, next)) =
                best_step(operators, &class, kind, control)?
            {
                class = next;
                if trace {
                    let (changes, after) =
                        (vec![((from, to), ParentSet::default())], class.pdag.clone());
                    incumbent.remark(Remark::Step(ClassStep {
                        kind: step,
                        changes,
                        after,
                        score: Some(class.score()),
                    }));
                }
                incumbent.replace(class.dag.clone(), class.families.clone());
                operators.survey(&class.pdag, control)?;
            }
        }
        if class.score() == before {
            return Ok(());
        }
    }
}

/// An operator counts only if its class really scores higher. That settles which turns are valid, and ends the
/// search under rules and scores for which the theory does not hold.
fn best_step(
    operators: &Operators,
    class: &Class,
    kind: MoveKind,
    control: &Control,
) -> Result<Option<(Operator, Class)>, Halt> {
    let (slack, mut refused) = (tolerance(class.score()), BTreeSet::new());
    loop {
        control.check()?;
        let (mut best, mut floor) = (None, slack);
        operators.each(&class.pdag, kind, floor, |operator, gain| {
            if !refused.contains(&operator) {
                (best, floor) = (Some(operator), gain + slack);
            }
            floor
        });
        let Some(operator) = best else { return Ok(None) };
        if let Some(next) =
            operators.apply(class, &operator).filter(|next| next.score() > class.score() + slack)
        {
            return Ok(Some((operator, next)));
        }
        refused.insert(operator);
    }
}
