//! A DAG with a distribution for each variable, fitted to a dataset.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::{Dataset, Schema};
use dagsmith_core::graph::Dag;
use dagsmith_core::math::Random;
use fixedbitset::FixedBitSet;

use super::local::{Design, Distribution, Local};
use super::regression::Form;
use crate::{Estimator, Finding, Network};

/// A number's mean and standard deviation. A category has 0 and 1.
#[derive(Clone, Copy)]
pub struct Units {
    pub mean: f64,
    pub deviation: f64,
}

impl Units {
    pub(super) fn of(dataset: &Dataset, variable: usize) -> Self {
        let numbers = dataset.values(variable).numbers.iter().enumerate();
        let total = f64::from(dataset.total_count());
        let average = |term: &dyn Fn(f64) -> f64| -> f64 {
            numbers
                .clone()
                .map(|(line, &x)| term(x) * (f64::from(dataset.weight(line)) / total))
                .sum()
        };
        let first = numbers.clone().next().map_or(0.0, |(_, &first)| first);
        let mean = first + average(&|x| x - first);
        // Squares of the numbers themselves could overflow.
        let scale = Some(average(&|x| (x - mean).abs())).filter(|scale| scale.is_normal());
        let deviation = scale
            .map(|scale| scale * average(&|x| ((x - mean) / scale) * ((x - mean) / scale)).sqrt());
        Self { mean, deviation: deviation.unwrap_or(1.0) }
    }

    pub fn standard(self, number: f64) -> f64 {
        (number - self.mean) / self.deviation
    }

    /// A line's state, or its number in these units.
    pub(super) fn value_in(self, dataset: &Dataset, variable: usize, line: usize) -> f64 {
        let values = dataset.values(variable);
        values.numbers.get(line).map_or(f64::from(values.codes[line]), |&x| self.standard(x))
    }

    pub fn original(self, standard: f64) -> f64 {
        self.mean + self.deviation * standard
    }
}

/// A number is linear in its parents, with Gaussian noise. A category has a table if its parents are
/// all categories and the table fits, and otherwise a logistic regression.
pub struct MixedNetwork {
    pub schema: Schema,
    pub dag: Dag,
    pub units: Vec<Units>,
    pub locals: Vec<Local>,
    pub(super) children: Vec<Vec<usize>>,
}

impl MixedNetwork {
    /// Each variable is fitted without the lines that `left_out` holds for it, if it has any entry.
    /// Gaps in the other lines count with the values that stand in them.
    pub fn fit(
        dataset: &Dataset,
        dag: &Dag,
        estimator: Estimator,
        left_out: &[FixedBitSet],
        control: &Control,
    ) -> Result<Self, Halt> {
        let (schema, per_row) = (dataset.schema(), f64::from(dataset.count_per_row()));
        let units = control.map(dataset.width(), |variable| Ok(Units::of(dataset, variable)))?;
        let locals = control.map(dataset.width(), |child| {
            let rows = &|visit: &mut dyn FnMut(&[f64], f64)| {
                let mut row = vec![0.0; dataset.width()];
                let is_used =
                    |&line: &usize| !left_out.get(child).is_some_and(|out| out.contains(line));
                for (step, line) in (0..dataset.lines()).filter(is_used).enumerate() {
                    control.check_step(step)?;
                    for member in dag.parents(child).iter().chain([child]) {
                        row[member] = units[member].value_in(dataset, member, line);
                    }
                    visit(&row, f64::from(dataset.weight(line)) / per_row);
                }
                Ok(())
            };
            let design = Design::new(schema, dag.parents(child));
            let form = Form::of(schema, child, dag.parents(child));
            form.fit(child, dataset.arity(child), design, rows, estimator, control)
        })?;
        Ok(Self {
            schema: schema.clone(),
            dag: dag.clone(),
            units,
            locals,
            children: dag.children(),
        })
    }

    pub fn size(&self) -> usize {
        self.locals.len()
    }

    /// What exact inference needs. `None` if there is none, because some variables are categories.
    pub fn exact_bytes(&self) -> Option<f64> {
        let size = self.size() as f64;
        self.locals.iter().all(Local::is_linear).then_some(12.0 * size * size)
    }

    /// What likelihood weighting holds for each of its samples.
    pub fn bytes_per_sample(&self) -> f64 {
        24.0 * self.size() as f64
    }

    pub(super) fn read_row(&self, dataset: &Dataset, line: usize, row: &mut [f64]) {
        let values = row.iter_mut().enumerate();
        values.for_each(|(variable, value)| {
            *value = self.units[variable].value_in(dataset, variable, line)
        });
    }

    /// Draws the variables that have no finding, and returns ln P(observations | their parents).
    pub fn draw(&self, findings: &[Finding<f64>], row: &mut [f64], random: &mut Random) -> f64 {
        let mut ln_weight = 0.0;
        for &child in self.dag.topological_order() {
            row[child] =
                findings[child].value().unwrap_or_else(|| self.locals[child].draw(row, random));
            if let Finding::Observed(_) = findings[child] {
                ln_weight += self.locals[child].ln_density(row);
            }
        }
        ln_weight
    }

    /// A variable that has no table gets an empty one.
    pub fn tables(&self) -> Network {
        let table = |local: &Local| match &local.distribution {
            Distribution::Table { probabilities, .. } => probabilities.clone(),
            _ => Vec::new(),
        };
        Network {
            schema: self.schema.clone(),
            dag: self.dag.clone(),
            tables: self.locals.iter().map(table).collect(),
        }
    }
}
