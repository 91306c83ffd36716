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
mod filter;
mod flags;
mod gap_codes;
mod gap_markers;
mod gap_patterns;
mod grouping;
mod headings;
mod labelled;
mod multi_select;
mod natural;
mod new_cases;
mod nominal_codes;
mod number;
mod one_hot;
mod plan;
mod plan_options;
mod recipe;
mod reshape;
mod rows;
mod samples;
mod scales;
mod schema;
mod spelling;
mod states;
mod table;
mod transform;
mod word_scales;

pub use bins::{Binning, Histogram};
pub use clock::Clock;
pub use column_plan::{ColumnPlan, GapPattern};
pub use covariance::Covariance;
pub use dataset::{Dataset, Values, Weighting};
pub use filter::{Condition, Filter};
pub use flags::Flag;
pub use gap_codes::GapCodes;
pub use grouping::Grouping;
pub use headings::Heading;
pub use labelled::{Labelled, LabelledFold};
pub use multi_select::separator_of;
pub use new_cases::{NewCases, Unseen};
pub use nominal_codes::NominalCodes;
pub use number::{Decimal, parse_number};
pub use one_hot::one_hot_groups;
pub use plan::Plan;
pub use plan_options::{ColumnOptions, CountColumn, Missing, Numbers, PlanError, PlanOptions};
pub use recipe::{Encoded, Encoder, Recipe};
pub use reshape::{Replacement, Reshaped};
pub use rows::Rows;
pub use samples::Population;
pub use scales::{Scale, scales};
pub use schema::{GAP_STATE, Kind, MAX_STATES, Schema, Variable};
pub use table::{MAX_COLUMNS, MAX_ROWS, Table, TextColumn};
pub use transform::Transform;
