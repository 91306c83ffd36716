//! The partial correlation of two variables, with an error that assumes neither bell curves nor independent rows.
//!
//! Numbers are taken in standard units, and so in their logarithms if they are skewed. A category of several states counts
//! with the scores for its states that make the correlation highest.

use dagsmith_core::control::{Control, Halt, Lease};
use dagsmith_core::count::long_dot;
use dagsmith_core::dataset::{Coding, Dataset};
use dagsmith_core::graph::ParentSet;
use dagsmith_core::math::add_multiple;

use super::effect::{Regressors, times};

/// Of fitting each side's scores to the other's.
const ALTERNATIONS: usize = 20;

/// The lines in which some variables were observed, and have no outlier.
pub struct Observed<'a> {
    dataset: &'a Dataset,
    codings: &'a [Coding],
    lines: Vec<usize>,
    weights: Vec<f64>,
    given: Regressors,
    _lease: Lease,
}

pub struct Partial {
    pub correlation: f64,
    pub error: f64,
    /// The rows, or the groups of them, that count as independent.
    pub units: f64,
}

impl<'a> Observed<'a> {
    /// Any gaps in the variables that are `given` must have been estimated.
    pub fn new(
        (dataset, codings): (&'a Dataset, &'a [Coding]),
        own: &[usize],
        given: &ParentSet,
        control: &Control,
    ) -> Result<Self, Halt> {
        let members = || given.iter().chain(own.iter().copied());
        let columns: usize = members().map(|at| codings[at].basis.columns()).sum();
        let _lease = control.memory().lease(8.0 * dataset.lines() as f64 * (columns + 8) as f64)?;
        let counts = |&line: &usize| {
            own.iter().all(|&at| dataset.values(at).is_observed(line) && !dataset.is_set(at, line))
                && !members().any(|at| dataset.values(at).is_outlier(line, &codings[at].normalizer))
        };
        let lines = Vec::from_iter((0..dataset.lines()).filter(counts));
        let per_row = f64::from(dataset.count_per_row());
        let weights = lines.iter().map(|&line| f64::from(dataset.weight(line)) / per_row).collect();
        let mut this =
            Self { dataset, codings, lines, weights, given: Regressors(Vec::new()), _lease };
        this.given =
            Regressors::new(this.lines.len(), given.iter().flat_map(|at| this.columns(at)));
        Ok(this)
    }

    fn columns(&self, variable: usize) -> Vec<Vec<f64>> {
        let (values, Coding { normalizer, basis, .. }) =
            (self.dataset.values(variable), &self.codings[variable]);
        let standard = || self.lines.iter().map(|&line| values.standard(line, normalizer));
        basis
            .straight()
            .into_iter()
            .map(|column| basis.column_of(column, standard(), |x| x))
            .collect()
    }

    fn product(&self, a: &[f64], b: &[f64]) -> f64 {
        long_dot(&times(a, &self.weights), b)
    }

    /// What `regressors` make of each of `columns`.
    fn fitted(
        &self,
        regressors: &Regressors,
        columns: &[Vec<f64>],
        control: &Control,
    ) -> Result<Vec<Vec<f64>>, Halt> {
        let factor = regressors.factor(&self.weights, 0.0, control)?;
        let fit = |column: &Vec<f64>| {
            let mut slopes = regressors.along(&times(column, &self.weights));
            factor.solve(&mut slopes);
            regressors.combined(&slopes)
        };
        Ok(columns.iter().map(fit).collect())
    }

    fn residuals(
        &self,
        variable: usize,
        given: &Regressors,
        control: &Control,
    ) -> Result<Vec<Vec<f64>>, Halt> {
        let mut columns = self.columns(variable);
        let fitted = self.fitted(given, &columns, control)?;
        columns.iter_mut().zip(fitted).for_each(|(own, fit)| add_multiple(own, -1.0, &fit));
        Ok(columns)
    }

    /// The rows beyond the coefficients of the given variables.
    fn spare_rows(&self) -> f64 {
        self.weights.iter().sum::<f64>() - self.given.0.len() as f64
    }

    /// The share of a variable's variance that the given ones explain, less what chance gives.
    pub fn explained(&self, variable: usize, control: &Control) -> Result<Option<f64>, Halt> {
        if self.spare_rows() < 2.0 {
            return Ok(None);
        }
        let variance = |given: &Regressors| {
            let squares: f64 = self
                .residuals(variable, given, control)?
                .iter()
                .map(|own| self.product(own, own))
                .sum();
            Ok::<_, Halt>(squares / (self.weights.iter().sum::<f64>() - given.0.len() as f64))
        };
        let whole = variance(&Regressors::new(self.lines.len(), [].into_iter()))?;
        Ok(Some(1.0 - variance(&self.given)? / whole)
            .filter(|_| whole > 1e-12)
            .map(|share| share.max(0.0)))
    }

    /// `units` has a number for each row, if rows belong together. `None` if the rows leave one of the two nothing to vary by.
    pub fn partial(
        &self,
        [a, b]: [usize; 2],
        units: Option<&[u32]>,
        control: &Control,
    ) -> Result<Option<Partial>, Halt> {
        if self.spare_rows() < 4.0 {
            return Ok(None);
        }
        let sides =
            [self.residuals(a, &self.given, control)?, self.residuals(b, &self.given, control)?];
        let Some(mut scores) =
            sides[0].first().zip(sides[1].first()).map(|own| [own.0.clone(), own.1.clone()])
        else {
            return Ok(None);
        };
        let (sides, rows) = (sides.map(Regressors), self.weights.iter().sum::<f64>());
        let scale = |own: &mut Vec<f64>| {
            let deviation = (self.product(own, own) / rows).sqrt();
            own.iter_mut().for_each(|x| *x /= deviation);
            deviation > 1e-7
        };
        for side in
            (0..2 * ALTERNATIONS).map(|turn| turn % 2).filter(|&side| sides[side].0.len() > 1)
        {
            scores[side] =
                self.fitted(&sides[side], &scores[1 - side..2 - side], control)?.concat();
            if !scale(&mut scores[side]) {
                return Ok(None);
            }
        }
        if !scores.iter_mut().all(scale) {
            return Ok(None);
        }
        let correlation = (self.product(&scores[0], &scores[1]) / rows).clamp(-1.0, 1.0);
        // By unit: its pull on the correlation. A line of counted rows is as many units.
        let mut pulls = std::collections::BTreeMap::<usize, (f64, f64)>::new();
        for (place, &line) in self.lines.iter().enumerate() {
            let (row, x, y) = (self.dataset.row_of(line), scores[0][place], scores[1][place]);
            let count = if units.is_some() { 1.0 } else { f64::from(self.dataset.weight(line)) };
            let own =
                pulls.entry(units.map_or(row, |units| units[row] as usize)).or_insert((0.0, count));
            own.0 += self.weights[place] / count * (x * y - correlation * (x * x + y * y) / 2.0);
        }
        let units: f64 = pulls.values().map(|own| own.1).sum();
        let squares: f64 = pulls.values().map(|(pull, count)| count * pull * pull).sum();
        let for_fitting = rows / (self.spare_rows() - 2.0) * units / (units - 1.0).max(1.0);
        Ok(Some(Partial { correlation, error: (squares * for_fitting).sqrt() / rows, units }))
    }
}
