//! Spotting columns that would mislead learning. No rule looks at the order of the rows.

use dagsmith_core::dataset::{Distribution, MAX_STATES};

use super::headings::Heading;
use crate::table::TextColumn;

/// Why a column is left out unless the user includes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    Identifier,
    Date,
    FreeText,
    Constant,
    Empty,
    TooManyStates,
}

/// With fewer rows than this, being different in every row says nothing.
const FEWEST_ROWS: usize = 8;
/// With no more values than this, a column named like an identifier is a grouping.
const FEW_GROUPS: usize = 20;
/// Whole numbers that are all different are a running number, if chance would have repeated more than this.
const MOST_REPEATS_MISSED: f64 = 12.0;

pub fn flag_numbers(column: &TextColumn, numbers: &Distribution) -> Option<Flag> {
    let heading = Heading::new(&column.name);
    let (low, high) = numbers.range().filter(|_| numbers.is_whole())?;
    let unique = numbers.distinct() == numbers.rows() && numbers.rows() >= FEWEST_ROWS;
    let is_day = |value: f64| {
        (19e6..21e6).contains(&value)
            && (101.0..=1231.0).contains(&(value % 1e4))
            && value % 100.0 <= 31.0
    };
    let named_like_date = heading.has(&["date", "dob", "timestamp"]);
    if (is_day(low) && is_day(high)) || (named_like_date && low > 1e4) {
        return Some(Flag::Date);
    }
    let serial =
        unique && (high - low < 1.2 * numbers.rows() as f64 || (low >= 1e7 && high < 10.0 * low));
    // Row numbers have holes where rows were filtered out before the table was saved.
    let is_index = unique && low >= 0.0 && (column.lacks_heading || heading.names_index());
    let is_named = heading.names_identifier() && (unique || numbers.distinct() > FEW_GROUPS);
    // Measurements this dense would repeat, and the levels of a design would be further apart.
    let expected_repeats = numbers.rows() as f64 * numbers.rows() as f64 / (2.0 * (high - low));
    let is_running = unique
        && expected_repeats > MOST_REPEATS_MISSED
        && numbers.values().windows(2).any(|pair| pair[1].0 - pair[0].0 == 1.0);
    (serial || is_index || is_named || is_running).then_some(Flag::Identifier)
}

/// `values` are the distinct texts, without gaps, each with its number of rows.
pub fn flag_texts(name: &str, values: &[(&str, u32)]) -> Option<Flag> {
    let heading = Heading::new(name);
    let rows: usize = values.iter().map(|&(_, rows)| rows as usize).sum();
    let share = |test: fn(&str, u32) -> bool| {
        values.iter().filter(|&&(text, rows)| test(text, rows)).count() as f64 / values.len() as f64
    };
    if share(|text, _| looks_like_date(text)) >= 0.8 {
        return Some(Flag::Date);
    }
    let mostly_rare = share(|_, rows| rows <= 2) >= 0.5;
    let named_like_text =
        heading.has(&["comment", "comments", "note", "notes", "remark", "remarks"]);
    if mostly_rare
        && (named_like_text
            || (values.len() >= 5 && share(|text, _| text.split_whitespace().count() >= 4) >= 0.5))
    {
        return Some(Flag::FreeText);
    }
    let unique = rows >= FEWEST_ROWS && values.len() as f64 >= 0.9 * rows as f64;
    if unique
        || (values.len() > FEW_GROUPS && (2 * values.len() > rows || heading.names_identifier()))
    {
        // A small table with many real categories is not an identifier merely for being small.
        if unique || rows >= 200 || heading.names_identifier() {
            return Some(Flag::Identifier);
        }
    }
    (values.len() > MAX_STATES).then_some(Flag::TooManyStates)
}

/// Dates, with or without a time, in the usual forms. Which part is the month does not matter here.
fn looks_like_date(text: &str) -> bool {
    const MONTHS: [&str; 18] = [
        "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec", "mär",
        "mai", "okt", "dez", "ene", "dic",
    ];
    let lower = text.to_lowercase();
    let numbers: Vec<&str> = lower
        .split(|letter: char| !letter.is_ascii_digit())
        .filter(|run| !run.is_empty())
        .collect();
    let words: Vec<&str> = lower
        .split(|letter: char| !letter.is_alphabetic())
        .filter(|word| !word.is_empty())
        .collect();
    let small =
        |run: &str| run.len() <= 2 && run.parse().is_ok_and(|value: u8| (1..=31).contains(&value));
    let year = |run: &str| run.len() == 4 && ("1800".."2200").contains(&run);
    let months = words
        .iter()
        .filter(|word| word.len() <= 9 && MONTHS.iter().any(|month| word.starts_with(month)))
        .count();
    if months > 0 {
        // Two months make a season, which is a category.
        return months == 1
            && words.len() <= 4
            && (numbers.len() >= 2 || numbers.iter().any(|run| year(run)))
            && numbers.iter().any(|run| year(run) || run.len() == 2);
    }
    let only_time_words = words
        .iter()
        .all(|word| ["t", "z", "am", "pm", "utc", "gmt", "年", "月", "日"].contains(word));
    only_time_words
        && match numbers[..] {
            [a, b, c, ..]
                if small(b)
                    && ((year(a) && small(c)) || (small(a) && (year(c) || c.len() == 2))) =>
            {
                !text.starts_with(['[', '('])
            }
            [a, b] if year(a) && b.len() == 2 && b <= "12" => text.contains(['-', '/']),
            [a, b, ..] => text.contains(':') && a.len() <= 2 && b.len() == 2 && b < "60",
            _ => false,
        }
}
