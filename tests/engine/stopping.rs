//! Stops and limits. The clock here ticks once for each look at it, so nothing depends on speed.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use dagsmith::api::Host;
use dagsmith::api::v2::{Progress, Runtime};
use serde_json::{Value, json};

use crate::harness::*;

/// Each look at the stop flag takes a tenth of a second, and from `stop_at` on it is raised.
struct Ticking {
    looks: AtomicU64,
    stop_at: u64,
}

impl Host for Ticking {
    fn now(&self) -> f64 {
        self.looks.load(Relaxed) as f64 / 10.0
    }

    fn stop_requested(&self) -> bool {
        self.looks.fetch_add(1, Relaxed) >= self.stop_at
    }
}

/// Returns the report, the partial reports before it, and the number of looks.
fn run_ticking(job: &Value, csv: &str, stop_at: u64) -> (Value, Vec<Value>, u64) {
    let (host, partials) = (Ticking { looks: AtomicU64::new(0), stop_at }, Mutex::new(Vec::new()));
    let collect = |progress: Progress| {
        partials
            .lock()
            .unwrap()
            .extend(progress.partial.map(|report| serde_json::to_value(report).unwrap()))
    };
    let runtime = Runtime { host: &host, on_progress: Some(&collect) };
    let report = on_threads(1, || try_run_with(job.clone(), &mut source(csv), runtime)).unwrap();
    (report, partials.into_inner().unwrap(), host.looks.into_inner())
}

#[test]
fn a_search_stopped_at_any_point_is_honest_about_it() {
    let csv = random_csv(16, 150, 3, 4);
    let optimum = number(&run_as_is(json!({"task": "learn"}), &mut source(&csv))["score"]);
    for algorithm in ["exact", "astar", "ilp", "order", "tabu", "hc", "mmhc", "chow-liu"] {
        let job = json!({"task": "learn", "algorithm": algorithm, "timeLimit": 1e15, "prepare": {"asIs": true}});
        let (_, _, looks) = run_ticking(&job, &csv, u64::MAX);
        for stop_at in (0..=12).map(|step| (looks - 1) * step / 12) {
            let (report, partials, _) = run_ticking(&job, &csv, stop_at);
            assert_eq!(report["stoppedBy"], "user", "{algorithm} at look {stop_at}");
            assert!(!partials.is_empty());
            for report in partials.iter().chain([&report]) {
                assert_eq!(report["status"], "stopped");
                assert!(report["upperBound"].as_f64().is_none_or(|bound| bound >= optimum - 1e-7));
            }
            let rescored =
                run_as_is(json!({"task": "score", "arcs": report["arcs"]}), &mut source(&csv));
            assert_close(number(&report["score"]), number(&rescored["score"]), 1e-10, algorithm);
        }
    }
}

#[test]
fn the_time_limit_stops_a_search() {
    let (report, _, _) = run_ticking(
        &json!({"task": "learn", "timeLimit": 4}),
        &random_csv(16, 150, 3, 4),
        u64::MAX,
    );
    assert_eq!((text(&report["status"]), text(&report["stoppedBy"])), ("stopped", "time"));
    assert!(!items(&report["arcs"]).is_empty());
}

#[test]
fn exact_search_of_a_wide_table_without_a_limit_ends_in_time() {
    let csv = std::fs::read_to_string(case_path("wide_parents.csv")).unwrap();
    let job = json!({"task": "learn", "maxParents": 1000, "timeLimit": 20});
    let (report, _, _) = run_ticking(&job, &csv, u64::MAX);
    assert_eq!((text(&report["status"]), report["upperBound"].is_null()), ("stopped", true));
}

#[test]
fn a_proof_beyond_the_memory_budget_settles_for_a_lower_limit_and_says_so() {
    let mut table = source(random_csv(22, 60, 3, 9));
    let report =
        run_as_is(json!({"task": "learn", "maxParents": 12, "memoryLimit": 8}), &mut table);
    assert_eq!((text(&report["status"]), text(&report["stoppedBy"])), ("stopped", "memory"));
    assert!(report["upperBound"].is_null());
    assert!((2.0..12.0).contains(&number(&report["provedLimit"])));
    for rival in [
        json!({"task": "learn", "maxParents": report["provedLimit"]}),
        json!({"task": "learn", "maxParents": 12, "algorithm": "tabu"}),
    ] {
        assert!(number(&report["score"]) >= number(&run_as_is(rival, &mut table)["score"]) - 1e-9);
    }
}

#[test]
fn a_stopped_comparison_keeps_what_is_done() {
    let csv = random_csv(7, 60, 2, 4);
    let job = json!({"task": "compare", "folds": 3, "timeLimit": 1e15, "prepare": {"asIs": true}});
    let (whole, _, looks) = run_ticking(&job, &csv, u64::MAX);
    let (half, partials, _) = run_ticking(&job, &csv, looks / 2);
    assert_eq!((text(&whole["status"]), text(&half["stoppedBy"])), ("finished", "user"));
    assert!(partials.len() > 3 && partials.iter().all(|partial| partial["status"] == "stopped"));
    let mut kept = 0;
    for (strategy, complete) in items(&half["strategies"]).iter().zip(items(&whole["strategies"])) {
        let done = items(&strategy["folds"]).iter().filter(|fold| fold["status"] != "stopped");
        done.clone()
            .zip(items(&complete["folds"]))
            .for_each(|(a, b)| assert_eq!(a["loss"], b["loss"]));
        assert_eq!(strategy["status"] == "stopped", done.clone().count() < 3);
        kept += done.count();
    }
    assert!((1..24).contains(&kept));
}

#[test]
fn an_overall_budget_is_shared_so_that_every_fold_gets_a_network() {
    let job =
        json!({"task": "compare", "strategies": [{"maxParents": 8}], "folds": 4, "budget": 60});
    let (report, _, _) = run_ticking(&job, &random_csv(20, 100, 2, 4), u64::MAX);
    let strategy = &report["strategies"][0];
    assert_eq!((text(&strategy["status"]), &strategy["stoppedFolds"]), ("stopped", &json!(4)));
    assert!(number(&report["seconds"]) < 62.0);
}

#[test]
fn the_partial_reports_of_leave_one_out_grow_in_step_with_its_folds() {
    let job = json!({"task": "compare", "folds": 2000, "strategies": [{"algorithm": "empty"}]});
    let (_, partials, _) = run_ticking(&job, &random_csv(2, 2000, 2, 1), u64::MAX);
    let sizes = partials.iter().map(|partial| items(&partial["strategies"][0]["folds"]).len());
    let late: Vec<usize> = sizes.filter(|&folds| folds > 400).collect();
    assert!(late.len() > 5 && late.iter().sum::<usize>() < 12 * 2000, "{late:?}");
}
