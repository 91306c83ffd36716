//! Two variables' rows as a cross-table, a scatter plot or box plots.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use serde::Serialize;
use ts_rs::TS;

use super::cells::Cells;

/// A number with more values than this is rounded to so many steps, which also keeps single rows out of a report.
const GRID: usize = 40;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Boxes {
    /// The variable that is the number.
    pub number: String,
    pub states: Vec<StateBox>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct StateBox {
    pub state: String,
    pub rows: u32,
    /// The 5th, 25th, 50th, 75th and 95th.
    pub percentiles: [f64; 5],
}

pub fn counts(first: &Cells, second: &Cells) -> Option<IndexMap<String, IndexMap<String, u32>>> {
    if first.variable.continuous || second.variable.continuous {
        return None;
    }
    let mut table = vec![vec![0; second.states().count()]; first.states().count()];
    first.lines().for_each(|(line, rows)| table[first.state(line)][second.state(line)] += rows);
    let shown = |cells: &Cells| {
        cells.variable.answers().len()
            + usize::from(cells.lines().any(|(line, _)| cells.is_blank(line)))
    };
    let columns = shown(second);
    let row =
        |counts: Vec<u32>| second.states().map(String::from).zip(counts).take(columns).collect();
    Some(
        first
            .states()
            .map(String::from)
            .zip(table.into_iter().map(row))
            .take(shown(first))
            .collect(),
    )
}

/// A line's number, rounded in the model's units, so that a skewed one has finer steps where its rows are.
fn rounding<'a>(cells: &'a Cells) -> impl Fn(usize) -> Option<f64> + 'a {
    let numbers = cells.lines().filter_map(|(line, _)| cells.standard(line));
    let (low, high) =
        numbers.clone().fold((f64::MAX, f64::MIN), |(low, high), x| (low.min(x), high.max(x)));
    let mut distinct = BTreeSet::new();
    let has_many =
        numbers.into_iter().any(|x| distinct.insert(x.to_bits()) && distinct.len() > GRID);
    let step = (high - low) / GRID as f64;
    let rounded =
        move |x: f64| low + step * (((x - low) / step).floor().min(GRID as f64 - 1.0) + 0.5);
    move |line| {
        if has_many {
            Some(cells.original(rounded(cells.standard(line)?)))
        } else {
            cells.number(line)
        }
    }
}

pub fn points(first: &Cells, second: &Cells) -> Option<Vec<[f64; 3]>> {
    if !(first.variable.continuous && second.variable.continuous) {
        return None;
    }
    let (across, up, mut found) = (rounding(first), rounding(second), BTreeMap::<_, u32>::new());
    for (line, rows) in first.lines() {
        if let Some((x, y)) = across(line).zip(up(line)) {
            *found.entry([x, y].map(f64::to_bits)).or_default() += rows;
        }
    }
    Some(
        found
            .into_iter()
            .map(|([x, y], rows)| [f64::from_bits(x), f64::from_bits(y), rows.into()])
            .collect(),
    )
}

pub fn boxes(number: &Cells, category: &Cells) -> Option<Boxes> {
    if !number.variable.continuous || category.variable.continuous {
        return None;
    }
    let mut by_state = vec![Vec::new(); category.states().count()];
    for (line, rows) in number.lines() {
        by_state[category.state(line)].extend(number.number(line).map(|x| (x, rows)));
    }
    let summary = |(state, mut values): (&str, Vec<(f64, u32)>)| {
        values.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut rows = 0;
        let reached: Vec<u32> = values
            .iter()
            .map(|value| {
                rows += value.1;
                rows
            })
            .collect();
        let percentile = |share: f64| {
            values[reached.partition_point(|&below| f64::from(below) < share * f64::from(rows))].0
        };
        (rows > 0).then(|| StateBox {
            state: state.into(),
            rows,
            percentiles: [0.05, 0.25, 0.5, 0.75, 0.95].map(percentile),
        })
    };
    Some(Boxes {
        number: number.variable.name.clone(),
        states: category.states().zip(by_state).filter_map(summary).collect(),
    })
}
