//! The parts that several tasks' reports have.

mod across_tables;
mod comparison;
mod equations;
mod method_findings;
mod slopes;
mod study;
mod tables;

pub use across_tables::{AcrossTables, Compared, Total};
pub use comparison::{Comparison, Difference, FinishedFold, StrategyResult};
pub use equations::Equation;
pub use method_findings::MethodFindings;
pub use slopes::{ArcShape, Slope, arc_shapes, slopes};
pub use study::{Study, StudyStatus};
pub use tables::{NamedStates, ProbabilityTable, local_distributions};
