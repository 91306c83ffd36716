//! The order in which people expect to read labels.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::scale_ends::{point_of, points};
use super::word_scales::{is_aside, word_scale};
use crate::cells::plain;

/// What a band can start with, and on which side of its number it then lies.
const SIDES: &[(&str, Ordering)] = &[
    ("<", Less),
    ("≤", Less),
    ("under ", Less),
    ("below ", Less),
    ("less than ", Less),
    ("fewer than ", Less),
    ("younger than ", Less),
    ("up to ", Less),
    ("menos de ", Less),
    ("menor de ", Less),
    ("hasta ", Less),
    ("até ", Less),
    ("moins de ", Less),
    ("meno di ", Less),
    ("fino a ", Less),
    ("unter ", Less),
    ("weniger als ", Less),
    ("bis ", Less),
    ("minder dan ", Less),
    ("jonger dan ", Less),
    (">", Greater),
    ("≥", Greater),
    ("(", Greater),
    ("over ", Greater),
    ("above ", Greater),
    ("more than ", Greater),
    ("older than ", Greater),
    ("at least ", Greater),
    ("más de ", Greater),
    ("mayor de ", Greater),
    ("mais de ", Greater),
    ("plus de ", Greater),
    ("più di ", Greater),
    ("oltre ", Greater),
    ("über ", Greater),
    ("Über ", Greater),
    ("mehr als ", Greater),
    ("meer dan ", Greater),
    ("ouder dan ", Greater),
];
/// What can follow a band's number, and what it multiplies it by. Times are counted in hours.
const UNITS: [(&str, f64); 8] = [
    ("k", 1e3),
    ("million", 1e6),
    ("min|minute|minuto|minuti|minuten", 1.0 / 60.0),
    ("hour|hora|heure|ora|ore|stunde|stunden|uur", 1.0),
    ("day|día|dia|jour|giorno|giorni|tag|tage|dag|dagen", 24.0),
    ("week|semana|semaine|settimana|settimane|woche|wochen|weken", 168.0),
    ("month|mes|mês|mese|mois|mesi|monat|monate|maand|maanden", 730.0),
    ("year|año|ano|ans|anno|anni|jahr|jahre|jaar", 8760.0),
];
/// What comes before every band.
const NOTHING: [&str; 12] = [
    "none", "never", "ninguno", "nunca", "nenhum", "aucun", "jamais", "nessuno", "mai", "keine",
    "nie", "nooit",
];
/// So far, their order is the alphabet's.
const NUMERALS: [&str; 9] = ["0", "I", "II", "III", "IV", "V", "VI", "VII", "VIII"];
/// With more labels than this, a column is on no scale in words.
const MOST_POINTS: usize = 40;

/// Where the order of a column's states comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The user, the file, their numbers or their meaning.
    Known,
    /// Digits, with a word at each end. Which end is which is judged from the words.
    EndWords,
    /// Nothing but the alphabet.
    Unknown,
}

