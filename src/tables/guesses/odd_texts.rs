//! The texts of a column that are not what they seem: words for a gap, and words for a number.

use std::collections::{BTreeMap, BTreeSet};

use dagsmith_core::dataset::Distribution;

use super::gap_codes::could_be_code;
use super::gap_markers::{is_gap_code, is_gap_word, is_short_gap_code};
use super::limits::{Limit, stand_ins};
use super::word_scales::is_non_answer;
use crate::cells::Notation;
use crate::table::TextColumn;

/// In bytes. No longer text is looked up.
const LONGEST: usize = 60;

#[derive(Default)]
pub struct OddTexts<'a> {
    /// Gaps whatever the column's kind.
    pub gaps: BTreeSet<&'a str>,
    /// Gaps if it is a number. As a category it has them for states.
    pub non_answers: BTreeSet<&'a str>,
    /// The numbers that texts stand for, if it is a number.
    pub stand_ins: BTreeMap<&'a str, f64>,
}

/// Whether a value that the file labels lies among the unlabelled ones, or just beyond them.
fn is_in_range(value: f64, numbers: &Distribution) -> bool {
    numbers.range().is_some_and(|(low, high)| {
        let margin = if could_be_code(value) { 1.0 } else { (high - low) / 2.0 };
        (low - margin..=high + margin).contains(&value) && (value >= 0.0 || low < 0.0)
    })
}

impl<'a> OddTexts<'a> {
    /// `words` are the column's texts that are no `numbers`.
    pub fn among_numbers(
        column: &TextColumn,
        words: impl Iterator<Item = &'a str>,
        numbers: &Distribution,
        notation: &Notation,
    ) -> Self {
        let (mut found, mut texts, mut limits) = (Self::default(), Vec::new(), Vec::new());
        for text in words.filter(|text| text.len() <= LONGEST || !column.labelled.is_empty()) {
            let value = column.labelled.get(text).copied();
            // Labels often repeat their value, as "-9. Refused" does.
            let wording =
                text.trim_start_matches(|one: char| value.is_some() && !one.is_alphabetic());
            if is_gap_word(wording) {
                found.gaps.insert(text);
            } else if is_non_answer(wording) {
                found.non_answers.insert(text);
            } else if let Some(value) = value.filter(|&value| is_in_range(value, numbers)) {
                found.stand_ins.insert(text, value);
            } else if let Some(limit) = Limit::of(text, notation) {
                texts.push(text);
                limits.push(limit);
            } else if value.is_some_and(|value| value < 0.0 || could_be_code(value)) {
                found.non_answers.insert(text);
            }
        }
        for (text, number) in texts.into_iter().zip(stand_ins(&limits, numbers)) {
            match number {
                Some(number) => _ = found.stand_ins.insert(text, number),
                None => _ = found.non_answers.insert(text),
            }
        }
        found
    }

    /// Among words, only codes that mean nothing else are gaps. `NI` is one if the table `has_codes`.
    pub fn among_words(texts: impl Iterator<Item = &'a str>, has_codes: bool) -> Self {
        let gaps =
            texts.filter(|&text| is_gap_code(text) || (has_codes && is_short_gap_code(text)));
        Self { gaps: gaps.collect(), ..Self::default() }
    }

    pub fn has(&self, text: &str) -> bool {
        self.gaps.contains(text)
            || self.non_answers.contains(text)
            || self.stand_ins.contains_key(text)
    }
}
