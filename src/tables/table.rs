//! A table of text, as a reader found it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use dagsmith_core::dataset::Rows;
use serde::{Deserialize, Serialize};

use crate::text_index::{ShortText, TextIndex};

/// Cell labels are 24 bits wide.
pub const MAX_ROWS: usize = 16_000_000;
/// Several steps hold a number for every pair of columns.
pub const MAX_COLUMNS: usize = 5000;
/// In bytes. Each text is copied into states, plans and reports.
pub const LONGEST_CELL: usize = 10_000;

/// The index of so many texts no longer stays in the processor's cache while the other columns are read. Such a column
/// looks its cells up in batches.
const MANY_TEXTS: usize = 2048;
const BATCH: usize = 1 << 17;

/// Which text each row has, in as few bytes as the column needs.
#[derive(Serialize, Deserialize)]
enum Codes {
    Narrow(Vec<u8>),
    Wide(Vec<u16>),
    /// So many texts that looking for repeats would cost more memory than it saves: row i has text i.
    Own,
}

/// A column that stores each distinct text once, unless there are very many.
#[derive(Serialize, Deserialize)]
pub struct TextColumn {
    pub name: String,
    /// The values that the file itself lists for this column, in its order.
    pub declared: Option<Vec<String>>,
    /// In a column of measurements: the labels that the file puts in the place of some values, with those.
    pub labelled: BTreeMap<String, f64>,
    /// Whether the file's header leaves it blank, so that its name is made up.
    pub lacks_heading: bool,
    /// Whether the file stores some of its cells as numbers. Those are written with a decimal point.
    pub has_true_numbers: bool,
    letters: String,
    ends: Vec<u32>,
    codes: Codes,
    #[serde(skip)]
    index: TextIndex,
    /// The latest cells, which have no code yet.
    #[serde(skip)]
    waiting: Vec<ShortText>,
    expected_rows: usize,
}

#[inline(always)]
fn span(ends: &[u32], code: usize) -> Range<usize> {
    (if code == 0 { 0 } else { ends[code - 1] as usize })..ends[code] as usize
}

impl TextColumn {
    /// A good guess at `expected_rows` avoids the waste of growing.
    pub fn new(name: String, expected_rows: usize) -> Self {
        let codes = Codes::Narrow(Vec::with_capacity(expected_rows));
        Self {
            name,
            declared: None,
            labelled: BTreeMap::new(),
            lacks_heading: false,
            has_true_numbers: false,
            letters: String::new(),
            ends: Vec::new(),
            codes,
            index: TextIndex::default(),
            waiting: Vec::new(),
            expected_rows,
        }
    }

