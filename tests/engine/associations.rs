//! The rows behind an edge, against sums worked out here.

use serde_json::json;

use crate::command_line::dagsmith;
use crate::harness::*;
use crate::simulated::{csv_of, keeping, normals, texts};

#[test]
fn two_categories_give_their_counts_and_mutual_information() {
    let table = "a,b,count\nx,u,30\nx,v,10\ny,u,10\ny,v,30\n,u,0";
    let report =
        run(json!({"task": "association", "first": "a", "second": "b"}), &mut source(table));
    assert_eq!(report["counts"], json!({"x": {"u": 30, "v": 10}, "y": {"u": 10, "v": 30}}));
    let information = 0.75 * libm::log(1.5) + 0.25 * libm::log(0.5);
    assert_close(number(&report["alone"]["information"]), information, 1e-9, "information");
    assert_eq!([&report["blankShare"], &report["alone"]["rises"]], [&json!(0.0), &json!(true)]);
}

#[test]
fn two_numbers_give_their_correlation_and_partial_correlation() {
    let [z, x, y] = [0, 1, 2].map(|stream| normals(500, 1, stream));
    let sum =
        |own: &[f64], sign: f64| Vec::from_iter(own.iter().zip(&z).map(|(own, z)| own + sign * z));
    let (x, y) = (sum(&x, 1.0), sum(&y, -1.0));
    let moment = |a: &[f64], b: &[f64]| {
        a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>()
            - a.iter().sum::<f64>() * b.iter().sum::<f64>() / 500.0
    };
    let r = |a: &[f64], b: &[f64]| moment(a, b) / (moment(a, a) * moment(b, b)).sqrt();
    let (xy, xz, yz) = (r(&x, &y), r(&x, &z), r(&y, &z));
    let signs = z.iter().map(|z| (*z > 0.0).to_string()).collect();
    let source = &mut source(csv_of(&[
        ("x", texts(x.clone())),
        ("y", texts(y)),
        ("z", texts(z.clone())),
        ("sign", signs),
    ]));
    let report = run(
        keeping(json!({"task": "association", "first": "x", "second": "y", "given": ["z"]})),
        source,
    );
    assert_close(number(&report["alone"]["size"]), -xy, 1e-6, "alone");
    let partial = (xy - xz * yz) / ((1.0 - xz * xz) * (1.0 - yz * yz)).sqrt();
    assert_close(number(&report["given"]["size"]), partial.abs(), 1e-5, "given z");
    assert_eq!(items(&report["points"]).iter().map(|point| number(&point[2])).sum::<f64>(), 500.0);

    let report =
        run(keeping(json!({"task": "association", "first": "sign", "second": "x"})), source);
    let mut above: Vec<f64> =
        x.iter().zip(&z).filter(|(_, z)| **z > 0.0).map(|(x, _)| *x).collect();
    above.sort_by(f64::total_cmp);
    let own = items(&report["boxes"]["states"]).iter().find(|own| own["state"] == "true").unwrap();
    assert_eq!(own["rows"], above.len());
    assert_close(number(&own["percentiles"][2]), above[(above.len() - 1) / 2], 1e-9, "median");
}

#[test]
fn an_edge_that_blanks_make_is_shown_to_be_one() {
    let Some(corpus) = Corpus::find() else { return };
    let source = &mut open(&corpus.0.join("raw/heart.h.arff"));
    for prepare in [json!({}), json!({"numbers": "keep", "missing": "em"})] {
        let report = run(
            json!({"task": "association", "first": "oldpeak", "second": "slope", "prepare": prepare}),
            source,
        );
        let gathered = &report["blanks"][0]["gathered"];
        assert_eq!([&gathered["blank"], &gathered["rows"]], [188, 189], "{report}");
        assert!(number(&report["blankShare"]) > 0.9, "{report}");
    }
}

#[test]
fn the_command_prints_the_cross_table() {
    let output =
        dagsmith(&["association", "two_switches.csv", "left", "lamp", "--given", "right"], "");
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(text.contains("given right, in 60 rows") && text.contains("left = up:"), "{text}");
}
