//! The columns with few values that are quantities all the same: the items of a rating scale, and counts.

use dagsmith_core::dataset::{Kind, Rows};
use dagsmith_core::math::{ln_chi_squared_tail, x_ln_x};

use super::column_plan::{ColumnPlan, Value};
use super::scales::{Scale, scales};
use crate::choices::ColumnOptions;
use crate::guesses::{Heading, is_count};
use crate::table::Table;

/// A block of digits is judged by its first columns, from the pairs whose association has a p-value under this.
const MOST_PAIRED: usize = 16;
const CLEAR: f64 = 1e-6;

/// Of two columns' states in their order: the G² statistic, the part of it that a correlation explains, and its degrees of
/// freedom.
fn association(counts: &[Vec<f64>]) -> (f64, f64, f64) {
    let cells = || {
        counts.iter().enumerate().flat_map(|(a, row)| {
            row.iter().enumerate().map(move |(b, &rows)| (a as f64, b as f64, rows))
        })
    };
    let sum =
        |term: &dyn Fn(f64, f64) -> f64| cells().map(|(a, b, rows)| rows * term(a, b)).sum::<f64>();
    let (total, x, y) = (sum(&|_, _| 1.0), sum(&|a, _| a), sum(&|_, b| b));
    let covariance = sum(&|a, b| a * b) - x * y / total;
    let squared = covariance * covariance
        / ((sum(&|a, _| a * a) - x * x / total) * (sum(&|_, b| b * b) - y * y / total));
    let down = counts.iter().map(|row| x_ln_x(row.iter().sum()));
    let across = (0..counts[0].len()).map(|b| x_ln_x(counts.iter().map(|row| row[b]).sum()));
    let information = cells().map(|cell| x_ln_x(cell.2)).sum::<f64>() + x_ln_x(total)
        - down.chain(across).sum::<f64>();
    (
        2.0 * information,
        -total * libm::log(1.0 - squared.min(0.999)),
        ((counts.len() - 1) * (counts[0].len() - 1)) as f64,
    )
}

/// Whether correlations make most of each column's strongest association, as they do among items and not among codes.
fn go_together_in_order(
    table: &Table,
    columns: &[ColumnPlan],
    block: &[usize],
    rows: &Rows,
) -> bool {
    let block = &block[..block.len().min(MOST_PAIRED)];
    let states = |&index: &usize| -> Vec<Value> { columns[index].values(&table.columns[index]) };
    let (states, mut strongest): (Vec<_>, _) =
        (block.iter().map(states).collect(), vec![(0.0, 0.0); block.len()]);
    for (a, b) in (0..block.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let mut counts =
            vec![vec![0.0; columns[block[b]].states.len()]; columns[block[a]].states.len()];
        for (line, weight) in rows.weighted() {
            if let [Value::State(x), Value::State(y)] =
                [a, b].map(|own| states[own][table.columns[block[own]].code(line)])
            {
                counts[x][y] += f64::from(weight);
            }
        }
        let (statistic, straight, degrees) = association(&counts);
        let is_clear = ln_chi_squared_tail(statistic, degrees) < libm::log(CLEAR);
        for own in [a, b] {
            if is_clear && statistic - degrees > strongest[own].0 {
                strongest[own] = (statistic - degrees, straight);
            }
        }
    }
    strongest.iter().map(|(all, straight)| 2.0 * straight - all).sum::<f64>() >= 0.0
}

/// Digits from 0 are how programs code categories, so they also need the names of items, as `phq1` and `phq2` are.
fn is_sure(table: &Table, columns: &[ColumnPlan], scale: &Scale, rows: &Rows) -> bool {
    let names = || scale.columns.iter().map(|&index| table.columns[index].name.as_str());
    let stem = |name: &'_ str| {
        name.split(|letter: char| !letter.is_alphabetic()).next().map(str::to_owned)
    };
    let has_twin = |name: &&str| {
        names().filter(|other| stem(other) == stem(name) && other.len() > 3).count() > 2
    };
    let are_items = scale.order[0] != "0"
        || 2 * names().take(MOST_PAIRED).filter(has_twin).count() > names().len().min(MOST_PAIRED);
    let are_kinds =
        2 * names().filter(|name| Heading::new(name).names_kind()).count() >= names().len();
    !scale.is_bare
        || (are_items && !are_kinds && go_together_in_order(table, columns, &scale.columns, rows))
}

/// Each such column, with the options that make it a quantity. `options_of` gives a column's own, if its kind is open.
pub fn quantities<'a>(
    table: &Table,
    columns: &[ColumnPlan],
    rows: &Rows,
    options_of: impl Fn(usize) -> Option<&'a ColumnOptions>,
) -> Vec<(usize, ColumnOptions)> {
    let (blocks, mut found) = (scales(columns), Vec::new());
    for scale in blocks.iter().filter(|scale| is_sure(table, columns, scale, rows)) {
        for (index, own) in
            scale.columns.iter().filter_map(|&index| Some((index, options_of(index)?)))
        {
            let order = if own.order.is_empty() && !scale.has_end_words {
                &scale.order
            } else {
                &own.order
            };
            let is_kind = scale.is_bare && Heading::new(&table.columns[index].name).names_kind();
            let ordered =
                ColumnOptions { kind: Some(Kind::Ordered), order: order.clone(), ..own.clone() };
            found.extend((!is_kind).then_some((index, ordered)));
        }
    }
    for (index, plan) in
        columns.iter().enumerate().filter(|(_, own)| own.included && own.kind == Kind::Category)
    {
        let (column, is_item) = (&table.columns[index], found.iter().any(|own| own.0 == index));
        let may_count =
            column.declared.is_none() && plan.guesses.nominal_codes.is_none() && !is_item;
        let whole =
            |name: &str| plan.vocabulary.number(name).filter(|number| number.fract() == 0.0);
        let values: Option<Vec<_>> =
            plan.states.iter().map(|state| Some((whole(&state.name)?, state.rows))).collect();
        // Among many columns of like digits, one that thins out is most likely a code like the others.
        let is_in_block = blocks.iter().any(|scale| scale.columns.contains(&index))
            && !Heading::new(&column.name).names_count();
        let own = options_of(index).filter(|own| {
            may_count && !is_in_block && own.order.is_empty() && own.merge.is_empty()
        });
        if let Some(own) =
            own.filter(|_| values.is_some_and(|values| is_count(&column.name, &values)))
        {
            found.push((index, ColumnOptions { kind: Some(Kind::Number), ..own.clone() }));
        }
    }
    found
}
