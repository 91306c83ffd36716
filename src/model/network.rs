//! The one model: a DAG with a distribution for each variable.

use std::sync::{Arc, OnceLock};

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::{Coding, Dataset, Normalizer, Schema};
use dagsmith_core::graph::Dag;
use dagsmith_core::math::Random;
use fixedbitset::FixedBitSet;

use super::cases::Cases;
use super::equations::EachRow;
use super::families::Families;
use super::local::{Design, Distribution, Local};
use super::logistic::{ROUGHLY, logistic};
use super::regression::{Form, residuals};
use super::within::Within;
use crate::junction_tree::JunctionTree;
use crate::{Estimator, Finding, family_counts, table_cells};

/// A gamma variate of a small shape can underflow, and no evidence should become impossible by that.
const LEAST_DRAWN: f64 = 1e-12;

/// How a network is fitted to a table.
#[derive(Clone, Copy, PartialEq)]
pub struct Fitting {
    pub estimator: Estimator,
    /// Whether numbers are normalised and have curves and products, as under the additive score. Otherwise all is straight.
    pub is_additive: bool,
}

/// A number has a regression on its parents, with Gaussian noise. A category has a table if its parents are
/// all categories and the table fits, and otherwise a logistic regression.
pub struct Model {
    pub schema: Schema,
    pub dag: Dag,
    /// Empty if it was not fitted to a table.
    pub codings: Arc<[Coding]>,
    pub is_additive: bool,
    pub locals: Vec<Local>,
    pub(super) children: Vec<Vec<usize>>,
    /// Made at the first question, so that further ones are quick.
    tree: Arc<OnceLock<JunctionTree>>,
}

impl Model {
    fn new(schema: Schema, dag: Dag, locals: Vec<Local>) -> Self {
        let (codings, tree) = Default::default();
        Self { children: dag.children(), schema, dag, codings, is_additive: false, locals, tree }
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
        Self::new(schema, dag, locals)
    }

    /// Each variable is fitted without the lines that `left_out` holds for it, if it has any entry, and without those
    /// that have an outlier in its family. Gaps in the other lines count with the values that stand in them.
    pub fn fit(
        dataset: &Dataset,
        dag: &Dag,
        Fitting { estimator, is_additive }: Fitting,
        left_out: &[FixedBitSet],
        control: &Control,
    ) -> Result<Self, Halt> {
        let families = &Families::new(dataset, is_additive, control)?;
        let locals = control.map(dataset.width(), |child| {
            let form = families.form(child, dag.parents(child));
            let design = families.design(child, dag.parents(child), form, control)?;
            let lines =
                Lines { dataset, codings: &families.codings, left_out: left_out.get(child) };
            lines.fit(dag, child, (form, design), estimator, control)
        })?;
        let (codings, is_additive) = (families.codings.clone(), families.is_additive());
        Ok(Self {
            codings,
            is_additive,
            ..Self::new(dataset.schema().clone(), dag.clone(), locals)
        })
    }

    /// As [`Self::fit`], with this network's codings, curves and products.
    pub fn refit(
        &self,
        dataset: &Dataset,
        estimator: Estimator,
        left_out: &[FixedBitSet],
        control: &Control,
    ) -> Result<Self, Halt> {
        let locals = control.map(self.size(), |child| {
            let Local { arity, design, distribution, .. } = &self.locals[child];
            let lines = Lines { dataset, codings: &self.codings, left_out: left_out.get(child) };
            let form = match distribution {
                Distribution::Table { .. } => Form::Table,
                Distribution::Linear { .. } => Form::Linear,
                Distribution::Logistic(start) => {
                    let cases = lines.cases(&self.dag, child, control)?;
                    let states = logistic(
                        child,
                        start.clone(),
                        design,
                        &|visit| cases.each_row(visit, control),
                        ROUGHLY,
                        control,
                    )?;
                    return Ok(Local {
                        child,
                        arity: *arity,
                        design: design.clone(),
                        distribution: Distribution::Logistic(states),
                    });
                }
            };
            lines.fit(&self.dag, child, (form, design.clone()), estimator, control)
        })?;
        let (codings, is_additive) = (self.codings.clone(), self.is_additive);
        Ok(Self {
            codings,
            is_additive,
            ..Self::new(self.schema.clone(), self.dag.clone(), locals)
        })
    }

    /// A completion or a resample of its rows, which any additive model or score will then code as it does.
    pub fn coding(&self, dataset: Dataset) -> Dataset {
        if self.is_additive { dataset.coded_by(self.codings.clone()) } else { dataset }
    }

