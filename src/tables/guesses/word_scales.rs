//! Answers in words that have an order of their own.

use std::cmp::Ordering;
use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::scale_words::{
    CALENDAR, DEGREES, FILLERS, HARDLY, MIDDLES, NEITHER, NO_OPINION, NON_ANSWERS, NOT, NOT_AT_ALL,
    OPPOSITE_PREFIXES, OPPOSITES, OTHER, RATINGS, UNQUALIFIED,
};

/// In bytes. A longer text is no point of a scale.
const LONGEST: usize = 100;
/// In bytes.
const SHORTEST_STEM: usize = 3;
/// The most words in one degree, as in "tout à fait".
const LONGEST_PHRASE: usize = 3;
/// The levels of "not very" and of "not at all".
const WEAK_DENIAL: i32 = -20;
const FULL_DENIAL: i32 = -70;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WordScale {
    Listed(usize),
    /// Degrees of one word and of its opposite, as from "very unlikely" to "very likely".
    Graded(String),
}

impl WordScale {
    pub fn is_rating(&self) -> bool {
        !matches!(self, Self::Listed(index) if *index >= RATINGS.len())
    }
}

/// A label's words, without case, accents, or a second ending such as that of "satisfecho/a".
fn folded(label: &str) -> String {
    let bare: String = label.to_lowercase().nfd().filter(|&one| !is_combining_mark(one)).collect();
    let bare = bare.replace('ß', "ss");
    let mut words: Vec<&str> =
        bare.split(|one: char| !one.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if matches!(words[..], [.., last, "a" | "e" | "o"] if last.len() > 2) {
        words.pop();
    }
    words.join(" ")
}

/// Without the endings of gender and number.
fn stem(word: &str) -> &str {
    let length = word.trim_end_matches(['a', 'e', 'o', 's']).len();
    word.get(..length.max(SHORTEST_STEM)).unwrap_or(word)
}

fn plain(label: &str) -> String {
    Vec::from_iter(folded(label).split(' ').map(stem)).join(" ")
}

#[derive(Clone, Copy, PartialEq)]
enum Qualifier {
    Degree(i32),
    Not,
    Hardly,
    NotAtAll,
    Neither,
    Filler,
}

#[derive(Clone, Copy, PartialEq)]
enum Aside {
    NonAnswer,
    NoOpinion,
    Other,
}

/// The lists of words, made plain.
struct Lexicon {
    /// For each listed scale, the step of each of its answers.
    listed: Vec<HashMap<String, i32>>,
    /// With their endings, since "málo" is not "male".
    qualifiers: HashMap<String, Qualifier>,
    opposites: Vec<(String, String)>,
    middles: HashSet<String>,
    asides: HashMap<String, Aside>,
}

fn tagged<T: Copy>(
    lists: impl IntoIterator<Item = (T, &'static str)>,
    key: fn(&str) -> String,
) -> HashMap<String, T> {
    lists
        .into_iter()
        .flat_map(|(tag, words)| words.split('|').map(move |word| (key(word), tag)))
        .collect()
}

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let degrees = DEGREES.map(|(strength, words)| (Qualifier::Degree(strength), words));
    let others = [
        (Qualifier::Filler, FILLERS),
        (Qualifier::Not, NOT),
        (Qualifier::Hardly, HARDLY),
        (Qualifier::NotAtAll, NOT_AT_ALL),
        (Qualifier::Neither, NEITHER),
    ];
    let steps = |scale: &&'static str| tagged((0..).zip(scale.split(',')), plain);
    Lexicon {
        listed: RATINGS.iter().chain(CALENDAR).map(steps).collect(),
        qualifiers: tagged(degrees.into_iter().chain(others), folded),
        opposites: OPPOSITES.map(|(low, high)| (plain(low), plain(high))).into(),
        middles: MIDDLES.split('|').map(plain).collect(),
        asides: tagged(
            [
                (Aside::NonAnswer, NON_ANSWERS),
                (Aside::NoOpinion, NO_OPINION),
                (Aside::Other, OTHER),
            ],
            plain,
        ),
    }
});

