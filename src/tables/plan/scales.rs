//! Noticing a block of columns that share one rating scale.

use std::collections::{BTreeMap, BTreeSet};

use dagsmith_core::dataset::Kind;

use super::column_plan::ColumnPlan;
use crate::guesses::{WordScale, is_aside, point_of, points, word_scale};

/// Fewer columns than this may share their codes by chance.
const FEWEST_COLUMNS: usize = 3;
const LEVELS: std::ops::RangeInclusive<usize> = 4..=11;

pub struct Scale {
    /// Places in the table.
    pub columns: Vec<usize>,
    /// Every point that one of them has, lowest first.
    pub order: Vec<String>,
    /// Whether words stand for its end digits. Columns can differ in which way round they do.
    pub has_end_words: bool,
    /// Whether it has nothing but digits, which could also be codes.
    pub is_bare: bool,
}

/// What the columns of one block have in common. Digits share a scale if they share its top.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Wording {
    Digits(i32),
    EndWords(i32),
    Words(WordScale),
}

/// Some columns, and their points with the level of each.
type Block<'a> = (Vec<usize>, Vec<(i32, &'a str)>);

fn levels_of(names: &[&str]) -> Option<(Wording, Vec<i32>)> {
    let own: Vec<i32> = names.iter().filter_map(|name| point_of(name)).collect();
    // "Ward 1" and "Ward 2" are names.
    let words = |name: &str| name.replace(|one: char| !one.is_alphabetic(), "").replace('s', "");
    let are_names = || names.iter().all(|name| words(name) == words(names[0]));
    match own.iter().copied().max() {
        Some(top) if own.len() == names.len() => {
            let is_scale = (words(names[0]).is_empty() || !are_names())
                && BTreeSet::from_iter(&own).len() == own.len();
            is_scale.then_some((Wording::Digits(top), own))
        }
        Some(top) => {
            // The file or the user may have put the ends the other way round.
            let mut levels = points(names)?;
            levels.sort_unstable();
            Some((Wording::EndWords(top), levels))
        }
        None => word_scale(names.iter().copied())
            .filter(|(scale, _)| scale.is_rating())
            .map(|(scale, levels)| (Wording::Words(scale), levels)),
    }
}

/// A column's states, without "Don't know" and its like.
pub fn answers_of(column: &ColumnPlan) -> Vec<&str> {
    let names = || column.states.iter().map(|state| state.name.as_str());
    names().filter(|name| !is_aside(name, names())).collect()
}

/// The blocks of categories that could be ordered scales.
pub fn scales(columns: &[ColumnPlan]) -> Vec<Scale> {
    let mut blocks: BTreeMap<Wording, Block> = BTreeMap::new();
    let may_be_scale = |column: &ColumnPlan| {
        column.included && column.kind == Kind::Category && column.states.len() <= 2 * LEVELS.end()
    };
    for (index, column) in columns.iter().enumerate().filter(|(_, column)| may_be_scale(column)) {
        let names = answers_of(column);
        let found = (names.len() >= 3).then(|| levels_of(&names)).flatten();
        let Some((wording, levels)) = found else { continue };
        let (columns, states) = blocks.entry(wording).or_default();
        columns.push(index);
        states.extend(levels.into_iter().zip(names));
    }
    let scale = |(wording, (columns, mut states)): (Wording, Block)| {
        states.sort_unstable();
        states.dedup();
        let levels = states.chunk_by(|a, b| a.0 == b.0).count();
        let order: Vec<String> = states.into_iter().map(|(_, name)| name.into()).collect();
        let has_end_words = matches!(wording, Wording::EndWords(_));
        let is_bare = !order.iter().any(|name| name.contains(char::is_alphabetic));
        (columns.len() >= FEWEST_COLUMNS && LEVELS.contains(&levels)).then_some(Scale {
            columns,
            order,
            has_end_words,
            is_bare,
        })
    };
    blocks.into_iter().filter_map(scale).collect()
}
