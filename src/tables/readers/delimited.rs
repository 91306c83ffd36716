//! CSV and its relatives, with the separator and the quote detected.

use std::borrow::Cow;

use dagsmith_core::control::Control;

use super::assemble::{Assembler, Origin};
use super::layout::{lacks_first_heading, mode};
use super::oversize::{check_widths, shorten_cells};
use super::row::Row;
use super::{ReadOptions, Reading, TableError, spaced};
use crate::table::Table;
use crate::text::{line_at, line_ends};

/// Among separators that fit equally well the first wins: commas also occur inside numbers.
const SEPARATORS: [u8; 4] = *b"\t;|,";
/// Rows from which the dialect is judged.
const SAMPLE: usize = 200;

#[derive(Clone, Copy)]
struct Dialect {
    separator: u8,
    quote: Option<u8>,
}

pub fn read(
    text: &str,
    options: &ReadOptions,
    usually_bare: bool,
    control: &Control,
) -> Result<(Table, Reading), TableError> {
    // Excel lets a file name its separator in a first line.
    let named = text
        .trim_start_matches('"')
        .strip_prefix("sep=")
        .and_then(|rest| rest.bytes().next())
        .filter(u8::is_ascii);
    let start = if named.is_some() { text.find(['\n', '\r']).unwrap_or(text.len()) } else { 0 };
    let dialect = detect(&text[start..], options.separator.or(named), options.quote);
    check_widths(text, dialect.separator, dialect.quote)?;
    let text = without_spaces_before_quotes(text, dialect);
    let describe = |place: usize| format!("line {}", line_at(&text, place));
    let mut assembler = Assembler::new(
        options,
        Origin { describe: &describe, end: text.len(), short_rows: false, usually_bare },
        control,
    );
    let mut short_header = options.header != Some(false) && has_row_names(&text, start, dialect);
    each_row(&text, start, dialect, usize::MAX, |row| {
        if !row.is_comment && std::mem::take(&mut short_header) {
            row.cells = std::iter::once("").chain(&row.cells).collect();
        }
        assembler.push(row)
    })?;
    let (table, reading) = assembler.finish()?;
    Ok((
        table,
        Reading { separator: Some(dialect.separator), quote: Some(dialect.quote), ..reading },
    ))
}

/// Visits up to `most` rows from the byte `start` on.
fn each_row(
    text: &str,
    start: usize,
    dialect: Dialect,
    most: usize,
    mut visit: impl FnMut(&mut Row) -> Result<(), TableError>,
) -> Result<(), TableError> {
    if dialect.separator == b' ' {
        return spaced::rows(text, start, dialect.quote)
            .take(most)
            .try_for_each(|mut row| visit(&mut row));
    }
    let (bytes, is_break) = (text.as_bytes(), |byte: &&u8| matches!(byte, b'\n' | b'\r'));
    let mut builder = csv::ReaderBuilder::new();
    builder
        .has_headers(false)
        .flexible(true)
        .delimiter(dialect.separator)
        .quoting(dialect.quote.is_some())
        .quote(dialect.quote.unwrap_or(0));
    let mut reader = builder.from_reader(&bytes[start..]);
    // A spreadsheet does not show the line that names the separator.
    let mut row = Row { number: usize::from(start == 0), ..Row::default() };
    for _ in 0..most {
        // The reader passes over empty lines in silence, so they are found from its position.
        let before = start + reader.position().byte() as usize;
        row.place = before + bytes[before..].iter().take_while(is_break).count();
        let breaks = bytes[..row.place].iter().rev().take_while(is_break).count();
        let ends = line_ends(&bytes[row.place - breaks..row.place]);
        (row.after_blank, row.number) = (ends > 1, row.number + ends);
        // The text is valid UTF-8 in memory, and is cut only at ASCII, so reading cannot fail.
        if !reader.read_record(&mut row.cells).unwrap_or(false) {
            break;
        }
        let whole = &text[row.place..(start + reader.position().byte() as usize).max(row.place)];
        if row.place + whole.len() == text.len() && swallows_lines(whole, dialect) {
            return Err(TableError::OpenQuote(line_at(text, row.place)));
        }
        visit(&mut row)?;
    }
    Ok(())
}

