//! Reading one cell: its spelling, its number or its time of day.

mod number;
mod spelling;
mod times_of_day;

pub use number::{Decimal, parse_number};
pub(crate) use number::{MARK_SAMPLE, MarkEvidence, Notation, plain};
pub(crate) use spelling::{are_slips, spelling_key, tidy};
pub(crate) use times_of_day::hour_on;
