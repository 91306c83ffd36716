//! Writing CSV cells.

use std::borrow::Cow;

use crate::table::{Table, TextColumn};

/// Whether a spreadsheet would run the text as a formula.
fn is_formula(text: &str) -> bool {
    text.len() > 1
        && text.starts_with(['=', '+', '-', '@', '\t', '\r'])
        && text.parse::<f64>().is_err()
}

/// With the apostrophe that makes a spreadsheet keep it as text, if it needs one.
pub fn guarded(text: &str) -> Cow<'_, str> {
    if is_formula(text) { format!("'{text}").into() } else { text.into() }
}

pub fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(text)
}

/// Quoted wherever any usual separator could be taken to split it.
pub fn csv_cell(text: &str) -> String {
    if text.contains([',', ';', '|', '\t', '"', '\n', '\r']) || text.trim() != text {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text.into()
    }
}

/// With a header. `for_people` guards the texts that a spreadsheet would run.
pub fn write_table(table: &Table, for_people: bool) -> String {
    let cell = |text: &str| if for_people { csv_cell(&guarded(text)) } else { csv_cell(text) };
    // A blank line would be no row to most readers.
    let cell = |text: &str| {
        if text.is_empty() && table.columns.len() == 1 { "\"\"".into() } else { cell(text) }
    };
    let by_code = |column: &TextColumn| column.texts().map(cell).collect::<Vec<_>>();
    let cells: Vec<_> = table.columns.iter().map(|column| by_code(column)).collect();
    let names: Vec<String> = table.columns.iter().map(|column| cell(&column.name)).collect();
    let mut text = names.join(",") + "\n";
    for row in 0..table.rows() {
        for (column, cells) in table.columns.iter().zip(&cells) {
            text.extend([&cells[column.code(row)], ","]);
        }
        text.pop();
        text.push('\n');
    }
    text
}
