//! Exports of survey tools and laboratories. Each guess says why, and its remedy undoes it.

use dagsmith::api::Source;
use serde_json::{Value, json};

use crate::harness::*;

/// With gaps as a state, so that they are counted beside the others.
fn read(source: &mut Source) -> Value {
    inspect(json!({"missing": "category"}), source)
}

/// Sixty measurements from 5.5 up, of which every tenth is one of `odd`.
fn measured_with(odd: &[&str]) -> Source {
    let cell = |row: usize| {
        if row % 10 == 9 { odd[row / 10 % odd.len()].into() } else { format!("{}.5", 5 + row) }
    };
    one_column((0..60).map(cell))
}

fn kept(source: &mut Source) -> Value {
    inspect(json!({"numbers": "keep"}), source)
}

fn stand_ins(source: &mut Source) -> Value {
    run(json!({"task": "resolve-recipe"}), source)["prepare"]["columns"]["x"]["standsFor"].clone()
}

#[test]
fn ticked_options_in_digits_are_no_decimals() {
    let mut table = case("qualtrics_values.csv");
    let report = read(&mut table);
    assert_eq!(names(&report), ["Q1", "Q2: 1", "Q2: 2", "Q2: 3", "Q2: 4", "Q2: 5", "Q3", "Q4"]);
    assert_eq!(states_of(&report, "Q2: 3").1, json!([195, 105]));
    // No row has three ticks, and only a score for categories can express that.
    let learned = run(json!({"task": "learn", "score": {"name": "bdeu"}}), &mut table);
    let of_cost: Vec<String> = items(&learned["arcs"])
        .iter()
        .map(Value::to_string)
        .filter(|arc| arc.contains("Q3"))
        .collect();
    assert!(of_cost.len() == 1 && of_cost[0].contains("Q2: 3"), "{of_cost:?}");
    assert_eq!(
        names(&inspect(remedy(&report, "multi-select"), &mut table)),
        ["Q1", "Q2", "Q3", "Q4"]
    );

    let is_split =
        |texts: &[&str]| names(&read(&mut one_column(texts.iter().cycle().take(120))))[0] == "x: 1";
    assert!(is_split(&["1", "2", "3", "4", "1,2", "1,3", "2,4", "3,4", ""]));
    assert!(is_split(&["1", "2", "3", "1,2", "1,3", "2,3"]));
    assert!(is_split(&["1", "2", "3", "1,2", "1,2,3", "-99"]));
    assert!(is_split(&["1", "12", "2", "3", "1,12", "2,3", "1,3", "2,12"]));
    for decimals in [
        &["1", "1,3", "1,7", "2", "2,3", "2,7", "3"][..],
        &["1", "1,5", "2", "2,5", "3", "3,5", "4", "4,5", "5"],
        &["1,2", "1,3", "2,2", "2,3", "3,4", "1", "2", "3", "4"],
        &["1,200", "2,300", "1", "2", "3"],
    ] {
        assert!(!is_split(decimals), "{decimals:?}");
    }
    let unanswered =
        read(&mut one_column(["1", "2", "3", "1,2", "1,2,3", "-99"].iter().cycle().take(60)));
    assert_eq!(states_of(&unanswered, "x: 1").1, json!([20, 30, 10]));
}

#[test]
fn the_three_header_rows_of_qualtrics_are_no_cases_however_few_follow() {
    let header = "Progress,Finished,Q1,wave\nProgress,Finished,Do you cycle?,wave\n";
    let ids = ["progress", "finished", "QID1", "wave"]
        .map(|id| format!("\"{{\"\"ImportId\"\":\"\"{id}\"\"}}\""));
    for rows in [4, 40] {
        let row = |row: usize| {
            format!("{},True,{},w{}\n", 100 - row % 2, ["Yes", "No", "-99", "No"][row % 4], row % 3)
        };
        let body: String = (0..rows).map(row).collect();
        let report = read(&mut source(format!("{header}{}\n{body}", ids.join(","))));
        let counts = json!([rows / 2, rows / 4, rows / 4]);
        assert_eq!(states_of(&report, "Q1"), (json!(["No", "Yes", "(missing)"]), counts));
    }
}

