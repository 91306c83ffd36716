//! Headers that survey tools spread over several rows.

use foldhash::HashMap;

use super::layout::{Evidence, number};
use super::row::Row;

/// What SurveyMonkey writes under a question that has one column.
const WHOLE_ANSWERS: [&str; 2] = ["Response", "Open-Ended Response"];

/// Qualtrics ends its header with a row of `{"ImportId":…}`. Gives the rows under the names, down to that.
pub fn count_qualtrics_rows(rows: &[Row]) -> Option<usize> {
    let has_ids = |row: &Row| {
        row.filled().next().is_some_and(|cell| cell.starts_with('{') && cell.contains("ImportId"))
    };
    rows.iter().take(3).position(has_ids).filter(|&under| under > 0)
}

/// Whether `questions` are each written once, above the first of their columns, and `options` name those columns.
pub fn are_questions_and_options(questions: &Row, options: &Row, below: &[Row]) -> bool {
    let is_new = |column: usize| below.iter().all(|row| row.cell(column) != options.cell(column));
    let marks_answer =
        |column: usize| WHOLE_ANSWERS.contains(&options.cell(column)) && is_new(column);
    let width = questions.extent().max(options.extent());
    let has_lone_question = || {
        (0..width)
            .any(|column| !questions.cell(column).is_empty() && options.cell(column).is_empty())
    };
    // The second column of a question has an option, and so has the one before it.
    let goes_on =
        |column: usize| questions.cell(column).is_empty() && !options.cell(column).is_empty();
    let is_ticked = |column: usize| {
        goes_on(column) && !is_new(column) && below.iter().any(|row| row.cell(column).is_empty())
    };
    let has_groups = || {
        (1..width).any(goes_on)
            && !goes_on(0)
            && (1..width).all(|column| !goes_on(column) || !options.cell(column - 1).is_empty())
            && options.filled().all(|cell| number(cell).is_none())
            && (0..width).all(|column| names_column(options.cell(column), column, below))
            && ((0..width).any(is_ticked)
                || (has_lone_question() && Evidence::of(options, below).has_names()))
    };
    questions.filled().nth(1).is_some()
        && !options.after_blank
        && !below.is_empty()
        && ((0..width).any(marks_answer) || has_groups())
}

/// A name is none of its column's values, unless it is the only one, as a ticked option is.
fn names_column(name: &str, column: usize, below: &[Row]) -> bool {
    let mut values = below.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
    values.clone().all(|value| value != name) || values.all(|value| value == name)
}

/// One name for each column: its option where its question has several, and else its question. An option
/// that several questions have follows its question.
pub fn joined_names(questions: &Row, options: &Row) -> Row {
    let width = questions.cells.len().max(options.cells.len());
    let mut question = "";
    let both = |column: usize| {
        let (own, option) = (questions.cell(column), options.cell(column));
        let is_followed =
            questions.cell(column + 1).is_empty() && !options.cell(column + 1).is_empty();
        if !own.is_empty() || option.is_empty() {
            question = own;
        }
        let is_option = (own.is_empty() || is_followed)
            && !option.is_empty()
            && !WHOLE_ANSWERS.contains(&option);
        (question, if is_option { option } else { question })
    };
    let names: Vec<(&str, &str)> = (0..width).map(both).collect();
    let mut uses: HashMap<&str, usize> = HashMap::default();
    names.iter().for_each(|&(_, name)| *uses.entry(name).or_default() += 1);
    let name = |&(question, name): &(&str, &str)| match uses[name] {
        2.. if name != question && !question.is_empty() => format!("{question}: {name}"),
        _ => name.into(),
    };
    Row { cells: names.iter().map(name).collect(), ..questions.clone() }
}
