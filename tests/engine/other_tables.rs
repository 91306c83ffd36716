//! Rows that are no cases, and tables as other programs save them.

use dagsmith::api::Source;
use serde_json::{Value, json};

use crate::harness::*;

fn fixture(name: &str) -> Source {
    case(&format!("../workbooks/{name}"))
}

fn rows(text: String) -> Value {
    inspect(json!({}), &mut source(text))["rows"].clone()
}

#[test]
fn a_line_of_numbers_of_states_is_no_case() {
    let body: String =
        (0..40).map(|row| format!("{},{},{}\n", row % 2, row % 3, row / 3 % 4)).collect();
    let mut table = source(format!("a,b,c\n2,3,4\n{body}"));
    let report = inspect(json!({}), &mut table);
    assert!(
        report["rows"] == 40 && warnings(&report, "skipped-rows")[0].contains("number of states")
    );
    assert_eq!(inspect(remedy(&report, "skipped-rows"), &mut table)["rows"], 41);
    assert_eq!(rows(format!("2,3,4\n{body}")), 40);
    assert_eq!(
        [rows(format!("a,b,c\n1,2,3\n{body}")), rows(format!("a,b,c\n2,2,3\n{body}"))],
        [41; 2]
    );
}

#[test]
fn summaries_below_the_table_are_no_cases() {
    let body: String =
        (0..20).map(|row| format!("p{row},{},{}\n", 30 + row, 160 + row * 7 % 20)).collect();
    let ending = |end: &str| format!("name,age,height\n{body}{end}\n");
    for end in [
        "Mean,39.5,169.5\nSD,5.9,5.9",
        "N,20,20\nMedian:,39,170\nMin,30,160\nMax,49,179",
        "Average,39.5,169.5",
        "TOTAL (n=20),790,",
        "Mittelwert,39.5,169.5",
    ] {
        assert_eq!(rows(ending(end)), 20, "{end}");
    }
    assert_eq!([rows(ending("Max,23,181")), rows(ending("Mean,1,2\nlast,3,4"))], [21, 22]);
    let mut table = source(ending("Mean,39.5,169.5"));
    let report = inspect(json!({}), &mut table);
    assert_eq!(report["reading"]["layout"]["footerRows"], 1);
    assert_eq!(inspect(remedy(&report, "skipped-rows"), &mut table)["rows"], 21);
}

#[test]
fn a_line_that_starts_with_a_hash_never_vanishes() {
    let table = |first: &str, odd: &str, between: &str| {
        let row = |row: usize| {
            if row == 9 {
                format!("{odd}\n")
            } else {
                format!("{first}{},x,k{}\n", row % 4, row % 3)
            }
        };
        format!("a,b,c\n{}", (0..30).map(row).collect::<String>()).replace(',', between)
    };
    for between in [",", " "] {
        let report = inspect(json!({}), &mut source(table("r", "#note,well", between)));
        assert!(
            report["rows"] == 29 && warnings(&report, "skipped-rows")[0].contains("#note well")
        );
        assert_eq!(rows(table("#", "#3,x,k0", between)), 30);
    }
    refused(
        json!({"task": "inspect"}),
        &mut source(table("#", "#3,x", ",")),
        "unreadable-table",
        &["Line 11", "2 fields"],
    );
}

#[test]
fn title_rows_are_counted_as_a_spreadsheet_numbers_them() {
    let mut table = source("\n\"Two\nlines\"\n\nNote\r\n\r\na,b\nx,y\ny,x\nx,x\ny,y\n");
    let reading = &inspect(json!({}), &mut table)["reading"];
    assert_eq!((&reading["skipRows"], &reading["layout"]["titleRows"]), (&json!(2), &json!(5)));
    assert_eq!(reading["layout"]["previewRows"], json!([2, 4, 6, 7, 8, 9, 10]));
    let told = inspect(json!({"read": {"titleRows": 6, "header": true}}), &mut table);
    assert_eq!(told["columns"][0]["source"], "x");
}

#[test]
fn every_kind_of_workbook_has_its_merged_cells_times_and_row_numbers() {
    for name in ["wards.xlsx", "wards.xls", "wards.ods"] {
        let report = inspect(json!({}), &mut fixture(name));
        assert_eq!(
            states_of(&report, "ward"),
            (json!(["east", "north", "south"]), json!([8, 8, 8])),
            "{name}"
        );
        assert_eq!(
            states_of(&report, "woke").0,
            json!(["[6:00, 7:10]", "(7:10, 8:30]", "(8:30, 9:50]"]),
            "{name}"
        );
        assert_eq!(report["reading"]["layout"]["titleRows"], 3, "{name}");
        assert!(warnings(&report, "merged-cells")[0].contains("A5"));
        assert!(
            name.ends_with("xls") || warnings(&report, "hidden-rows")[0].contains("has 2"),
            "{name}"
        );
    }
    assert!(
        warnings(&inspect(json!({}), &mut fixture("wards.xlsx")), "stray-cell")[0]
            .contains("XFD1048576")
    );
    refused(json!({"task": "inspect"}), &mut fixture("wards-far.ods"), "too-large", &["XFD5029"]);
}

