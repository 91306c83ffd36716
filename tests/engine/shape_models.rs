//! Questions, predictions and samples from the additive model, against the formulas that made the rows.

use dagsmith::api::Source;
use dagsmith_core::math::Random;
use serde_json::{Value, json};

use crate::harness::*;
use crate::simulated::{answer, rows_of};

/// `harm` is U-shaped in `dose`, whose slope also depends on `sex`. `marker` is log-normal in `harm`.
fn trial(rows: usize) -> Source {
    let table = rows_of(["sex", "dose", "harm", "marker"], (rows, 1), |random| {
        let (sex, dose) = (random.below(2) as f64, 4.0 * random.unit() - 2.0);
        let harm = dose * dose + 0.5 * sex * dose + 0.4 * random.normal();
        [sex, dose, harm, libm::exp(0.5 * harm + 0.5 * random.normal())]
    });
    source(table.replace("\n0.0000,", "\nf,").replace("\n1.0000,", "\nm,"))
}

fn of_trial(fields: Value) -> Value {
    with(json!({"arcs": [["sex", "harm"], ["dose", "harm"], ["harm", "marker"]]}), fields)
}

#[track_caller]
fn assert_near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found}, expected {expected}");
}

#[test]
fn what_if_and_predict_follow_curves_and_products_in_the_tables_units() {
    let table = &mut trial(3000);
    for (sex, dose, harm) in [("f", 0.0, 0.0), ("f", -1.5, 2.25), ("m", -1.5, 1.5), ("m", 1.5, 3.0)]
    {
        let asked =
            run(of_trial(json!({"task": "query", "evidence": {"sex": sex, "dose": dose}})), table);
        assert_near(number(&asked["numbers"]["harm"]["mean"]), harm, 0.08);
        let marker = libm::exp(0.5 * harm + (0.25 + 0.04) / 2.0);
        assert_close(number(&asked["numbers"]["marker"]["mean"]) / marker, 1.0, 0.08, "the marker");
        let job = json!({"task": "predict", "target": "harm", "folds": 0, "newRows": format!("sex,dose\n{sex},{dose}")});
        assert_near(
            number(&run(of_trial(job), table)["rows"][0]["prediction"]),
            number(&asked["numbers"]["harm"]["mean"]),
            0.02,
        );
    }
    let straight =
        json!({"task": "query", "score": {"name": "bic-g"}, "evidence": {"sex": "f", "dose": 0}});
    assert_near(number(&run(of_trial(straight), table)["numbers"]["harm"]["mean"]), 4.0 / 3.0, 0.1);
}

/// Where the harm is 2, a man's dose is near −1.69 or 1.19. The first is a little likelier, as the curve is as steep at
/// both and the fitted dose is a bell curve.
#[test]
fn a_cause_is_told_from_its_curved_effect() {
    let table = &mut trial(3000);
    let asked = run(of_trial(json!({"task": "query", "evidence": {"sex": "m", "harm": 2}})), table);
    let [low, high] = [0, 1].map(|end| number(&asked["numbers"]["dose"]["interval"][end]));
    assert!((-2.1..-1.69).contains(&low) && (1.19..1.6).contains(&high), "{low} to {high}");
    let job = json!({"task": "predict", "target": "dose", "folds": 0, "newRows": "sex,harm\nm,2"});
    assert_near(
        number(&run(of_trial(job), table)["rows"][0]["prediction"]),
        number(&asked["numbers"]["dose"]["mean"]),
        0.04,
    );
}

#[test]
fn beyond_the_table_a_curve_goes_on_straight() {
    let table = &mut source(rows_of(["x", "y"], (1000, 2), |random| {
        let x = 4.0 * random.unit();
        [x, (x - 2.0) * (x - 2.0) + 0.5 * random.normal()]
    }));
    let at = |x: f64| {
        let asked =
            run(json!({"task": "query", "arcs": [["x", "y"]], "evidence": {"x": x}}), table);
        number(&asked["numbers"]["y"]["mean"])
    };
    let [a, b, c] = [8.0, 16.0, 24.0].map(at);
    assert_close(c - b, b - a, 1e-3, "the second step");
    assert_close((b - a) / 8.0, 4.0, 0.25, "the slope at the end");
}

#[test]
fn one_wild_value_flattens_no_fit_and_is_named() {
    let random = &mut Random::new(1, 0);
    let rows = String::from_iter((0..400).map(|row| {
        let x = random.normal();
        let is_ill = random.unit() < 1.0 / (1.0 + libm::exp(-2.0 * x));
        format!("\n{:.3},{is_ill}", if row == 7 { 1e6 } else { 100.0 + 10.0 * x })
    }));
    let table = &mut source(format!("pressure,ill{rows}"));
    let mut chance = |pressure: f64| {
        let job = json!({"task": "query", "arcs": [["pressure", "ill"]], "evidence": {"pressure": pressure}});
        number(&run(job, table)["marginals"]["ill"]["true"])
    };
    assert!(chance(80.0) < 0.05 && chance(120.0) > 0.95);
    assert!(warnings(&inspect(json!({}), table), "outliers")[0].contains("one value, 1000000,"));
    let edge = run(json!({"task": "association", "first": "pressure", "second": "ill"}), table);
    assert_eq!(
        (&edge["outliers"], &edge["fit"]["curves"][0]["course"]),
        (&json!(1), &json!("rises"))
    );
}

