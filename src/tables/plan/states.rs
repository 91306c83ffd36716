//! From a column's texts to its states: merging spellings, and putting them in order.

use std::collections::BTreeMap;

use dagsmith_core::dataset::{Kind, MAX_STATES};

use crate::cells::{Notation, are_slips, hour_on, spelling_key, tidy};
use crate::choices::ColumnOptions;
use crate::guesses::{Order, is_aside, natural_order, sort_naturally};

#[derive(Clone, Debug, Default)]
pub struct State {
    pub name: String,
    pub rows: u32,
    /// The cell texts that it stands for.
    pub spellings: Vec<String>,
    /// The states that the user merged or renamed into it.
    pub merged_from: Vec<String>,
}

/// Which spellings of one text become one state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Merging {
    None,
    /// Those that differ in case stay apart, unless one looks like a slip for the other.
    Slips,
    All,
}

struct Spelling<'a> {
    text: &'a str,
    rows: u32,
    name: String,
    key: String,
}

impl<'a> Spelling<'a> {
    fn new((text, rows): (&'a str, u32), merging: Merging, numbers: Option<&Notation>) -> Self {
        let number = numbers.and_then(|notation| notation.parse_bare(text));
        let (name, key) = match number.filter(|value| value.abs() < 1e15) {
            _ if merging == Merging::None => (text.into(), text.into()),
            Some(value) if text.trim().bytes().all(|letter| letter.is_ascii_digit()) => {
                (tidy(text), value.to_string())
            }
            Some(value) => (value.to_string(), value.to_string()),
            None => (tidy(text), spelling_key(&tidy(text))),
        };
        Self { text, rows, name, key }
    }
}

/// A state takes its most common spelling.
fn state_of(spellings: &[Spelling]) -> State {
    let mut names: BTreeMap<&str, u32> = BTreeMap::new();
    spellings.iter().for_each(|one| *names.entry(&one.name).or_default() += one.rows);
    let mut texts: Vec<String> = spellings.iter().map(|one| one.text.into()).collect();
    texts.sort_by(|a, b| natural_order(a, b));
    texts.dedup();
    let commonest = names.iter().rev().max_by_key(|&(_, rows)| rows);
    State {
        name: commonest.map(|(&name, _)| name.into()).unwrap_or_default(),
        rows: names.values().sum(),
        spellings: texts,
        merged_from: Vec::new(),
    }
}

/// One state for each text, or for each group of texts that are spellings of one word or of one
/// number. Also gives the names of some that differ only in case and were kept apart.
pub fn group(
    labels: &[(&str, u32)],
    merging: Merging,
    numbers: Option<&Notation>,
) -> (Vec<State>, Vec<String>) {
    let mut groups: BTreeMap<String, Vec<Spelling>> = BTreeMap::new();
    for spelling in labels.iter().map(|&label| Spelling::new(label, merging, numbers)) {
        let key = if merging == Merging::None {
            spelling.key.clone()
        } else {
            spelling.key.to_lowercase()
        };
        groups.entry(key).or_default().push(spelling);
    }
    let (stand_alone, mut states, mut kept_apart) = (groups.len() == 1, Vec::new(), Vec::new());
    for mut spellings in groups.into_values() {
        spellings.sort_by(|a, b| a.key.cmp(&b.key));
        let cases = || spellings.chunk_by(|a, b| a.key == b.key);
        let counted: Vec<(&str, u32)> =
            cases().map(|same| (&*same[0].key, same.iter().map(|one| one.rows).sum())).collect();
        if counted.len() == 1 || merging == Merging::All || are_slips(&counted, stand_alone) {
            states.push(state_of(&spellings));
        } else {
            states.extend(cases().map(state_of));
            kept_apart = cases().map(|same| state_of(same).name).collect();
        }
    }
    (states, kept_apart)
}

/// A tick and a blank, as "yes" and "no".
pub fn ticks(labels: &[(&str, u32)]) -> Vec<State> {
    let state = |(name, is_blank): (&str, bool)| {
        let own = || labels.iter().filter(move |(text, _)| text.trim().is_empty() == is_blank);
        let spellings = own().map(|&(text, _)| text.into()).collect();
        State {
            name: name.into(),
            rows: own().map(|(_, rows)| rows).sum(),
            spellings,
            merged_from: Vec::new(),
        }
    };
    [("no", true), ("yes", false)].into_iter().map(state).filter(|state| state.rows > 0).collect()
}

/// Applies the user's merges, then orders: as the user says, then as the file declares, then naturally.
pub fn arrange(
    states: Vec<State>,
    options: &ColumnOptions,
    declared: &[String],
    notation: &Notation,
) -> (Vec<State>, Order) {
    let mut merged: BTreeMap<String, State> = BTreeMap::new();
    for state in states {
        let name = options.merge.get(&state.name).unwrap_or(&state.name).clone();
        let target =
            merged.entry(name.clone()).or_insert_with(|| State { name, ..State::default() });
        target.rows += state.rows;
        target.spellings.extend(state.spellings);
        target.merged_from.extend(options.merge.contains_key(&state.name).then_some(state.name));
    }
    let mut names: Vec<String> = merged.keys().cloned().collect();
    let mut order = Order::Unknown;
    if names.len() <= MAX_STATES {
        order = sort_naturally(&mut names);
        if let Some(clock) = notation.clock {
            let hour = |name: &String| hour_on(clock, name).unwrap_or(f64::INFINITY);
            names.sort_by(|a, b| hour(a).total_cmp(&hour(b)));
        }
    }
    let placed = options.order.iter().chain(declared);
    let mut states: Vec<State> = placed.filter_map(|name| merged.remove(name)).collect();
    let is_beside = |name: &String| is_aside(name, names.iter().map(String::as_str));
    if options.kind == Some(Kind::Ordered) && merged.keys().any(is_beside) {
        order = Order::Unknown;
    } else if merged.len() < 2
        || names.len() < 3
        || (order == Order::EndWords && !states.is_empty())
    {
        // One state that is left over has only one place to go, and two alone have no steps to get wrong.
        order = Order::Known;
    }
    states.extend(names.iter().filter_map(|name| merged.remove(name)));
    (states, order)
}
