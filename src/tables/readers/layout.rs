//! Finding where the table starts among a file's first rows, and whether it has a header.

use foldhash::HashSet;

use super::row::Row;
use crate::cells::{Decimal, parse_number};

/// No more rows than this are taken for titles.
const MOST_TITLES: usize = 30;
const MOST_SUBHEADINGS: usize = 2;

/// The most common of `values`, the largest among equals.
pub fn mode(values: impl Iterator<Item = usize>) -> usize {
    let mut counts = std::collections::BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0usize) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(value, _)| value)
}

/// How many leading rows are titles and notes.
pub fn count_titles(rows: &[Row]) -> usize {
    let body = &rows[rows.len() / 2..];
    let width = mode(body.iter().map(|row| row.cells.len()));
    let fullest = body.iter().map(|row| row.filled().count()).max().unwrap_or(0);
    let first_used = body
        .iter()
        .filter_map(|row| row.cells.iter().position(|cell| !cell.trim().is_empty()))
        .min()
        .unwrap_or(0);
    let is_title = |index: usize| {
        let (row, next) = (&rows[index], &rows[index + 1]);
        let filled = row.filled().count();
        let lone = filled == 1 && fullest > 1 && row.extent() <= first_used + 1;
        let set_apart = next.after_blank || row.cells.len() != width;
        let header_follows = || Evidence::of(next, &rows[index + 2..]).is_clear_header();
        let groups_columns =
            || filled < next.filled().count() && are_labels(next, &rows[index + 2..]);
        lone || 2 * filled < fullest
            || (row.cell(0).starts_with('#') && row.cells.len() != width)
            || (set_apart && header_follows())
            || groups_columns()
            || (index == 0 && are_arities(row, &rows[1..]))
    };
    (0..MOST_TITLES.min(rows.len().saturating_sub(2))).take_while(|&index| is_title(index)).count()
}

/// How many rows of scattered words come before a full header. Alone, one such row would be a header with blanks.
pub fn count_notes(rows: &[Row]) -> usize {
    let fullest = rows.iter().map(|row| row.filled().count()).max().unwrap_or(0);
    let is_note = |row: &&Row| {
        row.filled().count() < fullest && row.filled().all(|cell| number(cell).is_none())
    };
    let notes = rows.iter().take(MOST_TITLES).take_while(is_note).count();
    let ([_, .., last], [header, below @ ..]) = rows.split_at(notes) else { return 0 };
    let evidence = Evidence::of(
        header,
        &Vec::from_iter(below.iter().filter(|row| 2 * row.filled().count() > fullest).cloned()),
    );
    let is_header = header.filled().count() == fullest
        && evidence.alike == 0
        && evidence.words_over_numbers > 0;
    if is_header && 2 * last.filled().count() <= fullest { notes } else { 0 }
}

/// Whether `first` names the columns of `rest`. In doubt it does, unless `usually_bare`.
pub fn is_header(first: &Row, rest: &[Row], usually_bare: bool) -> bool {
    let numbered_from = |start: usize| {
        first.cells.iter().zip(start..).all(|(cell, number)| cell.trim() == number.to_string())
    };
    let evidence = Evidence::of(first, rest);
    if usually_bare {
        return evidence.is_clear_header();
    }
    evidence.words_over_numbers > evidence.alike / 4
        || evidence.unlike >= evidence.alike
        || (first.cells.len() > 2 && (numbered_from(0) || numbered_from(1)))
}

/// How many rows just below the header say more about the columns: their units, or the questions
/// and codes that survey tools add.
pub fn count_subheadings(rows: &[Row]) -> usize {
    let is_subheading = |index: usize| {
        let (row, below) = (&rows[index], &rows[index + 1..]);
        are_units(row, below) || are_labels(row, below) || are_arities(row, below)
    };
    (0..MOST_SUBHEADINGS.min(rows.len())).take_while(|&index| is_subheading(index)).count()
}

