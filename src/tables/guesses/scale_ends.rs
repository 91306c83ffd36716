//! Scales in digits that have words at their ends, as "Strongly disagree, 2, 3, 4, Strongly agree" has.

use std::cmp::Ordering::{Greater, Less};

use super::word_scales::{end_named, is_middle, word_scale};

/// The point from 0 to 10 that a label is, alone or beside words: `7`, `7 - Agree` or `Agree (7)`.
pub fn point_of(label: &str) -> Option<i32> {
    let mut runs = label.split(|one: char| !one.is_ascii_digit()).filter(|run| !run.is_empty());
    let digits = runs.next().filter(|_| runs.next().is_none())?;
    let words = match label.strip_prefix(digits) {
        Some(after) if !after.starts_with(char::is_alphabetic) => after,
        _ => {
            label.trim_end_matches(')').strip_suffix(digits)?.strip_suffix(['(', '=', ' ', '\n'])?
        }
    };
    let is_point = label == digits || words.contains(char::is_alphabetic);
    digits.parse().ok().filter(|point| is_point && (0..=10).contains(point))
}

/// The point of each label, if some are bare digits and the others name the ends or the middle.
pub fn points(labels: &[&str]) -> Option<Vec<i32>> {
    let own: Vec<Option<i32>> = labels.iter().map(|label| point_of(label)).collect();
    let (low, high) = (*own.iter().flatten().min()?, *own.iter().flatten().max()?);
    let words = labels.iter().zip(&own).filter(|(_, point)| point.is_none());
    let words: Vec<&str> = words.map(|(label, _)| *label).collect();
    let bare = labels.iter().filter(|label| label.parse::<u8>().is_ok()).count();
    if bare < 2 || bare == labels.len() || words.len() > 3 {
        return None;
    }
    let (middles, ends): (Vec<&str>, Vec<&str>) = words.iter().partition(|word| is_middle(word));
    let lowest = match ends[..] {
        [] => None,
        [only] => Some(only).filter(|_| end_named(only) == Some(Less)),
        [first, second] => Some(if is_lower(first, second)? { first } else { second }),
        _ => return None,
    };
    let point = |(label, own): (&&str, &Option<i32>)| match own {
        Some(point) => Some(*point),
        None if middles == [*label] => {
            (low..high).find(|&hole| !labels.iter().any(|one| point_of(one) == Some(hole)))
        }
        None if lowest == Some(label) => Some(low - 1).filter(|_| low > 0),
        None => Some(high + 1).filter(|_| lowest.is_some() || end_named(label) == Some(Greater)),
    };
    labels.iter().zip(&own).map(point).collect()
}

fn is_lower(first: &str, second: &str) -> Option<bool> {
    let on_one_scale = word_scale([first, second].into_iter()).map(|(_, levels)| levels);
    match (on_one_scale, end_named(first), end_named(second)) {
        (Some(levels), ..) if levels[0] != levels[1] => Some(levels[0] < levels[1]),
        (_, own, other) if own != other => Some(own == Some(Less) || other == Some(Greater)),
        _ => None,
    }
}
