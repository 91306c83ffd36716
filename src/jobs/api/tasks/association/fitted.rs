//! The fitted curves of one variable along another, in the table's units, and their shape in a word.

use dagsmith_model::{Curve, Relation};
use serde::Serialize;
use ts_rs::TS;

use super::cells::Cells;

/// A category's shares are given in this many runs of a number's rows.
const RUNS: u32 = 10;

mirror! {
    #[serde(rename_all = "kebab-case")]
    Course = dagsmith_model::Course { Rises, Falls, UShaped, Peaked, Wavy, Level }
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FittedRelation {
    /// Empty if the first is a category. The other variables are as the rows have them, except for one that is held.
    pub curves: Vec<FittedCurve>,
    /// Whether it has a curve beyond what the logarithms give.
    pub curved: bool,
    /// The given variables that change it. The first is held at some values, each with a curve of its own.
    pub depends_on: Vec<String>,
    /// Those of the two whose logarithm is taken.
    pub logarithms: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FittedCurve {
    /// If the second is a category: the state whose probability this is. For a number it is its typical value.
    pub state: Option<String>,
    /// A state or a number.
    #[ts(type = "string | number | null")]
    pub held_at: Option<serde_json::Value>,
    pub course: Course,
    pub points: Vec<[f64; 2]>,
    /// With a `state`, in runs of rows: their median of the first, their share with that state, and their number.
    pub shares: Vec<[f64; 3]>,
}

fn shares(
    number: &Cells,
    category: &Cells,
    state: usize,
    is_in: impl Fn(usize) -> bool,
) -> Vec<[f64; 3]> {
    let known = number.lines().filter(|&(line, _)| !category.is_blank(line) && is_in(line));
    let mut rows = Vec::from_iter(known.filter_map(|(line, rows)| {
        Some((number.number(line)?, category.state(line) == state, rows))
    }));
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    let total: u32 = rows.iter().map(|own| own.2).sum();
    let (mut runs, mut run) = (Vec::new(), (0, 0, None));
    for ties in rows.chunk_by(|a, b| a.0 == b.0) {
        ties.iter().for_each(|&(_, is_met, rows)| {
            (run.0, run.1) = (run.0 + rows, run.1 + u32::from(is_met) * rows)
        });
        run.2 = run.2.or((2 * run.0 >= total / RUNS).then_some(ties[0].0));
        if let (size, met, Some(median)) = run
            && (size >= total / RUNS || rows.last().is_some_and(|last| last.0 == ties[0].0))
        {
            runs.push([median, f64::from(met) / f64::from(size), size.into()]);
            run = (0, 0, None);
        }
    }
    runs
}

impl FittedRelation {
    pub fn new(relation: &Relation, [first, second]: [&Cells; 2], modifiers: &[Cells]) -> Self {
        let curve = |&Curve { state, held, ref heights, course }: &Curve| {
            let held = modifiers.first().zip(held);
            let point = |(&x, &y): (&f64, &f64)| {
                [first.original(x), if state.is_some() { y } else { second.original(y) }]
            };
            // Rows go with a state that is held, or with the side of the mean on which a number is held.
            let is_in = |line: usize| {
                held.is_none_or(|(by, held)| match by.standard(line) {
                    Some(own) => (own > 0.0) == (held > 0.0),
                    None => !by.variable.continuous && by.state(line) == held as usize,
                })
            };
            FittedCurve {
                state: state.map(|state| second.variable.states[state].clone()),
                held_at: held.map(|(by, held)| match by.variable.continuous {
                    true => by.original(held).into(),
                    false => by.variable.states[held as usize].clone().into(),
                }),
                course: course.into(),
                points: relation.places.iter().zip(heights).map(point).collect(),
                shares: state.map_or_else(Vec::new, |state| shares(first, second, state, is_in)),
            }
        };
        let name = |cells: &Cells| cells.variable.name.clone();
        Self {
            curves: relation
                .curves
                .iter()
                .filter(|_| first.variable.continuous)
                .map(curve)
                .collect(),
            curved: relation.is_curved,
            depends_on: modifiers.iter().map(name).collect(),
            logarithms: [first, second]
                .into_iter()
                .filter(|own| own.is_logarithmic())
                .map(name)
                .collect(),
        }
    }
}