/// Each column's number of states, as some structure learners want it. States count from 0 or are
/// words, so no column has that number as a value.
pub fn are_arities(row: &Row, below: &[Row]) -> bool {
    let mut exact = 0;
    let fits = |(column, cell): (usize, &str)| {
        let Ok(arity) = cell.trim().parse::<usize>() else { return false };
        let states: HashSet<&str> = below.iter().map(|row| row.cell(column)).collect();
        let states = || states.iter().filter(|state| !["", "?", "NA"].contains(state));
        exact += usize::from(states().count() == arity && 2 * arity <= below.len());
        states().count() <= arity
            && states().all(|state| !number(state).is_some_and(|code| code >= arity as f64))
    };
    let width = row.extent();
    width > 1 && row.cells.iter().take(width).enumerate().all(fits) && 2 * exact > width
}

/// Nothing but new words, each above numbers.
fn are_units(row: &Row, below: &[Row]) -> bool {
    below.len() >= 5 && Evidence::of(row, below).words_over_numbers == row.filled().count()
}

/// Different words that occur nowhere below, in enough settled columns to rule out an odd case.
fn are_labels(row: &Row, below: &[Row]) -> bool {
    let evidence = Evidence::of(row, below);
    let words: HashSet<&str> = row.filled().filter(|cell| number(cell).is_none()).collect();
    below.len() >= 10
        && evidence.alike == 0
        && evidence.words_over_numbers + evidence.new_among_few >= 3
        && 2 * words.len() > evidence.columns
}

/// Whether the first row is a header that leaves out a first column of row names, as R writes it.
pub fn lacks_first_heading(rows: &[Row]) -> bool {
    let Some((header, body)) = rows.split_first() else { return false };
    let (width, mut names) = (header.cells.len() + 1, HashSet::default());
    width > 2
        && body.len() >= 5
        && body.iter().all(|row| row.cells.len() == width && names.insert(row.cell(0)))
        && body.iter().any(|row| row.extent() == width)
        && count_titles(rows) == 0
}

pub fn number(text: &str) -> Option<f64> {
    parse_number(text, Decimal::Point).or_else(|| parse_number(text, Decimal::Comma))
}

/// Columns, by how a row's cell compares with those below it.
#[derive(Default)]
pub struct Evidence {
    words_over_numbers: usize,
    unlike: usize,
    /// Those of `unlike` whose values below repeat five times or more, on average.
    new_among_few: usize,
    alike: usize,
    columns: usize,
}

impl Evidence {
    pub fn of(row: &Row, below: &[Row]) -> Self {
        let is_marker = |text: &str| ["", "?", "NA"].contains(&text);
        let mut evidence = Self::default();
        for (column, cell) in
            row.cells.iter().map(str::trim).enumerate().filter(|(_, cell)| !is_marker(cell))
        {
            let others: Vec<&str> =
                below.iter().map(|row| row.cell(column)).filter(|cell| !is_marker(cell)).collect();
            let numbers: Vec<f64> = others.iter().filter_map(|text| number(text)).collect();
            let (count, numeric) = (others.len(), 10 * numbers.len() > 9 * others.len());
            let (low, high) =
                numbers.iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &value| {
                    (low.min(value), high.max(value))
                });
            let others: HashSet<&str> = others.into_iter().collect();
            evidence.columns += 1;
            match number(cell) {
                _ if others.contains(cell) => evidence.alike += 1,
                None if numeric => evidence.words_over_numbers += 1,
                Some(value)
                    if numeric && (2.0 * low - high..=2.0 * high - low).contains(&value) =>
                {
                    evidence.alike += 1
                }
                // Among values that seldom repeat, one more new value says nothing.
                _ if 2 * others.len() <= count => {
                    evidence.unlike += 1;
                    evidence.new_among_few += usize::from((1..=count / 5).contains(&others.len()));
                }
                _ => {}
            }
        }
        evidence
    }

    /// Whether some cell can only be a name.
    pub fn has_names(&self) -> bool {
        self.words_over_numbers + self.new_among_few > 0
    }

    fn is_clear_header(&self) -> bool {
        self.alike == 0 && 2 * (self.words_over_numbers + self.unlike) > self.columns
    }
}
