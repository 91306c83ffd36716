//! Giving every column a name of its own.

use foldhash::HashSet;

use super::row::Row;
use crate::table::TextColumn;

/// Drops the columns that have neither a name nor a value. Returns the names that it made up.
pub fn name_columns(columns: &mut Vec<TextColumn>, header: Option<&Row>) -> Vec<String> {
    for (index, column) in columns.iter_mut().enumerate() {
        let lines = header.map_or("", |header| header.cell(index)).split(['\n', '\r']);
        column.name = lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
        column.lacks_heading = header.is_some() && column.name.is_empty();
    }
    columns.retain(|column| {
        !column.name.is_empty() || column.texts().any(|text| !text.trim().is_empty())
    });
    make_distinct(columns)
}

fn make_distinct(columns: &mut [TextColumn]) -> Vec<String> {
    let mut taken: HashSet<String> = columns.iter().map(|column| column.name.clone()).collect();
    let (mut seen, mut made) = (HashSet::from_iter([String::new()]), Vec::new());
    for (index, column) in
        columns.iter_mut().enumerate().filter(|(_, column)| !seen.insert(column.name.clone()))
    {
        let stem = if column.name.is_empty() {
            format!("column {}", index + 1)
        } else {
            column.name.clone()
        };
        let mut names =
            std::iter::once(stem.clone()).chain((2..).map(|copy| format!("{stem} ({copy})")));
        column.name = names.find(|name| taken.insert(name.clone())).unwrap_or_default();
        made.push(column.name.clone());
    }
    made
}
