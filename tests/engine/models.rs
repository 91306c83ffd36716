//! Questions put to a network that is fitted to a table, in that table's own terms.

use dagsmith::api::Source;
use serde_json::{Value, json};

use crate::harness::*;

/// Ages 20 to 49. Of the ten in each third, 2, 5 and 8 smoke.
fn patients() -> Source {
    let row = |index: usize| {
        let smoker = match index {
            0 => "OUI ",
            _ if index % 10 < 2 + 3 * (index / 10) => "oui",
            _ => "non, jamais",
        };
        format!("{}.5,\"{smoker}\"\n", 20 + index)
    };
    source(format!("âge (years),smokes?\n{}", (0..30).map(row).collect::<String>()))
}

fn job(task: &str, fields: Value) -> Value {
    let (arcs, prepare) = (json!([["âge (years)", "smokes?"]]), json!({"numbers": "bin"}));
    with(json!({"task": task, "prepare": prepare, "arcs": arcs, "estimator": "mle"}), fields)
}

#[test]
fn evidence_is_a_state_or_the_text_of_a_cell() {
    let table = &mut patients();
    let mut ask = |name: &str, text: &str| {
        run(job("query", json!({"evidence": {name: text}})), table)["marginals"].clone()
    };
    for (age, share) in
        [("(29.5, 39.5]", 0.5), ("29.5", 0.2), ("29.6", 0.5), ("-3", 0.2), ("90", 0.8)]
    {
        assert_close(number(&ask("âge (years)", age)["smokes?"]["oui"]), share, 1e-12, age);
    }
    let youngest = &ask("smokes?", "OUI ")["âge (years)"]["[20.5, 29.5]"];
    assert_close(number(youngest), 2.0 / 15.0, 1e-12, "another spelling");
    for (name, text, words) in [("âge (years)", "old", "a number"), ("smokes?", "1", "not a state")]
    {
        refused(job("query", json!({"evidence": {name: text}})), table, "unknown-state", &[words]);
    }
}

#[test]
fn a_state_that_only_dropped_rows_have_is_refused() {
    let table = &mut source("a,b\nx,u\ny,v\nx,v\nz,\n");
    for (name, text) in [("a", "z"), ("b", "")] {
        let job = json!({"task": "query", "arcs": [], "prepare": {"missing": "drop"}, "evidence": {name: text}});
        refused(job, table, "unknown-state", &[name]);
    }
}

#[test]
fn a_fitted_network_answers_as_its_file_does() {
    let table = &mut patients();
    // In turn on one open table, so a fit that outlived its settings would show.
    for fit in [
        json!({}),
        json!({"estimator": "laplace"}),
        json!({"estimator": "bayes", "score": {"ess": 7}}),
        json!({"estimator": "bayes"}),
        json!({"estimator": "bayes", "arcs": []}),
        json!({"estimator": "bayes", "arcs": [], "prepare": {"numbers": "bin", "bins": {"count": 2}}}),
    ] {
        let file = run(job("fit", fit.clone()), table);
        let file = &mut source_named("fitted.bif", text(&file["text"]));
        for (task, fields, part) in [
            ("query", json!({"evidence": {"smokes?": "oui"}}), "marginals"),
            ("sample", json!({"rows": 50}), "text"),
            ("describe", json!({"tables": ["smokes?"]}), "tables"),
        ] {
            let direct = run(with(job(task, fit.clone()), fields.clone()), table);
            assert_eq!(direct[part], run(with(json!({"task": task}), fields), file)[part], "{fit}");
        }
    }
}

#[test]
fn a_mistaken_field_is_named() {
    let table = &mut patients();
    refused(job("query", json!({"evidense": {}})), table, "invalid-job", &["`evidense`"]);
    refused(json!({"task": "query", "estimator": "mle"}), table, "invalid-job", &["`arcs`"]);
}
