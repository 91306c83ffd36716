//! Fitting, and network files in and out.

use dagsmith::api::Source;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::brute_force::local_score;
use crate::harness::*;
use crate::inference::Toy;

const WITH_TABLES: [&str; 4] = ["bif", "xmlbif", "xdsl", "net"];
const DEMOS: [&str; 4] =
    ["shuffled_rows.bif", "table_order.xmlbif", "table_order.xdsl", "table_order.net"];

fn sorted(list: &Value) -> Vec<String> {
    let mut items: Vec<String> = items(list).iter().map(Value::to_string).collect();
    items.sort();
    items
}

/// Every variable's states, parents and probabilities.
fn contents(file: &mut Source) -> Vec<String> {
    let report = run(json!({"task": "describe"}), file);
    let names: Vec<&Value> =
        items(&report["variables"]).iter().map(|variable| &variable["name"]).collect();
    sorted(&run(json!({"task": "describe", "tables": names}), file)["tables"])
}

fn exported(file: &mut Source, format: &str) -> Source {
    source(text(&run(json!({"task": "export", "format": format}), file)["text"]))
}

#[test]
fn four_formats_hold_the_same_network() {
    for name in DEMOS {
        let query = |evidence: Value| {
            run(json!({"task": "query", "evidence": evidence}), &mut case(name))["marginals"]
                .clone()
        };
        assert_close(number(&query(json!({}))["Bloom"]["yes"]), 0.44, 1e-12, name);
        assert_close(number(&query(json!({"Bloom": "yes"}))["Soil"]["clay"]), 0.156818, 1e-6, name);
        assert_close(
            number(&query(json!({"Soil": "sand", "Water": "low"}))["Bloom"]["yes"]),
            0.4,
            1e-12,
            name,
        );
        assert_eq!(contents(&mut case(name)), contents(&mut case(DEMOS[0])), "{name}");
    }
}

#[test]
fn other_ways_of_writing_a_file_read_the_same() {
    let flat = r#"/* by another tool */ network "a demo" { property "note = x;y" ; }
        variable "Soil" { type discrete[2] { "clay" "sand" }; property position = (1, 2) ; }
        variable Water{type discrete[3]{low,mid,high};}// no spaces
        variable Bloom { type discrete [ 2 ] { no, yes }; }
        probability ( "Soil" ) { table 0.3 0.7 ; } probability (Water) { default 0.2 0.3 0.5; }
        probability ( "Bloom" "Soil" "Water" ) { table 0.9 0.8 0.7 0.6 0.5 0.4 0.1 0.2 0.3 0.4 0.5 0.6 ; }"#;
    let read = |name: &str| std::fs::read_to_string(case_path(name)).unwrap();
    let class = read("table_order.net")
        .replace("net\n{\n}", "class demo\n{\n inputs = (); % note")
        .replace("node", "discrete node")
        + "}";
    let doctype = read("table_order.xmlbif")
        .replace("<BIF", "<!DOCTYPE BIF [<!ELEMENT BIF ( NETWORK )*>]><BIF");
    let windows = format!("\u{feff}{}", read("shuffled_rows.bif").replace('\n', "\r\n"));
    for variant in [flat, &class, &doctype, &windows] {
        assert_eq!(contents(&mut source(variant)), contents(&mut case(DEMOS[0])), "{variant}");
    }
    for structure in [
        "[S][W][B|S:W]",
        "S -> B\nW -> B",
        "\"\",\"from\",\"to\"\n\"1\",\"S\",\"B\"\n\"2\",\"W\",\"B\"\n",
        "S\tB\r\nW\tB",
    ] {
        assert_eq!(
            run(json!({"task": "describe"}), &mut source(structure))["arcs"],
            json!([["S", "B"], ["W", "B"]])
        );
    }
}