    /// Of a number.
    pub fn normalizer(&self, variable: usize) -> &Normalizer {
        &self.codings[variable].normalizer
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
        for (variable, value) in row.iter_mut().enumerate() {
            *value = dataset.values(variable).standard(line, self.normalizer(variable));
        }
    }

    /// For each variable, whether a line has a gap or an outlier in it.
    pub(super) fn unknown_in(&self, dataset: &Dataset, line: usize) -> Vec<bool> {
        let is_unknown = |variable: usize| {
            let values = dataset.values(variable);
            values.gaps.contains(line) || values.is_outlier(line, self.normalizer(variable))
        };
        (0..self.size()).map(is_unknown).collect()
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
        Self {
            tree,
            codings: self.codings.clone(),
            ..Self::of_tables(self.schema.clone(), self.dag.clone(), tables)
        }
    }

    /// What turns the log density of observations in standard units into that in their own.
    pub(crate) fn ln_units_observed(&self, findings: &[Finding]) -> f64 {
        let of_finding = |(finding, Coding { normalizer, .. }): (&Finding, &Coding)| match *finding
        {
            Finding::Observed(value) => libm::log(normalizer.unit_at(normalizer.original(value))),
            _ => 0.0,
        };
        findings.iter().zip(&*self.codings).map(of_finding).sum()
    }
}

/// The lines of a dataset that one variable is fitted to.
struct Lines<'a> {
    dataset: &'a Dataset,
    codings: &'a [Coding],
    left_out: Option<&'a FixedBitSet>,
}

impl<'a> Lines<'a> {
    /// A trait counts once for each person, and no variable counts where it was set from outside.
    fn cases(&self, dag: &Dag, child: usize, control: &Control) -> Result<Cases<'a>, Halt> {
        let (dataset, design) = (self.dataset, self.dataset.design());
        let members: Vec<usize> = dag.parents(child).iter().chain([child]).collect();
        let once = (dataset.schema().role(child).is_trait && !design.people.is_empty())
            .then(|| FixedBitSet::from_iter(design.first_rows()));
        let is_used = |line: usize| {
            !self.left_out.is_some_and(|out| out.contains(line))
                && !dataset.is_set(child, line)
                && once.as_ref().is_none_or(|rows| rows.contains(dataset.row_of(line)))
        };
        // What was drawn for a gap has none of its person's level, and would pass for a change within them.
        let is_observed = |line| members.iter().all(|&own| dataset.values(own).is_observed(line));
        let needs_observed = design.has_nuisance()
            && (0..dataset.lines()).filter(|&line| is_observed(line)).count()
                > dataset.lines() / 10;
        let counts = |line| is_used(line) && (!needs_observed || is_observed(line));
        Cases::among(dataset, self.codings, members.clone(), counts, control)
    }

    fn fit(
        &self,
        dag: &Dag,
        child: usize,
        (form, design): (Form, Design),
        estimator: Estimator,
        control: &Control,
    ) -> Result<Local, Halt> {
        let (dataset, arity) = (self.dataset, self.dataset.arity(child));
        // Counting is much quicker than visiting the rows.
        if form == Form::Table
            && self.left_out.is_none()
            && dataset.count_per_row() == 1
            && !dataset.has_gaps()
            && dataset.design().is_plain()
        {
            let _lease =
                control.memory().lease(28.0 * table_cells(dataset.schema(), dag, child))?;
            let counts =
                Vec::from_iter(family_counts(dataset, dag, child).into_iter().map(f64::from));
            let distribution = Distribution::table(estimator.probabilities(&counts, arity));
            return Ok(Local { child, arity, design, distribution });
        }
        let cases = self.cases(dag, child, control)?;
        let rows: EachRow = &|visit| cases.each_row(visit, control);
        if form == Form::Logistic && (dataset.has_gaps() || dataset.is_estimated()) {
            let start = vec![vec![0.0; design.width]; arity];
            let states = logistic(child, start, &design, rows, ROUGHLY, control)?;
            return Ok(Local {
                child,
                arity,
                design,
                distribution: Distribution::Logistic(states),
            });
        }
        let is_reading = dataset.design().has_nuisance() && !dataset.schema().role(child).is_trait;
        if form != Form::Linear || !is_reading {
            return form.fit(child, arity, design, rows, estimator, control);
        }
        let within = Within::new(&cases, child, &design, control)?;
        let coefficients = within.coefficients(&design, &|_| 1, control)?;
        let distribution = residuals(child, &design, coefficients, rows)?.distribution();
        Ok(Local { child, arity, design, distribution })
    }
}
