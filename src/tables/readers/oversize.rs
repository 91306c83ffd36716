//! Keeping memory in step with the file's size, whatever its longest line or cell.

use std::borrow::Cow;

use super::TableError;
use super::row::Row;
use crate::table::LONGEST_CELL;
use crate::text::line_at;

/// More than a spreadsheet's width, since some programs write a separator for every empty column.
pub const MOST_FIELDS: usize = 20_000;

/// Cuts each long cell short, ending it with a checksum so that different texts stay different.
/// Returns whether there was one.
pub fn shorten_cells(row: &mut Row) -> bool {
    let is_long = |cell: &str| cell.len() > LONGEST_CELL;
    if !is_long(row.cells.as_slice()) || !row.cells.iter().any(is_long) {
        return false;
    }
    let shortened = row.cells.iter().map(|cell| match cell {
        _ if is_long(cell) => {
            let start = &cell[..cell.floor_char_boundary(LONGEST_CELL / 10)];
            let sum =
                cell.bytes().fold(0u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
            format!("{start}… {sum:08x}").into()
        }
        _ => Cow::from(cell),
    });
    row.cells = shortened.collect::<Vec<_>>().into_iter().collect();
    true
}

/// Refuses a line with very many fields before a parser stores them. A space stands for a run of them.
pub fn check_widths(text: &str, separator: u8, quote: Option<u8>) -> Result<(), TableError> {
    let (bytes, is_break) = (text.as_bytes(), |byte: &u8| matches!(byte, b'\n' | b'\r'));
    if bytes.chunks_exact(MOST_FIELDS / 2).all(|chunk| chunk.iter().any(is_break)) {
        return Ok(());
    }
    let (mut found, mut is_quoted, mut previous) = (1, false, separator);
    for (place, &byte) in bytes.iter().chain(b"\n").enumerate() {
        is_quoted ^= Some(byte) == quote;
        if !is_quoted && is_break(&byte) {
            if found > MOST_FIELDS {
                let place = format!("line {}", line_at(text, place));
                return Err(TableError::TooManyColumns { place, found });
            }
            found = 1;
        }
        found += usize::from(!is_quoted && byte == separator && (byte, previous) != (b' ', b' '));
        previous = byte;
    }
    Ok(())
}
