//! Running jobs as a caller would, and finding inputs.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Instant;

use dagsmith::api::v2::Runtime;
use dagsmith::api::{self, Failure, Host, Source};
use dagsmith_core::control::{Control, MemoryBudget};
use dagsmith_core::dataset::{Dataset, Variable, Weighting};
use dagsmith_core::math::Random;
use dagsmith_core::score::{EquivalentSampleSize, SCORES, Score, Takes};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

pub struct Clock;

impl Host for Clock {
    fn now(&self) -> f64 {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed().as_secs_f64()
    }

    fn stop_requested(&self) -> bool {
        false
    }
}

pub fn control() -> Control<'static> {
    Control::new(&Clock, MemoryBudget::new(2e9))
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn source_named(name: &str, bytes: impl AsRef<[u8]>) -> Source {
    let mut source = Source::new(name, bytes.as_ref().len() as f64).unwrap();
    source.append(bytes.as_ref());
    source
}

pub fn source(bytes: impl AsRef<[u8]>) -> Source {
    source_named("table.csv", bytes)
}

pub fn open(path: &Path) -> Source {
    source_named(path.file_name().unwrap().to_str().unwrap(), std::fs::read(path).unwrap())
}

pub fn case_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/cases").join(name)
}

pub fn case(name: &str) -> Source {
    open(&case_path(name))
}

pub fn try_run_with(job: Value, source: &mut Source, runtime: Runtime) -> Result<Value, Failure> {
    api::v2::run(job, source, runtime).map(|report| serde_json::to_value(report).unwrap())
}

pub fn try_run(job: Value, source: &mut Source) -> Result<Value, Failure> {
    try_run_with(job, source, Runtime { host: &Clock, on_progress: None })
}

#[track_caller]
pub fn run(job: Value, source: &mut Source) -> Value {
    try_run(job, source).unwrap()
}

/// Runs with every column kept and every text a state, and with time to spare on a busy machine.
#[track_caller]
pub fn run_as_is(mut job: Value, source: &mut Source) -> Value {
    job["prepare"] = json!({"asIs": true});
    job.as_object_mut().unwrap().entry("timeLimit").or_insert(json!(3600));
    run(job, source)
}

/// Asserts that the job is refused with `code`, in a message that has all of `words`.
#[track_caller]
pub fn refused(job: Value, source: &mut Source, code: &str, words: &[&str]) {
    let failure = try_run(job, source).unwrap_err();
    assert_eq!(failure.code, code, "{failure}");
    assert!(
        words.iter().all(|word| failure.message.contains(word)),
        "{failure} lacks one of {words:?}"
    );
}

#[track_caller]
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

#[track_caller]
pub fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not a list"))
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64, relative: f64, what: impl std::fmt::Display) {
    assert!(
        (found - expected).abs() <= relative * expected.abs().max(1.0),
        "{what}: {found}, expected {expected}"
    );
}

pub fn without_seconds(report: Value) -> Value {
    match report {
        Value::Array(values) => values.into_iter().map(without_seconds).collect(),
        Value::Object(fields) => {
            let kept = fields.into_iter().filter(|(name, _)| name != "seconds");
            kept.map(|(name, value)| (name, without_seconds(value))).collect()
        }
        other => other,
    }
}

/// `job` with further or other fields.
pub fn with(mut job: Value, fields: Value) -> Value {
    job.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    job
}

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// Public tables with reference answers, which are not part of the repository.
pub struct Corpus(pub PathBuf);

impl Corpus {
    pub fn find() -> Option<Self> {
        let folder = std::env::var_os("DAGSMITH_CORPUS").filter(|folder| !folder.is_empty());
        if folder.is_none() {
            // Written directly, because the test runner hides what a passing test prints.
            let name = std::thread::current().name().unwrap_or_default().to_owned();
            std::io::Write::write_all(
                &mut std::io::stderr(),
                format!("SKIPPED {name}: DAGSMITH_CORPUS is not set\n").as_bytes(),
            )
            .unwrap();
        }
        folder.map(|folder| Self(folder.into()))
    }

    pub fn cases(&self, name: &str) -> Vec<Value> {
        let file: Value = serde_json::from_slice(
            &std::fs::read(self.0.join(format!("reference/{name}.json"))).unwrap(),
        )
        .unwrap();
        assert!(!items(&file["cases"]).is_empty());
        items(&file["cases"]).to_vec()
    }

    pub fn table_path(&self, case: &Value) -> PathBuf {
        self.0.join(format!("csv/{}.csv", text(&case["dataset"])))
    }

    pub fn table(&self, case: &Value) -> Source {
        open(&self.table_path(case))
    }

    pub fn dataset(&self, case: &Value) -> Dataset {
        dataset_of_csv(&std::fs::read_to_string(self.table_path(case)).unwrap())
    }
}

/// Reads plain comma-separated text without the product's reader.
pub fn dataset_of_csv(csv: &str) -> Dataset {
    let rows: Vec<Vec<&str>> = csv.lines().map(|line| line.split(',').collect()).collect();
    let column = |(index, name): (usize, &&str)| {
        let mut states: Vec<&str> = rows[1..].iter().map(|row| row[index]).collect();
        states.sort_unstable();
        states.dedup();
        let codes: Vec<u8> =
            rows[1..].iter().map(|row| states.binary_search(&row[index]).unwrap() as u8).collect();
        (
            Variable::category(name.to_string(), states.into_iter().map(String::from).collect()),
            codes.into(),
        )
    };
    Dataset::new(rows[0].iter().enumerate().map(column).collect(), Weighting::Equal)
}

