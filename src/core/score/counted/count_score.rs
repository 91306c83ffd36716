//! A formula on the counts of a table.

use std::sync::Arc;

use super::count_bound::CountBound;
use super::counted_families::CountedFamilies;
use super::scorer::{BatchScorer, Scorer, indicators_of};
use super::set_tables::SetTables;
use crate::control::{Control, Halt};
use crate::count::VariableSet;
use crate::dataset::Dataset;
use crate::graph::{Dag, ParentSet};
use crate::score::{
    Counts, FamilyCounts, FamilyScores, Formula, LocalScore, NeighbourScorer, SupersetBound, Terms,
};

/// Families with more joint states than this are beyond floating point.
pub const MOST_CONFIGURATIONS: f64 = 1e250;

/// Tables of fewer cells than this are counted faster than another thread can be woken.
const SMALL_TABLE: usize = 100_000;

pub struct CountScore<'a> {
    dataset: &'a Dataset,
    formula: Formula,
    /// The price of a free parameter, if the score is the log-likelihood less that for each.
    per_parameter: Option<f64>,
}

impl<'a> CountScore<'a> {
    /// `set` gives F of a set, from its number of joint states and its counts.
    pub fn of_sets(
        dataset: &'a Dataset,
        set: impl Fn(&mut Terms, f64, Counts) -> f64 + Send + Sync + 'static,
    ) -> Box<Self> {
        Box::new(Self { dataset, formula: Formula::Sets(Arc::new(set)), per_parameter: None })
    }

    /// The log-likelihood, less `per_parameter` for each free parameter.
    pub fn penalised(dataset: &'a Dataset, per_parameter: f64) -> Box<Self> {
        let mut score = Self::of_sets(dataset, move |terms, q, counts| {
            terms.sum_x_ln_x(counts) - q * per_parameter
        });
        score.per_parameter = Some(per_parameter);
        score
    }

    pub fn of_families(
        dataset: &'a Dataset,
        family: impl Fn(&mut Terms, FamilyCounts) -> f64 + Send + Sync + 'static,
    ) -> Box<Self> {
        Box::new(Self {
            dataset,
            formula: Formula::Families(Arc::new(family)),
            per_parameter: None,
        })
    }

    fn scorer(&self) -> Scorer<'_> {
        Scorer::new(self.dataset, &self.formula)
    }
}

impl LocalScore for CountScore<'_> {
    fn variables(&self) -> usize {
        self.dataset.width()
    }

    fn family(&self, child: usize, parents: &ParentSet) -> f64 {
        self.scorer().family(child, parents)
    }

    fn is_equivalent(&self) -> bool {
        self.formula.set_form().is_some()
    }

    fn formula(&self) -> Option<&Formula> {
        Some(&self.formula)
    }

    fn is_estimated(&self) -> bool {
        self.dataset.is_estimated()
    }

    fn rounding_error(&self) -> f64 {
        Terms::rounding_error(self.dataset.rows())
    }

    fn can_extend(&self, parents: &ParentSet) -> bool {
        self.dataset.schema().configurations(parents.iter()) < MOST_CONFIGURATIONS / 1e6
    }

    fn network(&self, dag: &Dag) -> Vec<f64> {
        let mut scorer = self.scorer();
        (0..dag.variables()).map(|child| scorer.family(child, dag.parents(child))).collect()
    }

    fn neighbourhood_cost(&self) -> f64 {
        let lanes: usize =
            (0..self.variables()).map(|variable| self.dataset.arity(variable) - 1).sum();
        self.dataset.lines() as f64 * (5.0 + lanes as f64 / 20.0) + 400.0 * lanes as f64
    }

    fn neighbour_scorers(
        &self,
        control: &Control,
    ) -> Result<Vec<Box<dyn NeighbourScorer + '_>>, Halt> {
        let indicators = Arc::new(indicators_of(self.dataset, control)?);
        let is_small = self.dataset.lines() * self.dataset.width() < SMALL_TABLE;
        let threads = if is_small { 1 } else { control.threads() };
        let scorer = |_| Box::new(BatchScorer::new(self.scorer(), Arc::clone(&indicators))) as _;
        Ok((0..threads).map(scorer).collect())
    }

    fn family_scores(&self, control: &Control) -> Result<Box<dyn FamilyScores + '_>, Halt> {
        let tables = SetTables::for_formula(self.dataset, &self.formula, control)?;
        let memory = control.memory().clone();
        Ok(Box::new(CountedFamilies { tables, formula: &self.formula, memory }))
    }

    fn superset_bound(
        &self,
        max_parents: usize,
        control: &Control,
    ) -> Result<Option<Box<dyn SupersetBound + '_>>, Halt> {
        let price = self.per_parameter.filter(|&price| price > 0.0);
        let penalised = self.formula.set_form().map(|set| &**set).zip(price);
        let Some(penalised) = penalised.filter(|_| self.variables() <= VariableSet::CAPACITY)
        else {
            return Ok(None);
        };
        let bound = CountBound::new(self.dataset, penalised, max_parents, control)?;
        Ok(bound.map(|bound| Box::new(bound) as _))
    }
}
