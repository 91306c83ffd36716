//! How a table is to be read, and how it was.

use serde::{Deserialize, Serialize};

use crate::choices::Weights;
use crate::table::{LONGEST_CELL, Table};
use crate::text::Region;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum TableFormat {
    #[default]
    Delimited,
    Arff,
    Gobnilp,
    Workbook,
    Spss,
    Stata,
}

/// What is left out is detected.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ReadOptions {
    pub format: Option<TableFormat>,
    /// Whether to leave alone a survey's header, a matrix, and notes that touch the table.
    pub as_is: bool,
    pub encoding: Option<String>,
    pub region: Option<Region>,
    /// A space stands for any run of spaces and tabs.
    pub separator: Option<u8>,
    pub quote: Option<Option<u8>>,
    /// Rows above the table, counting empty ones, as a spreadsheet numbers them.
    pub title_rows: Option<usize>,
    pub header: Option<bool>,
    /// Rows of units or labels under the header.
    pub subheader_rows: Option<usize>,
    /// Whether the first of those names the columns of a question that has several.
    pub subheader_names: Option<bool>,
    /// Rows of notes or totals below the table, not counting empty ones.
    pub footer_rows: Option<usize>,
    pub sheet: Option<String>,
    /// One of the table's rows, from 0, whose place in the file is wanted for a message.
    pub locate_row: Option<usize>,
    /// Whether a blank row is a case of which nothing is known, so that the rows after it keep their places.
    pub blank_cases: bool,
}

impl ReadOptions {
    /// For a header and then nothing but cases.
    pub fn of_cases() -> Self {
        Self { subheader_rows: Some(0), blank_cases: true, ..Self::without_guesses(true, None) }
    }

    /// For a format that says itself where its names and its rows are.
    pub fn without_guesses(header: bool, locate_row: Option<usize>) -> Self {
        let (title_rows, footer_rows) = (Some(0), Some(0));
        Self { title_rows, footer_rows, header: Some(header), locate_row, ..Self::default() }
    }
}

/// How a file was read.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reading {
    pub format: TableFormat,
    pub encoding: Option<String>,
    pub separator: Option<u8>,
    pub quote: Option<Option<u8>>,
    /// The rows above the table without the empty ones, and with them.
    pub skip_rows: usize,
    pub title_rows: usize,
    pub header: bool,
    pub subheader_rows: usize,
    pub subheader_names: bool,
    pub footer_rows: usize,
    pub sheet: Option<String>,
    pub sheets: Vec<String>,
    /// The first rows as they stand, titles and header included, each with its number.
    pub preview: Vec<(usize, Vec<String>)>,
    pub notices: Vec<Notice>,
    pub weights: Option<Weights>,
    /// Where the row to locate is, such as "line 7".
    pub located: Option<String>,
}

/// Something that the reader did which the user should know.
#[derive(Clone, Debug, thiserror::Error, Serialize, Deserialize)]
pub enum Notice {
    #[error("the text above the table was skipped, starting with \"{0}\"")]
    Titles(String),
    #[error("the first row looks like data, so the columns were given numbers for names")]
    NoHeader,
    #[error("the text below the table was skipped, starting with \"{0}\"")]
    Footer(String),
    #[error("a row below the header was skipped, because it looks like units or labels: \"{0}\"")]
    Subheading(String),
    #[error(
        "the row below the header names the options of its questions, so columns are named from both: \"{0}\""
    )]
    OptionNames(String),
    #[error("a row was skipped, because it gives each column's number of states: \"{0}\"")]
    Arities(String),
    #[error("lines that start with # were skipped as comments, starting with \"{0}\"")]
    Comments(String),
    #[error(
        "the file is not UTF-8, and was taken for {encoding}; if \"{sample}\" looks wrong, choose another encoding"
    )]
    Encoding { encoding: String, sample: String },
    #[error(
        "line {line} is the first with bytes that are not valid {encoding}, and they are shown as �; if many are, choose another encoding"
    )]
    Malformed { line: usize, encoding: String },
    #[error(
        "column \"{column}\" has text that is not valid {encoding}, which is shown as �; name the file's encoding"
    )]
    MalformedColumn { column: String, encoding: String },
    #[error(
        "{0} has a cell of more than {LONGEST_CELL} bytes; of such cells only the start is kept"
    )]
    LongCell(String),
    #[error(
        "cell {0} lies far to the right of the table, and was skipped, as are any others like it"
    )]
    StrayCell(String),
    #[error("a merged cell, such as {0}, gives its value to every row that it spans")]
    MergedCells(String),
    #[error(
        "rows that are hidden or filtered out in the sheet are read like the others, and it has {0}"
    )]
    HiddenRows(usize),
    #[error("rows that repeat the header were skipped")]
    RepeatedHeader,
    #[error("a column with a blank or repeated name is now called \"{0}\"")]
    Renamed(String),
}

impl Notice {
    /// A guess at an encoding other than Unicode's is shown on a word that depends on it.
    pub(super) fn of_guess<'a>(
        encoding: &'static str,
        cells: impl Iterator<Item = &'a str>,
    ) -> Option<Self> {
        let cell =
            cells.take_while(|_| !encoding.starts_with("UTF")).find(|cell| !cell.is_ascii())?;
        let word = cell.split(' ').find(|word| !word.is_ascii())?;
        Some(Self::Encoding { encoding: encoding.into(), sample: word.chars().take(40).collect() })
    }

    /// The same for a format that has no text but its names and its cells.
    pub fn of_assumption(encoding: &'static str, table: &Table) -> Option<Self> {
        let columns = table.columns.iter();
        Self::of_guess(
            encoding,
            columns.flat_map(|column| [column.name.as_str()].into_iter().chain(column.texts())),
        )
    }
}
