//! Invented tables of people who are measured step after step.

use std::collections::BTreeSet;

use dagsmith_core::math::Random;
use serde_json::{Value, json};

use crate::harness::*;
use crate::simulated::name;

/// Readings v00, v01, …, in a table with `patient_id` and `visit`, or for one person a `date`.
#[derive(Clone)]
pub struct Panel {
    pub people: usize,
    pub steps: usize,
    pub readings: usize,
    /// Each reading's slope on its own past.
    pub memory: f64,
    /// From, how many steps back, to and the slope. Within a step, arcs go to a later reading.
    pub arcs: Vec<(usize, usize, usize, f64)>,
    /// The spread of a level that all of a person's readings share.
    pub level: f64,
    /// The sizes of a rise over all the steps, and of a wave with a period of 30.
    pub trend: f64,
    pub season: f64,
    /// If given, there are the traits `age`, `height` and `arm`, and age raises the level of v00 by this much.
    pub age: Option<f64>,
}

pub const VISITS: Panel = Panel {
    people: 50,
    steps: 10,
    readings: 4,
    memory: 0.5,
    arcs: Vec::new(),
    level: 2.0,
    trend: 0.0,
    season: 0.0,
    age: None,
};

pub fn series() -> Panel {
    Panel { people: 1, steps: 300, level: 0.0, ..VISITS }
}

/// The day so many after 1 January 2021, which was a Friday, as its year, month and day.
pub fn day(mut days: usize) -> [usize; 3] {
    for (year, month) in (2021..).flat_map(|year| (1..=12).map(move |month| (year, month))) {
        let length = [31, 28 + usize::from(year % 4 == 0), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
        match days.checked_sub(length[month - 1]) {
            Some(rest) => days = rest,
            None => return [year, month, days + 1],
        }
    }
    unreachable!()
}

pub fn iso(days: usize) -> String {
    let [year, month, day] = day(days);
    format!("{year}-{month:02}-{day:02}")
}

impl Panel {
    /// The header, and then the rows.
    pub fn cells(&self, seed: u64) -> Vec<Vec<String>> {
        let random = &mut Random::new(seed, 0);
        let keys: &[&str] = if self.people > 1 { &["patient_id", "visit"] } else { &["date"] };
        let traits = self.age.iter().flat_map(|_| ["age", "height", "arm"]);
        let names = keys.iter().copied().chain(traits).map(String::from);
        let mut rows = vec![Vec::from_iter(names.chain((0..self.readings).map(name)))];
        for person in 0..self.people {
            let [shared, age, height, arm] = [(); 4].map(|()| random.normal());
            let mut past = vec![vec![0.0; self.readings]];
            for _ in 0..self.steps + 30 {
                past.push(Vec::new());
                let now = past.len() - 1;
                for to in 0..self.readings {
                    let arcs = self.arcs.iter().filter(|arc| arc.2 == to && arc.1 <= now);
                    let parents: f64 = arcs.map(|arc| arc.3 * past[now - arc.1][arc.0]).sum();
                    let aged = if to == 0 { self.age.unwrap_or(0.0) * age } else { 0.0 };
                    let own = self.memory * past[now - 1][to] + (1.0 - self.memory) * aged;
                    past[now].push(own + parents + random.normal());
                }
            }
            for (step, values) in past[31..].iter().enumerate() {
                let mut row = match self.people {
                    1 => vec![iso(step)],
                    _ => vec![format!("P{person}"), (step + 1).to_string()],
                };
                let arm = if arm > 0.0 { "drug" } else { "placebo" }.to_string();
                let traits = [format!("{:.2}", 50.0 + 10.0 * age), format!("{height:.3}"), arm];
                row.extend(traits.into_iter().filter(|_| self.age.is_some()));
                let wave = libm::sin(std::f64::consts::TAU * step as f64 / 30.0);
                let common = self.level * shared
                    + self.trend * step as f64 / self.steps as f64
                    + self.season * wave;
                row.extend(values.iter().map(|value| format!("{:.3}", value + common)));
                rows.push(row);
            }
        }
        rows
    }

    pub fn table(&self, seed: u64) -> dagsmith::api::Source {
        table_of(&self.cells(seed))
    }
}

pub fn table_of(rows: &[Vec<String>]) -> dagsmith::api::Source {
    source(Vec::from_iter(rows.iter().map(|row| row.join("\t"))).join("\n"))
}

/// With the header still first.
pub fn shuffled(rows: &[Vec<String>]) -> Vec<Vec<String>> {
    let order = Random::new(5, 5).permutation(rows.len() - 1).into_iter().map(|row| row + 1);
    [0].into_iter().chain(order).map(|row| rows[row].clone()).collect()
}

pub fn learned(prepare: Value, source: &mut dagsmith::api::Source) -> Value {
    run(json!({"task": "learn", "prepare": prepare, "timeLimit": 3600}), source)
}

/// The pairs of different variables that some arcs join, at any lag, each as "a-b".
pub fn pairs_of(arcs: &Value) -> BTreeSet<String> {
    let pair = |arc: &Value| {
        let [a, b] = [0, 1].map(|end| text(&arc[end]).split(" (t-").next().unwrap());
        (a != b).then(|| format!("{}-{}", a.min(b), a.max(b)))
    };
    items(arcs).iter().filter_map(pair).collect()
}

pub fn slope(report: &Value, from: &str, to: &str) -> f64 {
    let found = items(&report["slopes"]).iter().find(|own| own["from"] == from && own["to"] == to);
    number(&found.unwrap_or_else(|| panic!("no {from} -> {to} in {}", report["slopes"]))["slope"])
}
