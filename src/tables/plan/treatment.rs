//! Whether a table's numbers are kept and its gaps estimated, if the user does not say.

use dagsmith_core::count::MOST_COVARIANCE_COLUMNS;
use dagsmith_core::dataset::Kind;

use super::column_plan::ColumnPlan;
use crate::choices::{ColumnOptions, Missing, Numbers, PlanOptions, Treatment};

/// Any measurement is kept. Counts and scales, which lose little as categories, are kept from this share of the variables
/// on, where numbers begin to find the truth better than bins do.
const GOOD_SHARE: f64 = 1.0 / 3.0;
/// Estimating the gaps of a table with more cells than this takes too long to do unasked.
const MOST_CELLS: f64 = 2e6;

/// `used` are the variables as they are if numbers are kept, each with the user's choices, on so many `rows`.
pub fn automatic(
    used: &[(&ColumnPlan, &ColumnOptions)],
    rows: usize,
    options: &PlanOptions,
) -> Treatment {
    let numbers =
        || used.iter().filter(|(plan, own)| plan.kind != Kind::Category && own.bins.is_none());
    let width = used.len() as f64;
    let dimensions: usize = used.iter().map(|(plan, _)| plan.states.len().max(1)).sum();
    let has_measurement =
        numbers().any(|(plan, _)| plan.kind == Kind::Number && !plan.guesses.is_quantity);
    let keeps = (has_measurement || numbers().count() as f64 >= (GOOD_SHARE * width).max(1.0))
        && dimensions <= MOST_COVARIANCE_COLUMNS;
    let estimates =
        used.iter().any(|(plan, _)| plan.gaps() > 0) && rows as f64 * width <= MOST_CELLS;
    Treatment {
        numbers: if keeps && !options.as_is { Numbers::Keep } else { Numbers::Bin },
        missing: if estimates && !options.as_is { Missing::Em } else { Missing::Category },
    }
}
