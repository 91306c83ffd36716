//! The encoded table that learning works on, and its variables. Knows nothing of files or texts.

mod bins;
mod clock;
mod columns;
mod covariance;
mod rows;
mod schema;
mod transform;
mod unbinned;

pub use bins::{Binning, Distribution, Histogram};
pub use clock::{Clock, time_text};
pub use columns::{Dataset, Encoded, Values, Weighting};
pub(crate) use covariance::Covariance;
pub use rows::Rows;
pub use schema::{GAP_STATE, Kind, MAX_STATES, Schema, Variable};
pub use transform::Transform;
pub use unbinned::Unbinned;
