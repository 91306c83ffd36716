//! The effect of one variable on another, adjusted for some more. `docs/effects.md` gives the method.

mod analysis;
mod forward;
mod glm;
mod imputation;
mod means;
mod overlap;
mod propensity;
mod selection;
mod sheet;

pub use analysis::{Analysis, Sample, Unknown, robust_test};
pub(crate) use glm::{Regressors, times};
pub use means::Means;
pub use overlap::{Limit, Overlap};
pub use sheet::{Contrast, Question};
