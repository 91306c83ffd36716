//! A function of the covariances of a table.

use super::determinants::Determinants;
use super::gaussian_bound::GaussianBound;
use super::set_values::{SetFunction, SetValues};
use crate::control::{Control, Halt};
use crate::count::covariance_of;
use crate::dataset::Dataset;
use crate::graph::ParentSet;
use crate::score::{FamilyScores, LocalScore, NeighbourScorer, SupersetBound};

/// With fewer columns than this, a neighbourhood is scored faster than another thread can be woken.
const FEW_COLUMNS: usize = 500;

pub struct GaussianScore {
    function: SetFunction,
    is_estimated: bool,
    /// The price of a slope, if the score is the log-likelihood less that for each.
    per_slope: Option<f64>,
}

impl GaussianScore {
    /// F of a set of d columns, with correlations R and standard deviations s, is
    /// a + b ln det(R + `ridge` I) + Σ `offset`(s). `coefficients` gives a and b, for each d from 0 in turn.
    pub fn of_sets(
        dataset: &Dataset,
        ridge: f64,
        coefficients: impl FnMut(usize) -> (f64, f64),
        offset: impl Fn(f64) -> f64,
    ) -> Box<Self> {
        let covariance = covariance_of(dataset);
        let own = |variable| covariance.deviations[covariance.columns(variable)].iter().copied();
        let function = SetFunction {
            coefficients: (0..=covariance.deviations.len()).map(coefficients).collect(),
            offsets: (0..dataset.width())
                .map(|variable| own(variable).map(&offset).sum())
                .collect(),
            covariance,
            ridge,
        };
        Box::new(Self { function, is_estimated: dataset.is_estimated(), per_slope: None })
    }

    /// Declares that F is the log-likelihood, less this for each slope and a constant for each column.
    pub fn penalised(mut self: Box<Self>, per_slope: f64) -> Box<Self> {
        self.per_slope = Some(per_slope);
        self
    }

    fn columns(&self) -> usize {
        self.function.covariance.deviations.len()
    }
}

impl LocalScore for GaussianScore {
    fn variables(&self) -> usize {
        self.function.offsets.len()
    }

    fn family(&self, child: usize, parents: &ParentSet) -> f64 {
        let totals = self.function.determinants().of_family(child, parents.iter());
        self.function.family(child, totals)
    }

    fn is_equivalent(&self) -> bool {
        true
    }

    fn is_estimated(&self) -> bool {
        self.is_estimated
    }

    fn rounding_error(&self) -> f64 {
        self.function.rounding_error()
    }

    fn neighbourhood_cost(&self) -> f64 {
        let width = self.columns() as f64 / self.variables() as f64;
        3000.0 + 60.0 * width * self.columns() as f64
    }

    fn neighbour_scorers(
        &self,
        control: &Control,
    ) -> Result<Vec<Box<dyn NeighbourScorer + '_>>, Halt> {
        let function = &self.function;
        let scorer = |_| {
            Box::new(Updater { function, set: function.determinants(), alone: Vec::new() }) as _
        };
        Ok((0..if self.columns() < FEW_COLUMNS { 1 } else { control.threads() })
            .map(scorer)
            .collect())
    }

    fn family_scores(&self, control: &Control) -> Result<Box<dyn FamilyScores + '_>, Halt> {
        Ok(Box::new(SetValues::new(&self.function, control)?))
    }

    fn superset_bound(
        &self,
        max_parents: usize,
        _: &Control,
    ) -> Result<Option<Box<dyn SupersetBound + '_>>, Halt> {
        let price = self.per_slope.filter(|&price| price > 0.0);
        let bound = price.and_then(|price| GaussianBound::new(&self.function, price, max_parents));
        Ok(bound.map(|bound| Box::new(bound) as _))
    }
}

/// Regresses every column on a family once, and reads all its additions off the residuals.
struct Updater<'a> {
    function: &'a SetFunction,
    set: Determinants<'a>,
    /// For each addition, the total of the parents with it and without the child.
    alone: Vec<(usize, f64)>,
}

impl NeighbourScorer for Updater<'_> {
    fn neighbours(
        &mut self,
        child: usize,
        parents: &ParentSet,
        additions: &[usize],
        visit: &mut dyn FnMut(usize, f64),
    ) -> f64 {
        let Self { function, set, alone } = self;
        if !additions.is_empty() {
            set.clear();
            parents.iter().for_each(|parent| set.push(parent));
            alone.clear();
            alone.extend(additions.iter().map(|&added| set.with(added)));
            set.push(child);
            for (&added, &alone) in additions.iter().zip(&*alone) {
                visit(added, function.family(child, [alone, set.with(added)]));
            }
        }
        for removed in parents.iter() {
            let others = parents.iter().filter(|&parent| parent != removed);
            visit(removed, function.family(child, set.of_family(child, others)));
        }
        function.family(child, set.of_family(child, parents.iter()))
    }
}
