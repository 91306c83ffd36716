//! Telling the notes and summaries below a table from its last cases.

use super::layout::number;
use super::row::Row;
use crate::guesses::says_no_value;
use crate::table::TextColumn;

/// Labels that are a summary wherever they first occur at the end of a table.
const SUMMARIES: [&str; 33] = [
    "total",
    "totals",
    "grand total",
    "sum",
    "mean",
    "means",
    "median",
    "sd",
    "s.d",
    "std",
    "stdev",
    "std dev",
    "std. dev",
    "st. dev",
    "standard deviation",
    "standard error",
    "variance",
    "avg",
    "summe",
    "gesamt",
    "mittelwert",
    "standardabweichung",
    "somme",
    "écart-type",
    "totale",
    "totaal",
    "promedio",
    "итого",
    "среднее",
    "合计",
    "总计",
    "合計",
    "平均",
];
/// Labels that can also be a name or an answer.
const PERHAPS_SUMMARIES: [&str; 15] = [
    "average",
    "min",
    "max",
    "minimum",
    "maximum",
    "range",
    "n",
    "count",
    "se",
    "sem",
    "mode",
    "moyenne",
    "media",
    "média",
    "gemiddelde",
];

/// Fewer rows than this do not show what their columns hold.
const FEWEST_ROWS: usize = 5;
/// How many of a column's texts are looked through.
const LOOKED_AT: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
pub enum Footer {
    No,
    /// It is one if it stands beside a sure one.
    Perhaps,
    /// A few new words, such as a name. It is one if it stands beside prose.
    Words,
    /// Words that no case would have.
    Prose,
    Sure,
}

/// Whether `row` is a footer, provided that no case follows it. `columns` have the rows above it.
pub fn judge(row: &Row, columns: &[TextColumn], follows_footer: bool) -> Footer {
    let first = row.filled().next().unwrap_or_default();
    let is_sparse = || row.filled().count() <= (columns.len() / 3).max(1);
    let is_comment = || first.starts_with('#') && !has_hashes(columns);
    let set_apart = row.after_blank || follows_footer;
    match summary(row, first, columns) {
        Footer::Perhaps if set_apart => Footer::Sure,
        Footer::No if (set_apart || is_comment()) && columns.len() > 1 && is_sparse() => {
            if columns[0].rows() > 0 { Footer::Sure } else { Footer::No }
        }
        footer => footer,
    }
}

/// For a row that no blank line sets apart: whether it has only a few words, which their columns have not had.
pub fn judge_words(row: &Row, columns: &[TextColumn]) -> Footer {
    let is_sparse = row.filled().nth(columns.len() / 3).is_none();
    if !is_sparse || columns[0].rows() < FEWEST_ROWS || row.extent() > columns.len() {
        return Footer::No;
    }
    let cells =
        || row.cells.iter().map(str::trim).zip(columns).filter(|(cell, _)| !cell.is_empty());
    let is_new_word = |(cell, column): (&str, &TextColumn)| {
        cell.starts_with(|first: char| first.is_alphabetic() || "*†©".contains(first))
            && !says_no_value(cell)
            && column.texts().take(LOOKED_AT).all(|text| text.trim() != cell)
    };
    let words = |text: &str| text.split_whitespace().count();
    let is_prose = |(cell, column): (&str, &TextColumn)| {
        let is_longest =
            || column.texts().take(LOOKED_AT).all(|text| words(text) + 1 < words(cell));
        let is_typed_answer = column.texts().take(LOOKED_AT).any(|text| text.is_empty());
        (words(cell) > 1 && holds_numbers(column))
            || (words(cell) > 3 && !is_typed_answer && is_longest())
    };
    match cells().all(is_new_word) {
        true if cells().any(is_prose) => Footer::Prose,
        true => Footer::Words,
        false => Footer::No,
    }
}

/// Whether values of the first column start with #, so that a line which does is no comment.
pub fn has_hashes(columns: &[TextColumn]) -> bool {
    columns[0].texts().take(LOOKED_AT).any(|text| text.trim_start().starts_with('#'))
}

fn summary(row: &Row, first: &str, columns: &[TextColumn]) -> Footer {
    if first.len() > 40 || !first.starts_with(char::is_alphabetic) {
        return Footer::No;
    }
    // As in "Total:" and "Mean (n = 40)".
    let label = first.split(['(', ':']).next().unwrap_or_default().trim_end_matches([' ', '.']);
    let is_it = |word: &&str| {
        word.len() == label.len() && word.chars().eq(label.chars().flat_map(char::to_lowercase))
    };
    let is_sure = SUMMARIES.iter().any(is_it);
    if !is_sure && !PERHAPS_SUMMARIES.iter().any(is_it) {
        return Footer::No;
    }
    let cells = || row.cells.iter().map(str::trim).chain(std::iter::repeat("")).zip(columns);
    let Some((_, labelled)) = cells().find(|(cell, _)| *cell == first) else { return Footer::No };
    if labelled.texts().take(LOOKED_AT).any(|text| text.trim() == first) {
        return Footer::No;
    } else if is_sure {
        return Footer::Sure;
    } else if labelled.rows() == 0 || !row.filled().skip(1).all(|cell| number(cell).is_some()) {
        return Footer::No;
    }
    // No case would have a word among numbers, leave out its own words, or hit a column's mean.
    let is_unlike = |(cell, column): (&str, &TextColumn)| match number(cell) {
        Some(value) => mean(column).is_some_and(|mean| (value - mean).abs() < 0.005 * mean.abs()),
        None => cell.is_empty() != holds_numbers(column),
    };
    let has_figures = row.filled().nth(1).is_some();
    if has_figures && cells().any(is_unlike) { Footer::Sure } else { Footer::Perhaps }
}

fn holds_numbers(column: &TextColumn) -> bool {
    let texts = column.texts().take(LOOKED_AT);
    2 * texts.clone().filter_map(number).count() > texts.len()
}

fn mean(column: &TextColumn) -> Option<f64> {
    let found = Vec::from_iter(column.read_each(number).flatten());
    (column.texts().len() > 5).then(|| found.iter().sum::<f64>() / found.len() as f64)
}
