//! Numbers as people write them.

use dagsmith_core::dataset::Clock;

use super::spelling::narrowed;
use super::times_of_day::{clock_of, hour_on};
use crate::table::TextColumn;

/// The decimal mark is judged from this many of a column's texts.
pub const MARK_SAMPLE: usize = 5000;

/// The decimal mark. The other one, spaces and apostrophes may group thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    Point,
    Comma,
}

fn is_ornament(letter: char) -> bool {
    letter.is_whitespace() || "%$€£¥₹".contains(letter)
}

/// As a program writes it.
pub fn plain(text: &str) -> Option<f64> {
    // Adding zero turns −0 into 0.
    text.parse::<f64>().ok().filter(|value| value.is_finite()).map(|value| value + 0.0)
}

/// Accepts currency and per-cent signs, grouped thousands, and accountants' brackets for negatives.
pub fn parse_number(text: &str, decimal: Decimal) -> Option<f64> {
    if decimal == Decimal::Point
        && let Some(value) = plain(text)
    {
        return Some(value);
    }
    if text.chars().any(|letter| narrowed(letter) != letter) {
        return parse_number(&text.chars().map(narrowed).collect::<String>(), decimal);
    }
    let text = text.trim_matches(is_ornament);
    let negative = text.strip_prefix(['-', '−']).or_else(|| {
        text.strip_prefix('(')?.strip_suffix(')').filter(|inner| {
            decimal == Decimal::Comma || !inner.contains(',') || inner.contains('.')
        })
    });
    let digits = negative.or(text.strip_prefix('+')).unwrap_or(text).trim_matches(is_ornament);
    let (mark, other) = if decimal == Decimal::Point { ('.', ',') } else { (',', '.') };
    let (whole, fraction) = digits.split_once(mark).unwrap_or((digits, ""));
    if !digits.starts_with(|first: char| first.is_ascii_digit() || first == mark) {
        return None;
    }
    let groups = whole
        .split(|letter: char| letter == other || letter.is_whitespace() || "'’".contains(letter));
    let mut cleaned = String::with_capacity(digits.len());
    for (place, group) in groups.enumerate() {
        if place > 0
            && (group.len() != 3 || (place == 1 && (cleaned.len() > 3 || cleaned.starts_with('0'))))
        {
            return None;
        }
        cleaned.push_str(group);
    }
    if !fraction.is_empty() {
        cleaned.extend([".", fraction]);
    }
    plain(&cleaned).map(|value| if negative.is_some() { 0.0 - value } else { value })
}

/// "72 kg" as its amount and its unit, in the singular. "72B" and "2. Agree" have none.
fn split_unit(text: &str) -> Option<(&str, &str)> {
    let (amount, unit) =
        text.split_at(text.find(|letter: char| letter.is_alphabetic() || letter == '°')?);
    let is_code = unit.starts_with(char::is_uppercase) && !amount.ends_with(char::is_whitespace);
    let unit = unit.trim_end();
    // In "ms", the s is no plural.
    let singular = unit.strip_suffix('s').filter(|stem| stem.len() > 1).unwrap_or(unit);
    (!is_code && amount.trim_end().ends_with(char::is_numeric)).then_some((amount, singular))
}

/// How one column writes its numbers.
#[derive(Clone, Debug)]
pub struct Notation {
    pub decimal: Decimal,
    /// If they are times of day.
    pub clock: Option<Clock>,
    /// Whether a minus may follow its number, as in ledgers.
    pub trailing_minus: bool,
    unit: Option<String>,
    has_true_numbers: bool,
}

