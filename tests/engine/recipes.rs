//! A resolved recipe makes the same dataset as the recipe that it came from.

use dagsmith::api::Source;
use serde_json::{Value, json};

use crate::harness::*;

fn resolved(prepare: &Value, table: &mut Source) -> Value {
    run(json!({"task": "resolve-recipe", "prepare": prepare}), table)["prepare"].clone()
}

/// The variables with their states and counts, and the scores of all pairs.
fn fingerprint(prepare: &Value, table: &mut Source) -> (Value, Option<Value>) {
    let pairs = json!({"task": "local-scores", "prepare": prepare, "maxParents": 1});
    (inspect(prepare.clone(), table)["variables"].clone(), try_run(pairs, table).ok())
}

#[test]
fn resolving_changes_no_dataset() {
    let recipes = [
        json!({}),
        json!({"asIs": true}),
        json!({"numbers": "keep"}),
        json!({"missing": "drop", "bins": {"method": "equal-width", "count": 4}}),
        json!({"missing": "impute", "bins": {"method": "median"}}),
    ];
    let paths = std::fs::read_dir(case_path("")).unwrap().map(|entry| entry.unwrap().path());
    let tables: Vec<_> = paths
        .filter(|path| {
            ["csv", "sav", "xlsx"].iter().any(|ending| path.extension().unwrap() == *ending)
        })
        .collect();
    assert!(!tables.is_empty());
    for path in tables {
        let table = &mut open(&path);
        if ["correlation_matrix", "big_endian"]
            .iter()
            .any(|refused| path.to_str().unwrap().contains(refused))
        {
            continue;
        }
        for prepare in &recipes {
            // Taken as they are, some columns have too many states.
            let inspected = try_run(json!({"task": "inspect", "prepare": prepare}), table);
            if prepare["asIs"] == true
                && inspected.is_err_and(|failure| failure.code == "too-large")
            {
                continue;
            }
            let fixed = resolved(prepare, table);
            assert_eq!(fingerprint(&fixed, table), fingerprint(prepare, table), "{path:?}");
            assert_eq!(resolved(&fixed, table), fixed, "{path:?}");
        }
    }
}

#[test]
fn every_guess_is_written_out() {
    let row = |index: usize| {
        let smoker = ["yes", "no", "yes", "Yes ", "no", "NA"][index % 6];
        format!("{index};{},{};{index}.25;{smoker}\n", 50 + index * 7 % 40, index % 9 + 1)
    };
    let rows: String = (0..40).map(row).collect();
    let table =
        &mut source(format!("Ward survey\n\nid;weight;dose;smoker\n{rows}\nSource: ward\n"));
    let fixed = resolved(&json!({}), table);
    assert_eq!(
        fixed["read"],
        json!({
            "format": "delimited", "encoding": "utf-8", "separator": ";", "quote": "\"",
            "titleRows": 2, "header": true, "subheaderRows": 0, "footerRows": 1,
        })
    );
    let columns = &fixed["columns"];
    assert_eq!(columns["id"], json!({"include": false}));
    assert_eq!([&columns["weight"]["decimal"], &columns["dose"]["decimal"]], [",", "."]);
    assert_eq!([&fixed["numbers"], &fixed["missing"]], ["keep", "em"]);
    let binned = resolved(&json!({"numbers": "bin"}), table);
    assert_eq!(binned["columns"]["weight"]["bins"], json!({"method": "equal-count", "count": 3}));
    assert_eq!(columns["smoker"]["missingMarkers"], json!(["NA"]));
    assert_eq!(columns["smoker"]["merge"], json!({"Yes ": "yes"}));
    assert_eq!(fingerprint(&fixed, table), fingerprint(&json!({}), table));
}

#[test]
fn stated_rows_under_the_header_and_below_the_table_are_left_out() {
    let table = &mut source("a,b\nu,u\nx,y\ny,x\nx,x\nf,f\n\ng,g\n");
    let read = |under: usize, below: usize| json!({"read": {"header": true, "subheaderRows": under, "footerRows": below}});
    let states =
        |prepare, table: &mut Source| inspect(prepare, table)["variables"][0]["states"].clone();
    assert_eq!(states(read(1, 2), table), json!(["x", "y"]));
    assert_eq!(states(read(0, 0), table), json!(["f", "g", "u", "x", "y"]));
    for prepare in [read(9, 0), read(0, 9)] {
        let job = json!({"task": "inspect", "prepare": prepare});
        refused(job, table, "unreadable-table", &["no rows"]);
    }
}

#[test]
fn a_recipe_that_was_resolved_before_a_guess_existed_does_not_get_it() {
    let stored = std::fs::read(case_path("../projects/recipes-0.2.0.json")).unwrap();
    // The upgrade step. None of these files has an empty row among its titles.
    let stored = String::from_utf8(stored).unwrap().replace("skipRows", "titleRows");
    let stored: Value = serde_json::from_str(&stored).unwrap();
    assert!(!items(&stored).is_empty());
    for case in items(&stored) {
        let report = inspect(case["prepare"].clone(), &mut open(&case_path(text(&case["file"]))));
        assert_eq!(
            [&report["rows"], &report["variables"]],
            [&case["rows"], &case["variables"]],
            "{}",
            case["file"]
        );
    }
}

#[test]
fn a_left_out_column_goes_on_choosing_the_same_rows() {
    let row = |index: usize| {
        let site = ["north", "north", "north", "North", "south  end"][index % 5];
        format!("{site},{}\n", index % 3)
    };
    let table = &mut source(format!("site,dose\n{}", (0..50).map(row).collect::<String>()));
    for (site, state, rows) in [
        (json!({"include": false, "mergeSpellings": false}), "north", 30),
        (json!({"include": false, "merge": {"south end": "far"}}), "far", 10),
    ] {
        let prepare =
            json!({"columns": {"site": site}, "where": [{"column": "site", "in": [state]}]});
        for recipe in [resolved(&prepare, table), prepare] {
            assert_eq!(inspect(recipe, table)["rows"], rows);
        }
    }
}
