//! Reading a table in whatever form it was saved. Each format yields rows of text, and one
//! assembler finds the header and the body among them.

mod arff;
mod assemble;
mod cell_text;
mod delimited;
mod error;
mod footers;
mod heading_rows;
mod labelled;
mod layout;
mod matrix;
mod names;
mod oversize;
mod reading;
mod row;
mod spaced;
mod spss;
mod stata;
mod survey_headers;
mod workbook;

pub use error::TableError;
pub use reading::{Notice, ReadOptions, Reading, TableFormat};
pub use workbook::damage_behind_panic;

use super::text::{Decoded, decode, line_at};
use crate::control::Control;
use crate::data::Table;

/// By how they start.
const OTHER_KINDS: [(&[u8], &str); 5] = [
    (b"%PDF", "a PDF document"),
    (b"\x1f\x8b", "a compressed binary file"),
    (b"HEADER RECORD*******LIB", "a SAS transport file"),
    (b"\0\0\0\0\0\0\0\0\0\0\0\0\xc2\xea\x81\x60", "a binary SAS file"),
    (b"PAR1\x15", "a binary Parquet file"),
];

/// `name` is the file's; its ending only settles what the contents leave open.
pub fn read_table(
    name: &str,
    bytes: &[u8],
    options: &ReadOptions,
    control: &Control,
) -> Result<(Table, Reading), TableError> {
    let binary = [
        (workbook::is_workbook(bytes), TableFormat::Workbook),
        (spss::is_spss(bytes), TableFormat::Spss),
        (stata::is_stata(name, bytes), TableFormat::Stata),
    ];
    match options.format.or(binary.into_iter().find_map(|(is_it, format)| is_it.then_some(format)))
    {
        Some(TableFormat::Workbook) => workbook::read(bytes, options, control),
        Some(TableFormat::Spss) => spss::read(bytes, options, control),
        Some(TableFormat::Stata) => stata::read(bytes, options, control),
        _ => match OTHER_KINDS.iter().find(|(signature, _)| bytes.starts_with(signature)) {
            Some((_, kind)) => Err(TableError::OtherKind(kind)),
            None => read_text(
                name,
                &decode(bytes, options.encoding.as_deref(), options.region)?,
                options,
                control,
            ),
        },
    }
}

fn encoding_notice(decoded: &Decoded, is_named: bool) -> Option<Notice> {
    let (text, encoding) = (&decoded.text, decoded.encoding.name());
    if decoded.is_malformed {
        return Some(Notice::Malformed { line: line_at(text, text.find('\u{fffd}')?), encoding });
    }
    let cells = text.split([',', ';', '\t', '"', '\n', '\r']);
    Notice::of_guess(encoding, cells.take_while(|_| !is_named))
}

fn read_text(
    name: &str,
    decoded: &Decoded,
    options: &ReadOptions,
    control: &Control,
) -> Result<(Table, Reading), TableError> {
    // DOS programs end a file with Ctrl-Z.
    let text = decoded.text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let start = text.trim_start().chars().take(9).collect::<String>().to_lowercase();
    if options.format.is_none()
        && ["<?xml", "<!doctype", "<html", "<table", "{\"", "[{", "{\n", "[\n"]
            .iter()
            .any(|markup| start.starts_with(markup))
    {
        return Err(TableError::OtherKind("HTML, XML or JSON"));
    }
    let ending = name.rsplit('.').next().unwrap_or_default().to_lowercase();
    if ending == "dat" || options.format == Some(TableFormat::Gobnilp) {
        oversize::check_widths(text, b' ', None)?;
    }
    let guess = || match ending.as_str() {
        _ if arff::is_arff(text) => TableFormat::Arff,
        "dat" if spaced::is_gobnilp(text) => TableFormat::Gobnilp,
        _ => TableFormat::Delimited,
    };
    let (table, mut reading) = match options.format.unwrap_or_else(guess) {
        TableFormat::Arff => arff::read(text, options.locate_row, control)?,
        TableFormat::Gobnilp => spaced::read_gobnilp(text, control)?,
        _ => delimited::read(text, options, ending == "data", control)?,
    };
    reading.notices.splice(..0, encoding_notice(decoded, options.encoding.is_some()));
    Ok((table, Reading { encoding: Some(decoded.encoding.name()), ..reading }))
}