/// Sorts labels along a known scale if all are on one, with "don't know" and its like last, and
/// otherwise by [`natural_order`].
pub fn sort_naturally(labels: &mut [String]) -> Order {
    labels.sort_by(|a, b| natural_order(a, b));
    let all = labels.to_vec();
    let names = || all.iter().map(String::as_str);
    let answers: Vec<&str> = names().filter(|label| !is_aside(label, names())).collect();
    if let Some((levels, order)) = scale_levels(&answers) {
        let level =
            |label: &String| answers.iter().position(|one| one == label).map(|at| levels[at]);
        labels.sort_by_key(|label| level(label).unwrap_or(i32::MAX));
        let are_distinct = (1..levels.len()).all(|at| !levels[..at].contains(&levels[at]));
        if are_distinct { order } else { Order::Unknown }
    } else if let Some(amounts) = amounts(labels) {
        let mut sized: Vec<_> = amounts.into_iter().zip(labels.iter().cloned()).collect();
        sized.sort_by(|(a, _), (b, _)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        labels.iter_mut().zip(sized).for_each(|(label, (_, sorted))| *label = sorted);
        Order::Known
    } else if are_numbered(&answers) {
        Order::Known
    } else {
        Order::Unknown
    }
}

fn scale_levels(answers: &[&str]) -> Option<(Vec<i32>, Order)> {
    if !(2..=MOST_POINTS).contains(&answers.len()) {
        return None;
    }
    let own: Vec<i32> = answers.iter().filter_map(|label| point_of(label)).collect();
    let in_words = || word_scale(answers.iter().copied()).map(|(_, levels)| (levels, Order::Known));
    let in_brackets =
        own.len() == answers.len() && answers.iter().all(|label| label.ends_with(')'));
    match points(answers) {
        Some(points) if answers.len() - own.len() > 1 => Some((points, Order::EndWords)),
        Some(points) => Some((points, Order::Known)),
        None if in_brackets => Some((own, Order::Known)),
        None => in_words(),
    }
}

/// Whether all start with a number, or differ only in one, as "Stage 1" and "Stage 2" or "I" and "II" do.
fn are_numbered(labels: &[&str]) -> bool {
    let words = |label: &str| label.replace(|one: char| one.is_ascii_digit(), "");
    let before_numeral = |label: &str| {
        let (start, last) = label.rsplit_once(' ').unwrap_or(("", label));
        NUMERALS.contains(&last).then(|| start.to_owned())
    };
    labels.iter().all(|label| leading_value(label).is_some())
        || labels.iter().all(|label| {
            before_numeral(label).is_some_and(|own| Some(own) == before_numeral(labels[0]))
        })
        || labels.iter().all(|label| words(label) == words(labels[0]))
}

/// Where each band starts, in one unit. `None` unless all but "none" and the asides are bands.
fn amounts(labels: &[String]) -> Option<Vec<(f64, Ordering)>> {
    let unit = |label: &str| {
        let mut words = label.split(|letter: char| !letter.is_alphabetic());
        let is_it = |word: &str, name: &str| name == word || name == word.trim_end_matches('s');
        words.find_map(|word| {
            UNITS.iter().find(|(names, _)| names.split('|').any(|name| is_it(word, name)))
        })
    };
    let lower: Vec<String> = labels.iter().map(|label| label.to_lowercase()).collect();
    let bands = || lower.iter().filter(|label| leading_value(label).is_some());
    // Beside "18-24" and "Under 18", the years of "65 years or more" are everyone's unit.
    let has_units = bands().all(|label| unit(label).is_some());
    let amount = |label: &String| match leading_value(label) {
        Some((value, side)) => {
            let unit = unit(label).filter(|(name, _)| has_units || ["k", "million"].contains(name));
            Some((value * unit.map_or(1.0, |(_, size)| *size), side))
        }
        None if is_aside(label, lower.iter().map(String::as_str)) => Some((f64::INFINITY, Equal)),
        None => NOTHING.contains(&label.as_str()).then_some((f64::NEG_INFINITY, Equal)),
    };
    let are_bands =
        bands().count() > 1 && bands().any(|label| label.contains([' ', '-', '–', '+', 'k']));
    lower.iter().map(amount).collect::<Option<_>>().filter(|_| are_bands)
}

/// Numbers and ranges by value, then text without regard to case and with runs of digits by value.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    let by_value = match (leading_value(a), leading_value(b)) {
        (Some((x, x_side)), Some((y, y_side))) => x.total_cmp(&y).then(x_side.cmp(&y_side)),
        (x, y) => x.is_none().cmp(&y.is_none()),
    };
    by_value.then_with(|| pieces(a).cmp(pieces(b))).then_with(|| a.cmp(b))
}

/// The number that a label such as `7`, `<5`, `10-19`, `(5,10]` or `Under $20,000` starts with, and
/// its side of it.
fn leading_value(label: &str) -> Option<(f64, Ordering)> {
    let after = |&(start, side): &(&str, Ordering)| {
        let (own, rest) = label.split_at_checked(start.len())?;
        own.eq_ignore_ascii_case(start).then_some((rest, side))
    };
    let (rest, side) = SIDES.iter().find_map(after).unwrap_or((label, Equal));
    let rest = rest.trim_start_matches(['<', '≤', '>', '≥', '=', '(', '[', ' ', '$', '€', '£']);
    let groups_thousands = |place: usize| {
        !label.starts_with(['(', '['])
            && rest[place + 1..].bytes().take_while(u8::is_ascii_digit).count() == 3
    };
    let is_part = |&(place, letter): &(usize, char)| match letter {
        '-' => place == 0,
        ',' => groups_thousands(place),
        _ => letter.is_ascii_digit() || letter == '.',
    };
    let digits = rest
        .char_indices()
        .take_while(is_part)
        .map(|(_, letter)| letter)
        .filter(|&letter| letter != ',');
    let is_one = side != Equal && ["a ", "an ", "one "].iter().any(|word| rest.starts_with(word));
    Some((
        plain(rest).or_else(|| plain(&digits.collect::<String>())).or(is_one.then_some(1.0))?,
        side,
    ))
}

/// Each run of digits as its value, and each other character as itself.
fn pieces(text: &str) -> impl Iterator<Item = (char, u64)> + '_ {
    let mut characters = text.chars().flat_map(char::to_lowercase).peekable();
    std::iter::from_fn(move || {
        let first = characters.next()?;
        let Some(mut value) = first.to_digit(10).map(u64::from) else { return Some((first, 0)) };
        while let Some(digit) = characters.peek().and_then(|next| next.to_digit(10)) {
            value = value.saturating_mul(10).saturating_add(u64::from(digit));
            characters.next();
        }
        Some(('0', value))
    })
}
