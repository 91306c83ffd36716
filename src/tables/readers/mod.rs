//! Reading a table in whatever form it was saved. Each format yields rows of text, and one
//! assembler finds the header and the body among them. Binary formats are only recognised here: the
//! crate `readers` reads them.

mod arff;
mod assemble;
mod delimited;
mod error;
mod footers;
mod heading_rows;
mod layout;
mod matrix;
mod names;
mod oversize;
mod reading;
#[cfg(target_arch = "wasm32")]
pub mod relay;
mod row;
mod spaced;
mod survey_headers;

pub use assemble::{Assembler, Origin};
pub use error::TableError;
pub use reading::{Notice, ReadOptions, Reading, TableFormat};
pub use row::Row;

use dagsmith_core::control::Control;

use super::text::{Decoded, decode, line_at};
use crate::table::Table;

pub const ZIP: &[u8] = b"PK\x03\x04";

/// By how they start.
const BINARY: [(&[u8], TableFormat); 5] = [
    (ZIP, TableFormat::Workbook),
    (b"\xd0\xcf\x11\xe0", TableFormat::Workbook),
    (b"$FL2", TableFormat::Spss),
    (b"$FL3", TableFormat::Spss),
    (b"<stata_dta>", TableFormat::Stata),
];

const OTHER_KINDS: [(&[u8], &str); 5] = [
    (b"%PDF", "a PDF document"),
    (b"\x1f\x8b", "a compressed binary file"),
    (b"HEADER RECORD*******LIB", "a SAS transport file"),
    (b"\0\0\0\0\0\0\0\0\0\0\0\0\xc2\xea\x81\x60", "a binary SAS file"),
    (b"PAR1\x15", "a binary Parquet file"),
];

/// The format, if it is a workbook's or a statistics package's. `name` is the file's; its ending only
/// settles what the contents leave open.
pub fn binary_format(name: &str, bytes: &[u8], options: &ReadOptions) -> Option<TableFormat> {
    use TableFormat::{Spss, Stata, Workbook};
    let signed = BINARY.iter().find(|(signature, _)| bytes.starts_with(signature));
    // Before release 117 a Stata file starts with only its release and its byte order.
    let is_old_stata =
        name.to_lowercase().ends_with(".dta") && matches!(bytes, [102..=115, 0..=2, 1, ..]);
    let found = signed.map(|&(_, format)| format).or(is_old_stata.then_some(Stata));
    options.format.or(found).filter(|format| matches!(format, Workbook | Spss | Stata))
}

/// For a file that has no [`binary_format`].
pub fn read_text_table(
    name: &str,
    bytes: &[u8],
    options: &ReadOptions,
    control: &Control,
) -> Result<(Table, Reading), TableError> {
    if let Some((_, kind)) = OTHER_KINDS.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(TableError::OtherKind(kind));
    }
    read_text(name, &decode(bytes, options.encoding.as_deref(), options.region)?, options, control)
}

fn encoding_notice(decoded: &Decoded, is_named: bool) -> Option<Notice> {
    let (text, encoding) = (&decoded.text, decoded.encoding.name());
    if decoded.is_malformed {
        return Some(Notice::Malformed {
            line: line_at(text, text.find('\u{fffd}')?),
            encoding: encoding.into(),
        });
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
    Ok((table, Reading { encoding: Some(decoded.encoding.name().into()), ..reading }))
}
