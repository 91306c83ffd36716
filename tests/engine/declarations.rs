//! What SPSS, Stata and workbook files declare beside their cells: weights, labels, times and encodings.

use serde_json::{Value, json};

use crate::command_line::{command, dagsmith};
use crate::harness::*;

fn read(name: &str) -> Value {
    inspect(json!({}), &mut case(name))
}

fn in_encoding(name: &str, encoding: &str) -> Value {
    inspect(json!({"read": {"encoding": encoding}}), &mut case(name))
}

/// A fixture with the first `old` bytes replaced by as many `new` ones.
fn patched(name: &str, old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut bytes = std::fs::read(case_path(name)).unwrap();
    let place = bytes.windows(old.len()).position(|window| window == old).unwrap();
    bytes[place..place + new.len()].copy_from_slice(new);
    bytes
}

/// Weighted by its third variable, MASS, which has fractions.
fn weighted_by_mass() -> Vec<u8> {
    let mut bytes = std::fs::read(case_path("little_endian.sav")).unwrap();
    bytes[76] = 3;
    bytes
}

#[test]
fn whole_weights_are_counts() {
    let report = read("weight_by.sav");
    assert_eq!((&report["rows"], names(&report)), (&json!(400), vec!["TREATED", "CURED", "SITE"]));
    assert_eq!(kept_edges(json!({}), &mut case("weight_by.sav")), ["CURED - TREATED"]);
    let undone = inspect(remedy(&report, "counted-rows"), &mut case("weight_by.sav"));
    assert_eq!((&undone["rows"], warnings(&undone, "unweighted").len()), (&json!(8), 1));
    assert!(warnings(&report, "unweighted").is_empty());
}

#[test]
fn other_weights_are_left_out_and_the_result_says_so() {
    let report = inspect(json!({}), &mut source(weighted_by_mass()));
    assert_eq!((&report["rows"], names(&report)), (&json!(300), vec!["SEX", "HEIGHT", "SMOKER"]));
    assert!(warnings(&report, "unweighted")[0].contains("MASS"));

    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("weighted.sav");
    std::fs::write(&path, weighted_by_mass()).unwrap();
    let printed = |arguments: &[&str]| String::from_utf8(dagsmith(arguments, "").stdout).unwrap();
    assert!(printed(&["learn", path.to_str().unwrap()]).contains("This result is unweighted"));
    let learned: Value =
        serde_json::from_str(&printed(&["learn", path.to_str().unwrap(), "--json"])).unwrap();
    assert_eq!(learned["unusedWeights"], "MASS");
    assert!(!printed(&["learn", "weight_by.sav"]).contains("unweighted"));
}

#[test]
fn the_other_byte_order_is_refused_by_name() {
    assert_eq!(read("little_endian.sav")["rows"], 300);
    for name in ["big_endian.sav", "big_endian_uncompressed.sav"] {
        refused(
            json!({"task": "inspect"}),
            &mut case(name),
            "unreadable-table",
            &["big-endian byte order"],
        );
    }
}

#[test]
fn times_keep_their_declared_gaps_their_sign_and_their_hundredths() {
    let report = read("times.sav");
    assert_eq!(["wake", "wake2"].map(|name| column(&report, name)["gaps"].clone()), [40; 2]);
    let ends = |report: &Value, name: &str| {
        let states = states_of(report, name).0;
        let (first, last) = (text(&states[0]), text(&states[2]));
        format!("{}{}", &first[..first.find(',').unwrap()], &last[last.find(',').unwrap()..])
    };
    assert_eq!(ends(&report, "delay"), "[-0:54:06, 0:52:22]");
    assert_eq!(ends(&report, "rt"), "[0:00:00.3, 0:00:01.39]");
    let laps = inspect(json!({"asIs": true}), &mut case("subsecond.xlsx"));
    assert!(items(&states_of(&laps, "lap").0).contains(&json!("00:00:11.98")));
    assert_eq!(column(&read("subsecond.xlsx"), "lap")["kind"], "number");
}

#[test]
fn labels_do_not_turn_measurements_into_categories() {
    let report = inspect(json!({"numbers": "keep"}), &mut case("labelled_numbers.sav"));
    for (name, gaps) in [("age", 0), ("therm", 30), ("gssage", 0), ("hours", 0)] {
        let found = column(&report, name);
        assert_eq!([&found["continuous"], &found["gaps"]], [&json!(true), &json!(gaps)], "{name}");
    }
    let said = warnings(&report, "text-as-number").concat();
    assert!(said.contains("\"89 or older\" as 89") && said.contains("\"None\" as 0"), "{said}");
}