/// Between commas, an extra field is more likely a decimal comma, unless the names are quoted.
fn has_row_names(text: &str, start: usize, dialect: Dialect) -> bool {
    let mut rows = Vec::new();
    let sampled = each_row(text, start, dialect, SAMPLE, |row| {
        shorten_cells(row);
        rows.extend((!row.is_comment).then(|| row.clone()));
        Ok(())
    });
    let is_quoted = |row: &Row| text[row.place..].starts_with('"');
    sampled.is_ok()
        && (dialect.separator != b',' || rows.iter().all(is_quoted))
        && lacks_first_heading(&rows)
}

/// Whether the last record runs over several lines only because a quote was left open.
fn swallows_lines(record: &str, dialect: Dialect) -> bool {
    record.trim_end().contains(['\n', '\r'])
        && record.bytes().filter(|&byte| Some(byte) == dialect.quote).count() % 2 == 1
}

/// The dialect under which the most rows have the same number of fields, two or more.
fn detect(text: &str, separator: Option<u8>, quote: Option<Option<u8>>) -> Dialect {
    let text = &text[..text.floor_char_boundary(4 << 20)];
    let fit = |dialect: Dialect| {
        let mut widths = Vec::new();
        let sampled = each_row(text, 0, dialect, SAMPLE, |row| {
            widths.extend(
                row.filled()
                    .next()
                    .is_some_and(|first| !spaced::is_comment(first))
                    .then_some(row.cells.len()),
            );
            Ok(())
        });
        let usual = mode(widths.iter().copied());
        let agreeing = widths.iter().filter(|&&width| width == usual).count();
        if usual < 2 {
            0.0
        } else {
            agreeing as f64 / (widths.len() + usize::from(sampled.is_err())) as f64
        }
    };
    let with_quote = |separator: u8| Dialect {
        separator,
        quote: quote.unwrap_or_else(|| Some(likely_quote(text, separator))),
    };
    if let Some(separator) = separator {
        return with_quote(separator);
    }
    let fits = SEPARATORS.map(|separator| (fit(with_quote(separator)), separator));
    match fits.into_iter().rev().max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((fit, separator)) if fit > 0.0 => with_quote(separator),
        _ if fit(with_quote(b' ')) == 1.0 || has_row_names(text, 0, with_quote(b' ')) => {
            with_quote(b' ')
        }
        _ => with_quote(b','),
    }
}

/// Apostrophes are quotes only if they wrap whole fields, and double quotes never do.
#[inline(never)]
fn likely_quote(text: &str, separator: u8) -> u8 {
    let bytes = &text.as_bytes()[..text.len().min(1 << 16)];
    let fields = || {
        bytes
            .split(|&byte| byte == separator || byte == b'\n' || byte == b'\r')
            .map(<[u8]>::trim_ascii)
            .filter(|field| field.len() > 1)
    };
    let (opened, closed) = (
        fields().filter(|field| field.starts_with(b"'")).count(),
        fields().filter(|field| field.ends_with(b"'")).count(),
    );
    if opened > 0
        && opened.abs_diff(closed) <= opened / 10
        && !fields().any(|field| field.starts_with(b"\""))
    {
        b'\''
    } else {
        b'"'
    }
}

/// In `a, "b, c"` the quote is meant to open a field, but a CSV reader takes it for text.
fn without_spaces_before_quotes(text: &str, dialect: Dialect) -> Cow<'_, str> {
    let Some(quote) = dialect.quote.map(char::from).filter(|_| dialect.separator != b' ') else {
        return text.into();
    };
    let separator = char::from(dialect.separator);
    // One letter is found several times faster than three.
    if !text.contains(quote) || !text.contains(&format!("{separator} {quote}")) {
        return text.into();
    }
    let (mut cleaned, mut inside) = (String::with_capacity(text.len()), false);
    for piece in text.split_inclusive(quote) {
        let before = piece.strip_suffix(quote).map(|before| before.trim_end_matches(' '));
        match before.filter(|before| !inside && before.ends_with(separator)) {
            Some(before) => cleaned.extend(before.chars().chain([quote])),
            None => cleaned.push_str(piece),
        }
        inside = !inside;
    }
    cleaned.into()
}
