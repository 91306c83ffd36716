//! Sorting a column's texts into gaps, numbers and words, and telling from them what kind it is.

use std::collections::BTreeMap;

use dagsmith_core::dataset::{Distribution, Kind, MAX_STATES, Rows};
use foldhash::HashSet;

use crate::cells::{Decimal, Notation};
use crate::choices::{ColumnOptions, PlanOptions};
use crate::guesses::{
    GapCodes, GapMarkers, NominalCodes, OddTexts, gap_codes, is_aside, is_usual_marker,
    nominal_codes,
};
use crate::table::TextColumn;

/// Up to this many whole numbers are taken for codes.
const MOST_CODES: usize = 12;
/// Up to this many numbers of any kind are taken for levels.
const MOST_LEVELS: usize = 5;
/// A column of numbers may have this many other texts, such as "None", each a state of its own.
const MOST_STRAYS: usize = 8;
/// Texts beyond this many are not told apart: the column is far past the limit on states.
pub const MOST_TOLD_APART: usize = 20_000;

pub struct Census<'a> {
    column: &'a TextColumn,
    /// The rows of each of its texts.
    counts: Vec<u32>,
    markers: GapMarkers<'a>,
    pub notation: Notation,
    /// Without gaps, whether they are marked by texts or by codes.
    pub numbers: Distribution,
    /// The texts that are neither numbers nor gaps among numbers.
    pub words: Vec<(&'a str, u32)>,
    strays: usize,
    pub gap_codes: Vec<GapCodes>,
    /// The numbers of the codes that are sure.
    coded_gaps: Vec<f64>,
    odd: OddTexts<'a>,
    /// Whether all states but a lone `.` or `*` have a letter or a digit, and there are several.
    is_spelled_out: bool,
}

/// Whether its blanks mean "no".
pub fn is_ticked(column: &TextColumn, options: &ColumnOptions, all: &PlanOptions) -> bool {
    all.guesses()
        && all.ticks.contains(&column.name)
        && options.missing_markers.is_none()
        && options.kind != Some(Kind::Number)
        && !column.texts().any(|text| options.names_state(text) && !["yes", "no"].contains(&text))
}

fn odd_texts<'a>(
    column: &'a TextColumn,
    words: &[(&'a str, u32)],
    numbers: &Distribution,
    notation: &Notation,
    all: &PlanOptions,
) -> OddTexts<'a> {
    if words.is_empty() || column.declared.is_some() {
        return OddTexts::default();
    }
    let words = || words.iter().map(|&(text, _)| text);
    if numbers.distinct() > 1 {
        let odd = OddTexts::among_numbers(column, words(), numbers, notation);
        let others: HashSet<&str> = words().filter(|text| !odd.has(text)).collect();
        if numbers.distinct() > others.len() {
            return odd;
        }
    }
    OddTexts::among_words(column.texts().take(MAX_STATES), all.has_gap_codes)
}

/// The answers beside an ordered scale, unless the user or the file has given them a place within it.
fn asides<'a>(column: &'a TextColumn, options: &ColumnOptions) -> Vec<&'a str> {
    let is_beside = |text: &str| {
        is_aside(text, column.texts().take(MAX_STATES).map(str::trim))
            || text.trim().eq_ignore_ascii_case("missing")
    };
    let declared = column.declared.as_deref().unwrap_or_default();
    let is_within = |text: &str| {
        let mut sides = declared.split(|state| state == text);
        declared.iter().any(|state| state == text)
            && sides.all(|side| side.iter().any(|state| !is_beside(state)))
    };
    let texts = column.texts().take(MAX_STATES);
    texts.filter(|text| is_beside(text) && !is_within(text) && !options.names_state(text)).collect()
}

