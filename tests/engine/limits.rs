//! Every task against a stop, a budget and a memory limit, from one list. The clock ticks once for each look at it,
//! so nothing depends on speed.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use dagsmith::api::v2::{self, Runtime};
use dagsmith::api::{Failure, Host, Source};
use dagsmith_core::math::Random;
use serde_json::{Value, json};

use crate::allocations::with_peak;
use crate::harness::*;

const TICK: f64 = 0.01;

#[derive(Default)]
struct Ticking {
    looks: AtomicU64,
    is_stopped: bool,
}

impl Host for Ticking {
    fn now(&self) -> f64 {
        TICK * self.looks.fetch_add(1, Relaxed) as f64
    }

    fn stop_requested(&self) -> bool {
        self.is_stopped
    }
}

/// Two numbers and four categories. It has either gaps, or so many states that one regression takes 250 MB.
fn table(has_gaps: bool) -> String {
    let random = &mut Random::new(1, 0);
    let mut row = |line: usize| {
        let (x, y) = (random.normal(), random.normal());
        let y = if has_gaps && line.is_multiple_of(4) {
            String::new()
        } else {
            format!("{:.3}", x + y)
        };
        let [code, ward, town] = [0; 3].map(|_| random.below(if has_gaps { 6 } else { 200 }));
        format!("\n{x:.3},{y},c{code},w{ward},t{town},{}", ["f", "m"][line % 2])
    };
    (0..6000).fold("x,y,code,ward,town,sex".into(), |text: String, line| text + &row(line))
}

#[derive(Clone, Copy, PartialEq)]
enum Work {
    /// It has work of its own on a table, or on one with gaps.
    Whole,
    Gappy,
    /// It only reads the table, which a stop ends and the limits leave alone.
    Reading,
    /// It takes time and memory only in step with what it is given.
    Slight,
}

fn jobs() -> Vec<(Work, Value)> {
    use Work::*;
    let heavy = json!([["x", "y"], ["y", "code"], ["ward", "code"], ["town", "code"]]);
    let light = json!([["x", "y"], ["sex", "y"]]);
    let tables = json!([["sex", "code"], ["sex", "ward"], ["sex", "town"]]);
    let tabu = json!([{"algorithm": "tabu"}]);
    vec![
        (Reading, json!({"task": "inspect"})),
        (Reading, json!({"task": "resolve-recipe"})),
        (Reading, json!({"task": "table-text"})),
        (Gappy, json!({"task": "score", "arcs": heavy})),
        (Gappy, json!({"task": "learn"})),
        (Gappy, json!({"task": "local-scores"})),
        (Gappy, json!({"task": "compare"})),
        (Whole, json!({"task": "compare", "strategies": tabu, "constraints": {"required": heavy}})),
        (
            Whole,
            json!({"task": "learning-curve", "strategies": tabu, "constraints": {"required": heavy}}),
        ),
        (Gappy, json!({"task": "prior-sweep"})),
        (Gappy, json!({"task": "arc-strength"})),
        (Gappy, json!({"task": "edge-cost"})),
        (Gappy, json!({"task": "trust"})),
        (Gappy, json!({"task": "arc-posterior"})),
        (Gappy, json!({"task": "near-best"})),
        (Whole, json!({"task": "compare-groups", "by": "sex", "constraints": {"required": heavy}})),
        (Whole, json!({"task": "fit", "arcs": heavy, "tables": ["code"]})),
        (Gappy, json!({"task": "fit", "arcs": [["x", "y"], ["y", "code"], ["ward", "code"]]})),
        (Gappy, json!({"task": "describe", "arcs": heavy})),
        (Whole, json!({"task": "query", "arcs": heavy})),
        (Whole, json!({"task": "query", "arcs": light, "replicates": 1_000_000})),
        (Whole, json!({"task": "query", "arcs": tables, "replicates": 100_000, "prepare": {}})),
        (Whole, json!({"task": "sample", "arcs": light, "rows": 5_000_000})),
        (Whole, json!({"task": "predict", "target": "code", "arcs": heavy, "newRows": "x\n1"})),
        (
            Whole,
            json!({"task": "effect", "adjust": ["x", "ward", "town"], "cause": "code", "outcome": "sex"}),
        ),
        (
            Gappy,
            json!({"task": "effect", "adjust": ["ward"], "cause": "sex", "outcome": "x", "replicates": 1_000_000}),
        ),
        (Whole, json!({"task": "test-network", "arcs": heavy})),
        (Slight, json!({"task": "check-rules"})),
        (Slight, json!({"task": "before-cause", "arcs": heavy, "cause": "x", "outcome": "sex"})),
        (Slight, json!({"task": "adjustment-sets", "arcs": heavy, "cause": "x", "outcome": "sex"})),
        (Whole, json!({"task": "edge-weights", "arcs": heavy})),
        (Whole, json!({"task": "arc-sizes", "arcs": heavy})),
        (
            Whole,
            json!({"task": "association", "first": "x", "second": "code", "given": ["ward", "town"]}),
        ),
        (Slight, json!({"task": "distance", "first": heavy, "second": light})),
        (Slight, json!({"task": "separation", "arcs": heavy, "first": "x", "second": "sex"})),
        (Slight, json!({"task": "conclude"})),
        (Slight, json!({"task": "export", "format": "net"})),
        (Slight, json!({"task": "compose", "variables": []})),
    ]
}

