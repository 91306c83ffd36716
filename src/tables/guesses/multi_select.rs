//! Tick-all-that-apply answers, which a survey tool joins in one cell.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::digit_lists::are_digit_lists;
use super::gap_markers::{is_gap_code, is_usual_marker};
use super::natural::natural_order;
use crate::cells::{Decimal, parse_number};
use crate::choices::MOST_SPLIT;
use crate::table::TextColumn;

const SEPARATORS: [&str; 3] = [";", "|", ","];
/// With more options than this that several rows tick, a column is free text.
const MOST_OPTIONS: usize = 40;
/// This many parts that one row each has are what people typed under "Other", and make one variable.
const FEWEST_TYPED: usize = 5;

/// A comma within brackets belongs to its option.
fn parts<'a>(text: &'a str, separator: &'a str) -> impl Iterator<Item = &'a str> {
    let mut depth = 0i32;
    let is_separator = move |letter: char| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth <= 0 && separator.contains(letter)
    };
    text.split(is_separator).map(str::trim).filter(|part| !part.is_empty())
}

fn answers(column: &TextColumn) -> impl Iterator<Item = &str> + Clone {
    column.texts().filter(|text| !is_usual_marker(text))
}

/// Each part, with the number of rows that have it. `None` past [`MOST_SPLIT`] parts.
fn tally<'a>(column: &'a TextColumn, separator: &'a str) -> Option<IndexMap<&'a str, usize>> {
    let (mut options, mut rows) = (IndexMap::new(), vec![0; column.texts().len()]);
    column.each_code(|code| rows[code] += 1);
    for (text, rows) in column.texts().zip(rows).filter(|(text, _)| !is_usual_marker(text)) {
        parts(text, separator).for_each(|part| *options.entry(part).or_default() += rows);
        if options.len() > MOST_SPLIT {
            return None;
        }
    }
    Some(options)
}

/// The separator of a column whose answers combine a few options freely. Pairs such as "Leeds, UK"
/// have always as many parts, and each part in its own place.
pub fn separator_of(column: &TextColumn) -> Option<&'static str> {
    let fits = |separator: &&'static str| {
        let is_used = answers(column).take(1000).any(|text| text.contains(separator));
        let Some(options) = is_used.then(|| tally(column, separator)).flatten() else {
            return false;
        };
        let shared = options.values().filter(|&&rows| rows > 1).count();
        let lists: Vec<Vec<&str>> =
            answers(column).take(5000).map(|text| parts(text, separator).collect()).collect();
        let is_number = |text: &str| {
            [Decimal::Point, Decimal::Comma].iter().any(|&mark| parse_number(text, mark).is_some())
        };
        let comes_first = |option: &&str| lists.iter().any(|list| list.first() == Some(option));
        shared <= MOST_OPTIONS
            && shared < answers(column).count()
            && 4 * (options.len() - shared) <= options.values().sum()
            && !answers(column).all(is_number)
            && lists.iter().all(|list| (1..list.len()).all(|at| !list[..at].contains(&list[at])))
            && lists.iter().any(|list| list.len() != lists[0].len())
            && lists.iter().flat_map(|list| list.iter().skip(1)).any(comes_first)
    };
    SEPARATORS.into_iter().filter(|_| column.declared.is_none()).find(fits)
}

/// Whether the options are numbered, and parted by commas. `has_points` is about the table's decimal marks.
pub fn lists_digits(column: &TextColumn, has_points: bool) -> bool {
    column.declared.is_none()
        && !column.has_true_numbers
        && are_digit_lists(answers(column).filter(|text| !is_gap_code(text)).take(5000), has_points)
}

/// The answers that are codes for a gap.
pub fn coded_gaps(column: &TextColumn) -> Vec<String> {
    let codes: BTreeSet<&str> = column.texts().filter(|text| is_gap_code(text)).collect();
    codes.into_iter().map(String::from).collect()
}

/// A column of yes and no for each option of `model`, which is `column` itself or an earlier table's. A blank
/// answer, or one of `gaps`, is a gap in all. `None` past [`MOST_SPLIT`] options.
pub fn split(
    column: &TextColumn,
    model: &TextColumn,
    separator: &str,
    gaps: &[String],
) -> Option<Vec<TextColumn>> {
    let is_gap = |text: &str| gaps.iter().any(|gap| gap.trim() == text.trim());
    let mut rows = tally(model, separator)?;
    rows.retain(|option, _| !is_gap(option));
    let (mut options, mut typed): (Vec<&str>, Vec<&str>) =
        rows.keys().partition(|&part| rows[part] > 1);
    if typed.len() < FEWEST_TYPED {
        options.append(&mut typed);
    }
    options.sort_by(|a, b| natural_order(a, b));
    let indicator = |name: &str, is_wanted: &dyn Fn(&str) -> bool| {
        let answer = |text: &str| match parts(text, separator).any(is_wanted) {
            _ if is_usual_marker(text) || is_gap(text) => "",
            true => "yes",
            false => "no",
        };
        let by_code: Vec<&str> = column.texts().map(answer).collect();
        TextColumn::of(
            format!("{}: {name}", column.name),
            (0..column.rows()).map(|row| by_code[column.code(row)]),
        )
    };
    let other =
        (!typed.is_empty()).then(|| indicator("(anything else)", &|part| !options.contains(&part)));
    Some(
        options
            .iter()
            .map(|option| indicator(option, &|part| part == *option))
            .chain(other)
            .collect(),
    )
}
