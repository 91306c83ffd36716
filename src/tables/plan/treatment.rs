//! Whether a table's numbers are kept and its gaps estimated, if the user does not say.

use dagsmith_core::count::MOST_COVARIANCE_COLUMNS;
use dagsmith_core::dataset::Kind;

use super::column_plan::ColumnPlan;
use crate::choices::{Missing, Numbers, PlanOptions, Treatment};
use crate::table::Table;

/// From this share of numbers among the variables on, keeping them finds the truth better than bins do.
const GOOD_SHARE: f64 = 1.0 / 3.0;
/// Estimating the gaps of a table with more cells than this takes too long to do unasked.
const MOST_CELLS: f64 = 2e6;

/// `columns` are those of `table`, on so many `rows`.
pub fn automatic(
    table: &Table,
    columns: &[ColumnPlan],
    rows: usize,
    options: &PlanOptions,
) -> Treatment {
    let used = || columns.iter().zip(&table.columns).filter(|(plan, _)| plan.included);
    let numbers = || used().filter(|(plan, _)| plan.kind == Kind::Number);
    let is_cut = |name: &String| options.columns.get(name).is_some_and(|own| own.bins.is_some());
    let width = used().count() as f64;
    let dimensions: usize = used().map(|(plan, _)| plan.states.len().max(1)).sum();
    let keeps = numbers().any(|(_, column)| !is_cut(&column.name))
        && numbers().count() as f64 >= GOOD_SHARE * width
        && dimensions <= MOST_COVARIANCE_COLUMNS;
    let estimates = used().any(|(plan, _)| plan.gaps() > 0) && rows as f64 * width <= MOST_CELLS;
    Treatment {
        numbers: if keeps && !options.as_is { Numbers::Keep } else { Numbers::Bin },
        missing: if estimates && !options.as_is { Missing::Em } else { Missing::Category },
    }
}