impl Notation {
    /// `texts` are some of the column's, and no gaps. Takes a unit only if more than `fewest` of them
    /// have it and none has another.
    pub fn of<'a>(
        column: &TextColumn,
        texts: impl Iterator<Item = &'a str> + Clone,
        decimal: Decimal,
        fewest: usize,
    ) -> Self {
        let clock = clock_of(texts.clone());
        let mut units = texts
            .filter(|text| parse_number(text, decimal).is_none())
            .filter_map(split_unit)
            .filter_map(|(amount, unit)| parse_number(amount, decimal).map(|_| unit));
        let first = units.next();
        let shared = |first: &&str| {
            units.try_fold(1, |count, unit| (unit == *first).then_some(count + 1)) > Some(fewest)
        };
        let (unit, has_true_numbers) =
            (first.filter(shared).map(String::from), column.has_true_numbers);
        Self { decimal, clock, trailing_minus: false, unit, has_true_numbers }
    }

    fn with_trailing_minus(&self, text: &str) -> Option<f64> {
        let amount = text.trim_end().strip_suffix(['-', '−'])?;
        // "5,-" is a price without cents.
        let is_whole_number = amount.trim_end_matches(is_ornament).ends_with(char::is_numeric);
        let size =
            parse_number(amount, self.decimal).filter(|size| is_whole_number && *size >= 0.0);
        size.map(|size| 0.0 - size)
    }

    /// Whether `texts` are amounts that have their minus behind. Marks such as `2-` and `2+` are few and whole.
    pub fn sees_trailing_minus<'a>(
        &self,
        texts: impl Iterator<Item = &'a str> + Clone,
        fewest: usize,
    ) -> bool {
        let negatives = texts.clone().filter_map(|text| self.with_trailing_minus(text));
        let others = texts.filter_map(|text| self.parse_bare(text));
        negatives.clone().next().is_some()
            && others.clone().all(|number| number >= 0.0)
            && (negatives.chain(others).enumerate())
                .any(|(count, number)| count >= 2 * fewest || number.fract() != 0.0)
    }

    /// A number without a unit that is no time.
    #[inline]
    pub fn parse_bare(&self, text: &str) -> Option<f64> {
        self.has_true_numbers
            .then(|| plain(text))
            .flatten()
            .or_else(|| parse_number(text, self.decimal))
            .or_else(|| self.trailing_minus.then(|| self.with_trailing_minus(text)).flatten())
    }

    #[inline]
    pub fn parse(&self, text: &str) -> Option<f64> {
        self.parse_bare(text).or_else(|| hour_on(self.clock?, text)).or_else(|| {
            let (known, (amount, unit)) = (self.unit.as_ref()?, split_unit(text)?);
            parse_number(amount, self.decimal).filter(|_| unit == known)
        })
    }

    pub fn label(&self, number: f64) -> String {
        self.clock.map_or_else(|| number.to_string(), |clock| clock.label(number))
    }
}

/// What some texts reveal about their decimal mark.
#[derive(Clone, Copy, Default)]
pub struct MarkEvidence<'a> {
    for_point: usize,
    for_comma: usize,
    /// A text such as 1,234, which is a number either way but not the same one.
    pub ambiguous: Option<&'a str>,
}

impl<'a> MarkEvidence<'a> {
    /// From the first `sample` texts. A true number says nothing about those that were typed.
    pub fn of(column: &'a TextColumn, sample: usize) -> Self {
        let mut evidence = Self::default();
        let is_typed = |text: &&str| !column.has_true_numbers || plain(text).is_none();
        for text in
            column.texts().take(sample).filter(|text| text.contains(['.', ','])).filter(is_typed)
        {
            let amount = split_unit(text).map_or(text, |(amount, _)| amount);
            match (parse_number(amount, Decimal::Point), parse_number(amount, Decimal::Comma)) {
                (Some(_), None) => evidence.for_point += 1,
                (None, Some(_)) => evidence.for_comma += 1,
                (Some(_), Some(_)) => evidence.ambiguous = evidence.ambiguous.or(Some(text)),
                (None, None) => {}
            }
        }
        evidence
    }

    pub fn joined(self, other: Self) -> Self {
        Self {
            for_point: self.for_point + other.for_point,
            for_comma: self.for_comma + other.for_comma,
            ambiguous: self.ambiguous.or(other.ambiguous),
        }
    }

    pub fn verdict(self) -> Option<Decimal> {
        match self.for_point.cmp(&self.for_comma) {
            std::cmp::Ordering::Greater => Some(Decimal::Point),
            std::cmp::Ordering::Less => Some(Decimal::Comma),
            std::cmp::Ordering::Equal => None,
        }
    }
}
