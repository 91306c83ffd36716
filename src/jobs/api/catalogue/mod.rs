//! One list of all that can be chosen, for the page's forms, the command's flags and the methods
//! paragraph. It is made from the engine's own lists of scores and learners.

mod entries;
mod learner_options;
mod studies;
mod verdicts;

pub use entries::Catalogue;
pub use learner_options::{OptionEntry, OptionType};
