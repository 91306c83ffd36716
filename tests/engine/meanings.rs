//! Columns that do not mean what they seem to. Each guess says why, and its remedy undoes it.

use serde_json::{Value, json};

use crate::harness::*;

fn optimum(prepare: Value, file: &str) -> f64 {
    number(&run(json!({"task": "learn", "prepare": prepare}), &mut case(file))["score"])
}

/// Inspects one column, beside another that keeps rows from being empty. Its gaps are a state.
fn alone(name: &str, prepare: Value, cells: impl Iterator<Item = impl ToString>) -> Value {
    let rows =
        cells.enumerate().map(|(row, cell)| format!("\"{}\",k{}\n", cell.to_string(), row % 7));
    let prepare = with(json!({"missing": "category"}), prepare);
    inspect(prepare, &mut source(format!("{name},other\n{}", rows.collect::<String>())))
}

fn cycled(texts: &[&str]) -> Value {
    alone("x", json!({}), texts.iter().cycle().take(12 * texts.len()))
}

/// Sixty cells, every tenth of which is `odd`.
fn among(odd: &str, usual: impl Fn(usize) -> String) -> Value {
    alone("x", json!({}), (0..60).map(|row| if row % 10 == 5 { odd.into() } else { usual(row) }))
}

#[test]
fn codes_for_gaps_are_gaps_until_undone() {
    let mut table = case("sentinel_codes.csv");
    let report = inspect(json!({}), &mut table);
    let gaps = |report: &Value| {
        ["age", "sleep_hours", "rating", "rent"].map(|name| column(report, name)["gaps"].clone())
    };
    assert_eq!(gaps(&report), [10, 6, 5, 0]);
    let said = warnings(&report, "gap-code");
    assert!(
        said.len() == 3
            && said[0].contains("\"age\" has 999 in 10 rows")
            && said[1].contains("-99")
    );
    assert!(!report["warnings"].to_string().contains("rent"));
    assert_eq!(gaps(&inspect(remedy(&report, "gap-code"), &mut table)), [0, 6, 5, 0]);
    assert_eq!(gaps(&inspect(json!({"asIs": true}), &mut table)), [0; 4]);
}

#[test]
fn a_number_is_a_code_only_where_it_stands_apart() {
    let age = |row: usize| (18 + row).to_string();
    let change = |row: usize| format!("{}.5", row as i32 % 21 - 10);
    let item = |row: usize| (1 + row % 4).to_string();
    let gaps = |odd: &str, usual: &dyn Fn(usize) -> String| {
        among(odd, usual)["columns"][0]["gaps"].clone()
    };
    for odd in ["999", "999.0", "9999", "-9", "-99", "-999", "999.9"] {
        assert_eq!(gaps(odd, &age), 6, "{odd}");
    }
    assert_eq!([gaps("-99", &change), gaps("-9", &item), gaps("99", &item)], [6; 3]);
    assert_eq!(
        [gaps("99", &age), gaps("-9", &change), gaps("500", &age), gaps("9", &item)],
        [0; 4]
    );
    for texts in [&["199", "299", "999"][..], &["1", "3", "9"], &["10", "50", "99"], &["0", "99"]] {
        assert_eq!(cycled(texts)["warnings"], json!([]), "{texts:?}");
    }
    let survey = cycled(&["1", "2", "3", "97", "98", "99", "-8", "-9"]);
    assert_eq!(states_of(&survey, "x").0, json!(["1", "2", "3", "(missing)"]));
    let offer = remedy(&among("9", item), "possible-gap-code");
    assert_eq!(offer, json!({"columns": {"x": {"missingMarkers": ["9"]}}}));
}

#[test]
fn other_programs_marks_are_gaps() {
    let errors = [
        "#NUM!",
        "#WERT!",
        "#NV",
        "#¡VALOR!",
        "#¿NOMBRE?",
        "#ЗНАЧ!",
        "#Н/Д",
        "#DEEL/0!",
        "Err:502",
    ];
    for odd in ["*", ".", "\\N"].iter().chain(&errors) {
        for usual in [
            |row| format!("{row}.25"),
            |row: usize| format!("k{}", row % 3),
            |row: usize| format!("{}", row % 3),
        ] {
            assert_eq!(among(odd, usual as fn(usize) -> String)["columns"][0]["gaps"], 6, "{odd}");
        }
    }
    for values in [&["*", "**", "***"][..], &["#1", "#2"], &["#Wow!", "#fff"], &["*", "x"]] {
        assert_eq!(cycled(values)["columns"][0]["gaps"], 0, "{values:?}");
    }
    let cells = ["-99.0", "-99", "-99.00", "-90", "-120.5", "-80"];
    let stated = alone("x", json!({"columns": {"x": {"missingMarkers": ["-99"]}}}), cells.iter());
    assert_eq!(stated["columns"][0]["gaps"], 3);
}

