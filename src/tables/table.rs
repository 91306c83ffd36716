//! A table of text, as a reader found it.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;

use dagsmith_core::dataset::Rows;
use foldhash::fast::FixedState;
use hashbrown::HashTable;
use serde::{Deserialize, Serialize};

/// Cell labels are 24 bits wide.
pub const MAX_ROWS: usize = 16_000_000;
/// Several steps hold a number for every pair of columns.
pub const MAX_COLUMNS: usize = 5000;
/// In bytes. Each text is copied into states, plans and reports.
pub const LONGEST_CELL: usize = 10_000;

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
    index: HashTable<u16>,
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
            index: HashTable::new(),
            expected_rows,
        }
    }

    pub fn of<'a>(name: String, texts: impl ExactSizeIterator<Item = &'a str>) -> Self {
        let mut column = Self::new(name, texts.len());
        texts.for_each(|text| column.push(text));
        column.finish();
        column
    }

    #[inline]
    pub fn push(&mut self, text: &str) {
        if matches!(self.codes, Codes::Own) {
            return self.store(text);
        }
        let hash = FixedState::default().hash_one(text);
        // Comparing in place beats a call to memcmp on texts this short.
        let is_it = |&code: &u16| {
            let held = &self.letters.as_bytes()[span(&self.ends, usize::from(code))];
            held.len() == text.len() && held.iter().zip(text.bytes()).all(|(&a, b)| a == b)
        };
        let known = self.index.find(hash, is_it).copied();
        match (known.or_else(|| self.admit(text, hash)), &mut self.codes) {
            (Some(code), Codes::Narrow(codes)) => codes.push(code as u8),
            (Some(code), Codes::Wide(codes)) => codes.push(code),
            _ => {}
        }
    }

    fn store(&mut self, text: &str) {
        self.letters.push_str(text);
        self.ends.push(self.letters.len() as u32);
    }

    /// Stores a new text and returns its code, widening the codes or giving them up as needed.
    #[cold]
    fn admit(&mut self, text: &str, hash: u64) -> Option<u16> {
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
        let rehash = |&code: &u16| {
            FixedState::default().hash_one(&self.letters[span(&self.ends, usize::from(code))])
        };
        self.index.insert_unique(hash, code, rehash);
        Some(code)
    }

    /// Frees what only adding rows needed.
    pub fn finish(&mut self) {
        self.index = HashTable::new();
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
