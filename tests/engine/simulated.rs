//! Seeded tables of numbers, with the networks that made them.

use dagsmith_core::math::Random;
use serde_json::{Value, json};

use crate::harness::{case_path, items, number, open, run, source, text};

/// Columns v00, v01, …, each linear in up to three earlier ones.
pub struct Linear {
    pub columns: Vec<Vec<f64>>,
    pub arcs: Vec<[String; 2]>,
}

pub fn name(variable: usize) -> String {
    format!("v{variable:02}")
}

pub fn normals(rows: usize, seed: u64, stream: u64) -> Vec<f64> {
    let mut random = Random::new(seed, stream);
    (0..rows).map(|_| random.normal()).collect()
}

impl Linear {
    pub fn new(variables: usize, rows: usize, seed: u64) -> Self {
        let (mut random, mut this) =
            (Random::new(seed, 0), Self { columns: Vec::new(), arcs: Vec::new() });
        for child in 0..variables {
            let mut column = normals(rows, seed, 1 + child as u64);
            for parent in random.permutation(child).into_iter().take(random.below(4)) {
                let slope =
                    (0.5 + 0.5 * random.unit()) * if random.unit() < 0.5 { -1.0 } else { 1.0 };
                column.iter_mut().zip(&this.columns[parent]).for_each(|(y, x)| *y += slope * x);
                this.arcs.push([name(parent), name(child)]);
            }
            let deviation = (column.iter().map(|x| x * x).sum::<f64>() / rows as f64).sqrt();
            this.columns.push(column.iter().map(|x| x / deviation).collect());
        }
        this
    }

    /// `cell` writes a variable's number.
    pub fn csv(&self, mut cell: impl FnMut(usize, f64) -> String) -> String {
        let names: Vec<String> = (0..self.columns.len()).map(name).collect();
        let texts = self
            .columns
            .iter()
            .enumerate()
            .map(|(at, column)| column.iter().map(|&x| cell(at, x)).collect());
        csv_of(&names.iter().map(String::as_str).zip(texts).collect::<Vec<_>>())
    }
}

pub fn texts(numbers: impl IntoIterator<Item = f64>) -> Vec<String> {
    numbers.into_iter().map(|number| number.to_string()).collect()
}

pub fn csv_of(columns: &[(&str, Vec<String>)]) -> String {
    let header: Vec<&str> = columns.iter().map(|(name, _)| *name).collect();
    let line =
        |row: usize| columns.iter().map(|(_, cells)| &*cells[row]).collect::<Vec<_>>().join(",");
    [header.join(",")]
        .into_iter()
        .chain((0..columns[0].1.len()).map(line))
        .collect::<Vec<_>>()
        .join("\n")
}

/// Between the classes of a `learn` report and of the truth.
pub fn shd(report: &Value, truth: impl serde::Serialize) -> f64 {
    let job = json!({"task": "distance", "first": report["arcs"], "second": truth, "variables": report["variables"]});
    number(&run(job, &mut source(""))["shd"])
}

/// `job` with numbers kept, and time to spare on a busy machine.
pub fn keeping(mut job: Value) -> Value {
    (job["prepare"]["numbers"], job["timeLimit"]) = (json!("keep"), json!(3600));
    job
}

/// Rows of numbers, each made by `row` from a stream of its own.
pub fn rows_of<const N: usize>(
    names: [&str; N],
    (rows, seed): (usize, u64),
    mut row: impl FnMut(&mut Random) -> [f64; N],
) -> String {
    let random = &mut Random::new(seed, 0);
    let cell = |x: f64| if x.is_nan() { String::new() } else { format!("{x:.4}") };
    names.join(",")
        + &String::from_iter((0..rows).map(|_| format!("\n{}", row(random).map(cell).join(","))))
}

/// The edges of a `learn` report, each as "a-b", in alphabetical order.
pub fn edges_of(report: &Value) -> Vec<String> {
    let edge = |arc: &Value| {
        format!("{}-{}", text(&arc[0]).min(text(&arc[1])), text(&arc[0]).max(text(&arc[1])))
    };
    let mut edges: Vec<String> = items(&report["arcs"]).iter().map(edge).collect();
    edges.sort();
    edges
}

/// One of the small tables whose right answers are known.
pub fn answer(name: &str) -> dagsmith::api::Source {
    open(&case_path("../answers").join(name))
}
