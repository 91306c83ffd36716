//! Columns as plain numbers, for judging how rows resemble each other.

use dagsmith_core::dataset::{Distribution, Kind, Transform};

use crate::plan::{ColumnPlan, Value};
use crate::table::TextColumn;

pub type Column<'a> = (&'a TextColumn, &'a ColumnPlan);

/// A wide table is judged by so many of its columns.
pub const MOST_COLUMNS: usize = 24;

/// Spread evenly, in the order of their names.
pub fn some_of(mut columns: Vec<Column>) -> Vec<Column> {
    columns.sort_by_key(|(column, _)| &column.name);
    let every = columns.len().div_ceil(MOST_COLUMNS).max(1);
    columns.into_iter().step_by(every).collect()
}

/// For each of `lines`: the normal score of its rank, or of a category whether it has the commonest state.
pub fn signal((column, plan): Column, lines: &[usize]) -> Vec<Option<f64>> {
    let values = lines.iter().map(|&line| plan.value(column.text_in(line)));
    if plan.kind == Kind::Category {
        let commonest = (0..plan.states.len()).max_by_key(|&state| plan.states[state].rows);
        let is_met = |value| f64::from(commonest.is_some_and(|state| value == Value::State(state)));
        return values.map(|value| (value != Value::Gap).then(|| is_met(value))).collect();
    }
    let levels = plan.levels();
    let numbers = Vec::from_iter(values.map(|value| value.number(&levels)));
    let scores =
        Transform::normal_scores(&Distribution::new(numbers.iter().flatten().map(|&x| (x, 1))));
    numbers.into_iter().map(|number| number.map(|x| scores.apply(x))).collect()
}
