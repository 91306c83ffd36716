//! What the workbook library does not tell about a sheet: its merged cells and its hidden rows.
//! Damage is left for that library to report.

use std::io::{BufReader, Cursor, Read};

use calamine::Dimensions;
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

/// The library holds an ODS sheet as one rectangle. Past this many cells, it must be a hundredth full.
const MOST_SPARSE_CELLS: f64 = 5e6;

#[derive(Default)]
pub struct Marks {
    pub merged: Vec<Dimensions>,
    pub hidden_rows: usize,
}

/// As in `XFD12`, from a row and a column that count from 0.
pub fn cell_name((row, column): (u32, u32)) -> String {
    let places = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
    let letters: Vec<char> = places.map(|rest| char::from(b'A' + (rest % 26) as u8)).collect();
    format!("{}{}", letters.iter().rev().collect::<String>(), u64::from(row) + 1)
}

fn cell_place(name: &str) -> Option<(u32, u32)> {
    let (letters, row) = name.split_at(name.find(|letter: char| letter.is_ascii_digit())?);
    let digit = |sum: u32, letter: char| {
        sum.checked_mul(26)?.checked_add(letter.to_digit(36)?.checked_sub(9)?)
    };
    Some((
        row.parse::<u32>().ok()?.checked_sub(1)?,
        letters.chars().try_fold(0, digit)?.checked_sub(1)?,
    ))
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let found = element.attributes().flatten().find(|one| one.key.local_name().as_ref() == name)?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into())
}

/// Visits each element of one file in the archive, by its name without a prefix.
fn each_element(file: &[u8], path: &str, mut visit: impl FnMut(&str, &BytesStart)) -> Option<()> {
    let mut archive = ZipArchive::new(Cursor::new(file)).ok()?;
    let part: &mut dyn Read = &mut archive.by_name(path).ok()?;
    let (mut reader, mut buffer) =
        (quick_xml::Reader::from_reader(BufReader::new(part)), Vec::new());
    loop {
        match reader.read_event_into(&mut buffer).ok()? {
            Event::Start(element) | Event::Empty(element) => {
                visit(element.local_name().as_ref(), &element)
            }
            Event::Eof => return Some(()),
            _ => {}
        }
        buffer.clear();
    }
}

fn xlsx_path(file: &[u8], sheet: &str) -> Option<String> {
    let look_up = |path: &str, (key, value): (&str, &str), wanted: &str| {
        let mut found = None;
        each_element(file, path, |_, element| {
            if found.is_none() && attribute(element, key).as_deref() == Some(value) {
                found = attribute(element, wanted);
            }
        });
        found
    };
    let id = look_up("xl/workbook.xml", ("name", sheet), "id")?;
    let target = look_up("xl/_rels/workbook.xml.rels", ("Id", &id), "Target")?;
    Some(target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), String::from))
}

/// Calls `visit(sheet, place, last place, whether its row is hidden, cell)` for each cell of an ODS
/// file that has a value. One cell can stand for a block of equal ones.
fn each_ods_cell(file: &[u8], mut visit: impl FnMut(&str, Dimensions, bool, &BytesStart)) {
    let (mut sheet, mut rows, mut column, mut hidden) = (String::new(), 0..0u32, 0u32, false);
    each_element(file, "content.xml", |name, element| match name {
        "table" => (sheet, rows) = (attribute(element, "name").unwrap_or_default(), 0..0),
        "table-row" => {
            rows = rows.end..rows.end.saturating_add(times(element, "number-rows-repeated"));
            column = 0;
            hidden = attribute(element, "visibility").is_some_and(|shown| shown != "visible");
        }
        "table-cell" | "covered-table-cell" => {
            let start = (rows.start, column);
            column = column.saturating_add(times(element, "number-columns-repeated"));
            if attribute(element, "value-type").is_some() {
                let end = (rows.end.saturating_sub(1), column - 1);
                visit(&sheet, Dimensions { start, end }, hidden, element);
            }
        }
        _ => {}
    });
}

fn times(element: &BytesStart, name: &str) -> u32 {
    attribute(element, name).and_then(|count| count.parse().ok()).unwrap_or(1).max(1)
}

/// In an ODS file, the first cell that would make its sheet's rectangle huge and all but empty.
pub fn far_cell(file: &[u8]) -> Option<String> {
    let (mut found, mut present) = (None, (String::new(), 0.0, 0.0));
    each_ods_cell(file, |sheet, Dimensions { end, .. }, _, _| {
        if present.0 != sheet {
            present = (sheet.into(), 0.0, 0.0);
        }
        let (_, cells, width) = &mut present;
        (*cells, *width) = (*cells + 1.0, f64::max(*width, f64::from(end.1) + 1.0));
        if *width * f64::from(end.0) > MOST_SPARSE_CELLS.max(100.0 * *cells) {
            found.get_or_insert_with(|| format!("{} of sheet \"{sheet}\"", cell_name(end)));
        }
    });
    found
}

impl Marks {
    pub fn of_xlsx(file: &[u8], sheet: &str) -> Self {
        let mut marks = Self::default();
        let region = |element: &BytesStart| {
            let corners = attribute(element, "ref")?;
            let (start, end) = corners.split_once(':')?;
            Some(Dimensions { start: cell_place(start)?, end: cell_place(end)? })
        };
        let path = xlsx_path(file, sheet).unwrap_or_default();
        each_element(file, &path, |name, element| match name {
            "mergeCell" => marks.merged.extend(region(element)),
            "row" if matches!(attribute(element, "hidden").as_deref(), Some("1" | "true")) => {
                marks.hidden_rows += 1
            }
            _ => {}
        });
        marks
    }

    pub fn of_ods(file: &[u8], wanted: &str) -> Self {
        let (mut marks, mut last_hidden) = (Self::default(), None);
        each_ods_cell(file, |sheet, Dimensions { start, end }, hidden, cell| {
            if sheet != wanted {
                return;
            }
            if hidden && last_hidden.replace(start.0) != Some(start.0) {
                marks.hidden_rows += end.0.saturating_sub(start.0) as usize + 1;
            }
            let last = |first: u32, span: &str| first.saturating_add(times(cell, span) - 1);
            let end =
                (last(start.0, "number-rows-spanned"), last(start.1, "number-columns-spanned"));
            marks.merged.extend((end != start).then_some(Dimensions { start, end }));
        });
        marks
    }
}

#[test]
fn cells_are_named_as_spreadsheets_name_them() {
    for (name, place) in [("A1", (0, 0)), ("Z9", (8, 25)), ("AA10", (9, 26)), ("XFD3", (2, 16_383))]
    {
        assert_eq!((cell_name(place).as_str(), cell_place(name)), (name, Some(place)));
    }
}
