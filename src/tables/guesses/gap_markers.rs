//! The texts that people and programs write where there is no value.

use super::word_scales::is_non_answer;
use crate::cells::{Notation, plain};
use crate::table::{Table, TextColumn};

/// How many of a column's texts are searched for codes.
const LOOKED_AT: usize = 1000;

/// In any case. `None` is not among them: it is usually an answer.
const ANYWHERE: [&str; 9] = ["", "?", "na", "n/a", "n.a.", "nan", "null", "<na>", "\\n"];
/// Among numbers these too mean that there is none. Among words they may be values.
const AMONG_NUMBERS: [&str; 9] = [".", "..", "*", "-", "--", "–", "—", "missing", "unknown"];
/// SAS and Stata write the first, and Minitab the second, in columns of any kind.
const AMONG_WORDS: [&str; 2] = [".", "*"];
/// The codes of REDCap and HL7 that mean nothing else, in capitals.
const CODES: [&str; 5] = ["UNK", "NASK", "ASKU", "NAVU", "MSK"];
/// Their other codes, and what else people write where a number is lacking. In lower case, without full stops.
const WORDS: &str = "ni|inv|nav|nap|np|qs|qi|unc|der|oth|iap|nr|ns|nk|n/d|n/k|n/r|qns|tbd|pending|invalid|error|void|lost|\
    no data|no information|no result|no value|no sample|not asked|not available|not assessed|not collected|not determined|\
    not done|not given|not known|not measured|not recorded|not reported|not stated|not tested|\
    unavailable|insufficient sample|haemolysed|hemolyzed|\
    s/d|sin dato|sin datos|no disponible|sem dados|manquant|non disponible|non renseigné|mancante|non disponibile|\
    fehlt|fehlend|nv|nb|nicht erhoben|ontbreekt|saknas|brak|brak danych|нет данных|н/д";
/// Those of a spreadsheet's error values that end in no mark, in its languages.
const UNMARKED_ERRORS: [&str; 15] = [
    "N/A",
    "NV",
    "N/D",
    "N/B",
    "N/V",
    "I/T",
    "I/A",
    "Н/Д",
    "Δ/Υ",
    "YOK",
    "BRAK",
    "HIÁNYZIK",
    "NENÍ_K_DISPOZICI",
    "NEDOSTUPNÝ",
    "GETTING_DATA",
];

fn is_among(markers: &[&str], text: &str) -> bool {
    markers.iter().any(|marker| marker.eq_ignore_ascii_case(text))
}

/// Such as `#DIV/0!`, `#¿NOMBRE?`, `#ЗНАЧ!`, LibreOffice's `Err:502`, and the `####` of a narrow column.
fn is_spreadsheet_error(text: &str) -> bool {
    let Some(name) = text.strip_prefix('#') else {
        return text.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok());
    };
    let is_shouted = |name: &str| {
        name.contains(char::is_alphabetic)
            && !name.contains(|next: char| next.is_lowercase() || next == ' ')
    };
    name.strip_suffix(['!', '?']).is_some_and(is_shouted)
        || is_among(&UNMARKED_ERRORS, name)
        || is_among(&["null!", "div/0!", "value!"], name)
        || (name.len() > 2 && name.bytes().all(|letter| letter == b'#'))
}

/// Whether it marks a gap in a column of any kind.
#[inline]
pub fn is_usual_marker(text: &str) -> bool {
    if matches!(text.as_bytes(), [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', .., b'0'..=b'9']) {
        return false;
    }
    let text = text.trim();
    !text.starts_with(|first: char| first.is_ascii_digit())
        && (is_among(&ANYWHERE, text) || is_spreadsheet_error(text))
}

/// Whether it is a code that marks a gap even among words. Qualtrics writes -99 for a question that was
/// seen and not answered, and REDCap may put a code in brackets after its label.
pub fn is_gap_code(text: &str) -> bool {
    let text = text.trim();
    CODES.contains(&bracketed(text).unwrap_or(text)) || ["-99", "-999"].contains(&text)
}

/// Whether it is a code that marks a gap among words in a table that [`has_gap_codes`].
pub fn is_short_gap_code(text: &str) -> bool {
    ["NI", "INV", "NAV", "NAP"].contains(&bracketed(text.trim()).unwrap_or(text.trim()))
}

pub fn has_gap_codes(table: &Table) -> bool {
    let mut texts = table.columns.iter().flat_map(|column| column.texts().take(LOOKED_AT));
    texts.any(|text| text.starts_with(char::is_alphabetic) && is_gap_code(text))
}

fn bracketed(text: &str) -> Option<&str> {
    Some(text.strip_suffix(')')?.rsplit_once('(')?.1)
}

/// Whether it marks a gap among numbers or digits.
pub fn is_gap_word(text: &str) -> bool {
    let is_listed = |text: &str| {
        let text = text.to_lowercase().replace('.', "");
        is_usual_marker(&text)
            || is_among(&CODES, &text)
            || WORDS.split('|').any(|word| word == text)
    };
    let text = text.trim();
    text.contains(char::is_alphabetic)
        && (is_listed(text) || bracketed(text).is_some_and(is_listed))
}

/// Whether a case could have it in a column of numbers, to say that there is none.
pub fn says_no_value(text: &str) -> bool {
    is_gap_word(text) || is_non_answer(text) || is_among(&AMONG_NUMBERS, text)
}

/// Which texts are gaps in one column.
pub enum GapMarkers<'a> {
    /// These texts, and any spelling of those that are numbers.
    Stated(&'a [String], Vec<f64>),
    /// The usual ones, except for the states that the file declares.
    Usual(&'a [String]),
}

impl<'a> GapMarkers<'a> {
    pub fn stated(texts: &'a [String], notation: &Notation) -> Self {
        let number = |text: &String| notation.parse_bare(text).or(plain(text.trim()));
        Self::Stated(texts, texts.iter().filter_map(number).collect())
    }

    pub fn usual(column: &'a TextColumn) -> Self {
        Self::Usual(column.declared.as_deref().unwrap_or_default())
    }

    #[inline]
    pub fn marks(&self, text: &str, notation: &Notation) -> bool {
        match self {
            Self::Stated(texts, numbers) => {
                texts.iter().any(|marker| marker.trim() == text.trim())
                    || (!numbers.is_empty()
                        && notation.parse(text).is_some_and(|number| numbers.contains(&number)))
            }
            Self::Usual(declared) => {
                is_usual_marker(text)
                    && (text == "?" || !declared.iter().any(|state| state == text))
            }
        }
    }

    /// Whether it marks a gap if the column holds numbers. Stata has further markers from `.a` to `.z`.
    pub fn marks_among_numbers(&self, text: &str) -> bool {
        let is_stata_marker = matches!(text.trim().as_bytes(), [b'.', b'a'..=b'z']);
        matches!(self, Self::Usual([]))
            && (is_among(&AMONG_NUMBERS, text.trim()) || is_stata_marker)
    }

    /// Whether it marks a gap if the column's other states are words or digits, and not ticks or stars.
    pub fn marks_among_words(&self, text: &str) -> bool {
        matches!(self, Self::Usual([])) && AMONG_WORDS.contains(&text.trim())
    }
}
