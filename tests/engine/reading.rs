//! Files as people save them give the clean file's result, and no file makes a reader panic.

use dagsmith::api::Source;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::harness::*;

fn variables(source: &mut Source) -> Value {
    inspect(json!({"missing": "category"}), source)["variables"].clone()
}

fn clean_rows() -> Vec<Vec<String>> {
    let row = |index: usize| {
        let town = ["Besançon", "Zürich, Nord", "O'Hare \"West\""][index % 3];
        vec![
            town.into(),
            format!("{}.{}", 10 + index * 7 % 23, 1 + index % 9),
            ["yes", "no", "", "no"][index % 4].into(),
        ]
    };
    std::iter::once(vec!["town".into(), "€ spent".into(), "back".into()])
        .chain((0..40).map(row))
        .collect()
}

fn write(rows: &[Vec<String>], separator: &str, end: &str) -> String {
    let cell = |cell: &String| {
        if cell.contains([',', '"']) {
            format!("\"{}\"", cell.replace('"', "\"\""))
        } else {
            cell.clone()
        }
    };
    rows.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(separator) + end).collect()
}

#[test]
fn ordinary_variants_read_as_the_clean_file() {
    let rows = clean_rows();
    let clean = write(&rows, ",", "\n");
    let commas: Vec<Vec<String>> =
        rows.iter().map(|row| row.iter().map(|cell| cell.replace('.', ",")).collect()).collect();
    let utf16 = |order: fn(u16) -> [u8; 2], text: String| {
        text.encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    let windows: Vec<u8> = write(&commas, ";", "\r\n")
        .chars()
        .map(|letter| if letter == '€' { 0x80 } else { letter as u8 })
        .collect();
    let with_row_names = |separator: &str| {
        let named = (1..rows.len())
            .map(|row| format!("\"{row}\"{separator}{}", write(&rows[row..=row], separator, "\n")));
        write(&rows[..1], separator, "\n") + &named.collect::<String>()
    };
    let mut in_units = commas.clone();
    in_units[1..].iter_mut().for_each(|row| row[1] += " EUR");
    let expected = variables(&mut source(&clean));
    assert_eq!(expected[1]["states"], json!(["[10.1, 17.2]", "(17.2, 24.8]", "(24.8, 32.5]"]));
    for (name, bytes) in [
        ("byte-order mark", format!("\u{feff}{clean}").into_bytes()),
        ("CR", write(&rows, ",", "\r").into()),
        ("doubled CR", write(&rows, ",", "\r\r\n").into()),
        ("no last line end", clean.trim_end().into()),
        ("pasted", write(&rows, "\t", "\r\n").into()),
        ("bars", write(&rows, "|", "\n").into()),
        ("spaces after commas", write(&rows, ", ", "\n").into()),
        ("quoted decimal commas", write(&commas, ",", "\n").into()),
        ("German Excel", windows),
        ("named separator", format!("sep=;\n{}", write(&rows, ";", "\n")).into()),
        (
            "Unicode text",
            utf16(u16::to_le_bytes, format!("\u{feff}{}", write(&rows, "\t", "\r\n"))),
        ),
        ("UTF-16BE", utf16(u16::to_be_bytes, format!("\u{feff}{clean}"))),
        ("titles", format!("Survey\nSpring, second wave, final\n\n{clean}").into()),
        ("padded titles", format!("Survey,,\n,,\n{clean},,\nSource: invented,,\n").into()),
        ("empty rows", write(&rows, ",", "\n,,\n\n").into()),
        ("trailing separators", write(&rows, ",", ",\n").into()),
        ("units", clean.replacen('\n', "\n,EUR,\n", 1).into()),
        (
            "questions and codes",
            clean.replacen('\n', "\nWhere?,How much?,Again?\nQID1,QID2,QID3\n", 1).into(),
        ),
        ("headings over groups of columns", format!("Visit,,Outcome\n{clean}").into()),
        ("row names without a heading", with_row_names("\t").into()),
        (
            "quoted row names, between commas",
            with_row_names(",").replacen("town", "\"town\"", 1).into(),
        ),
        ("a unit in each cell", write(&in_units, ";", "\n").into()),
        ("decomposed accents", clean.replacen('ç', "c\u{327}", 3).into()),
        (
            "full-width characters",
            clean.replacen("yes", "ｙｅｓ", 1).replacen("17.2", "１７．２", 1).into(),
        ),
        ("a stray full stop", clean.replacen("yes", "yes.", 1).into()),
        ("totals", format!("{clean}Total,812.5,\n").into()),
    ] {
        assert_eq!(variables(&mut source(bytes)), expected, "{name}");
    }
}

#[test]
fn the_examples_survive_other_locales() {
    let folder =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("www/features/data/examples");
    let tables: Vec<_> = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().unwrap() == "csv")
        .collect();
    assert!(tables.len() >= 3);
    for path in tables {
        let records =
            csv::ReaderBuilder::new().has_headers(false).from_path(&path).unwrap().into_records();
        let localised = |cell: &str| {
            if cell.parse::<f64>().is_ok() { cell.replace('.', ",") } else { cell.into() }
        };
        let rows: Vec<Vec<String>> =
            records.map(|record| record.unwrap().iter().map(localised).collect()).collect();
        for separator in [";", "\t"] {
            assert_eq!(
                variables(&mut source(format!(
                    "\u{feff}Export\r\n\r\n{}",
                    write(&rows, separator, "\r\n")
                ))),
                variables(&mut open(&path)),
                "{path:?}"
            );
        }
    }
}

