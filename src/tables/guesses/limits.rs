//! Texts that stand for a number at or beyond an end of their column: `<5`, `>100`, `<LOD`, `-Inf`.

use std::cmp::Ordering::{self, Greater, Less};

use dagsmith_core::dataset::Distribution;

use crate::cells::Notation;

/// Without case, spaces and punctuation.
const TOO_LOW: &[&str] = &[
    "lod",
    "loq",
    "lloq",
    "bdl",
    "bld",
    "blod",
    "blq",
    "bloq",
    "bql",
    "belowlod",
    "belowloq",
    "belowdetection",
    "belowdetectionlimit",
    "belowlimitofdetection",
    "notdetected",
    "nondetect",
    "nonedetected",
    "undetected",
    "undetectable",
    "nichtnachweisbar",
    "nondétecté",
    "nodetectado",
    "trace",
    "trc",
    "ninf",
    "neg",
    "negative",
];
/// The last is a plate whose colonies are too numerous to count.
const TOO_HIGH: [&str; 6] = ["pinf", "uloq", "alq", "aloq", "aboveloq", "tntc"];
/// What can follow a number that holds all those beyond it.
const OR_BEYOND: [&str; 8] =
    ["+", "or more", "or older", "or over", "and over", "or less", "or younger", "or under"];

#[derive(Clone, Copy)]
pub enum Limit {
    /// On that side of a number, or of all the others if it names none.
    Beyond(Ordering, Option<f64>),
    /// That number, or one beyond it.
    From(f64),
    /// `ND`, or the German `n.n.`: not detected, or else not done.
    Doubtful,
}

impl Limit {
    pub fn of(text: &str, notation: &Notation) -> Option<Self> {
        let text = text.trim().to_lowercase();
        let after = |signs: &[&str]| signs.iter().find_map(|sign| text.strip_prefix(sign));
        let before = || OR_BEYOND.iter().find_map(|end| text.strip_suffix(end));
        let number = |rest: &str| notation.parse(rest.trim());
        if let Some(end) = after(&["<=", ">=", "≤", "≥"]).or_else(before).and_then(number) {
            return Some(Self::From(end));
        }
        for (side, signs) in [(Less, ["<=", "≤", "<", "＜"]), (Greater, [">=", "≥", ">", "＞"])]
        {
            if let Some(rest) = after(&signs) {
                let is_named =
                    !rest.contains(char::is_numeric) && rest.contains(char::is_alphabetic);
                return (is_named || number(rest).is_some())
                    .then(|| Self::Beyond(side, number(rest)));
            }
        }
        let letters: String = text.chars().filter(|&one| !" .-_−+".contains(one)).collect();
        match letters.as_str() {
            "inf" | "infinity" | "∞" | "1#inf" if text.starts_with(['-', '−']) => {
                Some(Self::Beyond(Less, None))
            }
            "inf" | "infinity" | "∞" | "1#inf" => Some(Self::Beyond(Greater, None)),
            "nd" | "nn" => Some(Self::Doubtful),
            word if TOO_LOW.contains(&word) => Some(Self::Beyond(Less, None)),
            word => TOO_HIGH.contains(&word).then_some(Self::Beyond(Greater, None)),
        }
    }
}

/// Whether a column's numbers come near enough to zero for some to have gone undetected.
fn may_be_too_small(numbers: &Distribution) -> bool {
    let near = if numbers.is_whole() { 0.15 } else { 0.4 };
    numbers.range().is_some_and(|(low, high)| (0.0..=near * high).contains(&low))
}

fn deviation(numbers: &Distribution) -> f64 {
    let share = |rows: u32| f64::from(rows) / numbers.rows() as f64;
    let mean: f64 = numbers.iter().map(|(value, rows)| value * share(rows)).sum();
    numbers
        .iter()
        .map(|(value, rows)| (value - mean) * (value - mean) * share(rows))
        .sum::<f64>()
        .sqrt()
}

/// So that labels stay short.
fn with_digits(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// The number that stands for each limit. An amount that is too small counts as half its limit, as is
/// usual, but as no more than one standard deviation below it. Any other lies half a deviation beyond,
/// which is about the mean of a normal tail. `None` for an `ND` that must mean "not done".
pub fn stand_ins(limits: &[Limit], numbers: &Distribution) -> Vec<Option<f64>> {
    let Some((low, high)) = numbers.range().filter(|_| !limits.is_empty()) else {
        return vec![None; limits.len()];
    };
    let spread = with_digits(deviation(numbers), 2);
    let beyond = |side: Ordering, end: f64| match side {
        Less if low >= 0.0 && end > 0.0 => end - spread.min(end / 2.0),
        Less if low >= 0.0 && end == 0.0 => 0.0,
        Less => end - spread / 2.0,
        _ => end + spread / 2.0,
    };
    let has_low_limit = limits.iter().any(|limit| matches!(limit, Limit::Beyond(Less, _)));
    let stand_in = |limit: &Limit| match *limit {
        Limit::From(end) => Some(end),
        Limit::Beyond(side, end) => {
            Some(beyond(side, end.unwrap_or(if side == Less { low } else { high })))
        }
        Limit::Doubtful => (has_low_limit || may_be_too_small(numbers)).then(|| beyond(Less, low)),
    };
    let tidied = |number: f64| Some(with_digits(number, 12)).filter(|number| number.is_finite());
    limits.iter().map(|limit| stand_in(limit).and_then(tidied)).collect()
}
