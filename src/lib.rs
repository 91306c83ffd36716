//! Dagsmith learns Bayesian networks from a table, with a proof of optimality where one can be had.
//!
//! Programs go through [`api`], which runs JSON jobs and keeps working from release to release. The
//! crates behind it may change in any release; `docs/architecture.md` has their map.

pub use dagsmith_jobs::api;

#[cfg(target_arch = "wasm32")]
mod wasm;
