//! Whose each row is.

use foldhash::HashMap;

use crate::plan::{ColumnPlan, Value};
use crate::table::TextColumn;

/// By line. People are numbered in the order of their names, and a row with no name is a person of its own.
pub fn people_of(column: &TextColumn, plan: &ColumnPlan) -> Vec<u32> {
    let mut names = Vec::from_iter(column.texts().filter(|text| !plan.is_gap(text)).map(str::trim));
    names.sort_unstable();
    names.dedup();
    let numbers: HashMap<&str, u32> = names.iter().copied().zip(0..).collect();
    let by_code = Vec::from_iter(column.texts().map(|text| numbers.get(text.trim()).copied()));
    let mut nameless = names.len() as u32..;
    (0..column.rows())
        .filter_map(|line| by_code[column.code(line)].or_else(|| nameless.next()))
        .collect()
}

pub fn count_of(people: &[u32]) -> usize {
    people.iter().max().map_or(0, |&last| last as usize + 1)
}

/// For each person the first of their lines that has a value, if nobody's lines have two different ones.
fn first_known<T: PartialEq + Copy>(
    people: &[u32],
    value: impl Fn(usize) -> Option<T>,
) -> Option<Vec<Option<usize>>> {
    let mut first = vec![None; count_of(people)];
    for (line, &person) in people.iter().enumerate() {
        if let Some(own) = value(line) {
            (first[person as usize].get_or_insert((line, own)).1 == own).then_some(())?;
        }
    }
    Some(first.into_iter().map(|own| own.map(|(line, _)| line)).collect())
}

/// As [`first_known`], of a column. It is `Some` for a trait.
pub fn trait_lines(
    people: &[u32],
    column: &TextColumn,
    plan: &ColumnPlan,
) -> Option<Vec<Option<usize>>> {
    first_known(people, |line| {
        Some(plan.value(column.text_in(line))).filter(|&own| own != Value::Gap)
    })
}
