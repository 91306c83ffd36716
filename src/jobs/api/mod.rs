//! Jobs in, reports out: the one interface that the page, the library and the command line share.
//! [`v2::run`] runs any job.

// The only module that uses serde. Each module here imports only from those declared before it.

#[macro_use]
mod protocol;

mod inputs;

mod options;

mod catalogue;
mod reports;

mod context;
mod precedence;

mod searching;

mod tasks;

mod job;

pub mod v2;

mod typescript;

pub use catalogue::{Catalogue, OptionEntry, OptionType};
pub use inputs::Source;
pub use job::Job;
pub use options::{Defaults, fresh_seed};
pub use protocol::{Failure, Status, StoppedBy};
pub use reports::{AcrossTables, FinishedFold, StrategyResult, Total};
pub use serde::Serialize;
pub use tasks::arc_strength::StrengthResult;
pub use tasks::compare::CompareReport;
pub use tasks::edge_cost::CostResult;
pub use tasks::inspect::InspectReport;
pub use tasks::learn::LearnReport;
pub use tasks::prior_sweep::SweepResult;
pub use tasks::trust::TrustReport;
pub use typescript::typescript_declarations;

pub use dagsmith_core::control::{Host, Replay, Span};
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use dagsmith_readers::is_reading;
