//! Questions, samples, exports and held-out loss of networks with numbers.

use dagsmith::api::Source;
use dagsmith_core::math::Random;
use serde_json::{Value, json};

use crate::harness::{assert_close, items, number, refused, run, source, source_named, text, with};
use crate::simulated::{csv_of, keeping, normals, texts};

const ROWS: usize = 400;

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.collect();
    values.iter().sum::<f64>() / values.len() as f64
}

/// y = 1000 + 3 x + noise, and the textbook regression of y on x.
struct Line {
    x: Vec<f64>,
    y: Vec<f64>,
}

impl Line {
    fn new() -> Self {
        let x: Vec<f64> = normals(ROWS, 1, 0).iter().map(|z| 50.0 + 10.0 * z).collect();
        Self {
            y: x.iter()
                .zip(normals(ROWS, 1, 1))
                .map(|(x, z)| 1000.0 + 3.0 * x + 20.0 * z)
                .collect(),
            x,
        }
    }

    /// The mean and variance of x, and the intercept, slope and noise variance of y.
    fn fit(&self, rows: &[usize]) -> [f64; 5] {
        let (n, of) = (rows.len() as f64, |term: &dyn Fn(f64, f64) -> f64| {
            mean(rows.iter().map(|&row| term(self.x[row], self.y[row])))
        });
        let (mx, my) = (of(&|x, _| x), of(&|_, y| y));
        let spread = of(&|x, _| (x - mx) * (x - mx));
        let slope = of(&|x, y| (x - mx) * (y - my)) / spread;
        let noise = of(&|x, y| libm::pow(y - my - slope * (x - mx), 2.0));
        [mx, spread * n / (n - 1.0), my - slope * mx, slope, noise * n / (n - 2.0)]
    }

    fn run(&self, job: Value) -> Value {
        let mut table =
            source(csv_of(&[("x", texts(self.x.clone())), ("y", texts(self.y.clone()))]));
        run(keeping(job), &mut table)
    }
}

fn ln_normal(value: f64, mean: f64, variance: f64) -> f64 {
    -((value - mean) * (value - mean) / variance + libm::log(std::f64::consts::TAU * variance))
        / 2.0
}

#[track_caller]
fn assert_normal(belief: &Value, mean: f64, variance: f64, relative: f64) {
    let margin = 1.959_963_984_540 * variance.sqrt();
    for (found, expected) in [
        (&belief["mean"], mean),
        (&belief["interval"][0], mean - margin),
        (&belief["interval"][1], mean + margin),
    ] {
        assert_close(number(found), expected, relative, belief);
    }
}

#[test]
fn questions_to_numbers_have_the_textbook_answers() {
    let line = Line::new();
    let [mx, vx, intercept, slope, noise] = line.fit(&(0..ROWS).collect::<Vec<_>>());
    let ask = |fields| line.run(with(json!({"task": "query", "arcs": [["x", "y"]]}), fields));
    let forward = ask(json!({"evidence": {"x": "61.5"}}));
    assert_eq!((&forward["approximate"], &forward["marginals"]), (&json!(false), &json!({})));
    assert_normal(&forward["numbers"]["y"], intercept + slope * 61.5, noise, 1e-9);
    assert_close(
        number(&forward["logEvidenceProbability"]),
        ln_normal(61.5, mx, vx),
        1e-8,
        "density",
    );

    let (my, vy) = (intercept + slope * mx, noise + slope * slope * vx);
    let (shifted, narrowed) = (mx + slope * vx / vy * (1200.0 - my), vx * noise / vy);
    assert_normal(&ask(json!({"evidence": {"y": 1200}}))["numbers"]["x"], shifted, narrowed, 1e-8);
    assert_normal(&ask(json!({"interventions": {"y": 1200}}))["numbers"]["x"], mx, vx, 1e-8);
    let sampled = ask(json!({"evidence": {"y": 1200}, "method": "likelihood-weighting"}));
    assert_eq!(sampled["approximate"], true);
    assert_normal(&sampled["numbers"]["x"], shifted, narrowed, 5e-3);

    let equation =
        &line.run(json!({"task": "fit", "arcs": [["x", "y"]], "tables": ["y"]}))["equations"][0];
    for (found, expected) in [
        (&equation["intercept"], intercept),
        (&equation["terms"][0]["slope"], slope),
        (&equation["deviation"], noise.sqrt()),
    ] {
        assert_close(number(found), expected, 1e-9, equation);
    }
}

#[test]
fn held_out_loss_is_the_log_density_of_the_test_rows() {
    let line = Line::new();
    let report = line.run(json!({"task": "compare", "folds": 4, "shuffle": false, "strategies": [{}], "constraints": {"required": [["x", "y"]]}}));
    for (fold, found) in items(&report["strategies"][0]["folds"]).iter().enumerate() {
        let (test, training): (Vec<_>, Vec<_>) = (0..ROWS).partition(|row| row % 4 == fold);
        let [mx, vx, intercept, slope, noise] = line.fit(&training);
        let density = |&row: &usize| {
            ln_normal(line.x[row], mx, vx)
                + ln_normal(line.y[row], intercept + slope * line.x[row], noise)
        };
        assert_close(number(&found["loss"]), -mean(test.iter().map(density)) / 2.0, 1e-9, fold);
    }
}

