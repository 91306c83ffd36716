//! A number that is blank by design stays a number, beside a variable that says whether it is blank.

use std::sync::Arc;

use dagsmith_core::dataset::Kind;

use super::column_plan::Value;
use super::reshape::{BlankMark, Reshaped};
use super::whole::Plan;
use crate::table::Table;

/// Whether a category's state says in every row whether a cell is blank.
fn is_told_by(table: &Table, plan: &Plan, category: usize, blanks: &[bool]) -> bool {
    let (texts, meaning) = (&table.columns[category], &plan.columns[category]);
    let (values, mut seen) = (meaning.values(texts), vec![None; meaning.states.len() + 1]);
    plan.all_rows.lines.iter().zip(blanks).all(|(&line, &is_blank)| {
        let state = if let Value::State(state) = values[texts.code(line)] { state + 1 } else { 0 };
        *seen[state].get_or_insert(is_blank) == is_blank
    })
}

/// With a column after each number that needs one, or `None` if none does. A number needs none if a category tells its
/// blanks already, or an earlier number has the same.
pub fn with_blanks_marked(
    Reshaped { table, replacements, .. }: &Reshaped,
    plan: &Plan,
) -> Option<Reshaped> {
    let mut marked = Reshaped {
        table: Table { columns: Vec::new() },
        replacements: Vec::new(),
        blank_marks: Vec::new(),
    };
    let mut told: Vec<Vec<bool>> = Vec::new();
    for ((column, replacement), own) in table.columns.iter().zip(replacements).zip(&plan.columns) {
        marked.table.columns.push(Arc::clone(column));
        marked.replacements.push(replacement.clone());
        if !(own.included && own.marks_blanks) {
            continue;
        }
        let blanks: Vec<bool> =
            plan.all_rows.lines.iter().map(|&line| own.is_gap(column.text_in(line))).collect();
        let mut categories = plan.included().filter(|(_, other)| other.kind == Kind::Category);
        let mark = BlankMark {
            source: column.name.clone(),
            gaps: own.markers.iter().map(|(text, _)| text.clone()).collect(),
        };
        let is_told = told.contains(&blanks)
            || categories.any(|(other, _)| is_told_by(table, plan, other, &blanks));
        if !is_told && table.find(&mark.name()).is_err() {
            marked.table.columns.push(Arc::new(mark.column(column)));
            marked.replacements.push(None);
            marked.blank_marks.push(mark);
            told.push(blanks);
        }
    }
    (!marked.blank_marks.is_empty()).then_some(marked)
}
