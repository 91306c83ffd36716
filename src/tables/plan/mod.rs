//! What each column means, from the guesses and the user's choices, and which rows are analysed.

mod blanks;
mod census;
mod column_plan;
mod counted_rows;
mod design_plan;
mod few_values;
mod filter;
mod gap_patterns;
mod one_hot;
mod reshape;
mod scales;
mod states;
mod treatment;
mod whole;

pub(crate) use blanks::with_blanks_marked;
pub use column_plan::{ColumnPlan, GapPattern};
pub(crate) use column_plan::{Value, Vocabulary};
pub use design_plan::{DesignPlan, Time};
pub use filter::{Condition, Filter};
pub use one_hot::one_hot_groups;
pub use reshape::{BlankMark, Replacement, Reshaped};
pub use scales::{Scale, answers_of, scales};
pub use whole::Plan;
