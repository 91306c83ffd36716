//! How long work is bounded, watched and spread over threads. The clock and the stop flag are
//! injected, so nothing above this module touches either. Imports nothing.

mod halt;
mod handle;
mod lanes;
mod ledger;
mod memory;
mod parallel;
mod replay;

pub use halt::Halt;
pub use handle::{Control, Host, PhaseListener};
pub use ledger::Ledger;
pub use memory::{Lease, MemoryBudget};
pub use replay::{Replay, Span};
