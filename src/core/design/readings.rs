//! The readings of a centred dataset as real columns: a number, or an indicator of a state.

use crate::dataset::{Centring, Dataset, Nuisance, Values};
use crate::math::add_multiple;

/// This much of an indicator stays as it was, so that a state which nobody enters or leaves still varies.
const LEFT_IN: f64 = 1e-4;

pub struct Column {
    pub variable: usize,
    pub state: Option<usize>,
    /// By line, about the person's level, and with 0 for an outlier.
    pub values: Vec<f64>,
    /// By person.
    pub levels: Vec<f64>,
    /// What is to be added in each line, if anything.
    pub correction: Vec<f64>,
}

/// The states that occur, of which the first has no column.
pub fn states_of(dataset: &Dataset, variable: usize) -> impl Iterator<Item = usize> + '_ {
    (0..dataset.arity(variable)).filter(move |&state| dataset.state_counts(variable)[state] > 0)
}

pub fn columns_of(dataset: &Dataset, centring: &Centring, variable: usize) -> Vec<Column> {
    let (own, design) = (dataset.values(variable), dataset.design());
    let column =
        |state, values, levels| Column { variable, state, values, levels, correction: Vec::new() };
    let lines = 0..dataset.lines();
    if dataset.schema().is_continuous(variable) {
        let (by, levels) = (&centring.normalizers[variable], &centring.levels[variable]);
        let value = |line| if own.is_outlier(line, by) { 0.0 } else { own.standard(line, by) };
        let levels = design.first_rows().into_iter().filter_map(|row| levels.get(row).copied());
        return vec![column(None, lines.map(value).collect(), levels.collect())];
    }
    let indicator = |state: usize| {
        let cell = |line| (dataset.row_of(line), f64::from(usize::from(own.codes[line]) == state));
        let cells: Vec<(usize, f64)> = lines.clone().map(cell).collect();
        let fit = Nuisance::fit(design, &cells);
        let share =
            f64::from(dataset.state_counts(variable)[state]) / f64::from(dataset.total_count());
        let left =
            cells.iter().map(|&(row, is_met)| is_met - share - (1.0 - LEFT_IN) * fit.at(row));
        column(Some(state), left.collect(), fit.levels)
    };
    states_of(dataset, variable).skip(1).map(indicator).collect()
}

/// A variable's values with its `columns`, and their corrections, in the place of its own.
pub fn values_of(
    dataset: &Dataset,
    centring: &Centring,
    variable: usize,
    columns: &[Column],
) -> Values {
    let (mut own, by) = (dataset.values(variable).clone(), &centring.normalizers[variable]);
    for Column { state, values, correction, .. } in columns {
        let Some(state) = *state else {
            let corrected = own.numbers.iter_mut().zip(correction);
            corrected.for_each(|(number, more)| *number = by.original(by.standard(*number) + more));
            continue;
        };
        own.indicators.resize(dataset.arity(variable), vec![0.0; dataset.lines()]);
        let first = states_of(dataset, variable).next().unwrap_or(0);
        for part in [values, correction] {
            add_multiple(&mut own.indicators[state], 1.0, part);
            add_multiple(&mut own.indicators[first], -1.0, part);
        }
    }
    own
}
