//! The one-word answers that `conclude` draws from a study's report.

use serde_json::{Value, json};

use crate::harness::*;

fn conclude(field: &str, report: Value) -> Value {
    run(json!({"task": "conclude", field: report}), &mut source(""))
}

#[test]
fn only_proved_networks_show_that_the_prior_matters() {
    let (proved, found) = ("optimal", "stopped");
    for (points, expected) in [
        (&[(1, proved)][..], Value::Null),
        (&[(1, proved), (1, found)], json!("no")),
        (&[(1, proved), (2, found), (1, proved)], json!("perhaps")),
        (&[(1, found), (2, proved), (3, proved)], json!("yes")),
    ] {
        let each = |entry: fn(usize, usize, &str) -> Value| -> Value {
            points
                .iter()
                .enumerate()
                .map(|(ess, &(class, status))| entry(ess, class, status))
                .collect()
        };
        let sweep = json!({
            "grid": each(|ess, _, _| json!(ess)),
            "points": each(|ess, _, status| json!({"ess": ess, "status": status})),
            "classes": each(|ess, class, _| json!({"from": ess, "to": ess, "class": class})),
            "sizes": [],
        });
        assert_eq!(conclude("sweep", sweep)["priorInfluence"], expected, "{points:?}");
    }
}

#[test]
fn more_rows_are_judged_by_the_interval_and_the_spread_in_arcs() {
    // At each size: the values held, of four, and the spread.
    for (sizes, expected) in [
        (&[(2, 1)][..], Value::Null),
        (&[(4, 0), (4, 0)], json!("none-to-remove")),
        (&[(4, 0), (2, 1), (4, 0)], json!("removes")),
        (&[(2, 3), (2, 1)], json!("weakens")),
        (&[(2, 1), (3, 2)], json!("mixed")),
        (&[(2, 1), (2, 1)], json!("no-better")),
    ] {
        let size = |&(held, spread): &(u32, u32)| json!({"pointsInterval": [1, held], "arcSpread": spread, "arcCounts": [0, 0, 0, spread]});
        let unfinished = json!({"pointsInterval": [1, 1], "arcSpread": 0, "arcCounts": [0]});
        let all: Value = sizes.iter().map(size).chain([unfinished]).collect();
        let report = conclude(
            "sweep",
            json!({"grid": [1, 2, 3, 4], "points": [], "classes": [], "sizes": all}),
        );
        assert_eq!(report["moreRows"], expected, "{sizes:?}");
        assert_eq!(report["valuesHeld"], sizes.iter().map(|size| size.0).collect::<Value>());
    }
}

#[test]
fn more_data_helps_only_beyond_chance() {
    for (after, tie, expected) in [
        (0.9, false, "helps"),
        (0.995, false, "helps-slightly"),
        (0.9, true, "unclear"),
        (1.1, false, "unclear"),
    ] {
        let points = json!([
            {"rows": 200, "best": 1, "strategies": [{"loss": 5}, {"loss": after}], "changes": [null, {"mean": after - 1.0, "tie": tie}]},
            {"rows": 50, "best": 0, "strategies": [{"loss": 7}, {"loss": 8}]},
            {"rows": 100, "best": 1, "strategies": [{"loss": 6}, {"loss": 1}]},
        ]);
        assert_eq!(conclude("curve", json!({"points": points}))["moreData"], expected);
    }
}

#[test]
fn whole_reports_are_taken_as_they_are() {
    let mut table = source(random_csv(6, 400, 3, 4));
    let sweep = run(
        json!({"task": "prior-sweep", "ess": {"from": 1e-6, "to": 1e6, "points": 2}, "subsamples": true}),
        &mut table,
    );
    assert_eq!(items(&sweep["classes"]).len(), 2);
    assert_eq!(conclude("sweep", sweep)["priorInfluence"], "yes");
    let job = json!({"task": "learning-curve", "sizes": [10, 360], "strategies": [{"algorithm": "exact"}]});
    assert_eq!(conclude("curve", run(job, &mut table))["moreData"], "helps");
    refused(json!({"task": "conclude"}), &mut table, "invalid-job", &["`sweep`", "`curve`"]);
    refused(json!({"task": "conclude", "sweep": {}}), &mut table, "invalid-job", &["grid"]);
}

#[test]
fn comparisons_are_summed_up_over_the_tables_on_which_every_strategy_has_a_loss() {
    let compared = |losses: [Option<f64>; 3], tie: bool| {
        let strategy = |(name, loss)| json!({"name": name, "loss": loss, "normalizedLoss": loss, "status": "optimal"});
        json!({
            "strategies": Vec::from_iter(["a", "b", "c"].into_iter().zip(losses).map(strategy)),
            "best": losses.iter().position(|&loss| loss == Some(0.0)),
            "differences": vec![vec![json!({"tie": tie}); 3]; 3],
        })
    };
    let reports = json!([
        compared([0.0, 0.0, 1.0].map(Some), false),
        compared([Some(0.0), None, Some(1.0)], false),
        compared([0.5, 1.0, 0.0].map(Some), true),
    ]);
    let across = &conclude("comparisons", reports)["acrossTables"];
    assert_eq!((&across["tables"], &across["standings"][1]), (&json!(2), &Value::Null));
    let of = |field: &str| {
        Vec::from_iter(items(&across["totals"]).iter().map(|one| number(&one[field])))
    };
    assert_eq!(of("normalizedLoss"), [0.25, 0.5, 0.5]);
    assert_eq!(of("rank"), [1.75, 2.25, 2.0]);
    assert_eq!((of("wins"), of("ties")), (vec![1.0; 3], vec![2.0, 2.0, 1.0]));
}