#[test]
fn the_awkward_workbooks_give_their_tables() {
    let read = |name: &str| inspect(json!({}), &mut case(name));
    assert_eq!(states_of(&read("merged_cells.xlsx"), "region").1, json!([20, 20, 20]));
    let charted = read("chart_sheet_first.xlsx");
    assert_eq!((&charted["rows"], items(&charted["variables"]).len()), (&json!(60), 3));
    assert_eq!(
        ["ratio", "grade"].map(|name| column(&read("error_cells.xlsx"), name)["gaps"].clone()),
        [4; 2]
    );
    for read in [json!({}), json!({"decimal": ","})] {
        let prepare = json!({"read": read, "bins": {"method": "median"}, "columns": {"density": {"kind": "number"}}});
        let report = inspect(prepare, &mut case("numbers_beside_comma_text.xlsx"));
        let states = states_of(&report, "density").0;
        assert!(
            text(&states[0]).starts_with("[1.125,") && text(&states[1]).ends_with(" 2.875]"),
            "{states}"
        );
        assert_eq!(column(&report, "typed")["kind"], "number");
    }
}

#[test]
fn an_encoding_is_detected_shown_and_can_be_named() {
    let report = inspect(json!({}), &mut case("gbk.csv").in_region("CN"));
    assert_eq!(
        ["性别", "吸烟", "程度"].map(|name| column(&report, name)["included"].clone()),
        [true; 3]
    );
    assert!(
        report["reading"]["encoding"] == "gbk"
            && warnings(&report, "guessed-encoding")[0].contains("性别")
    );
    let mut damaged = format!("town,b\n{}", "Zürich,x\nKöln,y\n".repeat(20)).into_bytes();
    damaged.extend(b"Bad\xff,x\n");
    let mut damaged = source(damaged);
    let mended =
        inspect(remedy(&inspect(json!({}), &mut damaged), "guessed-encoding"), &mut damaged);
    assert_eq!(states_of(&mended, "town").0, json!(["Bad\u{fffd}", "Köln", "Zürich"]));
    assert!(warnings(&mended, "malformed-text")[0].starts_with("Line 42"));
    let mut unmarked =
        source("a,b\né,y\ny,é\n".encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    refused(json!({"task": "inspect"}), &mut unmarked, "unreadable-table", &["UTF-16"]);
    assert_eq!(
        states_of(&inspect(json!({"read": {"encoding": "utf-16be"}}), &mut unmarked), "a").0,
        json!(["y", "é"])
    );
}

#[test]
fn arff_is_read_as_weka_reads_it() {
    let read = |name: &str| inspect(json!({}), &mut case(name));
    assert_eq!([&read("weights.arff")["rows"], &read("spaces.arff")["rows"]], [202, 4]);
    assert_eq!(states_of(&read("declared_na.arff"), "continent").0, json!(["EU", "NA", "AS"]));
    let spaced = "@relation r\n@attribute a {x y}\n@attribute b {very low,high}\n@data\nx,very low\ny high\n";
    assert_eq!(
        states_of(&inspect(json!({}), &mut source(spaced)), "b").0,
        json!(["very low", "high"])
    );
}

#[test]
fn spss_and_stata_files_keep_their_labels_and_missing_values() {
    for name in ["visits.sav", "visits.zsav", "visits.dta", "visits-old.dta"] {
        let report = inspect(
            json!({"missing": "category", "bins": {"method": "median"}}),
            &mut fixture(name),
        );
        let pain =
            (json!(["unnoticed", "bearable", "awful", "(missing)"]), json!([10, 10, 10, 10]));
        assert_eq!(states_of(&report, "pain"), pain, "{name}");
        assert_eq!(
            states_of(&report, "weight").0,
            json!(["[51.125, 69.125]", "(69.125, 89.125]", "(missing)"]),
            "{name}"
        );
        assert!(
            name.contains("old") || states_of(&report, "town").0 == json!(["Köln", "Zürich"]),
            "{name}"
        );
        let seen = column(&report, "seen");
        assert_eq!(
            [&seen["flag"], &seen["states"][0]["name"], &seen["states"][39]["name"]],
            ["date", "1890-03-01", "2007-03-01"]
        );
        let whole = std::fs::read(case_path(&format!("../workbooks/{name}"))).unwrap();
        let mut cut = source_named(name, &whole[..whole.len() * 2 / 3]);
        refused(json!({"task": "inspect"}), &mut cut, "unreadable-table", &["damaged"]);
    }
}

#[test]
fn a_workbook_with_an_emptied_record_is_called_damaged() {
    // Without its code page the library finds no sheet, and without its first date it panics.
    for record in [0x42, 0x22] {
        let mut bytes = std::fs::read(case_path("../workbooks/walks.xls")).unwrap();
        let start = bytes.windows(4).position(|head| head == [record, 0, 2, 0]).unwrap();
        bytes[start + 2] = 0;
        let file = &mut source_named("walks.xls", bytes);
        refused(json!({"task": "inspect"}), file, "unreadable-table", &["damaged"]);
    }
}

#[test]
fn long_cells_are_cut_and_long_lines_refused() {
    let long = |end: &str| "word ".repeat(100_000) + end;
    let csv = format!("a,b\n{}", ["x", "y", "x"].map(|end| format!("{},k\n", long(end))).concat());
    let report = inspect(json!({"asIs": true, "read": {"header": true}}), &mut source(csv));
    assert!(
        report.to_string().len() < 20_000
            && warnings(&report, "long-cell")[0].starts_with("Line 2")
    );
    assert_eq!(report["columns"][0]["distinct"], 2);
    let wide = format!("a,b\nx,y\n{}\n", "1,".repeat(100_000));
    refused(
        json!({"task": "inspect"}),
        &mut source(wide),
        "too-large",
        &["Line 3", "100001 columns"],
    );
}
