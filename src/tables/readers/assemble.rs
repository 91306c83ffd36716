//! From rows of text to columns: skips titles, empty rows and footers, and names every column.

use std::collections::VecDeque;
use std::mem::discriminant;

use dagsmith_core::control::Control;

use super::footers::{self, Footer};
use super::heading_rows::HeadingRows;
use super::layout::{are_arities, mode};
use super::names::name_columns;
use super::oversize::shorten_cells;
use super::row::{Blanks, Row};
use super::survey_headers::joined_names;
use super::{Notice, ReadOptions, Reading, TableError};
use crate::table::{MAX_COLUMNS, MAX_ROWS, Table, TextColumn};

/// Rows held back to find the layout from.
const SAMPLE: usize = 200;
const PREVIEW: (usize, usize) = (12, 40);
/// More doubtful rows than this at the end are data after all.
const MOST_FOOTERS: usize = 15;

/// What the assembler needs to know of a format.
pub struct Origin<'a> {
    /// Puts a row's place into words, such as "line 7".
    pub describe: &'a dyn Fn(usize) -> String,
    /// The place after the last row.
    pub end: usize,
    /// Whether a row may leave out its last cells, as in a sheet.
    pub short_rows: bool,
    /// Whether files of this kind usually have no header.
    pub usually_bare: bool,
}

pub struct Assembler<'a> {
    options: &'a ReadOptions,
    origin: Origin<'a>,
    control: &'a Control<'a>,
    sample: Vec<Row>,
    /// Empty until the layout is known.
    columns: Vec<TextColumn>,
    header: Option<Row>,
    /// Rows that are footers if no ordinary row follows.
    doubtful: VecDeque<(Row, Footer)>,
    /// The first row that was taken for a comment because of its length, and what is wrong with it if it is none.
    comment: Option<TableError>,
    after_blank: bool,
    /// The number of the last row that was not blank, and the blank ones since.
    last_filled: usize,
    blanks: Blanks,
    rows: usize,
    reading: Reading,
}

impl<'a> Assembler<'a> {
    pub fn new(options: &'a ReadOptions, origin: Origin<'a>, control: &'a Control<'a>) -> Self {
        let (sample, columns, doubtful, reading) = Default::default();
        Self {
            options,
            origin,
            control,
            sample,
            columns,
            header: None,
            doubtful,
            comment: None,
            after_blank: false,
            last_filled: 0,
            blanks: Blanks::default(),
            rows: 0,
            reading,
        }
    }

    /// Only the first notice of each kind is kept.
    pub fn note(&mut self, notice: Notice) {
        let notices = &mut self.reading.notices;
        if notices.iter().all(|known| discriminant(known) != discriminant(&notice)) {
            notices.push(notice);
        }
    }

    pub fn push(&mut self, row: &mut Row) -> Result<(), TableError> {
        let since = row.number.saturating_sub(self.last_filled);
        if row.filled().next().is_none() {
            self.after_blank = true;
            self.blanks = Blanks {
                all: since,
                written: self.blanks.written + usize::from(row.cells.len() > 1),
            };
            return Ok(());
        }
        row.blanks = Blanks { all: since.saturating_sub(1), ..std::mem::take(&mut self.blanks) };
        self.last_filled = row.number;
        if row.is_comment {
            self.note(Notice::Comments(row.excerpt()));
            return Ok(());
        } else if shorten_cells(row) {
            self.note(Notice::LongCell((self.origin.describe)(row.place)));
        }
        row.after_blank |= std::mem::take(&mut self.after_blank);
        // A sparse case after a blank one is no note.
        row.after_blank &= self.cases_among(row.blanks) == 0;
        if !self.columns.is_empty() {
            return self.push_body(row);
        }
        if row.extent() > MAX_COLUMNS {
            let place = (self.origin.describe)(row.place);
            return Err(TableError::TooManyColumns { place, found: row.extent() });
        }
        self.sample.push(row.clone());
        let &ReadOptions { title_rows, subheader_rows, .. } = self.options;
        let skipped = title_rows.unwrap_or(0) + subheader_rows.unwrap_or(0);
        if self.sample.len() >= SAMPLE + skipped { self.begin_body(false) } else { Ok(()) }
    }

