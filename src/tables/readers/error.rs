//! Why a file is no table.

use dagsmith_core::control::Halt;

use super::TableFormat;
use crate::table::{MAX_COLUMNS, MAX_ROWS};
use crate::text::TextError;

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error(transparent)]
    Text(#[from] TextError),
    #[error("reading the table was stopped")]
    Stopped(Halt),
    #[error("the file is empty")]
    Empty,
    #[error("the file has a header but no rows")]
    NoRows,
    #[error("this is {0}, which cannot be read; save the table as CSV or xlsx")]
    OtherKind(&'static str),
    #[error("{place} has {found} {}, expected {expected}; check the delimiter, the quotes and the rows to skip", if *found == 1 { "field" } else { "fields" })]
    RaggedRow { place: String, found: usize, expected: usize },
    #[error(
        "a quote opened on line {0} is never closed; close it, or read the file without quoting"
    )]
    OpenQuote(usize),
    #[error("line {line} is not valid {format}: {cause}")]
    Syntax { line: usize, format: &'static str, cause: String },
    #[error(
        "the workbook could not be read; it may be damaged, protected by a password, or another kind of file ({0})"
    )]
    Workbook(String),
    #[error(
        "the {format} file could not be read; it may be damaged, so try saving the table as CSV ({cause})"
    )]
    Statistical { format: &'static str, cause: String },
    #[error(
        "this is a matrix of {0}, and not a table of cases; a network is learned from the cases themselves, one to a row. If these rows are cases, say whether the first holds names (`read.header`)"
    )]
    Matrix(&'static str),
    #[error(
        "this SPSS file has the big-endian byte order, which cannot be read; save it again in a current SPSS or PSPP, or as CSV"
    )]
    BigEndian,
    #[error(
        "the {format} file has text that is not valid {encoding}; name its encoding, such as windows-1252"
    )]
    Undecodable { format: &'static str, encoding: &'static str },
    #[error(
        "the SPSS file says that its text is {0}, and it is not, so no named encoding can restore it; save it again in SPSS or PSPP, or as CSV"
    )]
    WrongDeclaration(&'static str),
    #[error("the workbook has no sheet \"{wanted}\"; its sheets are {sheets}")]
    NoSuchSheet { wanted: String, sheets: String },
    #[error("the table has more rows than the limit of {MAX_ROWS}")]
    TooManyRows,
    #[error("{place} has {found} columns, and the limit is {MAX_COLUMNS}")]
    TooManyColumns { place: String, found: usize },
    #[error(
        "cell {0} lies so far from the others that the sheet is too large to hold; clear it, or save the workbook as xlsx"
    )]
    SheetTooSparse(String),
    #[error(
        "the workbook unzips to {found:.0} MB, and the limit is {limit:.0} MB; save the sheet as CSV"
    )]
    WorkbookTooLarge { found: f64, limit: f64 },
    /// Any of the others, from a reader in another WebAssembly module.
    #[error("{message}")]
    Relayed { message: String, is_too_large: bool },
}

impl TableError {
    pub fn is_too_large(&self) -> bool {
        matches!(
            self,
            Self::TooManyRows
                | Self::TooManyColumns { .. }
                | Self::SheetTooSparse(_)
                | Self::WorkbookTooLarge { .. }
                | Self::Relayed { is_too_large: true, .. }
        )
    }

    /// What a reader's panic stands for. The libraries index past the end of some damaged files.
    pub fn tangled(format: TableFormat) -> Self {
        let cause = "its records do not fit together".into();
        match format {
            TableFormat::Spss => Self::Statistical { format: "SPSS", cause },
            TableFormat::Stata => Self::Statistical { format: "Stata", cause },
            _ => Self::Workbook(cause),
        }
    }
}
