//! Weka's ARFF, dense or sparse, with or without row weights.

use dagsmith_core::control::Control;

use super::assemble::{Assembler, Origin};
use super::oversize::MOST_FIELDS;
use super::row::Row;
use super::{ReadOptions, Reading, TableError, TableFormat};
use crate::choices::Weights;
use crate::table::Table;
use crate::text::{filled_lines, line_at};

fn statements(text: &str) -> impl Iterator<Item = (usize, &str)> {
    filled_lines(text).filter(|(_, line)| !line.starts_with('%'))
}

fn after_keyword<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    line.split_at_checked(keyword.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(keyword))
        .map(|(_, rest)| rest.trim_start())
}

pub fn is_arff(text: &str) -> bool {
    statements(text).next().is_some_and(|(_, line)| after_keyword(line, "@relation").is_some())
}

/// Takes one value, quoted or ending before a letter that `ends` it.
fn take_value(rest: &mut &str, ends: impl Fn(char) -> bool) -> Result<String, &'static str> {
    let text = rest.trim_start();
    let Some(quote) = text.chars().next().filter(|first| matches!(first, '\'' | '"')) else {
        let (value, after) = text.split_at(text.find(ends).unwrap_or(text.len()));
        *rest = after;
        return Ok(value.trim_end().into());
    };
    let (mut value, mut letters) = (String::new(), text[1..].chars());
    loop {
        match letters.next().ok_or("a quote is never closed")? {
            '\\' => value.extend(
                letters
                    .next()
                    .map(|letter| if matches!(letter, 'n' | 'r' | 't') { ' ' } else { letter }),
            ),
            letter if letter == quote => break,
            letter => value.push(letter),
        }
    }
    *rest = letters.as_str();
    Ok(value)
}

/// Calls `item` on each entry of a list that ends at a brace, a comment or the end of the line.
/// Returns the rest.
fn each_item(
    mut rest: &str,
    mut item: impl FnMut(&mut &str) -> Result<(), &'static str>,
) -> Result<&str, &'static str> {
    while !rest.trim_start().is_empty() && !rest.trim_start().starts_with(['}', '{', '%']) {
        item(&mut rest)?;
        rest = rest.trim_start();
        rest = rest.strip_prefix(',').unwrap_or(rest);
    }
    Ok(rest)
}

fn ends_item(letter: char) -> bool {
    matches!(letter, ',' | '\t' | '}' | '%')
}

/// The values up to a brace or a comment, and the rest. Weka parts them by commas or by spaces, but
/// files are also written with spaces inside unquoted values, so spaces part them only if `is_enough`
/// finds too few between commas.
fn values(
    text: &str,
    is_enough: impl Fn(usize) -> bool,
) -> Result<(Vec<String>, &str), &'static str> {
    let parted = |by_spaces: bool| {
        let mut values = Vec::new();
        let rest = each_item(text, |rest| {
            values.push(take_value(rest, |next| ends_item(next) || (by_spaces && next == ' '))?);
            if values.len() > MOST_FIELDS { Err("it has far too many values") } else { Ok(()) }
        })?;
        Ok((values, rest))
    };
    let by_commas = parted(false)?;
    if is_enough(by_commas.0.len()) { Ok(by_commas) } else { parted(true) }
}

/// An attribute's name, and its values if it lists them.
fn attribute(mut rest: &str) -> Result<(String, Option<Vec<String>>), &'static str> {
    let name = take_value(&mut rest, |letter| letter.is_whitespace() || letter == '{')?;
    let kind = rest.trim_start();
    let Some(list) = kind.strip_prefix('{') else {
        let known = ["numeric", "real", "integer", "string", "date"]
            .iter()
            .any(|word| after_keyword(kind, word).is_some());
        return if known {
            Ok((name, None))
        } else {
            Err("an attribute must be numeric, a string, a date or a {list} of values")
        };
    };
    Ok((name, Some(values(list, |found| found > 1)?.0)))
}

/// In braces, after a row's values.
fn weight(rest: &str) -> Option<&str> {
    let braced = rest.trim_start_matches(['}', ',', ' ', '\t']).strip_prefix('{')?;
    Some(braced.split_once('}')?.0.trim())
}

/// With the row's weight, if it has one. A sparse row leaves out zeros, and the first value of a listed
/// attribute.
fn cells<'a>(
    line: &'a str,
    declared: &[Option<Vec<String>>],
) -> Result<(Vec<String>, Option<&'a str>), &'static str> {
    let Some(pairs) = line.strip_prefix('{') else {
        let (cells, rest) = values(line, |found| found >= declared.len())?;
        return Ok((cells, weight(rest)));
    };
    let mut cells: Vec<String> = declared
        .iter()
        .map(|values| values.iter().flatten().next().map_or("0", String::as_str).into())
        .collect();
    let rest = each_item(pairs, |rest| {
        let index = take_value(rest, char::is_whitespace)?.parse::<usize>().ok();
        *index
            .and_then(|index| cells.get_mut(index))
            .ok_or("a sparse row names an attribute that does not exist")? =
            take_value(rest, ends_item)?;
        Ok(())
    })?;
    Ok((cells, weight(rest)))
}

pub fn read(
    text: &str,
    locate_row: Option<usize>,
    control: &Control,
) -> Result<(Table, Reading), TableError> {
    let fault = |place: usize| {
        move |cause: &str| TableError::Syntax {
            line: line_at(text, place),
            format: "ARFF",
            cause: cause.into(),
        }
    };
    let (mut names, mut declared) = (Row::default(), Vec::new());
    let mut lines = statements(text);
    loop {
        let (place, line) =
            lines.next().ok_or_else(|| fault(text.len())("the file ends before @data"))?;
        if let Some(rest) = after_keyword(line, "@attribute") {
            let (name, values) = attribute(rest).map_err(fault(place))?;
            names.cells.push_field(&name);
            declared.push(values);
        } else if after_keyword(line, "@data").is_some() && !declared.is_empty() {
            break;
        } else if after_keyword(line, "@relation").is_none() {
            return Err(fault(place)("expected @attribute, or @data after the attributes"));
        }
    }
    let lines: Vec<(usize, &str)> = lines.collect();
    let has_weight =
        |line: &str| line.contains('{') && cells(line, &declared).is_ok_and(|row| row.1.is_some());
    let is_weighted = lines.iter().any(|(_, line)| has_weight(line));
    names.cells.extend(is_weighted.then_some("row weight"));
    let options = ReadOptions::without_guesses(true, locate_row);
    let describe = |place: usize| format!("line {}", line_at(text, place));
    let mut assembler = Assembler::new(
        &options,
        Origin { describe: &describe, end: text.len(), short_rows: false, usually_bare: false },
        control,
    );
    assembler.push(&mut names)?;
    for (place, line) in lines {
        let (mut cells, weight) = cells(line, &declared).map_err(fault(place))?;
        cells.extend(is_weighted.then(|| weight.unwrap_or("1").into()));
        assembler.push(&mut Row { cells: cells.into(), place, ..Row::default() })?;
    }
    let (table, reading) = assembler.finish_with(|index, column| {
        column.declared = declared.get_mut(index).and_then(Option::take)
    })?;
    let weights =
        table.columns.last().filter(|_| is_weighted).map(|last| Weights::OfRows(last.name.clone()));
    Ok((table, Reading { format: TableFormat::Arff, weights, ..reading }))
}
