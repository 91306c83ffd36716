//! SPSS's `.sav` and `.zsav` files. Value labels become the states, and declared missing values gaps.

use std::io::Cursor;

use ambers::constants::{SPSS_EPOCH_OFFSET_DAYS, SPSS_EPOCH_OFFSET_SECONDS};
use ambers::{MissingSpec, SpssMetadata, Value};
use arrow::array::{Array, AsArray};
use arrow::datatypes::{
    DataType, Date32Type, DurationMicrosecondType, Float64Type, TimestampMicrosecondType,
};
use dagsmith_core::control::Control;
use dagsmith_tables::choices::Weights;
use dagsmith_tables::readers::{
    Assembler, Notice, Origin, ReadOptions, Reading, Row, TableError, TableFormat,
};
use dagsmith_tables::table::Table;
use dagsmith_tables::text::named_encoding;
use encoding_rs::{Encoding, WINDOWS_1252};

use crate::cell_text::{clock, date_after_1970};
use crate::labelled::ValueLabels;

/// The bytes of the header that show the byte order: the number 2 or 3.
const LAYOUT_CODE: std::ops::Range<usize> = 64..68;
/// About this many cells are held at a time.
const BATCH: usize = 1 << 20;

fn damaged(cause: impl ToString) -> TableError {
    TableError::Statistical { format: "SPSS", cause: cause.to_string() }
}

/// The library cannot be told an encoding. It takes the file's word, or windows-1252 if it does not
/// know that, so another is had by turning its text back into bytes.
#[derive(Clone, Copy)]
struct Recoding {
    declared: &'static Encoding,
    wanted: &'static Encoding,
}

impl Recoding {
    fn apply(self, text: &str) -> Result<String, TableError> {
        if self.declared == self.wanted || text.is_ascii() {
            Ok(text.into())
        } else if text.contains(char::REPLACEMENT_CHARACTER) {
            Err(TableError::WrongDeclaration(self.declared.name()))
        } else {
            Ok(self.wanted.decode_without_bom_handling(&self.declared.encode(text).0).0.into())
        }
    }
}

struct Column {
    labels: ValueLabels,
    missing: Vec<MissingSpec>,
    recoding: Recoding,
}

impl Column {
    fn new(name: &str, about: &SpssMetadata, recoding: Recoding) -> Result<Self, TableError> {
        let written = |(value, label): (&Value, &String)| {
            let value = match value {
                Value::Numeric(number) => number.to_string(),
                Value::String(text) => recoding.apply(text.trim_end())?,
            };
            Ok((value, recoding.apply(label)?))
        };
        let labels = about.value_labels(name).into_iter().flatten().map(written);
        let labels = ValueLabels::new(labels.collect::<Result<Vec<_>, TableError>>()?.into_iter());
        let missing = about.variable_missing_values.get(name).cloned().unwrap_or_default();
        Ok(Self { labels, missing, recoding })
    }

    fn is_missing(&self, number: Option<f64>, text: &str) -> bool {
        self.missing.iter().any(|declared| match declared {
            MissingSpec::Value(value) => number == Some(*value),
            MissingSpec::Range { lo, hi } => {
                number.is_some_and(|number| (*lo..=*hi).contains(&number))
            }
            MissingSpec::StringValue(value) => value.trim_end() == text,
        })
    }

    fn text_in(&self, cells: &dyn Array, row: usize) -> Result<String, TableError> {
        let (number, text) = stored(cells, row);
        if self.is_missing(number, &text) {
            return Ok(String::new());
        }
        Ok(self.labels.text(&self.recoding.apply(&text)?).into())
    }
}