/// Two may be joined, as in "Don't know / No opinion".
fn aside(label: &str) -> Option<Aside> {
    let one = |part: &str| LEXICON.asides.get(&plain(part)).copied();
    let joined = || {
        let (first, second) = label.split_once(['/', ','])?;
        one(first).and(one(second)).map(|_| Aside::NonAnswer)
    };
    (label.len() <= LONGEST).then(|| one(label).or_else(joined)).flatten()
}

/// Such as "Don't know" or "Refused".
pub fn is_non_answer(label: &str) -> bool {
    aside(label).is_some_and(|aside| aside != Aside::Other)
}

/// "9 = Refused" as its code and its words.
fn numbered(label: &str) -> Option<(i32, &str)> {
    let end = label.find(|one: char| !one.is_ascii_digit() && one != '-').unwrap_or(label.len());
    Some((label[..end].trim_end_matches('-').parse().ok()?, &label[end..]))
}

/// Whether `label` is no point of the scale that `labels` may be on.
pub fn is_aside<'a>(label: &str, mut labels: impl Iterator<Item = &'a str>) -> bool {
    if let Some((code, _)) = numbered(label).filter(|(_, words)| is_non_answer(words)) {
        // "9 = Refused" is beside its scale, and "3 = Not sure" may be its middle.
        let points = labels.filter_map(numbered).filter(|(_, words)| !is_non_answer(words));
        let (below, above): (Vec<_>, Vec<_>) = points.partition(|(point, _)| *point < code);
        return below.is_empty() || above.is_empty();
    }
    match aside(label) {
        Some(Aside::NoOpinion) => labels.any(|other| {
            other.starts_with(char::is_numeric) || (aside(other).is_none() && is_middle(other))
        }),
        found => found.is_some(),
    }
}

pub fn is_middle(label: &str) -> bool {
    Answer::new(label).level == 0
}

/// An answer such as "not very likely", taken apart.
struct Answer {
    /// What is left without its degrees and denials. Empty for "not at all".
    core: String,
    /// Of the core itself, whether that is the high end of the scale or the low one.
    level: i32,
    is_qualified: bool,
}

impl Answer {
    fn new(label: &str) -> Self {
        let (text, label) = (folded(label), &plain(label));
        let (words, mut core, mut found) = (Vec::from_iter(text.split(' ')), vec![], vec![]);
        let mut rest = &words[..];
        while let Some(first) = rest.first() {
            let phrase = (1..=rest.len().min(LONGEST_PHRASE)).rev().find_map(|length| {
                Some((length, *LEXICON.qualifiers.get(&rest[..length].join(" "))?))
            });
            match phrase {
                Some((_, Qualifier::Filler)) => {}
                Some((_, qualifier)) => found.push(qualifier),
                None => core.push(stem(first)),
            }
            rest = &rest[phrase.map_or(1, |(length, _)| length)..];
        }
        let is_middle =
            LEXICON.middles.contains(label) || LEXICON.asides.get(label) == Some(&Aside::NoOpinion);
        let level = if is_middle { 0 } else { level_of(&found) };
        let is_qualified = found.iter().any(|&one| one != Qualifier::Not) || words[0] == "not";
        Self { core: core.join(" "), level, is_qualified }
    }

    /// On the scale whose high end is `word`.
    fn level_on(&self, word: &str) -> Option<i32> {
        let is_opposite = || {
            let prefix = self.core.strip_suffix(word).filter(|_| !word.is_empty());
            prefix.is_some_and(|prefix| OPPOSITE_PREFIXES.contains(&prefix))
                || LEXICON.opposites.iter().any(|(low, high)| *low == self.core && high == word)
        };
        if self.level == 0 || self.core == word || (self.core.is_empty() && self.is_qualified) {
            Some(self.level)
        } else {
            is_opposite().then_some(-self.level)
        }
    }