    /// `is_whole` says that the file has no more rows than the sample.
    #[inline(never)]
    fn begin_body(&mut self, is_whole: bool) -> Result<(), TableError> {
        let sample = std::mem::take(&mut self.sample);
        let shown =
            |row: &Row| (row.number, row.cells.iter().take(PREVIEW.1).map(String::from).collect());
        self.reading.preview = sample.iter().take(PREVIEW.0).map(shown).collect();
        let (Some(top), Some(last)) = (sample.first(), sample.last()) else {
            return Err(TableError::Empty);
        };
        let HeadingRows { titles, has_header, subheaders, subheader_names } =
            HeadingRows::of(&sample, is_whole, self.options, self.origin.usually_bare)?;
        let (first, rest) = (&sample[titles], &sample[titles + 1..]);
        (self.reading.skip_rows, self.reading.header) = (titles, has_header);
        (self.reading.subheader_rows, self.reading.subheader_names) = (subheaders, subheader_names);
        self.reading.title_rows = first.number.saturating_sub(1);
        if titles > 0 {
            self.reading.notices.push(Notice::Titles(top.excerpt()));
        }
        if !has_header && self.options.header.is_none() {
            self.reading.notices.push(Notice::NoHeader);
        }
        // Separators that end only the header, or only the rows, make no column.
        let widest = rest.iter().map(Row::extent).fold(first.extent(), usize::max);
        let names =
            rest.first().filter(|_| subheader_names).map(|under| joined_names(first, under));
        let first = names.as_ref().unwrap_or(first);
        let usual = mode(rest.iter().map(|row| row.cells.len()));
        let width = if self.origin.short_rows {
            widest
        } else {
            first.cells.len().min(usual).max(first.extent())
        };
        let per_row = (last.place - first.place).max(1) as f64 / rest.len().max(1) as f64;
        let expected =
            (1.05 * self.origin.end.saturating_sub(first.place) as f64 / per_row) as usize;
        let expected = expected.min(MAX_ROWS).min(self.origin.end).min(500_000_000 / width);
        self.columns = (0..width).map(|_| TextColumn::new(String::new(), expected)).collect();
        self.header = has_header.then(|| first.clone());
        let body = &sample[titles + usize::from(has_header)..];
        let (subheadings, body) = body.split_at_checked(subheaders).ok_or(TableError::NoRows)?;
        let notice = |row: &Row| {
            (if are_arities(row, body) { Notice::Arities } else { Notice::Subheading })(
                row.excerpt(),
            )
        };
        let (named, skipped) = subheadings.split_at(subheader_names.into());
        self.reading.notices.extend(named.iter().map(|row| Notice::OptionNames(row.excerpt())));
        self.reading.notices.extend(skipped.iter().map(notice));
        body.iter().try_for_each(|row| self.push_body(row))
    }

    fn push_body(&mut self, row: &Row) -> Result<(), TableError> {
        if let Some(footers) = self.options.footer_rows {
            return self.push_before_footers(row, footers);
        }
        let follows_footer = self.doubtful.iter().any(|(_, footer)| *footer == Footer::Sure);
        let footer = match footers::judge(row, &self.columns, follows_footer) {
            Footer::No if !self.options.as_is => footers::judge_words(row, &self.columns),
            footer => footer,
        };
        if footer != Footer::No && self.doubtful.len() < MOST_FOOTERS {
            self.doubtful.push_back((row.clone(), footer));
            return Ok(());
        }
        self.add_doubtful()?;
        self.add(row)
    }

    fn add_doubtful(&mut self) -> Result<(), TableError> {
        std::mem::take(&mut self.doubtful).iter().try_for_each(|(row, _)| self.add(row))
    }

    /// Holds back the latest `footers` rows, so that those still held at the end are left out.
    fn push_before_footers(&mut self, row: &Row, footers: usize) -> Result<(), TableError> {
        if footers == 0 {
            return self.add(row);
        }
        let held = self.doubtful.len() == footers;
        let oldest = if held { self.doubtful.pop_front() } else { None };
        self.doubtful.push_back((row.clone(), Footer::Sure));
        oldest.map_or(Ok(()), |(row, _)| self.add(&row))
    }

    /// An empty line is a blank case only where that is how one is saved: in a sheet, or with one column.
    fn cases_among(&self, Blanks { all, written }: Blanks) -> usize {
        match self.options.blank_cases {
            false => 0,
            true if self.origin.short_rows || self.columns.len() == 1 => all,
            true => written,
        }
    }

    fn add_blanks(&mut self, blanks: Blanks) {
        for _ in 0..self.cases_among(blanks) {
            self.columns.iter_mut().for_each(|column| column.push(""));
            self.rows += 1;
        }
    }

