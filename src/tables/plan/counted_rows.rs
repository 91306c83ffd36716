//! A column that says how many rows each line stands for.

use dagsmith_core::dataset::{Kind, Rows};

use super::column_plan::ColumnPlan;
use crate::cells::{Decimal, parse_number};
use crate::choices::MOST_COUNTED_ROWS;
use crate::guesses::Heading;
use crate::table::{Table, TextColumn};

/// In any case. `Freq` is R's name. `n` and `frequency` are too often a variable's.
const NAMES: [&str; 3] = ["count", "counts", "freq"];

/// A column with more bad counts than this share measures something else.
const MOST_BAD_SHARE: f64 = 0.25;

pub enum CountFault {
    /// The first line whose count is negative, fractional or no number, with its text.
    Bad(usize, String),
    TooMany(f64),
}

fn counts_by_text(column: &TextColumn, decimal: Decimal) -> Vec<Option<f64>> {
    let count =
        |text| parse_number(text, decimal).filter(|count| *count >= 0.0 && count.fract() == 0.0);
    column.texts().map(count).collect()
}

/// The lines with a count above zero.
pub fn counted_rows(column: &TextColumn, decimal: Decimal) -> Result<Rows, CountFault> {
    rows_of(column, &counts_by_text(column, decimal))
}

/// The same for a file's own weights. As in SPSS, a case whose weight is missing or negative counts for nothing.
pub fn weighted_rows(column: &TextColumn) -> Result<Rows, CountFault> {
    let count = |text: &str| match parse_number(text, Decimal::Point) {
        Some(weight) if weight > 0.0 => Some(weight).filter(|weight| weight.fract() == 0.0),
        None if !text.is_empty() => {
            column.labelled.get(text).copied().filter(|weight| weight.fract() == 0.0)
        }
        _ => Some(0.0),
    };
    rows_of(column, &Vec::from_iter(column.texts().map(count)))
}

fn rows_of(column: &TextColumn, counts: &[Option<f64>]) -> Result<Rows, CountFault> {
    let (mut lines, mut weights, mut total) = (Vec::new(), Vec::new(), 0.0);
    for line in 0..column.rows() {
        let code = column.code(line);
        let text = || column.texts().nth(code).unwrap_or_default().into();
        let count = counts[code].ok_or_else(|| CountFault::Bad(line, text()))?;
        total += count;
        if count > 0.0 {
            lines.push(line);
            weights.push(count as u32);
        }
    }
    if total > MOST_COUNTED_ROWS {
        return Err(CountFault::TooMany(total));
    }
    Ok(Rows { lines, weights: Some(weights) })
}

/// Whether a column only names or numbers the lines. Once they are counted, its values repeat as a variable's do.
pub fn names_lines(table: &Table, index: usize) -> bool {
    let column = &table.columns[index];
    let heading = Heading::new(&column.name);
    let is_serial = || {
        let counts_from = |first: usize| {
            column.texts().zip(first..).all(|(text, line)| text.trim().parse() == Ok(line))
        };
        table.columns.len() > 3 && (counts_from(0) || counts_from(1))
    };
    table.columns.len() > 2
        && column.texts().len() == table.rows()
        && (column.lacks_heading
            || heading.names_index()
            || heading.names_identifier()
            || is_serial())
}

/// Finds the column of counts, from the plans that take every line for one row.
pub fn detect(table: &Table, plans: &[ColumnPlan], decimal: Decimal) -> Option<usize> {
    let named = |column: &TextColumn| NAMES.contains(&column.name.trim().to_lowercase().as_str());
    let index = table.columns.iter().position(|column| named(column))?;
    let others = (0..plans.len()).filter(|&other| other != index && plans[other].included);
    let others: Vec<usize> = others.filter(|&other| !names_lines(table, other)).collect();
    // Measurements never repeat either, and say nothing by that.
    if others.is_empty() || others.iter().any(|&other| plans[other].is_measured()) {
        return None;
    }
    let (column, mut seen) = (&table.columns[index], foldhash::HashSet::default());
    let combination = |line: usize| -> Vec<u32> {
        others.iter().map(|&other| table.columns[other].code(line) as u32).collect()
    };
    let counts = counts_by_text(column, decimal);
    let bad = (0..table.rows()).filter(|&line| counts[column.code(line)].is_none()).count();
    let fits = bad as f64 <= MOST_BAD_SHARE * table.rows() as f64
        && (0..table.rows()).all(|line| seen.insert(combination(line)));
    fits.then_some(index)
}

impl ColumnPlan {
    /// Whether it holds numbers that most lines have to themselves.
    fn is_measured(&self) -> bool {
        let rows: u32 = self.histogram.iter().flat_map(|bars| &bars.counts).sum();
        self.kind == Kind::Number && 2 * self.distinct > rows as usize
    }
}
