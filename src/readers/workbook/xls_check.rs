//! A look at an xls file's records before the workbook library reads them. That library trusts cell
//! addresses, so one damaged address can make it ask for gigabytes, and nothing survives that.

use std::io::{Cursor, Read};

const MOST_COLUMNS: u16 = 256;
const MOST_ROWS: u32 = 65_536;

// Record types, from [MS-XLS] section 2.3.
const DIMENSIONS: u16 = 0x200;
const FILE_PASS: u16 = 0x2f;
/// Formula, MulRk, RString, LabelSst, Number, Label, BoolErr and RK. Each starts with its row and column.
const CELLS: [u16; 8] = [0x06, 0xbd, 0xd6, 0xfd, 0x203, 0x204, 0x205, 0x27e];

fn word(bytes: &[u8], place: usize) -> Option<u16> {
    bytes.get(place..)?.first_chunk().copied().map(u16::from_le_bytes)
}

/// A container that cannot be opened here is left to the library, which tolerates more quirks.
pub fn records_of(file: &[u8]) -> Vec<u8> {
    let mut records = Vec::new();
    let Ok(mut container) = cfb::CompoundFile::open(Cursor::new(file)) else { return records };
    for name in ["Workbook", "Book"] {
        drop(container.open_stream(name).and_then(|mut stream| stream.read_to_end(&mut records)));
    }
    records
}

/// Whether the first record gives the version of Excel 97 and later.
pub fn is_biff8(records: &[u8]) -> bool {
    word(records, 4) == Some(0x600)
}

pub fn has_impossible_cells(records: &[u8]) -> bool {
    let mut rest = records;
    while let Some((kind, length)) = word(rest, 0).zip(word(rest, 2)) {
        let Some((body, after)) = rest[4..].split_at_checked(length.into()) else { break };
        let impossible = match kind {
            // What follows is encrypted.
            FILE_PASS => return false,
            DIMENSIONS if body.len() == 14 => {
                let row = |at: usize| body[at..].first_chunk().copied().map(u32::from_le_bytes);
                row(0).max(row(4)) > Some(MOST_ROWS) || word(body, 10) > Some(MOST_COLUMNS + 1)
            }
            _ => CELLS.contains(&kind) && word(body, 2) >= Some(MOST_COLUMNS),
        };
        if impossible {
            return true;
        }
        rest = after;
    }
    false
}