    pub fn of<'a>(name: String, texts: impl ExactSizeIterator<Item = &'a str>) -> Self {
        let mut column = Self::new(name, texts.len());
        texts.for_each(|text| column.push(text));
        column.finish();
        column
    }

    /// The cell may not show until [`Self::finish`].
    #[inline]
    pub fn push(&mut self, text: &str) {
        if matches!(self.codes, Codes::Own) {
            return self.store(text);
        }
        match ShortText::new(text) {
            Some(short) if self.ends.len() < MANY_TEXTS => self.push_short(short),
            Some(short) => {
                self.waiting.push(short);
                if self.waiting.len() == BATCH {
                    self.catch_up();
                }
            }
            None => {
                self.catch_up();
                let known = self.index.find_long(text, |code| self.text(code));
                self.push_known(known, text);
            }
        }
    }

    #[inline(always)]
    fn push_short(&mut self, short: ShortText) {
        match (self.index.find_short(short), &mut self.codes) {
            (Some(code), Codes::Narrow(codes)) => codes.push(code as u8),
            (Some(code), Codes::Wide(codes)) => codes.push(code),
            _ => self.push_known(None, short.text(&mut [0; 8])),
        }
    }

    fn push_known(&mut self, known: Option<u16>, text: &str) {
        if matches!(self.codes, Codes::Own) {
            return self.store(text);
        }
        match (known.or_else(|| self.admit(text)), &mut self.codes) {
            (Some(code), Codes::Narrow(codes)) => codes.push(code as u8),
            (Some(code), Codes::Wide(codes)) => codes.push(code),
            _ => {}
        }
    }

    #[inline(never)]
    fn catch_up(&mut self) {
        let mut waiting = std::mem::take(&mut self.waiting);
        waiting.drain(..).for_each(|short| self.push_short(short));
        self.waiting = waiting;
    }

    fn store(&mut self, text: &str) {
        self.letters.push_str(text);
        self.ends.push(self.letters.len() as u32);
    }

    /// Stores a new text and returns its code, widening the codes or giving them up as needed.
    fn admit(&mut self, text: &str) -> Option<u16> {
        let Ok(code) = u16::try_from(self.ends.len()) else {
            let mut own =
                Self { codes: Codes::Own, ..Self::new(std::mem::take(&mut self.name), 0) };
            own.letters.reserve(
                (self.letters.len() as f64 / self.ends.len() as f64
                    * 1.02
                    * self.expected_rows as f64) as usize,
            );
            own.ends.reserve(self.expected_rows);
            self.each_code(|code| own.store(self.text(code)));
            own.store(text);
            *self = own;
            return None;
        };
        if let (256, Codes::Narrow(narrow)) = (code, &self.codes) {
            let mut wide = Vec::with_capacity(self.expected_rows);
            wide.extend(narrow.iter().copied().map(u16::from));
            self.codes = Codes::Wide(wide);
        }
        self.store(text);
        self.index.add(text);
        Some(code)
    }

    /// Adds any cells that wait, and frees what only adding rows needed.
    pub fn finish(&mut self) {
        self.catch_up();
        (self.index, self.waiting) = Default::default();
    }

    /// What `read` makes of each cell so far, those that wait included.
    pub fn read_each<T: Copy>(&self, read: impl Fn(&str) -> T) -> impl Iterator<Item = T> {
        let by_code = Vec::from_iter(self.texts().map(&read));
        let latest = self.waiting.iter().map(move |short| read(short.text(&mut [0; 8])));
        (0..self.rows()).map(move |row| by_code[self.code(row)]).chain(latest)
    }

    pub fn rows(&self) -> usize {
        match &self.codes {
            Codes::Narrow(codes) => codes.len(),
            Codes::Wide(codes) => codes.len(),
            Codes::Own => self.ends.len(),
        }
    }

    fn text(&self, code: usize) -> &str {
        &self.letters[span(&self.ends, code)]
    }

    /// By code. Distinct, unless the column has over 65,536 different texts.
    pub fn texts(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.ends.len()).map(|code| self.text(code))
    }

    #[inline]
    pub fn code(&self, row: usize) -> usize {
        match &self.codes {
            Codes::Narrow(codes) => usize::from(codes[row]),
            Codes::Wide(codes) => usize::from(codes[row]),
            Codes::Own => row,
        }
    }

    pub fn each_code(&self, visit: impl FnMut(usize)) {
        (0..self.rows()).map(|row| self.code(row)).for_each(visit);
    }

    /// How many of `rows` have each of the texts.
    #[inline(never)]
    pub fn counts_in(&self, rows: &Rows) -> Vec<u32> {
        let mut counts = vec![0; self.ends.len()];
        rows.weighted().for_each(|(line, weight)| counts[self.code(line)] += weight);
        counts
    }

    /// The same column with other cells.
    pub fn with_texts<'a>(&self, texts: impl ExactSizeIterator<Item = &'a str>) -> Self {
        Self {
            declared: self.declared.clone(),
            labelled: self.labelled.clone(),
            lacks_heading: self.lacks_heading,
            has_true_numbers: self.has_true_numbers,
            ..Self::of(self.name.clone(), texts)
        }
    }

    pub fn with_rows(&self, rows: &[usize]) -> Self {
        self.with_texts(rows.iter().map(|&row| self.text_in(row)))
    }

    pub fn text_in(&self, row: usize) -> &str {
        self.text(self.code(row))
    }
}

/// At least one column, and at least one row.
#[derive(Clone, Serialize, Deserialize)]
pub struct Table {
    /// Shared with the tables that are made from it by splitting and joining columns.
    pub columns: Vec<Arc<TextColumn>>,
}

impl Table {
    pub fn new(columns: Vec<TextColumn>) -> Self {
        Self { columns: columns.into_iter().map(Arc::new).collect() }
    }

    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.rows())
    }

    /// As if its file held only these rows.
    pub fn with_rows(&self, rows: &[usize]) -> Self {
        Self::new(self.columns.iter().map(|column| column.with_rows(rows)).collect())
    }
}

#[test]
fn cells_come_back_as_they_went_in_however_many_differ() {
    for distinct in [3, 300, 5000, 65_536, 70_000] {
        let text = |row: usize| match row * 7919 % distinct {
            own if own % 1000 == 1 => format!("a longer text, number {own}"),
            own => format!("é{own}\0"),
        };
        let texts = Vec::from_iter((0..BATCH + 20_000).map(text));
        let column = TextColumn::of(String::new(), texts.iter().map(String::as_str));
        assert!((0..column.rows()).map(|row| column.text_in(row)).eq(&texts));
        assert_eq!(column.texts().len(), if distinct > 65_536 { texts.len() } else { distinct });
    }
}