#[test]
fn nominal_codes_are_categories() {
    let mut table = case("nominal_codes.csv");
    let report = inspect(json!({}), &mut table);
    let states = states_of(&report, "diagnosis").0;
    assert_eq!((items(&states).len(), text(&states[0])), (16, "0038"));
    assert_close(optimum(json!({}), "nominal_codes.csv"), -1559.293078, 1e-9, "the optimum");
    assert_eq!(
        inspect(remedy(&report, "nominal-codes"), &mut table)["columns"][0]["kind"],
        "number"
    );
    let kind = |name: &str, cell: fn(usize) -> String| {
        alone(name, json!({}), (0..200).map(cell))["columns"][0]["kind"].clone()
    };
    let town = |row: usize| (10_115 + row % 20 * 1013).to_string();
    assert_eq!(
        [kind("postcode", town), kind("ZIP code", town), kind("income", town)],
        ["category", "category", "number"]
    );
    assert_eq!(kind("x", |row| format!("{:03}.{}", row % 20 * 41, row % 2)), "category");
    assert_eq!(
        kind("x", |row| if row == 9 { "07".into() } else { (row % 150).to_string() }),
        "number"
    );
    assert_eq!(kind("x", |row| format!("0.{row}")), "number");
    assert_eq!(kind("x", |row| format!("{:05}", row * row / 90)), "number");
}

#[test]
fn case_is_merged_only_where_it_looks_like_a_slip() {
    let mut table = case("genotypes.csv");
    let report = inspect(json!({}), &mut table);
    assert_eq!(states_of(&report, "gene"), (json!(["AA", "Aa", "aa"]), json!([47, 49, 54])));
    assert_close(optimum(json!({}), "genotypes.csv"), -269.832632, 1e-8, "the optimum");
    assert_eq!(
        inspect(remedy(&report, "case-matters"), &mut table)["columns"][0]["flag"],
        "constant"
    );
    for (texts, states) in [
        (&["AaBb", "AABB", "aabb"][..], 3),
        (&["AB", "Ab", "aB", "ab"], 4),
        (&["T", "t"], 2),
        (&["mW", "MW", "kW"], 3),
        (&["M", "m", "F", "f"], 2),
        (&["No", "no", "NO", "Yes", "yes"], 2),
        (&["Leeds", "LEEDS", "York"], 2),
    ] {
        assert_eq!(cycled(texts)["columns"][0]["distinct"], states, "{texts:?}");
    }
    let slip = alone(
        "x",
        json!({}),
        (0..60).map(|row| if row == 7 { "uk" } else { ["UK", "US"][row % 2] }),
    );
    assert_eq!(states_of(&slip, "x").0, json!(["UK", "US"]));
}

#[test]
fn answers_in_words_and_bands_come_in_their_order() {
    let report = inspect(json!({}), &mut case("word_scales.csv"));
    assert_eq!(
        states_of(&report, "tired").0,
        json!(["Not at all", "A little", "Quite a bit", "Very much"])
    );
    for order in [
        &["Under 18", "18-24", "25-44", "45-64", "65 or older"][..],
        &[
            "Very unlikely",
            "Unlikely",
            "Neither likely nor unlikely",
            "Likely",
            "Very likely",
            "Don't know",
        ],
        &[
            "Not at all important",
            "Slightly important",
            "Moderately important",
            "Very important",
            "Extremely important",
        ],
        &[
            "Strongly disagree",
            "Disagree",
            "Somewhat disagree",
            "Neutral",
            "Somewhat agree",
            "Agree",
            "Strongly agree",
        ],
        &["Much worse", "Worse", "About the same", "Better", "Much better"],
        &[
            "Less than $10,000",
            "$10,000 to $49,999",
            "$50,000 to $99,999",
            "$100,000 or more",
            "Prefer not to say",
        ],
        &["Never", "Less than 6 months", "6-11 months", "1-2 years", "More than 2 years"],
        &["apple", "Other", "pear"],
    ] {
        let reversed: Vec<&str> = order.iter().rev().copied().collect();
        assert_eq!(states_of(&cycled(&reversed), "x").0, json!(order));
    }
}

#[test]
fn times_of_day_are_numbers_with_labels() {
    let mut table = case("clock_times.csv");
    let report = inspect(json!({}), &mut table);
    assert_eq!(
        (text(&report["columns"][0]["kind"]), &report["columns"][0]["dayStart"]),
        ("number", &json!(0))
    );
    for numbers in ["bin", "keep"] {
        let learned = run(json!({"task": "learn", "prepare": {"numbers": numbers}}), &mut table);
        assert_eq!(items(&learned["arcs"]).len(), 1);
    }
    assert_eq!(
        states_of(&inspect(json!({}), &mut case("times.ods")), "start").0,
        json!(["09:30", "13:30", "17:30"])
    );
    let bedtimes =
        ["9:30 pm", "22:15", "23:00", "23:45:30", "12:10 AM", "1:20", "1899-12-31 02:00:00", "NA"];
    let cut = json!({"columns": {"x": {"bins": {"cuts": [23, 1]}}}});
    let found = alone("x", cut, bedtimes.iter().cycle().take(16));
    assert_eq!(
        states_of(&found, "x"),
        (
            json!(["[21:30, 23:00]", "(23:00, 1:00]", "(1:00, 2:00]", "(missing)"]),
            json!([6, 4, 4, 2])
        )
    );
    assert_eq!(states_of(&cycled(&["1 pm", "x"]), "x").0, json!(["1 pm", "x"]));
    assert_eq!(states_of(&cycled(&["1:00 pm", "9:00 am"]), "x").0, json!(["9:00 am", "1:00 pm"]));
}