/// sex → height → team, where team has the log odds ±(height − 170) / 5 against its first state.
fn mixed() -> Source {
    let mut random = Random::new(2, 0);
    let row = |_| {
        let male = random.unit() < 0.5;
        let height = 165.0 + 10.0 * f64::from(male) + 5.0 * random.normal();
        let odds = [0.0, 1.0, -1.0].map(|sign| libm::exp(sign * (height - 170.0) / 5.0));
        let team = random.weighted(odds.iter().map(|own| own / odds.iter().sum::<f64>()));
        format!("\n{},{height:.3},{}", if male { "m" } else { "f" }, ["a", "b", "c"][team])
    };
    source("sex,height,team".to_owned() + &(0..20_000).map(row).collect::<String>())
}

fn on_mixed(job: Value) -> Value {
    keeping(with(job, json!({"arcs": [["sex", "height"], ["height", "team"]]})))
}

#[test]
fn a_mixed_network_recovers_its_parameters_and_is_sampled_for_answers() {
    let table = &mut mixed();
    let fitted = run(on_mixed(json!({"task": "fit", "tables": ["sex", "height", "team"]})), table);
    assert_eq!(items(&fitted["tables"]).len(), 1);
    let slopes: Vec<f64> =
        items(&fitted["equations"]).iter().map(|own| number(&own["terms"][0]["slope"])).collect();
    assert!(
        slopes.len() == 3
            && slopes
                .iter()
                .zip([10.0, 0.2, -0.2])
                .all(|(found, right)| (found / right - 1.0).abs() < 0.05),
        "{slopes:?}"
    );

    // At 175 the two sexes' densities are as 1 to e².
    let answer = run(on_mixed(json!({"task": "query", "evidence": {"height": 175}})), table);
    assert_eq!(answer["approximate"], true);
    assert!((number(&answer["marginals"]["sex"]["m"]) - 0.8808).abs() < 0.015, "{answer}");
    assert!((number(&answer["marginals"]["team"]["b"]) - 0.6652).abs() < 0.015, "{answer}");
    let answer = run(on_mixed(json!({"task": "query", "evidence": {"sex": "f"}})), table);
    assert_normal(&answer["numbers"]["height"], 165.0, 25.0, 3e-3);

    refused(
        on_mixed(json!({"task": "query", "method": "exact"})),
        table,
        "invalid-job",
        &["sampled"],
    );
    refused(
        on_mixed(json!({"task": "query", "evidence": {"height": "tall"}})),
        table,
        "unknown-state",
        &["\"height\"", "\"tall\""],
    );
    refused(
        on_mixed(json!({"task": "query", "evidence": {"height": 1e300}})),
        table,
        "impossible-evidence",
        &["\"height\""],
    );
}

#[test]
fn a_sample_has_the_networks_numbers_and_a_file_of_tables_says_that_it_has_bins() {
    let table = &mut mixed();
    let sample = run(on_mixed(json!({"task": "sample", "rows": 20_000})), table);
    let men = text(&sample["text"])
        .lines()
        .filter_map(|line| line.strip_prefix("m,")?.split(',').next()?.parse().ok());
    assert!((mean(men) - 175.0).abs() < 0.25);

    let file = run(on_mixed(json!({"task": "fit", "format": "bif"})), table);
    assert_eq!(file["binned"], json!(["height"]));
    let binned = run(with(on_mixed(json!({"task": "fit"})), json!({"prepare": {}})), table);
    assert_eq!(file["text"], binned["text"]);
    run(json!({"task": "query"}), &mut source_named("network.bif", text(&file["text"])));
    assert_eq!(
        run(on_mixed(json!({"task": "fit", "format": "dot"})), table)["binned"],
        Value::Null
    );
}

#[test]
fn answers_on_ranks_are_in_the_tables_own_units() {
    let skewed: Vec<f64> = normals(4000, 3, 0).iter().map(|z| libm::exp(*z)).collect();
    let job = json!({"task": "query", "arcs": [], "prepare": {"numbers": "rank"}});
    let belief = &run(job, &mut source(csv_of(&[("x", texts(skewed.clone()))])))["numbers"]["x"];
    assert_close(number(&belief["mean"]), mean(skewed.iter().copied()), 0.02, belief);
    let inside = |x: &f64| {
        f64::from((number(&belief["interval"][0])..number(&belief["interval"][1])).contains(x))
    };
    assert!((mean(skewed.iter().map(inside)) - 0.95).abs() < 0.002);
}
