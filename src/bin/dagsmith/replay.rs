//! `dagsmith run --replay`: how long a job would take on another number of threads.

use std::time::Instant;

use dagsmith::api::v2::{self, Runtime};
use dagsmith::api::{Failure, Host, Replay, Source};
use serde_json::{Value, json};

use crate::session;

struct Replaying(Instant, Replay);

impl Host for Replaying {
    fn now(&self) -> f64 {
        self.0.elapsed().as_secs_f64()
    }

    fn stop_requested(&self) -> bool {
        session::interrupted()
    }

    fn replay(&self) -> Option<&Replay> {
        Some(&self.1)
    }
}

/// The job's report, and the seconds of each of its phases.
pub fn run(job: Value, source: &mut Source, threads: usize) -> Result<Value, Failure> {
    // Reading is not replayed. A file that is no table is left to the job.
    drop(session::run(json!({ "task": "inspect", "prepare": job.get("prepare") }), source));
    let host = Replaying(Instant::now(), Replay::new(threads));
    let report = v2::run(job, source, Runtime { host: &host, on_progress: None })?;
    let phases = host.1.phases(host.now()).into_iter().map(|(phase, span)| {
        json!({ "phase": phase, "work": span.work, "chain": span.chain, "predicted": span.predicted })
    });
    Ok(json!({ "report": report, "phases": Vec::from_iter(phases) }))
}
