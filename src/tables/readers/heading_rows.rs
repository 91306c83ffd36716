//! What each of a file's first rows is: a title, the names, or more about the columns.

use super::layout::{count_notes, count_subheadings, count_titles, is_header};
use super::matrix::matrix_kind;
use super::row::Row;
use super::survey_headers::{are_questions_and_options, count_qualtrics_rows};
use super::{ReadOptions, TableError};

pub struct HeadingRows {
    pub titles: usize,
    pub has_header: bool,
    pub subheaders: usize,
    /// Whether the first row under the header has a part in the names.
    pub subheader_names: bool,
}

impl HeadingRows {
    /// `sample` are the first rows that are not empty, and `is_whole` says that there are no more.
    pub fn of(
        sample: &[Row],
        is_whole: bool,
        options: &ReadOptions,
        usually_bare: bool,
    ) -> Result<Self, TableError> {
        // A format that numbers no rows has no titles either.
        let numbered =
            |last: usize| sample.iter().take_while(|row| (1..=last).contains(&row.number)).count();
        let stated = options.title_rows.map(numbered);
        let mut titles = stated.unwrap_or_else(|| count_titles(sample));
        // Saying that there is a header turns off the guesses about the rows under it.
        if options.header.is_none() && !options.as_is {
            let mut tops = stated.unwrap_or(0)..=titles;
            if let Some(found) = tops.find_map(|top| Self::of_survey(sample, top, options)) {
                return Ok(found);
            } else if let Some(kind) = matrix_kind(sample, titles, is_whole) {
                return Err(TableError::Matrix(kind));
            } else if stated.is_none() {
                titles += count_notes(&sample[titles..]);
            }
        }
        let (first, rest) =
            sample.get(titles..).and_then(<[Row]>::split_first).ok_or(TableError::NoRows)?;
        let has_header = options.header.unwrap_or_else(|| is_header(first, rest, usually_bare));
        let subheader_names = has_header && options.subheader_names == Some(true);
        let guess =
            || if has_header && options.header.is_none() { count_subheadings(rest) } else { 0 };
        let subheaders =
            options.subheader_rows.unwrap_or_else(|| guess().max(subheader_names.into()));
        Ok(Self {
            titles,
            has_header,
            subheaders,
            subheader_names: subheader_names && subheaders > 0,
        })
    }

    fn of_survey(sample: &[Row], titles: usize, options: &ReadOptions) -> Option<Self> {
        let rows @ [names, under, below @ ..] = sample.get(titles..)? else { return None };
        let qualtrics = count_qualtrics_rows(rows);
        let found =
            qualtrics.or_else(|| are_questions_and_options(names, under, below).then_some(1))?;
        let subheaders = options.subheader_rows.unwrap_or(found);
        let subheader_names =
            subheaders > 0 && options.subheader_names.unwrap_or(qualtrics.is_none());
        Some(Self { titles, has_header: true, subheaders, subheader_names })
    }
}
