//! The one model: a DAG with a distribution for each variable.

use std::sync::{Arc, OnceLock};

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::{Dataset, Schema};
use dagsmith_core::graph::Dag;
use dagsmith_core::math::Random;
use fixedbitset::FixedBitSet;

use super::local::{Design, Distribution, Local};
use super::regression::Form;
use crate::junction_tree::JunctionTree;
use crate::{Estimator, Finding, family_counts, table_cells};

/// A gamma variate of a small shape can underflow, and no evidence should become impossible by that.
const LEAST_DRAWN: f64 = 1e-12;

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
pub struct Model {
    pub schema: Schema,
    pub dag: Dag,
    pub units: Vec<Units>,
    pub locals: Vec<Local>,
    pub(super) children: Vec<Vec<usize>>,
    /// Made at the first question, so that further ones are quick.
    tree: Arc<OnceLock<JunctionTree>>,
}

impl Model {
    fn new(schema: Schema, dag: Dag, units: Vec<Units>, locals: Vec<Local>) -> Self {
        Self { children: dag.children(), schema, dag, units, locals, tree: Arc::default() }
    }

    /// Of categories, with each one's table of probabilities.
    pub fn of_tables(schema: Schema, dag: Dag, tables: Vec<Vec<f64>>) -> Self {
        let local = |(child, table)| Local {
            child,
            arity: schema.variables()[child].arity(),
            design: Design::new(&schema, dag.parents(child)),
            distribution: Distribution::table(table),
        };
        let locals = tables.into_iter().enumerate().map(local).collect();
        let units = vec![Units { mean: 0.0, deviation: 1.0 }; schema.width()];
        Self::new(schema, dag, units, locals)
    }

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
        let is_plain = left_out.is_empty() && per_row == 1.0 && !dataset.has_gaps();
        let locals = control.map(dataset.width(), |child| {
            let (design, arity) = (Design::new(schema, dag.parents(child)), dataset.arity(child));
            let form = Form::of(schema, child, dag.parents(child));
            // Counting is much quicker than visiting the rows.
            if form == Form::Table && is_plain {
                let _lease = control.memory().lease(28.0 * table_cells(schema, dag, child))?;
                let counts =
                    Vec::from_iter(family_counts(dataset, dag, child).into_iter().map(f64::from));
                let distribution = Distribution::table(estimator.probabilities(&counts, arity));
                return Ok(Local { child, arity, design, distribution });
            }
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
            form.fit(child, arity, design, rows, estimator, control)
        })?;
        Ok(Self::new(schema.clone(), dag.clone(), units, locals))
    }

    pub fn size(&self) -> usize {
        self.locals.len()
    }

    /// Each variable's probabilities, if all have a table.
    pub fn tables(&self) -> Option<Vec<&[f64]>> {
        self.locals.iter().map(Local::table).collect()
    }

    /// If all the variables have a table.
    pub(crate) fn tree(&self) -> Option<&JunctionTree> {
        let new = || JunctionTree::new(&self.schema, &self.dag);
        self.locals.iter().all(|local| local.table().is_some()).then(|| self.tree.get_or_init(new))
    }

    pub(super) fn read_row(&self, dataset: &Dataset, line: usize, row: &mut [f64]) {
        let values = row.iter_mut().enumerate();
        values.for_each(|(variable, value)| {
            *value = self.units[variable].value_in(dataset, variable, line)
        });
    }

    /// Draws the variables that have no finding, and returns ln P(observations | their parents).
    pub fn draw(&self, findings: &[Finding], row: &mut [f64], random: &mut Random) -> f64 {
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

    /// With each row of probabilities drawn from a Dirichlet distribution about it, which is as narrow as the rows
    /// in `counts` make it. One further row, spread evenly, leaves room for a state that was never seen. All the
    /// variables must have a table.
    pub fn redrawn(&self, counts: &[Vec<u32>], random: &mut Random) -> Self {
        let redrawn = |(local, counts): (&Local, &Vec<u32>)| {
            let (mut table, arity) = (local.table().unwrap_or_default().to_vec(), local.arity);
            for (row, counts) in table.chunks_mut(arity).zip(counts.chunks(arity)) {
                let rows = f64::from(counts.iter().sum::<u32>());
                row.iter_mut().for_each(|p| {
                    *p = random.gamma(rows * *p + 1.0 / arity as f64).max(LEAST_DRAWN)
                });
                let total: f64 = row.iter().sum();
                row.iter_mut().for_each(|p| *p /= total);
            }
            table
        };
        let tables = self.locals.iter().zip(counts).map(redrawn).collect();
        let tree = Arc::clone(&self.tree);
        Self { tree, ..Self::of_tables(self.schema.clone(), self.dag.clone(), tables) }
    }

    /// What turns the log density of observations in standard units into that in their own.
    pub(crate) fn ln_units_observed(&self, findings: &[Finding]) -> f64 {
        let observed =
            findings.iter().zip(&self.units).filter(|(finding, _)| finding.is_observed());
        observed.map(|(_, units)| libm::log(units.deviation)).sum()
    }
}
