//! Tables as they were read, the plan for analysing one, and the encoded result. Never counts or scores.
//!
//! A [`Table`] is text. A [`Plan`] says what each column means, from the whole table. A [`Recipe`]
//! holds what must be learned from rows (cuts, ranks and fill values), so that it can be fitted on some
//! rows and applied to others, giving a [`Dataset`].

mod bins;
mod census;
mod clock;
mod column_plan;
mod counted_rows;
mod covariance;
mod dataset;
mod digit_lists;
mod filter;
mod flags;
mod gap_codes;
mod gap_markers;
mod gap_patterns;
mod grouping;
mod headings;
mod labelled;
mod limits;
mod multi_select;
mod natural;
mod new_cases;
mod nominal_codes;
mod number;
mod odd_texts;
mod one_hot;
mod plan;
mod plan_options;
mod recipe;
mod reshape;
mod rows;
mod samples;
mod scale_ends;
mod scale_words;
mod scales;
mod schema;
mod spelling;
mod states;
mod table;
mod ticks;
mod transform;
mod unbinned;
mod word_scales;

pub use bins::{Binning, Histogram};
pub use clock::{Clock, time_text};
pub use column_plan::{ColumnPlan, GapPattern};
pub use covariance::Covariance;
pub use dataset::{Dataset, Values, Weighting};
pub use filter::{Condition, Filter};
pub use flags::Flag;
pub use gap_codes::GapCodes;
pub use gap_markers::{has_gap_codes, says_no_value};
pub use grouping::Grouping;
pub use headings::Heading;
pub use labelled::{Labelled, LabelledFold};
pub use multi_select::separator_of;
pub use natural::Order;
pub use new_cases::{NewCases, Outside, Unlike};
pub use nominal_codes::NominalCodes;
pub use number::{Decimal, parse_number};
pub use one_hot::one_hot_groups;
pub use plan::Plan;
pub use plan_options::{
    ColumnOptions, CountColumn, Missing, Numbers, PlanError, PlanOptions, Weights,
};
pub use recipe::{Encoded, Encoder, Recipe};
pub use reshape::{Replacement, Reshaped};
pub use rows::Rows;
pub use samples::Population;
pub use scales::{Scale, answers_of, scales};
pub use schema::{GAP_STATE, Kind, MAX_STATES, Schema, Variable};
pub use table::{MAX_COLUMNS, MAX_ROWS, Table, TextColumn};
pub use ticks::tick_columns;
pub use transform::Transform;
pub use unbinned::Unbinned;
