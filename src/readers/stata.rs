//! Stata's `.dta` files. Value labels become the states, and every kind of missing value a gap.

use std::io::Cursor;

use dagsmith_core::control::Control;
use dagsmith_tables::readers::{
    Assembler, Notice, Origin, ReadOptions, Reading, Row, TableError, TableFormat,
};
use dagsmith_tables::table::Table;
use dagsmith_tables::text::named_encoding;
use dta::stata::dta::dta_error::{DtaError, FormatErrorKind};
use dta::stata::dta::dta_reader::DtaReader;
use dta::stata::dta::long_string::LongString;
use dta::stata::dta::long_string_table::LongStringTable;
use dta::stata::dta::record_reader::RecordReader;
use dta::stata::dta::value::Value;
use dta::stata::dta::value_label_table::ValueLabelTable;
use dta::stata::temporal::kind::TemporalKind;
use encoding_rs::Encoding;

use crate::cell_text::{clock, date_after_1970};
use crate::labelled::ValueLabels;

/// Stata counts from 1960.
const DAYS_BEFORE_1970: f64 = 3653.0;

fn damaged(cause: impl ToString) -> TableError {
    TableError::Statistical { format: "Stata", cause: cause.to_string() }
}

fn undecodable(named: Option<&'static Encoding>) -> TableError {
    // Files that are not in UTF-8 are taken for windows-1252, in which any byte is valid.
    TableError::Undecodable { format: "Stata", encoding: named.map_or("UTF-8", Encoding::name) }
}

fn fault(named: Option<&'static Encoding>) -> impl Fn(DtaError) -> TableError + Copy {
    move |error| match &error {
        DtaError::Format(fault)
            if matches!(fault.kind(), FormatErrorKind::InvalidEncoding { .. }) =>
        {
            undecodable(named)
        }
        // In a cell or a value label, the library gives this fault no kind of its own.
        DtaError::Io { source, .. } if source.to_string().contains("string encoding") => {
            undecodable(named)
        }
        _ => damaged(error),
    }
}

fn records<'a>(
    bytes: &'a [u8],
    encoding: Option<&'static Encoding>,
) -> Result<RecordReader<Cursor<&'a [u8]>>, TableError> {
    let fault = fault(encoding);
    let reader = encoding.into_iter().fold(DtaReader::new(), DtaReader::encoding);
    let schema = reader.from_reader(Cursor::new(bytes)).read_header().map_err(fault)?;
    // Each variable's description takes some bytes, and room is made for them all at once.
    if schema.header().variable_count() as usize > bytes.len() {
        return Err(damaged("it claims more variables than it can hold"));
    }
    let mut characteristics = schema.read_schema().map_err(fault)?;
    characteristics.skip_to_end().map_err(fault)?;
    characteristics.into_record_reader().map_err(fault)
}

/// These come after the rows.
fn strings_and_labels(
    mut records: RecordReader<Cursor<&[u8]>>,
) -> Result<(LongStringTable, ValueLabelTable), DtaError> {
    let (mut strings, mut labels) = (LongStringTable::for_reading(), ValueLabelTable::new());
    records.skip_to_end()?;
    let mut reader = records.into_long_string_reader()?;
    reader.read_remaining_into(&mut strings)?;
    let mut reader = reader.into_value_label_reader()?;
    reader.read_remaining_into(&mut labels)?;
    Ok((strings, labels))
}

fn number_text(number: f64, time: Option<TemporalKind>) -> String {
    let date = |days: f64| date_after_1970(days - DAYS_BEFORE_1970);
    match time {
        Some(TemporalKind::Date) => date(number),
        Some(TemporalKind::DateTime | TemporalKind::DateTimeLeap) => match number / 1000.0 {
            seconds @ 0.0..86_400.0 => clock(seconds),
            seconds => date(seconds / 86_400.0),
        },
        _ => number.to_string(),
    }
}

fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Byte(number) => number.present().map(f64::from),
        Value::Int(number) => number.present().map(f64::from),
        Value::Long(number) => number.present().map(f64::from),
        // By way of its own digits, since widening would turn 0.1 into 0.10000000149.
        Value::Float(number) => number.present()?.to_string().parse().ok(),
        Value::Double(number) => number.present(),
        Value::String(_) | Value::LongStringRef(_) => None,
    }
}

pub fn read(
    bytes: &[u8],
    options: &ReadOptions,
    control: &Control,
) -> Result<(Table, Reading), TableError> {
    let named = options.encoding.as_deref().map(named_encoding).transpose()?;
    let (strings, sets) = strings_and_labels(records(bytes, named)?).map_err(fault(named))?;
    let mut records = records(bytes, named)?;
    let (variables, encoding) = (records.schema().variables().to_vec(), records.encoding());
    let labels_of = |name: &str| {
        let entries = sets.get(name).into_iter().flat_map(|set| set.entries());
        ValueLabels::new(entries.map(|entry| (entry.value().to_string(), entry.label().into())))
    };
    let columns: Vec<_> = variables
        .iter()
        .map(|one| (labels_of(one.value_label_name()), TemporalKind::from_format(one.format())))
        .collect();

    let options = ReadOptions::without_guesses(true, options.locate_row);
    let describe = |place: usize| format!("observation {place}");
    let end = bytes.len().min(records.header().observation_count() as usize);
    let origin = Origin { describe: &describe, end, short_rows: false, usually_bare: false };
    let mut assembler = Assembler::new(&options, origin, control);
    let mut row = Row { cells: variables.iter().map(|one| one.name()).collect(), ..Row::default() };
    assembler.push(&mut row)?;
    while let Some(record) = records.read_record().map_err(fault(named))? {
        row.cells.clear();
        for (value, (labels, time)) in record.values().iter().zip(&columns) {
            let text = match value {
                Value::String(text) => Some(text.to_string()),
                Value::LongStringRef(key) => {
                    let decoded = |text: LongString| match text.data_str(encoding) {
                        Some(text) => Ok(text.into()),
                        None if text.is_binary() => Ok("(binary data)".into()),
                        None => Err(undecodable(named)),
                    };
                    strings.get(key).map(decoded).transpose()?
                }
                _ => number(value).map(|number| number_text(number, *time)),
            };
            row.cells.push_field(&labels.text(&text.unwrap_or_default()));
        }
        row.place += 1;
        assembler.push(&mut row)?;
    }
    let (table, mut reading) =
        assembler.finish_with(|index, column| columns[index].0.describe(column))?;
    reading
        .notices
        .extend(Notice::of_assumption(encoding.name(), &table).filter(|_| named.is_none()));
    Ok((
        table,
        Reading { format: TableFormat::Stata, encoding: Some(encoding.name().into()), ..reading },
    ))
}