#[test]
fn headers_may_be_blank_repeated_or_absent_and_every_guess_can_be_changed() {
    let names = |report: &Value| {
        items(&report["columns"]).iter().map(|column| column["source"].clone()).collect::<Value>()
    };
    let report = inspect(json!({}), &mut source("a,,a,a (2)\nx,x,x,x\ny,y,y,y\n"));
    assert_eq!(names(&report), json!(["a", "column 2", "a (3)", "a (2)"]));
    let bare = write(&clean_rows()[1..], ",", "\n");
    let report = inspect(json!({}), &mut source(&bare));
    assert_eq!((&report["rows"], warnings(&report, "no-header").len()), (&json!(40), 1));
    let told = inspect(json!({"read": {"header": true, "titleRows": 2}}), &mut source(&bare));
    assert_eq!((&told["rows"], &told["columns"][1]["source"]), (&json!(37), &json!("24.3")));
    assert_eq!(
        names(&inspect(json!({"read": {"separator": ","}}), &mut source("a;b,c;d\n1;2,3;4\n"))),
        json!(["a;b", "c;d"])
    );
    assert_eq!(
        names(&inspect(
            json!({"read": {"encoding": "windows-1251"}}),
            &mut source(b"\xe4\xe0,b\nx,y\n")
        )),
        json!(["да", "b"])
    );
}

#[test]
fn row_names_need_no_heading_but_other_long_rows_are_refused() {
    let table = |header: &str, row: &dyn Fn(usize) -> String| {
        source(format!("{header}\n{}", (1..=20).map(|index| row(index) + "\n").collect::<String>()))
    };
    let spaced = |index| format!("\"{index}\" \"{}\" {}", ["a b", "c"][index % 2], index % 3);
    let found = variables(&mut table("\"x\" \"y\"", &spaced));
    assert_eq!((&found[0]["name"], &found[0]["states"]), (&json!("x"), &json!(["a b", "c"])));
    let decimal_comma = |index| format!("{index},7{index},5");
    let repeating = |index| format!("{}\t1\t2", index % 3);
    for mut file in [table("id,mass", &decimal_comma), table("x\ty", &repeating)] {
        refused(json!({"task": "inspect"}), &mut file, "unreadable-table", &["3 fields"]);
    }
}

#[test]
fn an_odd_first_row_is_still_data() {
    let body: String =
        (0..40).map(|row| format!("a{},b{},c{}\n", row % 2, row % 3, row % 4)).collect();
    for odd in ["a9,b9,c0", "refused,refused,refused", "a9,b9,", "7,8,9"] {
        let report = inspect(json!({}), &mut source(format!("a,b,c\n{odd}\n{body}")));
        assert_eq!(report["rows"], 41, "{odd}");
    }
    let labelled = format!("a,b,c\nAge?,Sex?,Job?\n{body}");
    assert_eq!(warnings(&inspect(json!({}), &mut source(&labelled)), "skipped-rows").len(), 1);
    assert_eq!(inspect(json!({"read": {"header": true}}), &mut source(&labelled))["rows"], 41);
}

#[test]
fn an_ambiguous_number_is_pointed_out() {
    let csv: String = std::iter::once("mass\tkind\n".into())
        .chain((1..30).map(|index| format!("{index},{:03}\tk{}\n", index * 31, index % 2)))
        .collect();
    assert!(
        warnings(&inspect(json!({}), &mut source(&csv)), "ambiguous-number")[0]
            .contains("\"1,031\" in column \"mass\"")
    );
    let told = inspect(json!({"read": {"decimal": ","}}), &mut source(&csv));
    assert!(
        warnings(&told, "ambiguous-number").is_empty()
            && text(&told["variables"][0]["states"][0]).starts_with("[1.031,")
    );
}

fn workbook(ending: &str) -> Vec<u8> {
    std::fs::read(case_path(&format!("../workbooks/walks.{ending}"))).unwrap()
}

#[test]
fn workbooks_open_on_the_sheet_with_the_table() {
    let reports = ["xlsx", "xls", "ods"].map(|ending| {
        let mut file = source(workbook(ending));
        assert_eq!(
            inspect(json!({"read": {"sheet": "Short"}}), &mut file)["variables"][1]["states"],
            json!(["FALSE", "TRUE"])
        );
        refused(
            json!({"task": "inspect", "prepare": {"read": {"sheet": "Runs"}}}),
            &mut file,
            "unreadable-table",
            &["Runs", "Notes, Walks, Short"],
        );
        inspect(json!({}), &mut file)
    });
    for report in &reports {
        assert_eq!(
            (text(&report["reading"]["sheet"]), text(&report["columns"][0]["flag"])),
            ("Walks", "date")
        );
        assert_eq!(items(&report["variables"])[..3], items(&variables(&mut case("chain.csv")))[..]);
        assert_eq!(report["variables"], reports[0]["variables"]);
    }
}

