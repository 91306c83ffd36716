//! One row of text, as every format yields it.

use std::ops::Range;

use csv::StringRecord;

#[derive(Clone, Default)]
pub struct Row {
    pub cells: StringRecord,
    /// A byte of the text, or a row of the sheet.
    pub place: usize,
    /// From 1, as a spreadsheet would number it.
    pub number: usize,
    pub after_blank: bool,
    /// Those between it and the last row that was not blank.
    pub blanks: Blanks,
    /// Whether the format itself says that it is no row.
    pub is_comment: bool,
    /// The columns of each cell that is merged across several. The first has the text.
    pub spans: Vec<Range<usize>>,
}

/// A run of blank rows.
#[derive(Clone, Copy, Default)]
pub struct Blanks {
    pub all: usize,
    /// Those that are written out with their separators, and are not just empty lines.
    pub written: usize,
}

impl Row {
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(str::trim).filter(|cell| !cell.is_empty())
    }

    /// The number of cells up to the last one that is filled.
    pub fn extent(&self) -> usize {
        self.cells.len() - self.cells.iter().rev().take_while(|cell| cell.trim().is_empty()).count()
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default().trim()
    }

    /// The column whose text `column` shows. A row that is one wide cell is a heading, and no case.
    pub fn origin_of(&self, column: usize) -> usize {
        let span = self.spans.iter().find(|span| span.contains(&column));
        span.filter(|_| self.filled().nth(1).is_some()).map_or(column, |span| span.start)
    }

    /// For a message.
    pub fn excerpt(&self) -> String {
        let words = self.filled().flat_map(|cell| cell.chars().chain([' ']));
        words.take(60).collect::<String>().trim_end().into()
    }
}