/// The job in full, and its file with the table read already, unless that is its work.
fn ready(work: Work, job: Value) -> (Value, Source) {
    let kept = json!({"prepare": {"numbers": "keep", "missing": "em"}, "timeLimit": 1e9});
    let (job, mut source) = (with(kept, job), source(table(work == Work::Gappy)));
    if work != Work::Reading {
        let mut prepare = job["prepare"].clone();
        if let Some(column) = job["by"].as_str() {
            prepare["columns"][column]["include"] = json!(false);
        }
        inspect(prepare, &mut source);
    }
    (job, source)
}

/// What the report says ended it, or else the code of the refusal.
fn ending(result: Result<v2::Report, Failure>) -> String {
    result.map_or_else(
        |failure| failure.code,
        |report| json!(report)["stoppedBy"].as_str().unwrap_or("nothing").into(),
    )
}

/// Also gives the seconds that passed on the ticking clock.
fn run_ticking(job: Value, source: &mut Source, is_stopped: bool) -> (String, f64) {
    let host = Ticking { is_stopped, ..Ticking::default() };
    let result = on_threads(1, || v2::run(job, source, Runtime { host: &host, on_progress: None }));
    (ending(result), host.now())
}

#[test]
fn the_list_has_every_task() {
    let refusal = try_run(json!({"task": "?"}), &mut source("")).unwrap_err().message;
    let known: BTreeSet<&str> =
        refusal.split("one of").nth(1).unwrap().split('`').skip(1).step_by(2).collect();
    let jobs = jobs();
    assert_eq!(BTreeSet::from_iter(jobs.iter().map(|(_, job)| text(&job["task"]))), known);
}

#[test]
fn every_task_ends_soon_after_a_stop_and_says_so() {
    for (work, job) in jobs().into_iter().filter(|(work, _)| *work != Work::Slight) {
        let (job, mut source) = ready(work, job);
        if work == Work::Reading {
            source = crate::harness::source(random_csv(3, 400_000, 2, 1));
        }
        let (ending, seconds) = run_ticking(job.clone(), &mut source, true);
        assert!(
            ["user", "stopped"].contains(&&*ending) && seconds < 1.0,
            "{job}: {ending} at {seconds}"
        );
    }
}

#[test]
fn every_task_keeps_to_its_budget_and_says_so() {
    for (work, job) in
        jobs().into_iter().filter(|(work, _)| [Work::Whole, Work::Gappy].contains(work))
    {
        let (job, mut source) = ready(work, with(job, json!({"budget": 0.5})));
        let (ending, seconds) = run_ticking(job.clone(), &mut source, false);
        assert!(
            ["time", "stopped"].contains(&&*ending) && seconds < 1.5,
            "{job}: {ending} at {seconds}"
        );
    }
}

/// The limit is for what is held beside the table and its samples, which take a few megabytes here.
#[test]
fn every_task_keeps_to_its_memory_limit_and_says_so() {
    for (work, job) in
        jobs().into_iter().filter(|(work, _)| [Work::Whole, Work::Gappy].contains(work))
    {
        let (job, mut source) = ready(work, with(job, json!({"memoryLimit": 0.1})));
        let runtime = Runtime { host: &Clock, on_progress: None };
        let (result, megabytes) =
            on_threads(1, || with_peak(|| v2::run(job.clone(), &mut source, runtime)));
        let ending = ending(result);
        assert!(
            ["memory", "too-large"].contains(&&*ending) && megabytes < 20.0,
            "{job}: {ending} at {megabytes} MB"
        );
    }
}

#[test]
fn intervals_that_are_stopped_leave_the_answer_and_their_count() {
    let job =
        json!({"task": "query", "arcs": [["path", "boots"]], "replicates": 100_000, "budget": 5});
    let runtime = Runtime { host: &Ticking::default(), on_progress: None };
    let report = on_threads(1, || try_run_with(job, &mut case("chain.csv"), runtime)).unwrap();
    let plain = run(json!({"task": "query", "arcs": [["path", "boots"]]}), &mut case("chain.csv"));
    assert_eq!([&report["marginals"], &report["stoppedBy"]], [&plain["marginals"], &json!("time")]);
    assert!(
        (20.0..500.0).contains(&number(&report["replicates"])) && report["intervals"].is_object()
    );
}