/// The given rows of a dataset of categories, with every variable keeping all its states.
pub fn select(dataset: &Dataset, rows: &[usize]) -> Dataset {
    let codes =
        |variable| rows.iter().map(|&row| dataset.codes(variable)[row]).collect::<Vec<_>>().into();
    Dataset::of_schema(
        (0..dataset.width()).map(codes).collect(),
        dataset.schema().clone(),
        Weighting::Equal,
    )
}

/// Columns v00, v01, …, each a noisy function of up to three others.
pub fn random_csv(variables: usize, rows: usize, most_states: usize, seed: u64) -> String {
    let mut random = Random::new(seed, 0);
    let mut columns: Vec<Vec<usize>> = vec![Vec::new(); variables];
    let order = random.permutation(variables);
    for (place, &variable) in order.iter().enumerate() {
        let states = 2 + random.below(most_states - 1);
        let parents: Vec<usize> =
            (0..random.below(4).min(place)).map(|_| order[random.below(place)]).collect();
        let rule: Vec<usize> = (0..97).map(|_| random.below(states)).collect();
        let noise = 0.5 * random.unit();
        let cell = |row: usize| match parents
            .iter()
            .fold(0, |key, &parent| (key * most_states + columns[parent][row]) % 97)
        {
            _ if parents.is_empty() || random.unit() < noise => random.below(states),
            key => rule[key],
        };
        columns[variable] = (0..rows).map(cell).collect();
    }
    let header =
        (0..variables).map(|variable| format!("v{variable:02}")).collect::<Vec<_>>().join(",");
    let line = |row: usize| {
        columns.iter().map(|column| format!("s{}", column[row])).collect::<Vec<_>>().join(",")
    };
    std::iter::once(header).chain((0..rows).map(line)).collect::<Vec<_>>().join("\n")
}

/// Those of the catalogue that take only categories.
pub fn scores_of_categories() -> impl Iterator<Item = &'static str> {
    SCORES.iter().filter(|kind| kind.takes == Takes::Categories).map(|kind| kind.id)
}

/// The messages of a report's warnings that have `code`.
pub fn warnings<'a>(report: &'a Value, code: &str) -> Vec<&'a str> {
    items(&report["warnings"])
        .iter()
        .filter(|warning| warning["code"] == code)
        .map(|warning| text(&warning["message"]))
        .collect()
}

pub fn inspect(prepare: Value, source: &mut Source) -> Value {
    run(json!({"task": "inspect", "prepare": prepare}), source)
}

/// The change that the first warning with `code` offers first.
#[track_caller]
pub fn remedy(report: &Value, code: &str) -> Value {
    let warning = items(&report["warnings"]).iter().find(|warning| warning["code"] == code);
    warning.unwrap_or_else(|| panic!("no {code} in {}", report["warnings"]))["remedies"][0]["prepare"].clone()
}

/// An inspect report's account of one column.
#[track_caller]
pub fn column<'a>(report: &'a Value, source: &str) -> &'a Value {
    items(&report["columns"]).iter().find(|column| column["source"] == source).unwrap()
}

/// The states of one of an inspect report's variables, and their rows.
#[track_caller]
pub fn states_of(report: &Value, name: &str) -> (Value, Value) {
    let found = items(&report["variables"]).iter().find(|variable| variable["name"] == name);
    let variable = found.unwrap_or_else(|| panic!("no {name}: {}", report["warnings"]));
    (variable["states"].clone(), variable["counts"].clone())
}

pub fn score_named(name: &str) -> Score {
    let kind = SCORES.iter().find(|kind| kind.id == name).unwrap();
    Score { kind, ess: EquivalentSampleSize::ONE, penalty: 1.0 }
}

/// The names of an inspect report's variables.
pub fn names(report: &Value) -> Vec<&str> {
    items(&report["variables"]).iter().map(|variable| text(&variable["name"])).collect()
}

/// A column `x`, beside another that keeps rows from being empty.
pub fn one_column(cells: impl Iterator<Item = impl ToString>) -> Source {
    let rows =
        cells.enumerate().map(|(row, cell)| format!("\"{}\",k{}\n", cell.to_string(), row % 7));
    source(format!("x,other\n{}", rows.collect::<String>()))
}

/// The edges that are learned with numbers kept, each as "a - b", all in alphabetical order.
pub fn kept_edges(prepare: Value, source: &mut Source) -> Vec<String> {
    let learned =
        run(json!({"task": "learn", "prepare": with(prepare, json!({"numbers": "keep"}))}), source);
    let edge = |arc: &Value| {
        let (from, to) = (text(&arc[0]), text(&arc[1]));
        format!("{} - {}", from.min(to), from.max(to))
    };
    let mut edges: Vec<String> = items(&learned["arcs"]).iter().map(edge).collect();
    edges.sort();
    edges
}

/// One of the page's example tables.
pub fn example(name: &str) -> Source {
    open(
        &Path::new(env!("CARGO_MANIFEST_DIR"))
            .join(format!("www/features/data/examples/{name}.csv")),
    )
}
