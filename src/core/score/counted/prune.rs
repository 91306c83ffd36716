//! From counted sets to the families that a pruning rule leaves.

use super::set_tables::{Level, SetTables};
use crate::control::{Control, Halt};
use crate::graph::Constraints;
use crate::score::formula::SetFormula;
use crate::score::set_pruning::{CHUNK, RankedFamily, SetPruning};
use crate::score::{Families, FamilyCounts, Formula, Pruning, Terms};

/// The tables must have been raised to the constraints' parent limit, and made for `formula` or for any.
pub fn families(
    tables: &SetTables,
    formula: &Formula,
    constraints: &Constraints,
    pruning: Pruning,
    control: &Control,
) -> Result<Families, Halt> {
    let largest = constraints.max_parents() + 1;
    let mut terms = control.per_thread(|| Terms::new(tables.dataset));
    let unevaluated = formula.set_form().filter(|_| tables.stored.is_none());
    let sets = |size: usize| tables.levels[size].sets() as f64;
    let _values = control.memory().lease(if unevaluated.is_some() {
        16.0 * (0..=largest).map(sets).sum::<f64>()
    } else {
        0.0
    })?;
    let evaluated = unevaluated
        .map(|set| evaluate(&tables.levels[..=largest], &**set, &mut terms, control))
        .transpose()?;
    let margin = pruning.margin(Terms::rounding_error(tables.dataset.rows()));
    let pruning = SetPruning { ranking: tables.counter.ranking(), constraints, margin };
    let levels = evaluated.as_ref().unwrap_or(&tables.levels);
    let by_values = |size: usize| {
        let (smaller, larger) = (&levels[size - 1], &levels[size]);
        move |_: &mut Terms, family: RankedFamily, _: &[usize]| {
            larger.value(family.joint) - smaller.value(family.parents)
        }
    };
    let by_counts = |size: usize| {
        let (smaller, larger) = (&levels[size - 1], &levels[size]);
        move |terms: &mut Terms, RankedFamily { child, parents, joint }, _: &[usize]| {
            let (r, q) = (tables.dataset.arity(child) as f64, smaller.value(parents));
            let (parents, joint) = (smaller.counts(parents), larger.counts(joint));
            formula.family(terms, FamilyCounts { r, q, parents, joint })
        }
    };
    match formula {
        Formula::Sets(_) => pruning.families(&mut terms, by_values, control),
        Formula::Families(_) => pruning.families(&mut terms, by_counts, control),
    }
}

/// F of every set, from its tallies.
fn evaluate(
    levels: &[Level],
    set: &SetFormula,
    terms: &mut [Terms],
    control: &Control,
) -> Result<Vec<Level>, Halt> {
    let evaluate_level = |level: &Level| {
        let chunks = control.map_with(terms, level.sets().div_ceil(CHUNK), |terms, chunk| {
            let ranks = chunk * CHUNK..level.sets().min((chunk + 1) * CHUNK);
            Ok(ranks
                .map(|rank| set(terms, level.value(rank), level.counts(rank)))
                .collect::<Vec<f64>>())
        })?;
        Ok(Level::of_values(chunks.into_iter().flatten().rev().collect()))
    };
    levels.iter().map(evaluate_level).collect()
}