#[test]
fn far_values_that_a_rare_state_explains_are_kept() {
    let random = &mut Random::new(1, 0);
    let row = |row: usize| {
        format!("\n{},{:.3}", row < 8, random.normal() + if row < 8 { 20.0 } else { 0.0 })
    };
    let table = &mut source(format!("tumour,marker{}", String::from_iter((0..600).map(row))));
    assert!(warnings(&inspect(json!({}), table), "outliers").is_empty());
    assert_eq!(items(&run(json!({"task": "learn"}), table)["arcs"]).len(), 1);
}

#[test]
fn a_sample_has_the_shapes_of_the_table_and_held_out_loss_counts_them() {
    let table = &mut trial(1500);
    let sample = run(of_trial(json!({"task": "sample", "rows": 1500})), table);
    assert!(
        text(&sample["text"]).lines().skip(1).all(|row| row
            .rsplit(',')
            .next()
            .unwrap()
            .parse::<f64>()
            .unwrap()
            >= 0.0)
    );
    let again = run(json!({"task": "learn"}), &mut source(text(&sample["text"])));
    let shapes = run(json!({"task": "learn"}), table)["shapes"].clone();
    assert!(
        items(&shapes).len() == 2
            && items(&shapes).iter().all(|own| items(&again["shapes"]).contains(own))
    );

    let strategies =
        json!([{"algorithm": "tabu"}, {"algorithm": "tabu", "score": {"name": "bic-g"}}]);
    let compared = run(json!({"task": "compare", "strategies": strategies, "folds": 3}), table);
    let [additive, straight] = [0, 1].map(|place| number(&compared["strategies"][place]["loss"]));
    // The entropies of the four, with a bell curve for the dose. The marker's is that of its logarithm, plus the mean of that.
    let normal = |deviation: f64| {
        libm::log(deviation * (std::f64::consts::TAU * std::f64::consts::E).sqrt())
    };
    let truth = libm::log(2.0) + normal(4.0 / 12f64.sqrt()) + normal(0.4) + normal(0.5) + 2.0 / 3.0;
    assert_near(additive, truth / 4.0, 0.03);
    assert!(straight > additive + 0.2, "{straight} and {additive}");
}

#[test]
fn an_edge_has_its_curves_and_their_course_in_words() {
    let table = &mut trial(1500);
    let edge = run(
        json!({"task": "association", "first": "dose", "second": "harm", "given": ["sex"]}),
        table,
    );
    assert_eq!(
        [&edge["fit"]["dependsOn"], &edge["fit"]["curved"], &edge["given"]["rises"]],
        [&json!(["sex"]), &json!(true), &Value::Null]
    );
    assert!(number(&edge["given"]["size"]) > 0.9);
    for (curve, (sex, slope)) in items(&edge["fit"]["curves"]).iter().zip([("f", 0.0), ("m", 0.5)])
    {
        assert_eq!([&curve["heldAt"], &curve["course"]], [sex, "u-shaped"]);
        for [x, y] in
            items(&curve["points"]).iter().map(|point| [0, 1].map(|at| number(&point[at])))
        {
            assert_near(y, x * x + slope * x, 0.2);
        }
    }
    let fitted = run(of_trial(json!({"task": "fit", "tables": ["dose", "harm"]})), table);
    assert_eq!(
        [&fitted["equations"][0]["tangent"], &fitted["equations"][1]["tangent"]],
        [&Value::Null, &json!(true)]
    );
}

#[test]
fn a_risk_that_is_high_at_both_ends_is_found_and_predicted() {
    let random = &mut Random::new(4, 0);
    let mut row = |_| {
        let (mass, other) = (random.normal(), random.normal());
        format!(
            "\n{mass:.3},{other:.3},{}",
            random.unit() < 1.0 / (1.0 + libm::exp(2.0 - 1.2 * mass * mass))
        )
    };
    let table =
        &mut source(format!("mass,other,died{}", String::from_iter((0..1200).map(&mut row))));
    assert_eq!(run(json!({"task": "learn"}), table)["arcs"], json!([["mass", "died"]]));
    let predicted =
        run(json!({"task": "predict", "target": "died", "newRows": "mass\n0\n-2"}), table);
    let [middle, end] = [0, 1].map(|row| number(&predicted["rows"][row]["probabilities"]["true"]));
    assert_near(middle, 0.12, 0.04);
    assert_near(end, 0.94, 0.05);
}

