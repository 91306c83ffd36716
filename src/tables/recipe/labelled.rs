//! The rows in which one column, the target, is known, and their folds.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::{Dataset, Encoded, GAP_STATE, Rows, Transform};

use super::fitted::{ColumnRecipe, Recipe};
use super::samples::Population;
use crate::plan::{Plan, Value};
use crate::table::Table;

/// An *outcome* is the target's state, or its number as the table has it. A new case has no level that could be taken out, so
/// the datasets are pooled.
pub struct Labelled<'a> {
    pub population: Population<'a>,
    rows: Rows,
    /// Fitted on all the rows, so that the target's bins are the same classes in every fold.
    target: ColumnRecipe,
    /// By the code of the target's text.
    outcomes: Vec<f64>,
    is_known: Vec<bool>,
}

pub struct LabelledFold {
    pub training: Dataset,
    pub test: Encoded,
    /// What was done to a continuous target's numbers.
    pub transform: Transform,
    /// One for each training row.
    pub trained_outcomes: Vec<f64>,
    /// One for each line of the test.
    pub outcomes: Vec<f64>,
    /// If the target is forecast: its outcome one step earlier, for each training row and each line of the test.
    pub previous: Option<[Vec<Option<f64>>; 2]>,
}

impl<'a> Labelled<'a> {
    /// The rows are shuffled, and each fold gets its share of each of the target's states or bins.
    pub fn new(table: &'a Table, plan: &'a Plan, column: usize, seed: u64) -> Self {
        let (texts, meaning) = (&table.columns[column], &plan.columns[column]);
        let (values, levels) = (meaning.values(texts), meaning.levels());
        let is_known = |value: Value| match value {
            Value::State(state) => meaning.states[state].name != GAP_STATE,
            value => value != Value::Gap,
        };
        let rows = plan.rows.keeping(|line| is_known(values[texts.code(line)]));
        let target = ColumnRecipe::fit(table, plan, column, &plan.rows);
        let outcome = |&value: &Value| match value.number(&levels) {
            Some(number) if meaning.continuous => number,
            _ => f64::from(target.code(value)),
        };
        let outcomes = values.iter().map(outcome).collect();
        let population = Population::of_rows(table, plan, &rows)
            .shuffled(seed)
            .stratified(|line| target.code(values[texts.code(line)]));
        Self {
            population,
            rows,
            target,
            outcomes,
            is_known: values.into_iter().map(is_known).collect(),
        }
    }

    fn recipe(&self, rows: &Rows, control: &Control) -> Result<Recipe, Halt> {
        let Population { table, plan, .. } = self.population;
        let mut recipe = Recipe::fit(table, plan, rows, control)?;
        let is_target = |own: &&mut ColumnRecipe| own.column == self.target.column;
        if !plan.columns[self.target.column].continuous {
            recipe
                .columns
                .iter_mut()
                .filter(is_target)
                .for_each(|own| own.clone_from(&self.target));
        }
        Ok(recipe)
    }

    pub fn transform<'r>(&self, recipe: &'r Recipe) -> &'r Transform {
        let own = recipe.columns.iter().find(|own| own.column == self.target.column);
        own.map_or(&Transform::Identity, ColumnRecipe::transform)
    }

    pub fn whole(&self, control: &Control) -> Result<(Dataset, Recipe), Halt> {
        let Population { table, plan, .. } = self.population;
        let recipe = self.recipe(&self.rows, control)?;
        Ok((recipe.apply(table, plan, &self.rows, control)?.dataset.pooled(), recipe))
    }

    /// `fold` is its number, and how many there are.
    pub fn fold(&self, fold: (usize, usize), control: &Control) -> Result<LabelledFold, Halt> {
        let population @ &Population { table, plan, .. } = &self.population;
        let [trained, tested] =
            [false, true].map(|part| population.listed(population.part(fold, part)));
        let recipe = self.recipe(&trained, control)?;
        let outcome = |line: usize| self.outcomes[table.columns[self.target.column].code(line)];
        let before = |line: usize| {
            let code = table.columns[self.target.column].code(plan.previous(line)?);
            self.is_known[code].then(|| self.outcomes[code])
        };
        let previous =
            || [&trained, &tested].map(|rows| rows.lines.iter().copied().map(before).collect());
        Ok(LabelledFold {
            previous: plan.columns[self.target.column].role.is_forecast().then(previous),
            training: recipe.apply(table, plan, &trained, control)?.dataset.pooled(),
            test: recipe.apply(table, plan, &tested, control)?,
            transform: self.transform(&recipe).clone(),
            trained_outcomes: population.part(fold, false).map(outcome).collect(),
            outcomes: tested.lines.iter().copied().map(outcome).collect(),
        })
    }
}