/// A cell's number as the file has it, which for a date or a time is in seconds, and its text.
fn stored(cells: &dyn Array, row: usize) -> (Option<f64>, String) {
    match cells.data_type() {
        _ if cells.is_null(row) => (None, String::new()),
        DataType::Float64 => {
            let number = cells.as_primitive::<Float64Type>().value(row);
            (Some(number), number.to_string())
        }
        DataType::Date32 => {
            let days = f64::from(cells.as_primitive::<Date32Type>().value(row));
            (Some((days + SPSS_EPOCH_OFFSET_DAYS as f64) * 86_400.0), date_after_1970(days))
        }
        DataType::Timestamp(..) => {
            let seconds = cells.as_primitive::<TimestampMicrosecondType>().value(row) as f64 / 1e6;
            (Some(seconds + SPSS_EPOCH_OFFSET_SECONDS), date_after_1970(seconds / 86_400.0))
        }
        DataType::Duration(_) => {
            let seconds = cells.as_primitive::<DurationMicrosecondType>().value(row) as f64 / 1e6;
            (Some(seconds), clock(seconds))
        }
        _ => (None, cells.as_string_view().value(row).trim_end().into()),
    }
}

/// A text that was cut at its column's width may end in half a letter, which is no sign of a wrong encoding.
fn encoding_notice(table: &Table, encoding: &'static Encoding, is_named: bool) -> Option<Notice> {
    let is_malformed =
        |text: &str| text.chars().rev().skip(1).any(|letter| letter == char::REPLACEMENT_CHARACTER);
    let malformed = table.columns.iter().find(|column| column.texts().any(is_malformed));
    match malformed {
        Some(column) => Some(Notice::MalformedColumn {
            column: column.name.clone(),
            encoding: encoding.name().into(),
        }),
        None if !is_named && encoding == WINDOWS_1252 => {
            Notice::of_assumption(encoding.name(), table)
        }
        None => None,
    }
}

pub fn read(
    bytes: &[u8],
    options: &ReadOptions,
    control: &Control,
) -> Result<(Table, Reading), TableError> {
    // The library turns the dictionary's bytes round, and not the cases'.
    if matches!(bytes.get(LAYOUT_CODE), Some([0, 0, 0, 2 | 3])) {
        return Err(TableError::BigEndian);
    }
    let open =
        |rows: usize| ambers::scan_sav_from_reader(Cursor::new(bytes), rows).map_err(damaged);
    let about = open(1)?.metadata().clone();
    let named = options.encoding.as_deref().map(named_encoding).transpose()?;
    let declared = named_encoding(&about.file_encoding)?;
    let recoding = Recoding { declared, wanted: named.unwrap_or(declared) };
    let names = &about.variable_names;
    if options.header.is_none() && !options.as_is && names.iter().any(|name| name == "ROWTYPE_") {
        return Err(TableError::Matrix("correlations or covariances"));
    }
    let columns = names.iter().map(|name| Column::new(name, &about, recoding));
    let columns: Vec<Column> = columns.collect::<Result<_, _>>()?;

    let options = ReadOptions::without_guesses(true, options.locate_row);
    let describe = |place: usize| format!("case {place}");
    let end = about.number_rows.map_or(1, |rows| bytes.len().min(rows as usize));
    let origin = Origin { describe: &describe, end, short_rows: false, usually_bare: false };
    let mut assembler = Assembler::new(&options, origin, control);
    let cells = names.iter().map(|name| recoding.apply(name)).collect::<Result<_, _>>()?;
    let mut row = Row { cells, ..Row::default() };
    assembler.push(&mut row)?;
    let mut scanner = open(BATCH / (names.len() + 1) + 1)?;
    while let Some(batch) = scanner.next_batch().map_err(damaged)? {
        for index in 0..batch.num_rows() {
            row.cells.clear();
            for (cells, column) in batch.columns().iter().zip(&columns) {
                row.cells.push_field(&column.text_in(cells, index)?);
            }
            row.place += 1;
            assembler.push(&mut row)?;
        }
    }
    if let Some(rows) = about.number_rows.filter(|&rows| rows > row.place as i64) {
        return Err(damaged(format!("it ends after {} of its {rows} cases", row.place)));
    }
    let (table, mut reading) =
        assembler.finish_with(|index, column| columns[index].labels.describe(column))?;
    reading.notices.extend(encoding_notice(&table, recoding.wanted, named.is_some()));
    let weight_place = names.iter().position(|name| Some(name) == about.weight_variable.as_ref());
    let weights = weight_place
        .and_then(|place| table.columns.get(place))
        .map(|column| Weights::Variable(column.name.clone()));
    let encoding = Some(recoding.wanted.name().into());
    Ok((table, Reading { format: TableFormat::Spss, encoding, weights, ..reading }))
}