#[test]
fn two_values_never_become_one_state() {
    assert_eq!(
        states_of(&read("label_collides.sav"), "visits").0,
        json!(["0", "1", "2", "5", "5 (no label)"])
    );
}

#[test]
fn a_named_encoding_is_obeyed_and_an_assumed_one_is_shown() {
    assert_eq!(
        states_of(&in_encoding("cyrillic_old.sav", "windows-1251"), "SEX").0,
        json!(["мужской", "женский"])
    );
    assert_eq!(states_of(&in_encoding("chinese_cp936.sav", "gbk"), "SEX").0, json!(["男", "女"]));
    assert!(
        items(&states_of(&in_encoding("cyrillic_117.dta", "windows-1251"), "sex").0)
            .contains(&json!("женский"))
    );
    for name in ["cyrillic_old.sav", "chinese_cp936.sav", "cyrillic_117.dta"] {
        let report = read(name);
        assert_eq!(
            (text(&report["reading"]["encoding"]), warnings(&report, "guessed-encoding").len()),
            ("windows-1252", 1),
            "{name}"
        );
    }
}

#[test]
fn text_that_does_not_decode_is_never_a_gap() {
    for (name, town) in [("latin1_in_118.dta", "Bern"), ("latin1_in_strl.dta", "Zürich")] {
        refused(
            json!({"task": "inspect"}),
            &mut case(name),
            "unreadable-table",
            &["not valid UTF-8", "name its encoding"],
        );
        let report = in_encoding(name, "windows-1252");
        assert!(
            report["gaps"]["cells"] == 0 && report["variables"].to_string().contains(town),
            "{name}"
        );
    }
    for (old, new) in [("Köln", &b"K\xf6eln"[..]), ("awful", b"\xe4wful")] {
        let file = &mut source(patched("../workbooks/visits.dta", old.as_bytes(), new));
        refused(json!({"task": "inspect"}), file, "unreadable-table", &["name its encoding"]);
    }
    let mut untrue = source(patched("../workbooks/visits.sav", "Köln".as_bytes(), b"K\xf6eln"));
    assert!(warnings(&inspect(json!({}), &mut untrue), "malformed-text")[0].contains("\"town\""));
    let named = json!({"task": "inspect", "prepare": {"read": {"encoding": "windows-1252"}}});
    refused(named, &mut untrue, "unreadable-table", &["says that its text is UTF-8"]);
}

#[test]
fn an_xls_file_is_unicode_whatever_code_page_it_names() {
    let western =
        patched("../workbooks/wards.xls", b"\x42\0\x02\0\xb0\x04", b"\x42\0\x02\0\xe4\x04");
    assert_eq!(
        inspect(json!({}), &mut source(western))["variables"],
        read("../workbooks/wards.xls")["variables"]
    );
}

#[test]
fn a_small_russian_table_is_not_hebrew() {
    for (header, rows, region) in [
        ("исход,возраст", "жив,20\nумер,30\nжив,30\nумер,20\n", ""),
        ("курит,исход", "да,жив\nнет,умер\nнет,жив\nда,умер\n", "RU"),
    ] {
        let table = format!("{header}\n{}", rows.repeat(10));
        let mut file = source(encoding_rs::WINDOWS_1251.encode(&table).0).in_region(region);
        assert_eq!(names(&inspect(json!({}), &mut file)).join(","), header);
    }
}

#[test]
fn the_region_settles_a_doubtful_encoding_and_a_resolved_recipe_pins_it() {
    let read =
        |prepare: Value, region: &str| inspect(prepare, &mut case("gbk.csv").in_region(region));
    assert_eq!(names(&read(json!({}), "cn")), ["性别", "吸烟", "程度"]);
    let elsewhere = read(json!({}), "RU");
    assert!(
        elsewhere["reading"]["encoding"] != "gbk"
            && warnings(&elsewhere, "guessed-encoding").len() == 1
    );
    assert_eq!(read(json!({}), "É"), read(json!({}), ""));
    let resolved = run(json!({"task": "resolve-recipe"}), &mut case("gbk.csv").in_region("CN"));
    assert_eq!(names(&read(resolved["prepare"].clone(), "RU")), ["性别", "吸烟", "程度"]);

    let is_chinese = |locale: &str, flags: &[&str]| {
        let output =
            command(&["learn", "gbk.csv", "--json"]).args(flags).env("LC_ALL", locale).output();
        String::from_utf8(output.unwrap().stdout).unwrap().contains("性别")
    };
    assert!(is_chinese("zh_CN.UTF-8", &[]) && !is_chinese("ru_RU", &[]));
    assert!(is_chinese("ru_RU", &["--encoding", "gbk"]));
}
