//! One file for each rule that guesses what a column's texts mean. A rule sees one column, and no plan.

mod counts;
mod digit_lists;
mod flags;
mod gap_codes;
mod gap_markers;
mod headings;
mod limits;
pub(crate) mod multi_select;
mod natural;
mod nominal_codes;
mod odd_texts;
mod scale_ends;
mod scale_words;
mod ticks;
mod word_scales;

pub(crate) use counts::is_count;
pub use flags::Flag;
pub(crate) use flags::{flag_numbers, flag_texts};
pub use gap_codes::GapCodes;
pub(crate) use gap_codes::gap_codes;
pub use gap_markers::has_gap_codes;
pub(crate) use gap_markers::{GapMarkers, is_usual_marker, says_no_value};
pub use headings::Heading;
pub use multi_select::separator_of;
pub(crate) use multi_select::{coded_gaps, lists_digits};
pub use natural::Order;
pub(crate) use natural::{natural_order, sort_naturally};
pub use nominal_codes::NominalCodes;
pub(crate) use nominal_codes::nominal_codes;
pub(crate) use odd_texts::OddTexts;
pub(crate) use scale_ends::{point_of, points};
pub use ticks::tick_columns;
pub(crate) use word_scales::{WordScale, is_aside, word_scale};