#[test]
fn surveymonkey_columns_are_named_from_both_rows_and_a_blank_is_no_tick() {
    let mut table = case("surveymonkey_ticks.csv");
    let report = read(&mut table);
    assert_eq!(report["rows"], 300);
    assert_eq!(
        names(&report),
        ["Do you have a plot?", "Beans", "Leeks", "Plums", "Digging", "Weeding", "Hours a week"]
    );
    assert_eq!(states_of(&report, "Beans"), (json!(["no", "yes"]), json!([149, 151])));
    assert!(
        kept_edges(json!({"missing": "em"}), &mut table).contains(&"Beans - Hours a week".into())
    );
    assert_eq!(
        states_of(&inspect(remedy(&report, "ticks"), &mut table), "Beans").0,
        json!(["Beans", "(missing)"])
    );
    let first_row = inspect(remedy(&report, "two-row-header"), &mut table);
    assert_eq!((&first_row["rows"], names(&first_row)[1]), (&json!(300), "What do you grow?"));
    assert_eq!(inspect(json!({"read": {"subheaderRows": 0}}), &mut table)["rows"], 301);
}

#[test]
fn options_that_two_questions_share_follow_their_question() {
    let row = |row: usize| {
        let ticked =
            |every: usize, text: &'static str| if row.is_multiple_of(every) { text } else { "" };
        format!(
            "{},{},{},{},{},{}\n",
            20 + row,
            ticked(2, "1"),
            ticked(3, "2"),
            ticked(5, "3"),
            ticked(4, "1"),
            ticked(7, "2")
        )
    };
    let body: String = (1..60).map(row).collect();
    let report = read(&mut source(format!(
        "Spring survey\n\nAge,Grown,,,Sold,\n,Beans,Leeks,Plums,Beans,Leeks\n{body}"
    )));
    assert_eq!(
        names(&report),
        ["Grown: Beans", "Grown: Leeks", "Plums", "Sold: Beans", "Sold: Leeks"]
    );
    assert_eq!(states_of(&report, "Plums"), (json!(["no", "yes"]), json!([48, 11])));
    let report = read(&mut source(format!(
        "Drunk,,Hours\nTea,Milk,A week\n{}",
        "Tea,,1\n,Milk,2\nTea,Milk,3\n".repeat(9)
    )));
    assert_eq!((&report["rows"], names(&report)), (&json!(27), vec!["Tea", "Milk", "Hours"]));
}

#[test]
fn a_lone_mark_is_a_tick_and_a_constant_with_gaps_is_not() {
    let row = |row: usize| format!("{},k{}\n", if row % 9 == 4 { "," } else { "UK,GBP" }, row % 3);
    let report = read(&mut source(format!(
        "country,currency,kind\n{}",
        (0..40).map(row).collect::<String>()
    )));
    assert_eq!(states_of(&report, "country").0, json!(["UK", "(missing)"]));
    let marked = read(&mut one_column(["x", ""].iter().cycle().take(30)));
    assert_eq!(states_of(&marked, "x").0, json!(["no", "yes"]));
    let chosen =
        json!({"missing": "category", "where": [{"column": "x", "in": ["yes", "(missing)"]}]});
    let report = inspect(chosen, &mut one_column(["yes", "no", ""].iter().cycle().take(30)));
    assert_eq!(states_of(&report, "x").0, json!(["yes", "(missing)"]));
}

#[test]
fn words_for_a_gap_leave_numbers_numbers() {
    let mut table = case("redcap_gap_codes.csv");
    assert_eq!(kept_edges(json!({}), &mut table), ["pressure - weight", "waist - weight"]);
    let report = kept(&mut table);
    assert_eq!(report["gaps"]["cells"], 24);
    assert!(warnings(&report, "missing-marker").concat().contains("\"NASK\""));
    for words in [
        &["UNK", "NASK", "ASKU", "NAV", "MSK", "NI"][..],
        &["Not asked (NASK)", "No information (NI)", "Unknown (UNK)"],
        &["not done", "Refused", "Don't know", "n.v.t.", "k. A.", "NS/NC"],
    ] {
        let mut table = measured_with(words);
        let report = kept(&mut table);
        assert_eq!(
            [&report["columns"][0]["gaps"], &report["columns"][0]["continuous"]],
            [&json!(6), &json!(true)],
            "{words:?}"
        );
        assert_eq!(inspect(remedy(&report, "missing-marker"), &mut table)["columns"][0]["gaps"], 0);
    }
    let states =
        |texts: &[&str]| states_of(&read(&mut one_column(texts.iter().cycle().take(40))), "x").0;
    assert_eq!(states(&["0", "1", "NI", "UNK"]), json!(["0", "1", "(missing)"]));
    assert_eq!(states(&["left", "right", "NI", "NASK"]), json!(["left", "right", "(missing)"]));
    assert_eq!(states(&["GB", "IE", "NI", "NP"]), json!(["GB", "IE", "NI", "NP"]));
}

