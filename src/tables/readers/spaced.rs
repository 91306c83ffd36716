//! Columns separated by runs of spaces, and GOBNILP's variety of them.

use csv::StringRecord;
use dagsmith_core::control::Control;

use super::assemble::{Assembler, Origin};
use super::row::Row;
use super::{ReadOptions, Reading, TableError, TableFormat};
use crate::table::Table;
use crate::text::{filled_lines, line_at, line_ends};

fn cells(line: &str, quote: Option<u8>) -> StringRecord {
    let (mut cells, mut rest) = (StringRecord::new(), line);
    while !rest.is_empty() {
        let quoted =
            quote.map(char::from).and_then(|quote| rest.strip_prefix(quote)?.split_once(quote));
        let (cell, after) =
            quoted.or_else(|| rest.split_once(char::is_whitespace)).unwrap_or((rest, ""));
        cells.push_field(cell);
        rest = after.trim_start();
    }
    cells
}

/// The rows from the byte `start` on. A line that starts with # is a comment, unless a digit follows.
pub fn rows(text: &str, start: usize, quote: Option<u8>) -> impl Iterator<Item = Row> + Clone {
    let lines = filled_lines(text).filter(move |&(place, _)| place >= start);
    lines.scan((start, usize::from(start == 0)), move |(last, number), (place, line)| {
        *number += line_ends(&text.as_bytes()[std::mem::replace(last, place)..place]);
        let is_comment = is_comment(line);
        Some(Row {
            cells: cells(line, quote),
            place,
            number: *number,
            is_comment,
            ..Row::default()
        })
    })
}

pub fn is_comment(line: &str) -> bool {
    line.strip_prefix('#').is_some_and(|rest| !rest.starts_with(|next: char| next.is_ascii_digit()))
}

fn gobnilp_rows(text: &str) -> impl Iterator<Item = Row> {
    rows(text, 0, None).filter(|row| !row.cell(0).starts_with('#'))
}

fn whole_numbers(row: &Row) -> Option<Vec<usize>> {
    row.cells.iter().map(|cell| cell.parse().ok()).collect()
}

/// What comes before the data: the number of variables, their names, their numbers of states, and
/// the number of rows. Only the numbers of states are always there.
struct Preamble {
    names: Option<Row>,
    arities: Vec<usize>,
    lines: usize,
}

fn preamble(text: &str) -> Option<Preamble> {
    let top: Vec<Row> = gobnilp_rows(text).take(4).collect();
    let is_count = |line: usize| {
        top.get(line).and_then(whole_numbers).is_some_and(|numbers| numbers.len() == 1)
    };
    let mut lines = usize::from(is_count(0));
    // Names may be numbers themselves; then a zero among them, or the count two lines on, shows it.
    let first = whole_numbers(top.get(lines)?);
    let named = first.is_none_or(|numbers| {
        numbers.contains(&0) || (is_count(lines + 2) && !is_count(lines + 1))
    });
    let names = named.then(|| top[lines].clone());
    lines += usize::from(named);
    let arities = whole_numbers(top.get(lines)?).filter(|arities| !arities.contains(&0))?;
    lines += 1 + usize::from(is_count(0) && is_count(lines + 1));
    Some(Preamble { names, arities, lines })
}

/// Whether the line taken for the numbers of states cannot be a row of data.
pub fn is_gobnilp(text: &str) -> bool {
    let Some(Preamble { arities, lines, .. }) = preamble(text) else { return false };
    let fits = |row: Row| {
        row.cells
            .iter()
            .zip(&arities)
            .all(|(cell, &arity)| !cell.parse().is_ok_and(|state: usize| state >= arity))
    };
    arities.len() > 1 && gobnilp_rows(text).skip(lines).take(200).all(fits)
}

pub fn read_gobnilp(text: &str, control: &Control) -> Result<(Table, Reading), TableError> {
    let cause = "a line with each variable's number of states must come before the data".into();
    let Preamble { names, lines, .. } =
        preamble(text).ok_or(TableError::Syntax { line: 1, format: "GOBNILP data", cause })?;
    let options = ReadOptions::without_guesses(names.is_some(), None);
    let describe = |place: usize| format!("line {}", line_at(text, place));
    let mut assembler = Assembler::new(
        &options,
        Origin { describe: &describe, end: text.len(), short_rows: false, usually_bare: false },
        control,
    );
    names
        .into_iter()
        .chain(gobnilp_rows(text).skip(lines))
        .try_for_each(|mut row| assembler.push(&mut row))?;
    let (table, reading) = assembler.finish_with(|_, column| column.declared = Some(Vec::new()))?;
    Ok((table, Reading { format: TableFormat::Gobnilp, ..reading }))
}
