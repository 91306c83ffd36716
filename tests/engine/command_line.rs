//! The installed binary.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

use crate::harness::*;

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dagsmith"));
    command.args(arguments).current_dir(case_path(""));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn dagsmith(arguments: &[&str], input: &str) -> Output {
    let mut child = command(arguments).spawn().unwrap();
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
    // As sha256sum gives it.
    let provenance = json!({"release": env!("CARGO_PKG_VERSION"), "sha256": "04a9472542eb2e1c209fb8a1f6a6aa5cf6dbe933669eb7274b9ad14dc38e42ed"});
    let chosen = json!({"chosen": {
        "fields": {"score": {"name": "bdeu", "ess": 1.0}, "maxParents": 3},
        "words": ["The score is BDeu, with an ESS of 1.", "A variable may have 3 parents."],
    }});
    let expected = with(with(run(job, &mut case("chain.csv")), provenance), chosen);
    assert_eq!(without_seconds(report), without_seconds(expected));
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
        "1",
    ];
    let summary = String::from_utf8(dagsmith(&flags, "").stdout).unwrap();
    for part in
        ["Proved best", "at most 1 parent ", "-257.373809", "boots -> path", "path -> weather"]
    {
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

#[test]
fn learn_takes_many_files_and_a_bad_one_costs_the_others_nothing() {
    let output = dagsmith(&["learn", "chain.csv", "absent.csv", "two_switches.csv", "--json"], "");
    let lines = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let found: Vec<_> =
        lines.flatten().map(|line| json!([line["table"], line["report"]["status"]])).collect();
    assert_eq!(json!(found), json!([["chain.csv", "optimal"], ["two_switches.csv", "optimal"]]));
    assert!(!output.status.success());
}

#[test]
fn compare_sums_up_many_tables() {
    let folder = std::env::temp_dir().join(format!("dagsmith-across-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    let [journal, each, all] =
        ["journal", "each.csv", "all.csv"].map(|name| folder.join(name).display().to_string());
    let files = ["--results", &journal, "--csv", &each, "--summary-csv", &all];
    let arguments =
        ["compare", "chain.csv", "two_switches.csv", "-s", "empty,opt2:bdeu:10,astar2:bdeu:10"];
    let text = String::from_utf8(dagsmith(&[&arguments[..], &files].concat(), "").stdout).unwrap();
    assert!(text.contains("Over 2 tables"), "{text}");
    let [each, all] = [each, all].map(|path| std::fs::read_to_string(path).unwrap());
    std::fs::remove_dir_all(folder).unwrap();
    let last = each.lines().find(|line| line.starts_with("two_switches.csv,empty,")).unwrap();
    assert!(last.contains(",1,3,false,false,heuristic,"), "{last}");
    let ranks =
        all.lines().skip(1).map(|line| line.split(',').nth(3).unwrap().parse::<f64>().unwrap());
    assert_eq!(ranks.sum::<f64>(), 6.0, "{all}");
    assert!(all.contains("empty,2,1,3,0,0,0\nopt2 bdeu 10,2,"), "{all}");
}
