//! Every entry of the catalogue is whole, and reaches jobs and the command.

use std::collections::BTreeSet;

use dagsmith::api::{Catalogue, OptionType};
use heck::ToKebabCase;
use serde_json::{Value, json};

use crate::command_line::dagsmith;
use crate::harness::*;

#[test]
fn entries_have_their_words_and_no_two_share_a_name() {
    let catalogue = json!(Catalogue::default());
    for (list, fields) in [
        ("scores", &["id", "name", "phrase"][..]),
        ("learners", &["id", "name", "about", "phrase", "shortName"]),
        ("options", &["field", "help"]),
    ] {
        for field in fields {
            let words: BTreeSet<&str> =
                items(&catalogue[list]).iter().map(|entry| text(&entry[field])).collect();
            assert!(!words.contains(""), "one of the {list} has no {field}");
            assert_eq!(words.len(), items(&catalogue[list]).len(), "two {list} share a {field}");
        }
    }
}

#[test]
fn the_command_offers_and_runs_every_score_learner_and_option() {
    let (catalogue, help) = (Catalogue::default(), dagsmith(&["learn", "--help"], "").stdout);
    let help = String::from_utf8(help).unwrap();
    let settings = |flags: &[&str]| {
        let output = dagsmith(&[&["learn", "chain.csv", "--json"], flags].concat(), "");
        serde_json::from_slice::<Value>(&output.stdout).unwrap()["settings"].clone()
    };
    for id in catalogue.scores.iter().map(|score| score.id.id()) {
        assert!(help.contains(id));
        let as_numbers = ["--numbers", "keep", "--ordered", "boots,path,weather"];
        let table = if id == "bge" { &as_numbers[..] } else { &[] };
        assert_eq!(settings(&[&["--score", id], table].concat())["score"]["name"], id);
    }
    for id in catalogue.learners.iter().map(|learner| learner.id.id()) {
        assert!(help.contains(id));
        assert_eq!(settings(&["--algorithm", id, "--work", "0.01"])["algorithm"], id);
    }
    for option in &catalogue.options {
        let flag = format!("--{}", option.field.to_kebab_case());
        let (default, values) = match &option.takes {
            OptionType::Whole { default } => (default.map(|own| own.to_string()), vec!["2"]),
            OptionType::Number { default } => (Some(default.to_string()), vec!["0.01"]),
            OptionType::Choice { choices } => (Some(choices[0].0.into()), vec![choices[1].0]),
            OptionType::Switch => (None, vec![]),
            OptionType::Network => (None, vec!["path", "boots"]),
        };
        assert!(help.contains(&flag));
        assert!(default.is_none_or(|default| help.contains(&format!("[default: {default}]"))));
        for learner in catalogue.learners.iter().filter(|own| own.options.contains(&option.field)) {
            let flags = [&["--algorithm", learner.id.id(), &flag], &values[..]].concat();
            assert!(settings(&flags).is_object(), "{flags:?}");
        }
    }
    let refusal = dagsmith(&["learn", "chain.csv", "-a", "mmhc", "--alpha", "7"], "").stderr;
    assert!(String::from_utf8_lossy(&refusal).contains("between 0 and 1, but is 7"));
}

#[test]
fn an_option_of_any_kind_is_refused_by_name_if_its_value_is_of_another() {
    let catalogue = Catalogue::default();
    for field in catalogue.options.iter().map(|option| option.field) {
        let taker = catalogue.learners.iter().find(|own| own.options.contains(&field)).unwrap();
        let job = json!({"task": "learn", "algorithm": taker.id, field: {}});
        refused(job, &mut case("chain.csv"), "invalid-job", &[field, "must be"]);
    }
}
