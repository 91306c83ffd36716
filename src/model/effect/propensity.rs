//! Each row's chance of being in either arm, given the covariates.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::count::{Cells, Column};
use dagsmith_core::dataset::Term;
use dagsmith_core::graph::ParentSet;
use dagsmith_core::math::dot;

use super::glm::{Glm, Link, Regressors};
use super::sheet::Sheet;

/// A row hardly could be in an arm if its chance is under this part of the arm's share of all rows.
const LEAST_CHANCE: f64 = 0.04;
/// A floor is at most this part of that share.
const HIGHEST_FLOOR: f64 = 0.4;
/// Categories are taken in all their combinations if the smaller arm has so many rows for each.
const PER_STRATUM: f64 = 10.0;
/// The variance of the log odds under the prior, which all the slopes share. It keeps the weights of a small arm even.
const PRIOR_VARIANCE: f64 = 8.0;

pub enum Propensity {
    /// By place: the combination of the covariates' states.
    Strata(Vec<usize>),
    Logistic(Vec<Term>),
}

/// Of one arm.
pub struct Chances {
    /// By place: 1 in the arm, and 0 outside it.
    pub members: Vec<f64>,
    pub chances: Vec<f64>,
    /// Under this, a row could hardly have been in the arm.
    pub least: f64,
    /// No weight counts a lower chance than this, lest a row or two decide a small arm's mean (Gruber et al., 2022).
    pub floor: f64,
}

impl Propensity {
    pub fn new(sheet: &Sheet, adjusted: &ParentSet, covariates: &[Term]) -> Self {
        let (dataset, mut cells) = (sheet.question.dataset, Cells::default());
        if adjusted.iter().all(|own| !sheet.question.is_number(own) && sheet.gaps(own).is_empty()) {
            cells.reset(dataset.lines());
            adjusted.iter().for_each(|member| cells.split(Column::of(dataset, member)));
            let arms =
                sheet.question.contrast.values.map(|state| dot(&sheet.arm(state), &sheet.weights));
            if adjusted.len() < 2 || PER_STRATUM * cells.count() as f64 <= arms[0].min(arms[1]) {
                return Self::Strata(
                    sheet.lines.iter().map(|&line| cells.labels()[line] as usize).collect(),
                );
            }
        }
        Self::Logistic(covariates.into())
    }

    /// Of the arm that the cause goes from, and of the one that it goes to. It is fitted to the lines that have `weights`.
    pub fn arms(
        &self,
        sheet: &Sheet,
        weights: &[f64],
        control: &Control,
    ) -> Result<[Chances; 2], Halt> {
        let [from, to] = sheet.question.contrast.values.map(|state| sheet.arm(state));
        let (total, of_to) =
            (weights.iter().sum::<f64>(), self.chances(sheet, &to, weights, control)?);
        let of_from = match dot(&from, weights) + dot(&to, weights) < total {
            true => self.chances(sheet, &from, weights, control)?,
            false => of_to.iter().map(|own| 1.0 - own).collect(),
        };
        Ok([(from, of_from), (to, of_to)].map(|(members, chances)| {
            let rows = dot(&members, weights);
            let cases = (rows / sheet.rows_per_case(weights)).max(3.0);
            let part = (5.0 / (cases.sqrt() * libm::log(cases))).min(HIGHEST_FLOOR);
            Chances {
                least: LEAST_CHANCE * rows / total,
                floor: part * rows / total,
                members,
                chances,
            }
        }))
    }

    fn chances(
        &self,
        sheet: &Sheet,
        members: &[f64],
        weights: &[f64],
        control: &Control,
    ) -> Result<Vec<f64>, Halt> {
        match self {
            Self::Strata(strata) => {
                let mut sums = vec![(0.0, 0.0); strata.iter().max().map_or(0, |last| last + 1)];
                for ((&stratum, member), weight) in strata.iter().zip(members).zip(weights) {
                    sums[stratum] = (sums[stratum].0 + member * weight, sums[stratum].1 + weight);
                }
                Ok(strata.iter().map(|&own| sums[own].0 / sums[own].1.max(1.0)).collect())
            }
            Self::Logistic(terms) => {
                let columns = terms.iter().map(|term| sheet.term(term, None));
                let (regressors, ridge) = (
                    Regressors::new(members.len(), columns),
                    terms.len() as f64 / PRIOR_VARIANCE * sheet.rows_per_case(weights),
                );
                let fit = Glm::fit((Link::Logit, ridge), &regressors, members, weights, control)?;
                Ok(fit.predictors.into_iter().map(|own| Link::Logit.mean(own)).collect())
            }
        }
    }
}
