//! Texts that were read as other than they are written, and orders that were guessed or are not known.

use std::collections::BTreeMap;

use dagsmith_core::dataset::Kind;
use dagsmith_tables::guesses::Order;
use dagsmith_tables::plan::{ColumnPlan, answers_of};

use super::warning::{Warning, quoted};
use crate::api::inputs::{ColumnChoice, Prepare, Prepared};

/// The most stand-ins that a message lists.
const LISTED: usize = 3;

fn for_columns(
    prepared: &Prepared,
    columns: &[usize],
    choice: impl Fn(&ColumnPlan) -> ColumnChoice,
) -> Prepare {
    let own =
        |&index: &usize| (prepared.names_of(index).0.into(), choice(&prepared.plan.columns[index]));
    Prepare { columns: Some(columns.iter().map(own).collect()), ..Prepare::default() }
}

/// Such as `column "a" has`, or `3 columns, starting with "a", have`.
fn have(prepared: &Prepared, columns: &[usize]) -> Option<String> {
    let name = prepared.names_of(*columns.first()?).1;
    Some(match columns.len() {
        1 => format!("column \"{name}\" has"),
        count => format!("{count} columns, starting with \"{name}\", have"),
    })
}

fn those(prepared: &Prepared, test: impl Fn(&ColumnPlan) -> bool) -> Vec<usize> {
    prepared.plan.included().filter(|(_, column)| test(column)).map(|(index, _)| index).collect()
}

fn ticks(prepared: &Prepared) -> Option<Warning> {
    let columns = those(prepared, |column| column.guesses.is_ticked);
    let message = format!("{} one text or a blank, read as yes and no", have(prepared, &columns)?);
    let blank = |_: &ColumnPlan| ColumnChoice {
        missing_markers: Some(vec![String::new()]),
        ..ColumnChoice::default()
    };
    Some(
        Warning::new("ticks", message)
            .offering("Blanks are gaps", for_columns(prepared, &columns, blank)),
    )
}

fn in_order(states: impl IntoIterator<Item = impl Into<String>>) -> ColumnChoice {
    ColumnChoice {
        order: Some(states.into_iter().map(Into::into).collect()),
        ..ColumnChoice::default()
    }
}

/// One warning for each pair of words.
fn end_words(prepared: &Prepared) -> impl Iterator<Item = Warning> {
    let mut by_ends: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for index in those(prepared, |column| column.order == Order::EndWords) {
        let answers = answers_of(&prepared.plan.columns[index]);
        by_ends.entry((answers[0], answers[answers.len() - 1])).or_default().push(index);
    }
    let swapped = |column: &ColumnPlan| {
        let mut answers = answers_of(column);
        let last = answers.len() - 1;
        answers.swap(0, last);
        in_order(answers)
    };
    by_ends.into_iter().filter_map(move |((low, high), columns)| {
        let message = format!(
            "{} words at the ends of a scale in digits; \"{low}\" is read as its lowest point and \"{high}\" as its highest",
            have(prepared, &columns)?
        );
        Some(Warning::new("scale-ends", message).offering("Swap the ends", for_columns(prepared, &columns, swapped)))
    })
}

fn unknown_order(names: (&str, &str), column: &ColumnPlan) -> Option<Warning> {
    let states = || column.states.iter().map(|state| &state.name);
    let listed = quoted(states())
        .filter(|_| column.kind == Kind::Ordered && column.order == Order::Unknown)?;
    let what = format!(
        "is to be an ordered scale, but the order of {listed} is not known, so it is read as a category until you give it one"
    );
    Some(
        Warning::about(names, "unknown-order", what)
            .offering_for_column("That is the order", in_order(states())),
    )
}

fn stand_ins(names: (&str, &str), column: &ColumnPlan) -> Option<Warning> {
    let found = Some(&column.vocabulary.stand_ins)
        .filter(|found| column.kind == Kind::Number && !found.is_empty())?;
    let pairs = found.iter().take(LISTED).map(|(text, number)| format!("\"{text}\" as {number}"));
    let more = if found.len() > LISTED { ", and others likewise" } else { "" };
    let what =
        format!("has texts that are read as numbers: {}{more}", Vec::from_iter(pairs).join(", "));
    let literal = ColumnChoice { stands_for: Some(BTreeMap::new()), ..ColumnChoice::default() };
    let markers = column.markers.iter().map(|(text, _)| text).chain(found.keys());
    let gaps =
        ColumnChoice { missing_markers: Some(markers.cloned().collect()), ..literal.clone() };
    Some(
        Warning::about(names, "text-as-number", what)
            .offering_for_column("Read as written", literal)
            .offering_for_column("They mark gaps", gaps),
    )
}

fn trailing_minus(names: (&str, &str), column: &ColumnPlan) -> Option<Warning> {
    let literal = ColumnChoice { trailing_minus: Some(false), ..ColumnChoice::default() };
    column.vocabulary.has_trailing_minus().then(|| {
        Warning::about(
            names,
            "trailing-minus",
            "has numbers with a minus behind them, read as negative",
        )
        .offering_for_column("Read as written", literal)
    })
}

pub fn value_warnings(prepared: &Prepared) -> impl Iterator<Item = Warning> {
    let of_columns = prepared.plan.included().flat_map(|(index, column)| {
        [unknown_order, stand_ins, trailing_minus]
            .map(|warning| warning(prepared.names_of(index), column))
    });
    ticks(prepared).into_iter().chain(end_words(prepared)).chain(of_columns.flatten())
}