const ARFF: &str = "% note\n@RELATION r\n@attribute 'a b' {lo, 'h,i', Lo}\n@attribute n numeric\n@data\n'h,i', 2 % note\n{1 3}\nLo,?\n";

#[test]
fn arff_and_gobnilp_files_open() {
    let arff = variables(&mut source(ARFF));
    assert_eq!(
        (&arff[0]["states"], &arff[1]["states"]),
        (&json!(["lo", "h,i", "Lo"]), &json!(["2", "3", "(missing)"]))
    );
    for preamble in ["A B\n2 3\n", "# note\n2\nA B\n2 3\n3\n"] {
        let read = variables(&mut source_named("t.dat", format!("{preamble}0 2\n1 0\n1 1\n")));
        assert_eq!(read, variables(&mut source("A,B\n0,2\n1,0\n1,1\n")), "{preamble}");
    }
}

#[test]
fn every_raw_file_of_the_corpus_opens_whole() {
    let Some(corpus) = Corpus::find() else { return };
    for path in std::fs::read_dir(corpus.0.join("raw")).unwrap().map(|entry| entry.unwrap().path())
    {
        let content = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
        let lines = content
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with(['%', '@']));
        assert_eq!(inspect(json!({}), &mut open(&path))["rows"], lines.count(), "{path:?}");
    }
    for path in std::fs::read_dir(corpus.0.join("csv")).unwrap().map(|entry| entry.unwrap().path())
    {
        let content = std::fs::read_to_string(&path).unwrap();
        let report = inspect(json!({}), &mut open(&path));
        assert_eq!(report["rows"], content.lines().count() - 1, "{path:?}");
        assert_eq!(
            items(&report["variables"]).len(),
            content.lines().next().unwrap().split(',').count(),
            "{path:?}: {}",
            report["warnings"]
        );
    }
}

#[test]
fn broken_files_and_files_past_a_limit_name_the_cause() {
    let job = || json!({"task": "inspect", "prepare": {"asIs": true}});
    refused(
        job(),
        &mut source("a,b\rx,y\r\rx,y\rx\rx,y\r"),
        "unreadable-table",
        &["Line 5", "1 field,"],
    );
    refused(
        job(),
        &mut source("a,b\nx,y\nx,\"y\nx,y\nx,y\n"),
        "unreadable-table",
        &["line 3", "never closed"],
    );
    refused(
        job(),
        &mut source(ARFF.replace("numeric", "odd")),
        "unreadable-table",
        &["Line 4", "ARFF"],
    );
    refused(job(), &mut source(&workbook("xlsx")[..900]), "unreadable-table", &["workbook"]);
    refused(job(), &mut source("x,".repeat(5001)), "too-large", &["5001 columns", "5000"]);
    refused(
        job(),
        &mut source((0..257).map(|row| format!("w{row},k\n")).collect::<String>() + "z,j\n"),
        "too-large",
        &["255"],
    );
    assert!(Source::new("big.csv", 1.5e9).err().unwrap().message.contains("limit is 1000 MB"));
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn no_text_makes_a_reader_panic(pieces in prop::collection::vec(prop::sample::select(vec![
        ",", ",", ";", "\t", " ", "\n", "\n", "\r", "\"", "'", "a", "B", "é", "0", "1", "2", "3.5", "-", "1e308", "-1e308", "?", "#", "%", "{", "}", "(", ")",
        "sep=", "Total", "@relation r\n", "@attribute ", "real\n", "@data\n", "\\", "\u{feff}", "2031-01-02", ":", "9", "#N/A", "Max",
    ]), 0..60), name in prop::sample::select(vec!["t.csv", "t.dat", "t.data"]), missing in prop::sample::select(vec!["category", "drop", "impute"])) {
        let job = json!({"task": "learn", "algorithm": "hc", "prepare": {"missing": missing}});
        match try_run(job, &mut source_named(name, pieces.concat())) {
            Ok(report) => assert!(number(&report["score"]) <= 1e-9),
            Err(failure) => assert!(["unreadable-table", "empty-table"].contains(&failure.code.as_str()), "{failure}"),
        }
    }

    #[test]
    fn no_damage_makes_a_reader_panic(kind in 0..9usize, changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..5)) {
        let mut bytes = match kind {
            0 => ARFF.into(),
            1 => write(&clean_rows(), ",", "\n").into(),
            2..5 => workbook(["xlsx", "xls", "ods"][kind - 2]),
            _ => {
                let name = ["visits.sav", "visits.zsav", "visits.dta", "wards.xls"][kind - 5];
                std::fs::read(case_path(&format!("../workbooks/{name}"))).unwrap()
            }
        };
        changes.into_iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = byte);
        if let Err(failure) = try_run(json!({"task": "inspect"}), &mut source(bytes)) {
            assert!(["unreadable-table", "too-large"].contains(&failure.code.as_str()), "{failure}");
        }
    }
}