#[test]
fn what_lies_beyond_a_limit_is_the_lowest_or_the_highest_number() {
    for (file, chain) in [
        ("detection_limit.csv", ["algae - nitrate", "nitrate - runoff"]),
        ("infinite_logs.csv", ["dose - log_titre", "fever - log_titre"]),
    ] {
        assert_eq!(kept_edges(json!({}), &mut case(file)), chain);
        let column = &kept(&mut case(file))["columns"][1];
        assert_eq!([&column["continuous"], &column["gaps"]], [&json!(true), &json!(0)]);
    }
    // The measurements run from 5.5 to 63.5, with a standard deviation of 17.
    for (text, number) in [
        ("<5", 2.5),
        ("< 0.4", 0.2),
        ("<LOD", 2.75),
        ("ND", 2.75),
        ("BDL", 2.75),
        ("-Inf", 2.75),
        (">100", 108.5),
        ("Inf", 72.0),
        ("≥65", 65.0),
    ] {
        assert_eq!(stand_ins(&mut measured_with(&[text])), json!({text: number}));
    }
    let mut table = measured_with(&["<5"]);
    let report = read(&mut table);
    assert_eq!(states_of(&report, "x").0[0], "[2.5, 19.5]");
    assert_eq!(states_of(&inspect(remedy(&report, "text-as-number"), &mut table), "x").0[3], "<5");
    assert_eq!(
        inspect(json!({"asIs": true, "numbers": "keep"}), &mut table)["columns"][0]["continuous"],
        Value::Null
    );
    let stated = inspect(json!({"columns": {"x": {"standsFor": {"<5": 0}}}}), &mut table);
    assert_eq!(states_of(&stated, "x").0[0], "[0, 19.5]");
}

#[test]
fn limits_may_be_many_and_nd_far_from_zero_means_not_done() {
    let cell = |row: usize| {
        if row.is_multiple_of(3) { format!("<0.{}", 10 + row) } else { format!("{row}.5") }
    };
    let column = &kept(&mut one_column((0..60).map(cell)))["columns"][0];
    assert_eq!([&column["continuous"], &column["gaps"]], [&json!(true), &json!(0)]);
    let cell = |row: usize| if row % 10 == 3 { "ND".into() } else { format!("{}.5", 130 + row) };
    assert_eq!(read(&mut one_column((0..60).map(cell)))["columns"][0]["gaps"], 6);
}

#[test]
fn a_minus_may_follow_its_number() {
    let mut table = case("trailing_minus.csv");
    let report = kept(&mut table);
    let leading = std::fs::read_to_string(case_path("trailing_minus.csv")).unwrap();
    let cell = |cell: &str| cell.strip_suffix('-').map_or(cell.into(), |size| format!("-{size}"));
    let leading = Vec::from_iter(leading.split(',').map(cell)).join(",");
    assert_eq!(column(&report, "change")["continuous"], true);
    assert_eq!(report["variables"], kept(&mut source(leading))["variables"]);
    assert_eq!(
        column(&inspect(remedy(&report, "trailing-minus"), &mut table), "change")["kind"],
        "category"
    );
    let marks = read(&mut one_column(["1", "1-", "2", "2-", "3"].iter().cycle().take(40)));
    assert_eq!(states_of(&marks, "x").0, json!(["1", "1-", "2", "2-", "3"]));
}

#[test]
fn row_names_are_no_variable_of_counted_rows() {
    let learned = run(json!({"task": "learn"}), &mut case("counted_row_names.csv"));
    assert_eq!(items(&learned["variables"]).len(), 3);
    assert_close(number(&learned["score"]), -1670.770422, 1e-9, "the optimum");
    for (name, prepare) in [("", json!({})), ("X", json!({})), ("", json!({"counts": "Freq"}))] {
        let table =
            format!("{name},a,b,Freq\n1,x,p,5\n2,x,q,7\n3,y,p,2\n4,y,q,9\n5,z,p,3\n6,z,q,4\n");
        let report = inspect(prepare, &mut source(table));
        assert_eq!((&report["rows"], names(&report)), (&json!(30), vec!["a", "b"]));
    }
}