#[test]
fn a_broken_file_gets_its_line_and_the_cause() {
    for (name, sound, broken, words) in [
        (DEMOS[0], "(clay, mid) 0.8, 0.2;", "", ["Line 18", "no probabilities given (clay, mid)"]),
        (DEMOS[0], "(clay, low)", "(clay, lo)", ["Line 20", "\"lo\" is not a state of \"Water\""]),
        (DEMOS[0], "0.6, 0.4;", "0.6, 0.6;", ["Line 21", "sum to 1.2000"]),
        (DEMOS[0], "0.3, 0.7;", "0.3, 0.7", ["Line 14", "expected \";\""]),
        (DEMOS[0], "[ 3 ]", "[ 4 ]", ["Line 7", "4 states are announced"]),
        (DEMOS[0], "( Soil )", "( Soil | Bloom )", ["Line 18", "cycle"]),
        (DEMOS[1], "<GIVEN>Soil", "<GIVEN>Sand", ["Line 10", "\"Sand\" is never declared"]),
        (DEMOS[1], "</FOR><TABLE>0.3", "<TABLE>0.3", ["Line 8", "XML"]),
        (DEMOS[2], "0.2 0.3 0.5", "0.2 0.8", ["Line 5", "needs 3 probabilities here, but has 2"]),
        (DEMOS[3], "0.3 0.7", "-0.3 1.3", ["Line 18", "\"-0.3\""]),
        (DEMOS[3], "node Water", "continuous node Water", ["Line 8", "continuous"]),
    ] {
        let content = std::fs::read_to_string(case_path(name)).unwrap().replacen(sound, broken, 1);
        refused(json!({"task": "describe"}), &mut source(content), "unreadable-network", &words);
    }
    refused(
        json!({"task": "describe"}),
        &mut source("[A]\n[B|A"),
        "unreadable-network",
        &["Line 2", "[B|A"],
    );
    refused(
        json!({"task": "query"}),
        &mut case("chain.csv"),
        "unreadable-network",
        &["not a network file"],
    );
}

#[test]
fn every_network_of_the_corpus_opens_answers_and_survives_export() {
    let Some(corpus) = Corpus::find() else { return };
    for path in
        std::fs::read_dir(corpus.0.join("networks")).unwrap().map(|entry| entry.unwrap().path())
    {
        let (mut file, declared) =
            (open(&path), std::fs::read_to_string(&path).unwrap().matches("variable ").count());
        assert_eq!(
            run(json!({"task": "query"}), &mut file)["marginals"].as_object().unwrap().len(),
            declared
        );
        let original = contents(&mut file);
        for format in WITH_TABLES {
            assert!(contents(&mut exported(&mut file, format)) == original, "{path:?} as {format}");
        }
    }
}