    /// The high end of its scale, as far as it alone shows that.
    fn high_end(&self) -> &str {
        let listed = LEXICON.opposites.iter().find(|(low, _)| *low == self.core);
        let unprefixed = || ["dis", "un"].iter().find_map(|not| self.core.strip_prefix(not));
        listed.map(|(_, high)| high.as_str()).or_else(unprefixed).unwrap_or(&self.core)
    }
}

/// Order matters: "pas tout à fait" is a weak denial, and "helemaal niet" a strong one.
fn level_of(qualifiers: &[Qualifier]) -> i32 {
    use Qualifier::{Degree, Hardly, Neither, Not, NotAtAll};
    let denials = qualifiers.iter().filter(|&&one| one == Not).count();
    match *qualifiers {
        _ if qualifiers.contains(&Neither) || denials > 1 => 0,
        _ if qualifiers.contains(&NotAtAll) => FULL_DENIAL,
        [Not] => -UNQUALIFIED,
        [Not, ..] | [Hardly, ..] => WEAK_DENIAL,
        [Degree(strength), .., Not | Hardly] => -strength,
        // In "very slightly" and "very much", the first word moves the second a little further out.
        [Degree(first), Degree(second), ..] => {
            second + (first - UNQUALIFIED) / 4 * (second - UNQUALIFIED).signum()
        }
        [Degree(strength), ..] => strength,
        _ => UNQUALIFIED,
    }
}

fn graded(labels: &[&str]) -> Option<(WordScale, Vec<i32>)> {
    let answers: Vec<Answer> = labels.iter().map(|label| Answer::new(label)).collect();
    let on = |word: &str| {
        // Two opposites alone, such as "known" and "unknown", are no scale, and nor are "yes" and "no".
        let is_scale = (answers.len() > 2 && !word.is_empty())
            || answers.iter().any(|answer| answer.level != 0 && answer.is_qualified)
            || (answers.iter().any(|answer| answer.level == 0) && !word.is_empty())
            || LEXICON.opposites.iter().any(|(low, high)| high == word && low.ends_with(word));
        let levels = answers.iter().map(|answer| answer.level_on(word));
        let levels: Vec<i32> = levels.collect::<Option<_>>().filter(|_| is_scale)?;
        levels
            .iter()
            .any(|&level| level != levels[0])
            .then(|| (WordScale::Graded(word.into()), levels))
    };
    let sides = || answers.iter().filter(|answer| answer.level != 0);
    sides().map(Answer::high_end).chain(sides().map(|answer| answer.core.as_str())).find_map(on)
}

/// The scale that all of the labels are on, with the level of each.
pub fn word_scale<'a>(labels: impl Iterator<Item = &'a str>) -> Option<(WordScale, Vec<i32>)> {
    let labels = labels.map(|label| Some(label).filter(|label| label.len() <= LONGEST));
    let labels: Vec<&str> = labels.collect::<Option<_>>()?;
    let keys: Vec<String> = labels.iter().map(|label| plain(label)).collect();
    let listed = |(index, steps): (usize, &HashMap<String, i32>)| {
        let levels = keys.iter().map(|key| steps.get(key).copied());
        Some((WordScale::Listed(index), levels.collect::<Option<_>>()?))
    };
    LEXICON.listed.iter().enumerate().find_map(listed).or_else(|| graded(&labels))
}

/// The end of a scale that a label names by itself: the low one for "Never" or "No pain".
pub fn end_named(label: &str) -> Option<Ordering> {
    let key = plain(label);
    let listed = LEXICON.listed[..RATINGS.len()].iter().find_map(|steps| {
        let (step, top) = (*steps.get(&key)?, *steps.values().max()?);
        Some((2 * step).cmp(&top))
    });
    let answer = Answer::new(label);
    let graded = || {
        let level = answer.level_on(answer.high_end())?;
        (level != UNQUALIFIED).then(|| level.cmp(&0))
    };
    listed.or_else(graded).filter(|end| end.is_ne())
}
