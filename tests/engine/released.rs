//! A program written against the released `dagsmith::api::v2`.

use std::sync::Mutex;

use dagsmith::api;
use dagsmith::api::v2::{self, Progress, Report, Runtime};
use serde_json::json;

use crate::harness::{case, run};

/// Fails to compile if one of them moves.
#[expect(unused_imports, reason = "only the paths are tested")]
mod released_names {
    use dagsmith::api::v2::{Answer, Progress, Provenance, Report, Runtime, resume, run};
    use dagsmith::api::{
        CompareReport, CostResult, Defaults, Failure, FinishedFold, Host, InspectReport, Job,
        LearnReport, Serialize, Source, Status, StoppedBy, StrategyResult, StrengthResult,
        SweepResult, TrustReport, fresh_seed, typescript_declarations,
    };
}

fn learned_score(report: Report) -> Option<f64> {
    if let Report::Learn(report) = report { Some(report.network.score) } else { None }
}

/// A second passes whenever it is asked, so that every update is due.
struct FastClock(Mutex<f64>);

impl api::Host for FastClock {
    fn now(&self) -> f64 {
        let mut now = self.0.lock().unwrap();
        *now += 1.0;
        *now
    }

    fn stop_requested(&self) -> bool {
        false
    }
}

#[test]
fn it_gets_the_same_report_and_hears_of_partial_ones() {
    let (job, heard) = (json!({"task": "learn", "timeLimit": 1e6}), Mutex::new(Vec::new()));
    let listen = |Progress { score, partial, .. }| {
        heard.lock().unwrap().extend(partial.map(|report| (learned_score(report), score)));
    };
    let runtime = Runtime { host: &FastClock(Mutex::new(0.0)), on_progress: Some(&listen) };
    let report = v2::run(job.clone(), &mut case("chain.csv"), runtime).unwrap();
    assert_eq!(learned_score(report), run(job, &mut case("chain.csv"))["score"].as_f64());
    let heard = heard.into_inner().unwrap();
    assert!(!heard.is_empty());
    assert!(heard.iter().all(|(partial, score)| partial.is_some() && partial == score));
}