#[test]
fn awkward_names_survive_every_format() {
    let mut table = case("awkward_names.csv");
    let learned = run_as_is(json!({"task": "learn"}), &mut table);
    let mut fit = |fields: Value| {
        run_as_is(with(json!({"task": "fit", "arcs": learned["arcs"]}), fields), &mut table)
    };
    let mut tables = fit(json!({"tables": learned["variables"]}))["tables"].clone();
    for table in tables.as_array_mut().unwrap() {
        assert_eq!(items(&table["states"]).len(), 3);
        (table["counts"], table["basis"]) = (Value::Null, Value::Null);
    }
    for format in WITH_TABLES {
        let report = fit(json!({"format": format}));
        assert_eq!(contents(&mut source(text(&report["text"]))), sorted(&tables), "{format}");
        let written = |state: Value| {
            let same = items(&report["renamed"]).iter().filter(|change| change["state"] == state);
            same.map(|change| text(&change["written"])).collect::<Vec<_>>()
        };
        assert_eq!(
            written(Value::Null),
            ["dose_mg_day", "blood_type", "blood_type_2", "v2nd_visit", "node_"]
        );
        assert_eq!(
            ["A+", "A-", "very low"].map(|state| written(json!(state))),
            [["A_plus"], ["A_minus"], ["very_low_2"]]
        );
    }
    for format in ["model-string", "arc-list"] {
        let back = run(
            json!({"task": "describe"}),
            &mut source(text(&fit(json!({"format": format}))["text"])),
        );
        assert_eq!(
            (sorted(&back["arcs"]), items(&back["variables"]).len()),
            (sorted(&learned["arcs"]), 5)
        );
    }
    for (format, opening) in [("dot", "digraph {"), ("dagitty", "dag {")] {
        let report = fit(json!({"format": format}));
        assert!(
            text(&report["text"]).starts_with(opening)
                && text(&report["text"]).contains(r#""2nd \"visit\"""#)
        );
        assert_eq!(text(&report["text"]).matches(" -> ").count(), items(&learned["arcs"]).len());
    }
}

#[test]
fn estimators_give_the_textbook_probabilities() {
    let mut table = source("a,b\nx,p\nx,p\nx,q\ny,p\n");
    for (fields, given_y) in [
        (json!({}), 1.25 / 1.5),
        (json!({"score": {"ess": 4}}), 2.0 / 3.0),
        (json!({"estimator": "laplace"}), 2.0 / 3.0),
        (json!({"estimator": "mle"}), 1.0),
    ] {
        let job = with(json!({"task": "fit", "arcs": [["a", "b"]], "tables": ["b"]}), fields);
        let fitted = &run_as_is(job, &mut table)["tables"][0];
        assert_eq!(
            (&fitted["counts"], &fitted["basis"]),
            (&json!([[2, 1], [1, 0]]), &json!(["few", "few"]))
        );
        assert_close(number(&fitted["probabilities"][1][0]), given_y, 1e-15, fitted);
    }
    let job = json!({"task": "fit", "arcs": [["size", "sold"], ["colour", "sold"]], "tables": ["sold"], "estimator": "mle"});
    let fitted = &run(job, &mut case("sparse_counts.csv"))["tables"][0];
    let unseen = items(&fitted["basis"])
        .iter()
        .zip(items(&fitted["probabilities"]))
        .filter(|(basis, _)| *basis == "none");
    assert_eq!(unseen.map(|(_, row)| row).collect::<Vec<_>>(), [&json!([0.5, 0.5]); 2]);
}

#[test]
fn a_state_absent_from_the_fitted_rows_keeps_its_prior() {
    use dagsmith_model::{Estimator, family_counts};
    let whole = dataset_of_csv(&std::fs::read_to_string(case_path("rare_state.csv")).unwrap());
    let (route, late) =
        (whole.schema().find("route").unwrap(), whole.schema().find("late").unwrap());
    let dag = dagsmith_core::graph::Dag::from_arcs(2, [(route, late)]).unwrap();
    let first = select(&whole, &(0..19).collect::<Vec<_>>());
    let table = |child: usize| {
        Estimator::Bayes(1.0).probabilities(
            &family_counts(&first, &dag, child).into_iter().map(f64::from).collect::<Vec<_>>(),
            whole.arity(child),
        )
    };
    let [ferry, outcome] = [route, late].map(|variable| usize::from(whole.codes(variable)[19]));
    assert_close(
        libm::log(table(route)[ferry] * table(late)[2 * ferry + outcome]),
        -4.787492,
        1e-6,
        "row 20",
    );
}

#[test]
fn a_table_too_large_to_hold_is_refused_with_its_size() {
    let mut table = case("wide_parents.csv");
    let variables =
        run_as_is(json!({"task": "score", "arcs": []}), &mut table)["variables"].clone();
    let arcs: Vec<Value> = items(&variables)
        .iter()
        .filter(|name| *name != "outcome")
        .map(|name| json!([name, "outcome"]))
        .collect();
    let job = json!({"task": "fit", "arcs": arcs, "prepare": {"asIs": true}});
    for fields in [json!({}), json!({"format": "xdsl"}), json!({"tables": ["outcome"]})] {
        refused(
            with(job.clone(), fields),
            &mut table,
            "too-large",
            &["\"outcome\"", "2.43e19 cells"],
        );
    }
    assert_eq!(
        text(&run(with(job, json!({"format": "dot"})), &mut table)["text"]).matches("->").count(),
        40
    );
}

#[test]
fn exported_local_scores_are_right() {
    let csv = random_csv(5, 100, 3, 6);
    let report = run_as_is(json!({"task": "local-scores"}), &mut source(&csv));
    let mut lines = text(&report["text"])
        .lines()
        .map(|line| line.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<f64>>());
    assert_eq!(lines.next(), Some(vec![5.0]));
    for child in 0..5 {
        let head = lines.next().unwrap();
        assert!(head[0] == child as f64 && head[1] >= 1.0);
        for line in lines.by_ref().take(head[1] as usize) {
            let parents = line[2..].iter().map(|&parent| 1 << parent as usize).sum();
            assert_eq!(line[1] as usize, line.len() - 2);
            assert_close(
                line[0],
                local_score(&dataset_of_csv(&csv), "bdeu", 1.0, child, parents),
                1e-10,
                child,
            );
        }
    }
    assert!(lines.next().is_none() && number(&report["parentSets"]) > 5.0);
}

#[test]
fn a_search_can_start_from_a_network_and_its_moves_replay() {
    let mut table = source(random_csv(7, 200, 3, 2));
    let mut arcs = vec![json!(["v00", "v01"]), json!(["v02", "v01"]), json!(["v05", "v06"])];
    let job = json!({"task": "learn", "algorithm": "hc", "start": arcs, "trace": true});
    let report = run_as_is(job.clone(), &mut table);
    for step in items(&report["moves"]) {
        arcs.retain(|arc| *arc != step["arc"]);
        match text(&step["kind"]) {
            "add" => arcs.push(step["arc"].clone()),
            "reverse" => arcs.push(json!([step["arc"][1], step["arc"][0]])),
            _ => {}
        }
        let scored = run_as_is(json!({"task": "score", "arcs": arcs}), &mut table);
        assert_close(number(&step["score"]), number(&scored["score"]), 1e-10, step);
    }
    assert_eq!(sorted(&json!(arcs)), sorted(&report["arcs"]));
    refused(
        with(job.clone(), json!({"maxParents": 1})),
        &mut table,
        "conflicting-constraints",
        &["\"v01\" more parents"],
    );
    refused(with(job, json!({"algorithm": "exact"})), &mut table, "invalid-job", &["`start`"]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn export_then_import_changes_nothing(size in 1..7usize, seed: u64, name in "[a-z<&\"%/*=é靴|:;,.(){}'\\\\ -]{0,8}[a-z]") {
        let name = format!("v{}", name.replace('&', "&amp;").replace('<', "&lt;"));
        let mut file = source(Toy::random(size, seed).xmlbif().replace(">v0<", &format!(">{name}<")).replace(">s1<", &format!(">{name}<")));
        for format in WITH_TABLES {
            assert_eq!(contents(&mut exported(&mut file, format)), contents(&mut file), "{format}");
        }
        let arcs = |file: &mut Source| sorted(&run(json!({"task": "describe"}), file)["arcs"]);
        assert_eq!(arcs(&mut exported(&mut file, "arc-list")), arcs(&mut file));
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn no_damage_makes_a_parser_panic(kind in 0..6usize, changes in prop::collection::vec((any::<prop::sample::Index>(), 0..12usize, prop::sample::select(vec![
        "", "", "{", "}", "(", ")", "[", "]", ";", ",", "|", ":", "\"", "<", ">", "/", "%", "é", "0", "1e999", "\n", "\r", "Soil", "->", "dagsmith-original Soil=%", "\\",
    ])), 1..4)) {
        let mut content: Vec<char> = match kind {
            4 => "[A][B|A][C|A:B]".into(),
            5 => "from,to\nA,B\n\"B\",C\nD,\n".into(),
            _ => std::fs::read_to_string(case_path(DEMOS[kind])).unwrap(),
        }.chars().collect();
        for (place, length, replacement) in changes {
            let start = place.index(content.len() + 1);
            content.splice(start..content.len().min(start + length), replacement.chars());
        }
        match try_run(json!({"task": "query"}), &mut source(String::from_iter(content))) {
            Ok(report) => assert_eq!(report["evidenceProbability"], 1.0),
            Err(failure) => assert!(failure.code == "no-probabilities" || failure.message.starts_with("Line "), "{failure}"),
        }
    }
}
