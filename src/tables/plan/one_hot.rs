//! Indicator columns that together are one variable.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;

use super::column_plan::ColumnPlan;
use crate::guesses::is_usual_marker;
use crate::table::{Table, TextColumn};

const SEPARATORS: [char; 6] = ['_', '.', '=', ':', ' ', '-'];
/// Columns that leave some rows unmarked must have been expected to share this many, were they independent.
const FEWEST_EXPECTED: f64 = 8.0;
/// The state of a row in which no column is marked, as when the first level was dropped.
const NONE: &str = "(none of these)";

pub struct OneHot {
    /// A name for the variable.
    pub name: String,
    /// Places in the table.
    pub columns: Vec<usize>,
}

fn truth(text: &str) -> Option<bool> {
    let is_among =
        |words: [&str; 4]| words.iter().any(|word| word.eq_ignore_ascii_case(text.trim()));
    let (yes, no) = (is_among(["1", "1.0", "true", "yes"]), is_among(["0", "0.0", "false", "no"]));
    (yes || no).then_some(yes)
}

/// The rows in which an indicator column is marked.
fn marked_rows(column: &TextColumn) -> Option<FixedBitSet> {
    let marked = |text: &str| truth(text).or(is_usual_marker(text).then_some(false));
    let by_code: Vec<bool> = column.texts().map(marked).collect::<Option<_>>()?;
    Some((0..column.rows()).filter(|&row| by_code[column.code(row)]).collect())
}

/// The start that all names share, up to and with a separator.
fn shared_start<'a>(names: &[&'a str]) -> &'a str {
    let mut starts = names[0].match_indices(SEPARATORS).map(|(place, _)| &names[0][..=place]);
    let is_shared =
        |start: &&str| names.iter().all(|name| name.len() > start.len() && name.starts_with(start));
    starts.rfind(is_shared).unwrap_or_default()
}

/// How many of the first `columns` exclude each other, and how many rows they mark.
fn exclusive_run(columns: &[(usize, FixedBitSet)]) -> (usize, usize) {
    let mut marked = FixedBitSet::new();
    let is_exclusive = |(_, rows): &&(usize, FixedBitSet)| {
        let is_new = marked.is_disjoint(rows);
        if is_new {
            marked.union_with(rows);
        }
        is_new
    };
    (columns.iter().take_while(is_exclusive).count(), marked.count_ones(..))
}

/// Neighbouring columns of which every row marks exactly one, and then columns with one stem, such as
/// `colour_red`, of which no row marks two.
pub fn one_hot_groups(table: &Table, plans: &[ColumnPlan]) -> Vec<OneHot> {
    let binary =
        plans.iter().enumerate().filter(|(_, plan)| plan.included && plan.states.len() == 2);
    let indicators =
        binary.filter_map(|(index, _)| Some((index, marked_rows(&table.columns[index])?)));
    let (mut rest, rows) = (&indicators.collect::<Vec<_>>()[..], table.rows());
    let name_of = |index: usize| table.columns[index].name.as_str();
    let (mut groups, mut by_stem) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    while let Some(first) = rest.first() {
        let (count, marked) = exclusive_run(rest);
        let is_whole = count > 2 && marked == rows && rows >= 3 * count;
        if is_whole {
            groups.push(rest[..count].to_vec());
        } else if let Some((stem, _)) = name_of(first.0).rsplit_once(SEPARATORS) {
            by_stem.entry(stem).or_default().push(first.clone());
        }
        rest = &rest[if is_whole { count } else { 1 }..];
    }
    let is_no_accident = |group: &Vec<(usize, FixedBitSet)>| {
        let (count, marked) = exclusive_run(group);
        let squares: f64 =
            group.iter().map(|(_, own)| own.count_ones(..) as f64).map(|own| own * own).sum();
        let expected = (marked as f64 * marked as f64 - squares) / 2.0 / rows as f64;
        count == group.len() && expected >= FEWEST_EXPECTED
    };
    groups.extend(by_stem.into_values().filter(is_no_accident));
    let named = |group: Vec<(usize, FixedBitSet)>| {
        let columns: Vec<usize> = group.into_iter().map(|(index, _)| index).collect();
        let names: Vec<&str> = columns.iter().map(|&index| name_of(index)).collect();
        let stem = shared_start(&names).trim_end_matches(SEPARATORS);
        let is_free = !stem.is_empty() && table.columns.iter().all(|column| column.name != stem);
        let name = if is_free {
            stem.into()
        } else {
            format!("{} to {}", names[0], names[names.len() - 1])
        };
        OneHot { name, columns }
    };
    groups.into_iter().map(named).collect()
}

/// A column that names, for each row, the marked one of `columns`.
pub fn join(name: &str, columns: &[&TextColumn]) -> TextColumn {
    let names: Vec<&str> = columns.iter().map(|column| column.name.as_str()).collect();
    let start = shared_start(&names).len();
    let mut joined = TextColumn::new(name.into(), columns[0].rows());
    for row in 0..columns[0].rows() {
        let truths = || columns.iter().map(|column| truth(column.text_in(row)));
        let marked = truths().zip(&names).filter(|(truth, _)| *truth == Some(true));
        let marked: Vec<&str> = marked.map(|(_, name)| name[start..].trim()).collect();
        let is_none = marked.is_empty() && truths().all(|truth| truth.is_some());
        joined.push(&if is_none { NONE.into() } else { marked.join(" + ") });
    }
    joined.declared = Some(names.iter().map(|name| name[start..].trim().into()).collect());
    joined.finish();
    joined
}
