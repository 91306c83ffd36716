//! What must be learned from rows (cuts, ranks and fill values), so that it can be fitted on some and applied to others.

mod fitted;
mod grouping;
mod labelled;
mod new_cases;
mod samples;

pub use fitted::{Encoder, Recipe};
pub use grouping::Grouping;
pub use labelled::{Labelled, LabelledFold};
pub use new_cases::{NewCases, Outside, Unlike};
pub use samples::Population;