#[test]
fn a_count_with_few_values_is_a_number() {
    let job = json!({"task": "predict", "target": "rent", "folds": 0, "newRows": "lift,rooms,area\nyes,6,90\nyes,9,90"});
    let predicted = run(job, &mut answer("flats.csv"));
    assert_near(number(&predicted["rows"][0]["prediction"]), 1670.0, 10.0);
    assert_near(number(&predicted["rows"][1]["prediction"]), 1965.0, 10.0);

    let kinds = |header: &str, cells: [usize; 20]| {
        let rows =
            String::from_iter((0..400).map(|row| format!("\n{},{}.5", cells[row % 20], row % 37)));
        inspect(json!({}), &mut source(format!("{header},x{rows}")))["columns"][0]["kind"].clone()
    };
    let (thinning, even) = (
        [0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 5],
        std::array::from_fn(|at| 1 + at % 7),
    );
    assert_eq!([kinds("falls", thinning), kinds("n_doors", even)], ["number"; 2]);
    assert_eq!([kinds("region", thinning), kinds("origin", even)], ["category"; 2]);
}

#[test]
fn a_number_that_is_blank_by_design_stays_a_number_beside_whether_it_is_blank() {
    let table = &mut source(rows_of(["age", "mammogram", "risk"], (600, 1), |random| {
        let (age, density) = (30.0 + 40.0 * random.unit(), random.normal());
        [age, if age > 45.0 { density } else { f64::NAN }, density + 0.5 * random.normal()]
    }));
    let found = inspect(json!({}), table);
    assert_eq!(names(&found), ["age", "mammogram", "mammogram: blank", "risk"]);
    assert_eq!(found["variables"][1]["continuous"], true);
    let resolved = run(json!({"task": "resolve-recipe"}), table);
    assert_eq!(inspect(resolved["prepare"].clone(), table)["variables"], found["variables"]);
    assert_eq!(
        crate::simulated::edges_of(&run(json!({"task": "learn"}), table)),
        ["age-mammogram: blank", "mammogram-risk"]
    );
    let predicted = run(
        json!({"task": "predict", "target": "age", "folds": 0, "newRows": "mammogram,risk\n,0\n1,0"}),
        table,
    );
    assert_near(number(&predicted["rows"][0]["prediction"]), 37.5, 1.5);
    assert_near(number(&predicted["rows"][1]["prediction"]), 57.5, 1.5);
}

#[test]
fn bins_have_short_labels() {
    let table = &mut one_column((1..90).map(|row| f64::from(row * row) / 7.0));
    let labels = states_of(&inspect(json!({"numbers": "bin"}), table), "x").0;
    assert_eq!(labels, json!(["[0.142, 128.6]", "(128.6, 497.3]", "(497.3, 1132]"]));
}

#[test]
fn the_reference_tables_are_predicted_better_than_by_regression() {
    let Some(corpus) = Corpus::find() else { return };
    let measure = |case: &Value| {
        let table = &mut open(&corpus.0.join("real").join(text(&case["dataset"])));
        let report = run(json!({"task": "predict", "target": case["target"], "folds": 5}), table);
        let found = number(&report["crossValidated"][text(&case["measure"])]);
        assert!(found > number(&case["linear"]) - 0.03, "{case}: {found}");
        found
    };
    let found: Vec<f64> = corpus.cases("prediction").iter().map(measure).collect();
    assert!(found.iter().sum::<f64>() >= 0.81 * found.len() as f64, "{found:?}");
}

/// Twelve weak causes together give an AUC of about 0.8, and a search for the best network keeps few of them.
#[test]
fn many_weak_causes_predict_as_well_as_in_a_logistic_regression() {
    let random = &mut Random::new(1, 0);
    let mut row = |_| {
        let (age, flags) = (random.normal(), [(); 11].map(|()| random.below(2)));
        let logit = 0.8 * age + 0.6 * (flags.iter().sum::<usize>() as f64 - 5.5);
        let cells = flags.map(|flag| ["no", "yes"][flag]).join(",");
        format!("\n{age:.3},{cells},{}", random.unit() < 1.0 / (1.0 + libm::exp(-logit)))
    };
    let table = &mut source(format!(
        "age,a,b,c,d,e,f,g,h,i,j,k,ill{}",
        String::from_iter((0..600).map(&mut row))
    ));
    let arcs = Vec::from_iter("age,a,b,c,d,e,f,g,h,i,j,k".split(',').map(|cause| [cause, "ill"]));
    let [own, regression, searched] = [
        json!({}),
        json!({"arcs": arcs, "score": {"name": "bic-g"}}),
        json!({"algorithm": "tabu"}),
    ]
    .map(|fields| {
        number(
            &run(with(json!({"task": "predict", "target": "ill"}), fields), table)["crossValidated"]
                ["auc"],
        )
    });
    assert!(
        own > regression - 0.015 && own > searched + 0.02,
        "{own}, {regression} and {searched}"
    );
}