impl<'a> Census<'a> {
    /// Taken as it is, only the markers that `options` states are gaps.
    pub fn new(
        column: &'a TextColumn,
        rows: &Rows,
        options: &'a ColumnOptions,
        all: &PlanOptions,
        decimal: Decimal,
    ) -> Self {
        let has_no_gaps = all.as_is || is_ticked(column, options, all);
        let stated = options.missing_markers.as_deref().or(has_no_gaps.then_some(&[]));
        let is_marker = |text: &str| {
            is_usual_marker(text) || stated.is_some_and(|texts| texts.iter().any(|one| one == text))
        };
        let values =
            column.texts().take(MOST_TOLD_APART).filter(|text| text.len() > 1 && !is_marker(text));
        let mut notation = Notation::of(column, values.clone(), decimal, MOST_CODES);
        notation.trailing_minus = options.trailing_minus.unwrap_or_else(|| {
            all.guesses()
                && column.declared.is_none()
                && notation.sees_trailing_minus(values, MOST_CODES)
        });
        // A resolved number lists the texts that are states of their own.
        let is_listed = |text: &str| {
            all.is_resolved
                && options.kind == Some(Kind::Number)
                && options.order.iter().any(|state| state == text)
        };
        let markers =
            stated.map_or(GapMarkers::usual(column), |texts| GapMarkers::stated(texts, &notation));
        let (counts, mut words) = (column.counts_in(rows), Vec::new());
        let cells = column.texts().zip(counts.iter().copied());
        let cells = cells.filter(|&(text, rows)| rows > 0 && !markers.marks(text, &notation));
        let mut numbers = Distribution::new(cells.filter_map(|(text, rows)| {
            let number = notation.parse(text).filter(|_| !is_listed(text));
            if number.is_none() && words.len() < MOST_TOLD_APART {
                words.push((text, rows));
            }
            Some((number?, rows))
        }));
        let plain_words = || words.iter().filter(|(text, _)| !markers.marks_among_words(text));
        let is_spelled_out = numbers.distinct() + plain_words().count() > 1
            && plain_words().all(|(text, _)| text.contains(char::is_alphanumeric));
        words.retain(|&(text, _)| !markers.marks_among_numbers(text));
        let mut odd = odd_texts(column, &words, &numbers, &notation, all);
        if stated.is_some() {
            (odd.gaps, odd.non_answers) = Default::default();
        } else if options.kind == Some(Kind::Ordered) {
            odd.gaps.extend(asides(column, options));
        }
        odd.stand_ins.retain(|text, _| {
            all.guesses() && options.stands_for.is_none() && !options.names_state(text)
        });
        odd.stand_ins.extend(
            options.stands_for.iter().flatten().map(|(text, &number)| (text.as_str(), number)),
        );
        numbers.remove(&Vec::from_iter(odd.gaps.iter().filter_map(|text| notation.parse(text))));
        let strays = words.iter().map(|&(text, _)| text).filter(|text| !odd.has(text));
        let strays = strays.collect::<HashSet<_>>().len();
        let may_have_codes = stated.is_none() && column.declared.is_none() && strays <= MOST_STRAYS;
        let gap_codes = if may_have_codes && notation.clock.is_none() {
            gap_codes(&numbers)
        } else {
            Vec::new()
        };
        let sure = gap_codes.iter().filter(|found| found.is_sure).flat_map(|found| &found.codes);
        let coded_gaps: Vec<f64> = sure.map(|&(code, _)| code).collect();
        numbers.remove(&coded_gaps);
        Self {
            column,
            counts,
            markers,
            notation,
            numbers,
            words,
            strays,
            gap_codes,
            coded_gaps,
            odd,
            is_spelled_out,
        }
    }

    /// For a column that is to be a number: counts the texts that stand for numbers among those, and gives them.
    pub fn take_as_number(&mut self) -> BTreeMap<String, f64> {
        let stand_ins = &self.odd.stand_ins;
        let found = || {
            self.words.iter().filter_map(|&(text, rows)| Some((text, *stand_ins.get(text)?, rows)))
        };
        let used = found().map(|(text, number, _)| (text.into(), number)).collect();
        if !stand_ins.is_empty() {
            let further = found().map(|(_, number, rows)| (number, rows));
            self.numbers = Distribution::new(self.numbers.iter().chain(further));
        }
        self.words.retain(|(text, _)| !self.odd.has(text));
        used
    }

    /// Each text that some row has, with its rows.
    pub fn cells(&self) -> impl Iterator<Item = (&'a str, u32)> {
        self.column.texts().zip(self.counts.iter().copied()).filter(|&(_, rows)| rows > 0)
    }

    pub fn can_be_number(&self) -> bool {
        self.numbers.distinct() > 0 && self.strays < MAX_STATES / 2
    }

    /// Whether it holds numbers and little else.
    pub fn is_numeric(&self) -> bool {
        self.can_be_number()
            && self.strays <= MOST_STRAYS
            && self.numbers.distinct() > 2 * self.strays
    }

    /// Whether it has too many different numbers to be a category.
    pub fn has_many_numbers(&self) -> bool {
        let (distinct, rows) = (self.numbers.distinct(), self.numbers.rows());
        let are_codes = self.numbers.is_whole() && distinct <= MOST_CODES.min(rows / 2);
        self.is_numeric() && distinct > MOST_LEVELS && !are_codes && self.column.declared.is_none()
    }

    pub fn nominal_codes(&self) -> Option<NominalCodes> {
        let is_number = |&(text, _): &(&str, u32)| {
            self.notation.parse(text).is_some() && !self.is_gap(text, Kind::Number)
        };
        nominal_codes(&self.column.name, self.cells().filter(is_number).take(MOST_TOLD_APART))
    }

    #[inline]
    pub fn is_gap(&self, text: &str, kind: Kind) -> bool {
        let is_code =
            || self.notation.parse(text).is_some_and(|number| self.coded_gaps.contains(&number));
        let may_be_symbol = || !text.ends_with(|last: char| last.is_ascii_digit());
        self.markers.marks(text, &self.notation)
            || self.odd.gaps.contains(text)
            || (kind == Kind::Number && self.odd.non_answers.contains(text))
            || (!self.coded_gaps.is_empty() && is_code())
            || (may_be_symbol()
                && match kind {
                    Kind::Number => self.markers.marks_among_numbers(text),
                    _ => {
                        self.markers.marks_among_words(text)
                            && (self.is_spelled_out || self.is_numeric())
                    }
                })
    }
}