    fn add(&mut self, row: &Row) -> Result<(), TableError> {
        self.add_blanks(row.blanks);
        let (found, expected) = (row.cells.len(), self.columns.len());
        if found != expected
            && (row.extent() > expected || (found < expected && !self.origin.short_rows))
        {
            if !self.origin.short_rows || row.extent() > MAX_COLUMNS {
                return self.refuse_unless_comment(row);
            }
            let blank = || {
                let mut column = TextColumn::new(String::new(), self.rows);
                (0..self.rows).for_each(|_| column.push(""));
                column
            };
            self.columns.resize_with(row.extent(), blank);
        }
        let repeats_header = |header: &Row| {
            expected > 1 && (0..expected).all(|column| header.cell(column) == row.cell(column))
        };
        if self.header.as_ref().is_some_and(repeats_header) && self.header_is_foreign() {
            self.note(Notice::RepeatedHeader);
            return Ok(());
        }
        if self.options.locate_row == Some(self.rows) {
            self.reading.located = Some((self.origin.describe)(row.place));
        }
        if row.spans.is_empty() {
            let cells = row.cells.iter().chain(std::iter::repeat(""));
            self.columns.iter_mut().zip(cells).for_each(|(column, cell)| column.push(cell));
        } else {
            for (index, column) in self.columns.iter_mut().enumerate() {
                column.push(row.cells.get(row.origin_of(index)).unwrap_or_default());
            }
        }
        self.rows += 1;
        if self.rows.is_multiple_of(4096) {
            self.control
                .phase("Reading the table", Some(row.place as f64 / self.origin.end as f64));
            self.control.check().map_err(TableError::Stopped)?;
        }
        if self.rows > MAX_ROWS { Err(TableError::TooManyRows) } else { Ok(()) }
    }

    /// For a row of the wrong length.
    fn refuse_unless_comment(&mut self, row: &Row) -> Result<(), TableError> {
        let (describe, expected) = (self.origin.describe, self.columns.len());
        let ragged = || TableError::RaggedRow {
            place: describe(row.place),
            found: row.cells.len(),
            expected,
        };
        if !row.cell(0).starts_with('#') {
            return Err(ragged());
        }
        self.comment.get_or_insert_with(ragged);
        self.note(Notice::Comments(row.excerpt()));
        Ok(())
    }

    /// Whether no column's name has yet occurred as one of its values.
    fn header_is_foreign(&self) -> bool {
        let names = self.header.iter().flat_map(|header| &header.cells);
        self.rows > 0
            && names
                .zip(&self.columns)
                .all(|(name, column)| column.texts().all(|text| text != name))
    }

    pub fn finish(self) -> Result<(Table, Reading), TableError> {
        self.finish_with(|_, _| ())
    }

    /// `describe` adds what the format knows about the column at each place in the rows.
    pub fn finish_with(
        mut self,
        mut describe: impl FnMut(usize, &mut TextColumn),
    ) -> Result<(Table, Reading), TableError> {
        self.end_body()?;
        let finish = |_, column: &mut TextColumn| {
            column.finish();
            Ok(())
        };
        self.control.map_mut(&mut self.columns, finish).map_err(TableError::Stopped)?;
        self.columns.iter_mut().enumerate().for_each(|(index, column)| describe(index, column));
        let renamed = name_columns(&mut self.columns, self.header.as_ref());
        if self.header.is_some() {
            self.reading.notices.extend(renamed.into_iter().map(Notice::Renamed));
        }
        Ok((Table::new(self.columns), self.reading))
    }

    #[inline(never)]
    fn end_body(&mut self) -> Result<(), TableError> {
        if self.columns.is_empty() {
            self.begin_body(true)?;
        }
        let has = |wanted: Footer| self.doubtful.iter().any(|(_, footer)| *footer == wanted);
        let cases = match (has(Footer::Prose), has(Footer::Sure)) {
            (true, _) => 0,
            (_, true) => {
                self.doubtful.iter().take_while(|(_, footer)| *footer == Footer::Words).count()
            }
            _ => self.doubtful.len(),
        };
        for (row, _) in Vec::from_iter(self.doubtful.drain(..cases)) {
            self.add(&row)?;
        }
        if let Some(ragged) = self.comment.take().filter(|_| footers::has_hashes(&self.columns)) {
            return Err(ragged);
        }
        if self.doubtful.is_empty() {
            self.add_blanks(self.blanks);
        }
        self.reading.footer_rows = self.doubtful.len();
        let first = self.doubtful.front().map(|(row, _)| Notice::Footer(row.excerpt()));
        self.reading.notices.extend(first);
        if self.rows == 0 { Err(TableError::NoRows) } else { Ok(()) }
    }
}