#[test]
fn a_matrix_is_refused_as_that() {
    let check = |mut table: Source, kind: &str| {
        refused(
            json!({"task": "learn"}),
            &mut table,
            "unreadable-table",
            &["matrix of", kind, "cases"],
        );
    };
    check(case("correlation_matrix.csv"), "correlations");
    let matrix = |size: usize, is_named: bool, cell: &dyn Fn(usize, usize) -> String| {
        let name = |at: usize| if is_named { format!("v{at},") } else { String::new() };
        let line = |row: usize| {
            name(row) + &Vec::from_iter((0..size).map(|column| cell(row, column))).join(",")
        };
        let header = Vec::from_iter((0..size).map(|at| format!("v{at}"))).join(",");
        source(format!(
            "{}{header}\n{}\n",
            if is_named { "," } else { "" },
            Vec::from_iter((0..size).map(line)).join("\n")
        ))
    };
    let correlation =
        |row: usize, column: usize| format!("{:.3}", 1.0 / (1 + row.abs_diff(column)) as f64);
    let half = |is_used: bool, cell: String| if is_used { cell } else { String::new() };
    for (size, is_named) in [(5, true), (6, false), (30, true), (260, true)] {
        check(matrix(size, is_named, &correlation), "correlations");
        check(
            matrix(size, is_named, &|row, column| half(row >= column, correlation(row, column))),
            "correlations",
        );
        check(
            matrix(size, is_named, &|row, column| half(row <= column, correlation(row, column))),
            "correlations",
        );
        check(
            matrix(size, is_named, &|row, column| ((row + 2) * (column + 2)).to_string()),
            "covariances",
        );
        check(
            matrix(size, is_named, &|row, column| {
                (row * row).abs_diff(column * column).to_string()
            }),
            "distances",
        );
    }
    check(
        source(
            "Variable,M,SD,1,2,3,4\n1. Age,41.2,9.1,-,,,\n2. Pay,3.1,1.2,.31**,-,,\n3. Rest,6.9,1.1,-.12,.08,-,\n4. Mood,4.4,0.8,.05,.22*,.41**,-\n",
        ),
        "correlations",
    );
    check(source("a,b,c,d\n1\n0.5,1\n0.2,0.3,1\n0.1,0.4,0.6,1\n"), "correlations");
    assert_eq!(
        read(&mut matrix(6, false, &|row, column| (row * 7 + column * column).to_string()))["rows"],
        6
    );
    for prepare in [json!({"asIs": true}), json!({"read": {"header": true}})] {
        assert_eq!(inspect(prepare, &mut case("correlation_matrix.csv"))["rows"], 16);
    }
}

#[test]
fn notes_that_touch_the_table_are_no_cases() {
    let body: String = (0..10)
        .map(|row| {
            format!(
                "p{row},{},{},{},d{row},e{}\n",
                ["cook", "smith"][row % 2],
                40 + row * 3,
                row % 3 == 0,
                row % 4
            )
        })
        .collect();
    let table = |above: &str, below: &str| {
        source(format!("{above}name,trade,age,wed,start,end\n{body}{below}"))
    };
    let clean = read(&mut table("", ""))["variables"].clone();
    let above = "Our people,,,,,\nas,they,were,,last,spring\nwith,a few,,,,remarks\n";
    for below in
        ["Thanks,,,,,\n,for reading,,,,\n,,to the,end,,\n", "Source: the parish's own books,,,,,\n"]
    {
        assert_eq!(read(&mut table(above, below))["variables"], clean, "{below}");
    }
    for case in ["Zoe,,,,,\n", "Zoe,,not known,,,\n", "Zoe,,,,,\nTotal,,535,,,\n"] {
        assert_eq!(read(&mut table("", case))["rows"], 11, "{case}");
    }
}

#[test]
fn the_workbooks_of_readxl_give_their_tables() {
    let Some(corpus) = Corpus::find() else { return };
    for sheet in ["arts", "other"] {
        let report = inspect(
            json!({"read": {"sheet": sheet}}),
            &mut open(&corpus.0.join("real/deaths.xlsx")),
        );
        assert_eq!(
            (&report["rows"], names(&report)),
            (&json!(10), vec!["Profession", "Age", "Has kids"])
        );
    }
    let report = read(&mut open(&corpus.0.join("real/mtcars.xls")));
    assert_eq!(names(&report)[..3], ["mpg", "cyl", "disp"]);
    assert_eq!(report["reading"]["sheet"], "head(mtcars)");
}
