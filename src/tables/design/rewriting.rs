//! Tables that are made from one with several rows for each person.

use std::sync::Arc;

use dagsmith_core::dataset::Kind;

use super::people::trait_lines;
use super::sequence::Sequence;
use super::signals::Column;
use crate::cells::Decimal;
use crate::guesses::Heading;
use crate::plan::{Plan, Value};
use crate::table::{Table, TextColumn};

/// For each person the line of a trait's value. An age that rises from visit to visit is a trait too, as it first was.
fn trait_or_age(people: &[u32], (column, plan): Column) -> Option<Vec<Option<usize>>> {
    let youngest = |places: &[usize]| {
        let ages =
            places.iter().filter_map(|&at| Some((plan.value(column.text_in(at)).number(&[])?, at)));
        ages.min_by(|a, b| a.0.total_cmp(&b.0)).map(|own| own.1)
    };
    let places = Vec::from_iter(0..people.len());
    let ages = || places.chunk_by(|&a, &b| people[a] == people[b]).map(youngest).collect();
    let is_age = plan.kind == Kind::Number && Heading::new(&column.name).has(&["age"]);
    trait_lines(people, column, plan).or_else(|| is_age.then(ages))
}

/// Gives each person's traits to all their rows, in a table whose lines are the places of the sequence. Returns the columns
/// that changed, and for each line whether it holds nothing but traits, as a record's first row does in REDCap.
pub fn carry_traits(table: &mut Table, plan: &Plan, people: &[u32]) -> (Vec<usize>, Vec<bool>) {
    let (mut carried, mut is_baseline, mut has_readings) =
        (Vec::new(), vec![true; people.len()], false);
    for (index, own) in plan.included() {
        let column = &table.columns[index];
        let Some(lines) = trait_or_age(people, (column, own)) else {
            let cells = is_baseline.iter_mut().enumerate();
            cells.for_each(|(line, is)| *is &= own.is_gap(column.text_in(line)));
            has_readings = true;
            continue;
        };
        let lines =
            Vec::from_iter((0..people.len()).map(|at| lines[people[at] as usize].unwrap_or(at)));
        if (0..people.len())
            .any(|at| own.value(column.text_in(at)) != own.value(column.text_in(lines[at])))
        {
            table.columns[index] = Arc::new(column.with_rows(&lines));
            carried.push(index);
        }
    }
    is_baseline.iter_mut().for_each(|is| *is &= has_readings && !carried.is_empty());
    (carried, is_baseline)
}

/// A number's mean, the level of a scale that is nearest to its mean, or a category's commonest state.
fn typical((column, plan): Column, lines: &[usize]) -> String {
    let values = lines.iter().map(|&line| (plan.value(column.text_in(line)), line));
    let values = Vec::from_iter(values.filter(|own| own.0 != Value::Gap));
    let place = |value: Value| if let Value::State(state) = value { state as f64 } else { 0.0 };
    let numbers = Vec::from_iter(values.iter().filter_map(|own| own.0.number(&[])));
    if numbers.iter().any(|&own| own != numbers[0]) {
        let mean = (numbers.iter().sum::<f64>() / numbers.len() as f64) as f32;
        let mark = if plan.vocabulary.decimal() == Decimal::Comma { "," } else { "." };
        return plan
            .vocabulary
            .notation
            .label(mean.to_string().parse().unwrap_or(0.0))
            .replace('.', mark);
    }
    let mean = values.iter().map(|own| place(own.0)).sum::<f64>() / values.len() as f64;
    let mut counts = vec![0.0; plan.states.len().max(1)];
    values.iter().for_each(|own| counts[place(own.0) as usize] += 1.0);
    let merit = |value: Value| match plan.kind {
        Kind::Ordered => (-(place(value) - mean).abs(), place(value)),
        _ => (counts[place(value) as usize], place(value)),
    };
    let best = values.iter().reduce(|a, b| if merit(b.0) > merit(a.0) { b } else { a });
    column.text_in(best.map_or(lines[0], |own| own.1)).into()
}

/// A row for each person.
pub fn between_people(
    table: &Table,
    plan: &Plan,
    Sequence { lines, people, .. }: &Sequence,
) -> Table {
    let of_column = |(column, own): (&Arc<TextColumn>, _)| {
        let mut rest = &lines[..];
        let of_person =
            |run: &[u32]| typical((column, own), rest.split_off(..run.len()).unwrap_or_default());
        let texts = Vec::from_iter(people.chunk_by(|a, b| a == b).map(of_person));
        column.with_texts(texts.iter().map(String::as_str))
    };
    Table::new(table.columns.iter().zip(&plan.columns).map(of_column).collect())
}
