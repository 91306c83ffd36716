//! Choosing a table's rows by conditions on its columns, before anything else is decided about it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use dagsmith_core::dataset::{GAP_STATE, Rows};

use super::column_plan::{ColumnPlan, Value};
use super::reshape::Reshaped;
use super::whole::Planner;
use crate::choices::{PlanError, PlanOptions};
use crate::table::Table;

pub struct Condition {
    pub column: String,
    pub among: Option<Vec<String>>,
    pub range: Option<RangeInclusive<f64>>,
}

pub struct Filter {
    /// Those that are kept, and how many there were.
    pub lines: Vec<usize>,
    pub all_lines: usize,
    /// By name: how the conditions' columns were read, which was judged from all the lines.
    pub plans: BTreeMap<String, ColumnPlan>,
}

impl Condition {
    /// For each of the column's texts.
    pub(crate) fn judge<'a>(
        &self,
        texts: impl Iterator<Item = &'a str>,
        plan: &ColumnPlan,
    ) -> Vec<bool> {
        let levels = plan.levels();
        let meets = |text: &str| {
            let value = plan.value(text);
            let (state, number) = match value {
                Value::Gap => (GAP_STATE, None),
                Value::State(state) => (&*plan.states[state].name, plan.vocabulary.number(text)),
                Value::Number(number) => (text, Some(number)),
            };
            let is_named = |wanted: &String| {
                [text.trim(), state].contains(&wanted.trim())
                    || (number.is_some() && plan.vocabulary.number(wanted) == number)
            };
            let is_within = |range: &RangeInclusive<f64>| {
                number.or(value.number(&levels)).is_some_and(|number| range.contains(&number))
            };
            self.among.iter().all(|among| among.iter().any(is_named))
                && self.range.iter().all(is_within)
        };
        texts.map(meets).collect()
    }
}

impl Filter {
    /// `None` if there is no condition.
    pub fn new(
        table: &Table,
        conditions: &[Condition],
        options: &PlanOptions,
    ) -> Result<Option<Self>, PlanError> {
        if conditions.is_empty() {
            return Ok(None);
        }
        let reshaped = Reshaped::new(table, options)?;
        let table = &reshaped.table;
        let (planner, all) =
            (Planner::new(&reshaped, options), Rows::from(Vec::from_iter(0..table.rows())));
        let (mut lines, mut plans) = (all.lines.clone(), BTreeMap::new());
        for condition in conditions {
            let index = options.column_called(&condition.column, table)?;
            let (column, plan) = (&table.columns[index], planner.column(index, &all));
            let (meets, is_first) = (condition.judge(column.texts(), &plan), plans.is_empty());
            lines.retain(|&line| meets[column.code(line)]);
            if lines.is_empty() {
                let others = if is_first { "" } else { " and those before it" };
                return Err(PlanError::NoRowLeft(condition.column.clone(), others));
            }
            plans.insert(column.name.clone(), plan);
        }
        Ok(Some(Self { lines, all_lines: table.rows(), plans }))
    }
}
