//! Making texts that look alike equal.

use unicode_normalization::UnicodeNormalization;

/// East Asian keyboards type a full-width twin of each ASCII character.
pub fn narrowed(letter: char) -> char {
    if ('！'..='～').contains(&letter) {
        char::from((letter as u32 - 0xfee0) as u8)
    } else {
        letter
    }
}

/// Without outer spaces and marks of no width, with each inner run of spaces as one, and with
/// accents joined to their letters (Unicode's form NFC).
pub fn tidy(text: &str) -> String {
    let words =
        text.split(|letter: char| letter.is_whitespace() || "\u{200b}\u{feff}".contains(letter));
    let spaced = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    if spaced.is_ascii() { spaced } else { spaced.nfc().collect() }
}

/// What tidy texts have in common that differ only in spaces, width or a final full stop.
pub fn spelling_key(tidied: &str) -> String {
    let stem = tidied.strip_suffix('.').filter(|stem| stem.ends_with(char::is_alphabetic));
    stem.unwrap_or(tidied).chars().filter(|&letter| letter != ' ').map(narrowed).collect()
}

/// Answers too short to be known for words, which people type in either case.
const SHORT_ANSWERS: [&str; 12] = ["y", "n", "m", "f", "t", "w", "j", "no", "si", "sí", "ja", "ok"];

/// Whether keys that differ only in case are slips for one another. Each comes with its rows.
/// `stand_alone` says that the column has no other values, so that merging would leave it constant.
pub fn are_slips(cases: &[(&str, u32)], stand_alone: bool) -> bool {
    let letters: Vec<char> =
        cases[0].0.to_lowercase().chars().filter(|&letter| letter != '/').collect();
    let is_genotype = letters.chunks(2).all(|pair| matches!(pair, [a, b] if a == b));
    let most = cases.iter().map(|&(_, rows)| rows).max().unwrap_or(0);
    let common = cases.iter().filter(|&&(_, rows)| rows >= 3 && rows >= most / 5).count();
    let is_word = letters.len() > 2
        || (!stand_alone && SHORT_ANSWERS.contains(&&*String::from_iter(&letters)));
    !is_genotype && (common < 2 || is_word)
}

#[test]
fn accents_join_their_letters_in_any_script_and_order() {
    for (apart, joined) in [
        (" cafe\u{301} ", "caf\u{e9}"),
        ("Vie\u{302}\u{323}t", "Vi\u{1ec7}t"),
        ("Vie\u{323}\u{302}t", "Vi\u{1ec7}t"),
        ("\u{438}\u{306}", "\u{439}"),
        ("\u{304b}\u{3099}", "\u{304c}"),
        ("\u{1112}\u{1161}\u{11ab}", "\u{d55c}"),
    ] {
        assert_eq!(tidy(apart), joined);
    }
}

#[test]
fn raised_digits_and_fractions_stay_apart_from_plain_ones() {
    assert_ne!(spelling_key(&tidy("10²")), spelling_key(&tidy("102")));
    assert_eq!(tidy("1½ m²"), "1½ m²");
}
