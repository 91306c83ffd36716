//! A table under one recipe, fitted on all its rows.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, PoisonError};

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::count::{MOST_COVARIANCE_COLUMNS, measure_covariance};
use dagsmith_core::dataset::{Dataset, Schema, Variable};
use dagsmith_core::design::centred;
use dagsmith_core::graph::Dag;
use dagsmith_model::{Fitting, fit_observed};
use dagsmith_tables::plan::{Filter, Plan, Reshaped, Time};
use dagsmith_tables::readers::Reading;
use dagsmith_tables::recipe::{Encoder, Labelled, Population, Recipe};
use dagsmith_tables::table::{MAX_ROWS, Table};

use super::design::RoleChoice;
use super::open_network::OpenNetwork;
use super::prepare::Prepare;
use crate::api::protocol::Failure;
use crate::study::{Completion, Effort, structural_em};

pub struct Prepared {
    pub reshaped: Reshaped,
    reading: Reading,
    pub filter: Option<Filter>,
    pub plan: Plan,
    pub recipe: Recipe,
    /// As it was observed. If it has gaps, only its [`Self::completion`] can be scored.
    pub dataset: Dataset,
    /// The last completion that ran to its end, by seed.
    completion: Mutex<Option<(u64, Arc<Completion>)>>,
    /// The last network that was fitted to it, since questions come in a series.
    fitted: Mutex<Option<(Fitting, Arc<OpenNetwork>)>>,
}

pub fn check_covariance_size(schema: &Schema) -> Result<(), Failure> {
    let columns: usize = schema.variables().iter().map(Variable::dimension).sum();
    if columns <= MOST_COVARIANCE_COLUMNS {
        return Ok(());
    }
    let message = format!(
        "a linear score takes one column for each number and for each further state of a category, which makes {columns} here, and the limit is {MOST_COVARIANCE_COLUMNS}; leave out the columns with the most states, or cut numbers into bins"
    );
    Err(Failure::new("too-large", message))
}

impl Prepared {
    pub(super) fn new(
        reshaped: Reshaped,
        reading: Reading,
        filter: Option<Filter>,
        plan: Plan,
        control: &Control,
    ) -> Result<Self, Failure> {
        let recipe = Recipe::fit(&reshaped.table, &plan, &plan.rows, control)?;
        let dataset = recipe.apply(&reshaped.table, &plan, &plan.rows, control)?.dataset;
        if dataset.needs_regressions() && dataset.rows() > 0 {
            check_covariance_size(dataset.schema())?;
            measure_covariance(&dataset, control)?;
        }
        Ok(Self {
            reshaped,
            reading,
            filter,
            plan,
            recipe,
            dataset,
            completion: Mutex::default(),
            fitted: Mutex::default(),
        })
    }

    pub fn table(&self) -> &Table {
        &self.reshaped.table
    }

    /// A column's name in the file, and its name as a variable.
    pub fn names_of(&self, column: usize) -> (&str, &str) {
        (&self.table().columns[column].name, &self.plan.columns[column].name)
    }

    /// The fields of a recipe that say what the rows are, as they were settled.
    pub fn design_recipe(&self) -> Prepare {
        let (Plan { group, design, .. }, name) = (&self.plan, |at: usize| self.names_of(at).0);
        let time = |time: Time| match time {
            Time::Column(at) => RoleChoice::of(Some(name(at))),
            Time::FileOrder => RoleChoice::Flag(true),
        };
        Prepare {
            group: Some(RoleChoice::of(group.map(name))),
            level: design.level.map(Into::into),
            time: Some(design.time.map_or(RoleChoice::Flag(false), time)),
            lags: design.time.map(|_| design.lags as u16),
            ..Prepare::default()
        }
    }

    /// The rows in which two variables are seen together: readings without their levels and trends, two traits once for
    /// each person, and neither where the `child` was set from outside.
    pub fn rows_behind(
        &self,
        [parent, child]: [usize; 2],
        control: &Control,
    ) -> Result<Cow<'_, Dataset>, Halt> {
        let (dataset, design) = (&self.dataset, self.dataset.design());
        Ok(match [parent, child].map(|own| dataset.schema().role(own).is_trait) {
            [true, true] => Cow::Owned(dataset.subset(&design.first_rows())),
            [false, false] if dataset.schema().role(child).regime > 0 => {
                let free = (0..dataset.lines()).filter(|&line| !dataset.is_set(child, line));
                let rows =
                    free.flat_map(|line| std::iter::repeat_n(line, dataset.weight(line) as usize));
                Cow::Owned(centred(dataset, control)?.subset(&Vec::from_iter(rows)))
            }
            [false, false] => centred(dataset, control)?,
            _ => Cow::Borrowed(dataset),
        })
    }

    pub fn reading(&self) -> &Reading {
        &self.reading
    }

    pub fn population(&self) -> Result<Population<'_>, Failure> {
        self.check_drawable().map(|()| Population::new(self.table(), &self.plan))
    }

    /// By line, if rows belong together: a number that those share.
    pub fn units(&self) -> Result<Option<Vec<u32>>, Failure> {
        let belong_together = self.plan.group.is_some() || !self.plan.design.moments.is_empty();
        Ok(if belong_together { self.population()?.unit_of_lines() } else { None })
    }

    /// The rows in which a variable is known.
    pub fn labelled(&self, variable: usize, seed: u64) -> Result<Labelled<'_>, Failure> {
        let place = self.dataset.schema().column_order().iter().position(|&own| own == variable);
        let column = self.recipe.columns[place.unwrap_or(0)].column;
        self.check_drawable().map(|()| Labelled::new(self.table(), &self.plan, column, seed))
    }

    /// By variable.
    pub fn encoders(&self) -> Vec<Encoder> {
        self.dataset.schema().by_variable(self.recipe.encoders(&self.plan))
    }

    pub fn check_drawable(&self) -> Result<(), Failure> {
        let rows = self.dataset.rows();
        if rows > MAX_ROWS {
            let message = format!(
                "the counts add up to {rows} rows, and folds and resamples can be drawn from at most {MAX_ROWS}"
            );
            return Err(Failure::new("too-large", message));
        }
        Ok(())
    }

    /// The dataset with its gaps estimated.
    pub fn completion(&self, seed: u64, control: &Control) -> Arc<Completion> {
        let mut last = self.completion.lock().unwrap_or_else(PoisonError::into_inner);
        let known = last.take().filter(|(used, _)| *used == seed).map(|(_, known)| known);
        let estimate = || Arc::new(structural_em(&self.dataset, Effort::FULL, seed, control));
        let completion = known.unwrap_or_else(estimate);
        *last = completion.halt.is_none().then(|| (seed, Arc::clone(&completion)));
        completion
    }

    /// The caller has checked that the network's tables are small enough.
    pub fn fitted(
        &self,
        dag: Dag,
        fitting: Fitting,
        control: &Control,
    ) -> Result<Arc<OpenNetwork>, Halt> {
        let mut last = self.fitted.lock().unwrap_or_else(PoisonError::into_inner);
        let known = last.take().filter(|(used, open)| *used == fitting && open.dag == dag);
        let fit = || -> Result<_, Halt> {
            let model = fit_observed(&self.dataset, &dag, fitting, control)?;
            Ok((fitting, Arc::new(OpenNetwork::fitted(model, self.encoders()))))
        };
        Ok(Arc::clone(&last.insert(known.map_or_else(fit, Ok)?).1))
    }
}
