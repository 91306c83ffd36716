//! Opening a workbook, and choosing its sheet.

use std::io::Cursor;

use calamine::{Ods, Reader, SheetType, SheetVisible, Sheets, Xls, XlsOptions, Xlsx, XlsxError};
use dagsmith_core::control::Control;
use dagsmith_tables::readers::{
    Assembler, Origin, ReadOptions, Reading, TableError, TableFormat, ZIP,
};
use dagsmith_tables::table::Table;

use super::marks::{Marks, far_cell};
use super::sheet::Sheet;
use super::xls_check::{has_impossible_cells, is_biff8, records_of};

/// As a Windows code page.
const UTF_16: u16 = 1200;

/// In megabytes. An ODS file is parsed whole, and an xlsx file's texts are.
const MOST_UNZIPPED: f64 = 2000.0;

/// Unless told which sheet, the first with this many rows is read, or else the longest.
const ENOUGH_ROWS: usize = 15;

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

fn damaged(error: impl ToString) -> TableError {
    TableError::Workbook(error.to_string())
}

fn open(bytes: &[u8]) -> Result<Workbook<'_>, TableError> {
    let source = Cursor::new(bytes);
    if !bytes.starts_with(ZIP) {
        let (records, mut options) = (records_of(bytes), XlsOptions::default());
        if has_impossible_cells(&records) {
            return Err(TableError::tangled(TableFormat::Workbook));
        }
        // Since Excel 97 all text is Unicode, but the library obeys whatever code page the file names.
        options.force_codepage = is_biff8(&records).then_some(UTF_16);
        return Xls::new_with_options(source, options).map(Sheets::Xls).map_err(damaged);
    }
    let mut archive = zip::ZipArchive::new(source.clone()).map_err(damaged)?;
    let found = (0..archive.len())
        .filter_map(|index| Some(archive.by_index_raw(index).ok()?.size() as f64 / 1e6))
        .sum();
    if found > MOST_UNZIPPED {
        return Err(TableError::WorkbookTooLarge { found, limit: MOST_UNZIPPED });
    }
    if archive.index_for_name("content.xml").is_some() {
        if let Some(cell) = far_cell(bytes) {
            return Err(TableError::SheetTooSparse(cell));
        }
        Ods::new(source).map(Sheets::Ods).map_err(damaged)
    } else if archive.index_for_name("xl/workbook.bin").is_some() {
        Err(TableError::OtherKind("a binary xlsb workbook"))
    } else {
        Xlsx::new(source).map(Sheets::Xlsx).map_err(damaged)
    }
}

pub fn read(
    bytes: &[u8],
    options: &ReadOptions,
    control: &Control,
) -> Result<(Table, Reading), TableError> {
    control.phase("Opening the workbook", None);
    let mut workbook = open(bytes)?;
    // Every workbook has a sheet, if only an empty one.
    if workbook.sheets_metadata().is_empty() {
        return Err(TableError::tangled(TableFormat::Workbook));
    }
    let with_cells =
        workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let sheets: Vec<String> = with_cells.clone().map(|sheet| sheet.name.clone()).collect();
    let candidates: Vec<String> = match &options.sheet {
        Some(wanted) if sheets.contains(wanted) => vec![wanted.clone()],
        Some(wanted) => {
            return Err(TableError::NoSuchSheet {
                wanted: wanted.clone(),
                sheets: sheets.join(", "),
            });
        }
        None => with_cells
            .filter(|sheet| sheet.visible == SheetVisible::Visible)
            .map(|sheet| sheet.name.clone())
            .collect(),
    };
    let mut best: Result<(Table, Reading), TableError> = Err(TableError::Empty);
    for sheet in candidates {
        let rows = |result: &Result<(Table, Reading), _>| {
            result
                .as_ref()
                .map_or(0, |(table, _)| if table.columns.len() > 1 { table.rows() + 1 } else { 1 })
        };
        let result = read_sheet((&mut workbook, bytes), &sheet, options, control);
        let result = result.map(|(table, reading)| {
            (
                table,
                Reading {
                    format: TableFormat::Workbook,
                    sheet: Some(sheet),
                    sheets: sheets.clone(),
                    ..reading
                },
            )
        });
        match result {
            Err(TableError::Empty | TableError::NoRows | TableError::Matrix(_)) => {
                if !matches!(best, Ok(_) | Err(TableError::Matrix(_))) {
                    best = result;
                }
            }
            Err(error) => return Err(error),
            Ok(_) if rows(&result) > rows(&best) => best = result,
            Ok(_) => {}
        }
        if rows(&best) > ENOUGH_ROWS {
            break;
        }
    }
    best
}

fn read_sheet(
    (workbook, bytes): (&mut Workbook, &[u8]),
    name: &str,
    options: &ReadOptions,
    control: &Control,
) -> Result<(Table, Reading), TableError> {
    let describe = |place: usize| format!("row {}", place + 1);
    let start = |last_row: u32, marks: Marks| {
        // A stray cell can make a small sheet claim a million rows.
        let end = bytes.len().min(last_row as usize + 1);
        let origin = Origin { describe: &describe, end, short_rows: true, usually_bare: false };
        Sheet::new(Assembler::new(options, origin, control), marks)
    };
    let (range, marks) = match workbook {
        // Only xlsx can be streamed. It is also the only one that is ever very large.
        Sheets::Xlsx(workbook) => {
            let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
            let mut sheet = start(cells.dimensions().end.0, Marks::of_xlsx(bytes, name));
            loop {
                match cells.next_cell() {
                    Ok(Some(cell)) => {
                        sheet.put(cell.get_position(), &cell.get_value().clone().into())?
                    }
                    Ok(None) => return sheet.finish(),
                    // An error value that the library does not know, such as #SPILL!, is a gap too.
                    Err(XlsxError::CellError(_)) => {}
                    Err(error) => return Err(damaged(error)),
                }
            }
        }
        Sheets::Xls(workbook) => {
            let merged = workbook.merge_cells_by_sheet_name(name).map_err(damaged)?;
            (workbook.worksheet_range(name).map_err(damaged)?, Marks { merged, hidden_rows: 0 })
        }
        Sheets::Ods(workbook) => {
            (workbook.worksheet_range(name).map_err(damaged)?, Marks::of_ods(bytes, name))
        }
        _ => unreachable!("no other kind is opened"),
    };
    let (top, left) = range.start().unwrap_or_default();
    let mut sheet = start(range.end().unwrap_or_default().0, marks);
    for (row, column, value) in range.used_cells() {
        sheet.put((top + row as u32, left + column as u32), value)?;
    }
    sheet.finish()
}
