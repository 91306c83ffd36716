//! The encoded table that learning works on, and its variables. Knows nothing of files or texts.

mod basis;
mod bins;
mod clock;
mod columns;
mod covariance;
mod design;
mod levels;
mod normalizer;
mod nuisance;
mod rows;
mod schema;
mod shapes;
mod transform;
mod unbinned;

pub(crate) use basis::interpolated;
pub use basis::{Basis, Coding, Factor, Term};
pub use bins::{Binning, Distribution, Histogram};
pub use clock::{Clock, time_text};
pub use columns::{Dataset, Encoded, Parts, Values, Weighting};
pub(crate) use covariance::Covariance;
pub use design::{Centring, Role, StudyDesign};
pub use levels::Levels;
pub use normalizer::{Logarithm, Normalizer};
pub use nuisance::Nuisance;
pub use rows::Rows;
pub use schema::{GAP_STATE, Kind, MAX_STATES, Schema, Variable};
pub use shapes::{ScreenedTerm, Shapes};
pub use transform::Transform;
pub use unbinned::Unbinned;