#[test]
fn ticked_options_become_variables() {
    let mut table = case("multi_select.csv");
    let report = inspect(json!({}), &mut table);
    for (option, rows) in [
        ("ladder", 118),
        ("barrow", 110),
        ("spade", 83),
        ("hose", 74),
        ("shears", 66),
        ("rake", 64),
    ] {
        let (states, counts) = states_of(&report, &format!("tools: {option}"));
        assert_eq!((text(&states[1]), &counts[1]), ("yes", &json!(rows)));
    }
    assert_eq!(
        (&column(&report, "tools")["flag"], items(&report["variables"]).len()),
        (&Value::Null, 7)
    );
    let mut whole = remedy(&report, "multi-select");
    whole["columns"]["tools: rake"] = json!({"name": "rake"});
    assert_eq!(items(&inspect(whole, &mut table)["columns"]).len(), 2);

    let typed = (0..90).map(|row| {
        format!("{};my own {row}", ["tea;milk", "milk;tea;juice", "juice;milk;tea"][row % 3])
    });
    let with_others = alone(
        "x",
        json!({}),
        typed.take(30).chain(["tea;milk", "milk"].repeat(30).iter().map(|text| text.to_string())),
    );
    assert_eq!(states_of(&with_others, "x: (anything else)").1, json!([60, 30]));

    let few = ["tea", "milk, tea", "tea, juice (cold, fresh)", "juice (cold, fresh)", "milk", ""];
    let split = alone("x", remedy(&cycled(&few), "multi-select"), few.iter());
    assert_eq!(states_of(&split, "x: juice (cold, fresh)").1, json!([3, 2, 1]));
    for texts in [
        &["Leeds, UK", "York, UK", "Leeds, US", "York, US", "Bath, UK", "Bath, US"][..],
        &["1,2", "2,1", "1", "2"],
    ] {
        assert!(warnings(&cycled(texts), "multi-select").is_empty(), "{texts:?}");
    }
}

#[test]
fn indicator_columns_are_offered_as_one_variable() {
    let mut table = case("one_hot.csv");
    let report = inspect(json!({}), &mut table);
    assert!(
        warnings(&report, "one-hot-columns")[0]
            .contains("\"colour_red\", \"colour_green\", \"colour_blue\"")
    );
    let join = remedy(&report, "one-hot-columns");
    assert_close(optimum(join.clone(), "one_hot.csv"), -355.239488, 1e-8, "joined");
    let joined = inspect(join, &mut table);
    assert_eq!(states_of(&joined, "colour").0, json!(["red", "green", "blue"]));
    assert_eq!(
        inspect(remedy(&joined, "joined-columns"), &mut table)["variables"],
        report["variables"]
    );

    let row =
        |row: usize| format!("{},{},{},{}\n", row % 3 == 1, row % 2, row % 3 == 2, row / 2 % 2);
    let mut first_dropped =
        source(format!("site_b,q_1,site_c,q_2\n{}", (0..90).map(row).collect::<String>()));
    let report = inspect(json!({}), &mut first_dropped);
    assert_eq!(warnings(&report, "one-hot-columns").len(), 1);
    let joined = inspect(remedy(&report, "one-hot-columns"), &mut first_dropped);
    assert_eq!(
        states_of(&joined, "site"),
        (json!(["b", "c", "(none of these)"]), json!([30, 30, 30]))
    );
}

#[test]
fn repeated_people_are_noticed_whatever_they_are_called() {
    for name in ["patient_id", "Respondent", "name"] {
        let row = |row: usize| format!("P{},{},{}\n", row / 6, ["m", "f"][row / 6 % 2], row % 5);
        let report = inspect(
            json!({}),
            &mut source(format!("{name},sex,pain\n{}", (0..90).map(row).collect::<String>())),
        );
        assert_eq!(column(&report, name)["role"], "group");
    }
}

#[test]
fn an_index_is_told_from_a_measurement() {
    let flag = |name: &str| {
        alone(name, json!({}), (0..60).map(|row| row * row / 7 + row))["columns"][0]["flag"].clone()
    };
    for name in ["", "Unnamed: 0", "index", "row", "Patient number"] {
        assert_eq!(flag(name), "identifier", "{name}");
    }
    for name in ["plants_per_row", "front row", "cost per patient", "copy number", "stress index"] {
        assert_eq!(flag(name), Value::Null, "{name}");
    }
}
