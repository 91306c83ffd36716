//! Columns in which a tick is one text, and no tick is a blank.

use std::collections::BTreeSet;

use super::gap_markers::is_usual_marker;
use crate::table::{Table, TextColumn};

/// In any case.
const TICKS: [&str; 9] = ["x", "✓", "✔", "☑", "√", "yes", "checked", "selected", "ticked"];

/// The one text of a column that has blanks besides.
fn only_text(column: &TextColumn) -> Option<&str> {
    let mut filled = column.texts().map(str::trim).filter(|text| !text.is_empty());
    let text = filled.next().filter(|&first| filled.all(|other| other == first))?;
    let has_blanks = column.texts().any(|text| text.trim().is_empty());
    (has_blanks && !is_usual_marker(text)).then_some(text)
}

/// A lone column that is nearly always filled is as likely a constant with gaps.
fn is_often_blank(column: &TextColumn) -> bool {
    4 * (0..column.rows()).filter(|&row| is_blank(column, row)).count() >= column.rows()
}

fn is_blank(column: &TextColumn, row: usize) -> bool {
    column.text_in(row).trim().is_empty()
}

fn are_blank_together(first: &TextColumn, second: &TextColumn) -> bool {
    (0..first.rows()).all(|row| is_blank(first, row) == is_blank(second, row))
}

/// The names of the columns whose one text is a tick mark or their own name, or that stand beside
/// another such column, as the options of one question do.
pub fn tick_columns(table: &Table) -> BTreeSet<String> {
    let columns = &table.columns;
    let texts: Vec<Option<&str>> = columns.iter().map(|column| only_text(column)).collect();
    let is_ticked = |&index: &usize| {
        let (column, Some(text)) = (&columns[index], texts[index]) else { return false };
        let is_like_it = |other: usize| {
            texts.get(other).is_some_and(Option::is_some)
                && !are_blank_together(column, &columns[other])
        };
        (TICKS.contains(&text.to_lowercase().as_str()) && is_often_blank(column))
            || (text.len() > 1 && column.name.ends_with(text))
            || [index.wrapping_sub(1), index + 1].into_iter().any(is_like_it)
    };
    (0..columns.len()).filter(is_ticked).map(|index| columns[index].name.clone()).collect()
}
