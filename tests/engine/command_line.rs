//! The installed binary.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

use crate::harness::*;

pub fn dagsmith(arguments: &[&str], input: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dagsmith"));
    command
        .args(arguments)
        .current_dir(case_path(""))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

#[test]
fn run_prints_the_report() {
    let job = json!({"task": "learn"});
    let output = dagsmith(&["run", "-", "chain.csv"], &job.to_string());
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(output.status.success());
    assert_close(number(&report["score"]), -257.373809, 1e-8, "the optimum");
    assert_eq!(without_seconds(report), without_seconds(run(job, &mut case("chain.csv"))));
}

#[test]
fn a_replay_gives_the_same_report_and_the_time_of_each_phase() {
    let job = json!({"task": "learn"});
    let output = dagsmith(&["run", "-", "chain.csv", "--replay", "8"], &job.to_string());
    let replay: Value = serde_json::from_slice(&output.stdout).unwrap();
    let plain = run(job, &mut case("chain.csv"));
    assert_eq!(without_seconds(replay["report"].clone()), without_seconds(plain));
    assert!(items(&replay["phases"]).iter().any(|phase| phase["phase"] == "Pruning parent sets"));
}

#[test]
fn a_refusal_goes_to_standard_error_with_a_failing_status() {
    for (job, file, cause) in [
        (r#"{"task":"learn","sed":1}"#, "chain.csv", "`sed`"),
        ("{", "chain.csv", "not valid JSON"),
        ("{}", "absent.csv", "absent.csv"),
    ] {
        let output = dagsmith(&["run", "-", file], job);
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause));
    }
}

#[test]
fn learn_takes_flags_and_prints_a_summary_or_json() {
    let flags = [
        "learn",
        "chain.csv",
        "--tier",
        "boots",
        "--tier",
        "path",
        "--tier",
        "weather",
        "--max-parents",
        "2",
    ];
    let summary = String::from_utf8(dagsmith(&flags, "").stdout).unwrap();
    for part in ["Proved best", "limit of 2", "-257.373809", "boots -> path", "path -> weather"] {
        assert!(summary.contains(part), "{summary}");
    }
    let output = dagsmith(&["learn", "blank_cells.csv", "--missing", "drop", "--json"], "");
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["rows"], 24);
    assert!(String::from_utf8_lossy(&output.stderr).contains("6 of 30 rows"));
    assert!(
        String::from_utf8_lossy(&dagsmith(&["learn", "--help"], "").stdout)
            .contains("--forbid <FROM> <TO>")
    );
}
