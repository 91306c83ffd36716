//! All that is settled once for an effect: its rows, its terms and its models.

use dagsmith_core::control::{Control, Halt, Lease};
use dagsmith_core::dataset::Term;
use dagsmith_core::graph::ParentSet;
use dagsmith_core::math::{Random, dot};

use super::forward::Forward;
use super::glm::{Link, times};
use super::imputation::Imputation;
use super::means::{Means, means};
use super::overlap::{Overlap, overlap};
use super::propensity::Propensity;
use super::selection::Terms;
use super::sheet::{Contrast, Question, Sheet};

/// An interval needs so many rows in each arm, or beyond the coefficients, and so many people.
const FEWEST_ROWS: f64 = 6.0;
const FEWEST_UNITS: f64 = 3.0;
/// About the columns that choosing the terms holds, beside the straight ones.
const WORKING_COLUMNS: usize = 60;

/// Why the rows cannot tell an effect.
#[derive(Clone, Copy, PartialEq)]
pub enum Unknown {
    /// None has the outcome under one of the two values.
    NoRows,
    /// The cause does not vary among rows that are otherwise alike.
    NoOverlap,
}

/// The rows that an effect rests on.
#[derive(Clone, Default)]
pub struct Sample {
    pub rows: f64,
    /// The people or the stretches of time, if rows belong together.
    pub units: Option<f64>,
    /// Of a cause that is a category: the rows in each of its two states.
    pub arms: Option<[f64; 2]>,
    pub rows_with_gaps: f64,
    /// These were left out.
    pub outliers: f64,
    pub overlap: Option<Overlap>,
    pub is_too_small: bool,
}

pub struct Analysis<'a> {
    sheet: Sheet<'a>,
    link: Link,
    terms: Vec<Term>,
    inflation: f64,
    propensity: Option<Propensity>,
    imputation: Option<Imputation>,
    pub adjusted: ParentSet,
    pub sample: Sample,
}

/// Of `lines`, those that can take part, and the rows that have an outlier.
fn usable(question: Question, lines: &[usize]) -> (Vec<usize>, f64) {
    let Question { dataset, codings, contrast: Contrast { cause, outcome, .. }, .. } = question;
    let members = || question.adjustment.iter().chain([cause, outcome]);
    let is_answered = |line: usize, own: usize| {
        let answers = dataset.schema().variables()[own].answers().len();
        question.is_number(own) || usize::from(dataset.codes(own)[line]) < answers
    };
    let is_known = |&line: &usize| {
        [cause, outcome].into_iter().all(|own| is_answered(line, own))
            && (question.estimates_gaps
                || !members().any(|own| dataset.values(own).gaps.contains(line)))
    };
    let is_far = |&line: &usize| {
        members().any(|own| dataset.values(own).is_outlier(line, &codings[own].normalizer))
    };
    let (far, kept): (Vec<usize>, _) = lines.iter().copied().filter(is_known).partition(is_far);
    (kept, far.into_iter().map(|line| f64::from(dataset.weight(line))).sum())
}

fn link_for(question: Question) -> Link {
    let (outcome, values) =
        (question.contrast.outcome, question.dataset.values(question.contrast.outcome));
    let is_amount = || values.numbers.iter().all(|&own| own >= 0.0);
    match question.codings[outcome].normalizer.logarithm {
        _ if question.is_within() => Link::Identity,
        _ if !question.is_number(outcome) => Link::Logit,
        Some(logarithm) if logarithm.origin <= logarithm.ends[0] && is_amount() => Link::Log,
        _ => Link::Identity,
    }
}

/// For each arm, or for all the rows if the cause is a number: the weights of those in which the outcome was seen.
fn seen_weights(sheet: &Sheet) -> Vec<Vec<f64>> {
    let Contrast { cause, outcome, values, .. } = sheet.question.contrast;
    let seen = sheet.observed_weights(&[cause, outcome]);
    match sheet.question.is_number(cause) {
        true => vec![seen],
        false => values.iter().map(|&state| times(&sheet.arm(state), &seen)).collect(),
    }
}

impl<'a> Analysis<'a> {
    /// In some lines of the dataset.
    pub fn new(
        question: Question<'a>,
        lines: &[usize],
        control: &Control,
    ) -> Result<Result<Self, Unknown>, Halt> {
        let (lines, outliers) = usable(question, lines);
        let mut this = match Self::in_all(Sheet::new(question, lines), control)? {
            Ok(this) => this,
            unknown => return Ok(unknown),
        };
        let trimmed = this
            .propensity
            .as_ref()
            .map(|own| overlap(&this.sheet, (own, &this.adjusted), control));
        if let Some((overlap, lines)) = trimmed.transpose()?.flatten() {
            let Ok(within) = Self::in_all(Sheet::new(question, lines), control)? else {
                return Ok(Err(Unknown::NoOverlap));
            };
            this = within;
            this.sample.overlap = Some(overlap);
        }
        this.sample.outliers = outliers;
        Ok(Ok(this))
    }

    fn in_all(sheet: Sheet<'a>, control: &Control) -> Result<Result<Self, Unknown>, Halt> {
        let (question, seen) = (sheet.question, seen_weights(&sheet));
        let Contrast { cause, outcome, values, .. } = question.contrast;
        let fewest = |count: &dyn Fn(&[f64]) -> f64| {
            seen.iter().map(|own| count(own)).fold(f64::MAX, f64::min)
        };
        let fewest_rows = fewest(&|weights| weights.iter().sum());
        if fewest_rows == 0.0 {
            return Ok(Err(Unknown::NoRows));
        }
        let _lease = lease_to_choose(&sheet, control)?;
        let Terms {
            adjusted,
            covariates,
            for_arms,
            of_cause,
            auxiliaries,
            inflation,
            cause_varies,
        } = Terms::choose(&sheet, control)?;
        if !cause_varies {
            return Ok(Err(Unknown::NoOverlap));
        }
        let has_arms = !question.is_number(cause);
        let propensity = (has_arms && !question.is_within())
            .then(|| Propensity::new(&sheet, &adjusted, &for_arms));
        let terms = [of_cause, covariates].concat();
        let imputation = Imputation::new(
            &sheet,
            [&terms[..], &auxiliaries, &sheet.straight([outcome])].concat(),
        );
        let mut gappy = imputation.as_ref().map(Imputation::variables).unwrap_or_default();
        gappy.retain(|&own| own == cause || own == outcome || adjusted.contains(own));
        let (rows, spare) =
            (sheet.weights.iter().sum(), seen.concat().iter().sum::<f64>() - terms.len() as f64);
        let sample = Sample {
            rows,
            units: question.units.map(|_| sheet.independent(&sheet.weights)),
            arms: has_arms.then(|| values.map(|state| dot(&sheet.arm(state), &sheet.weights))),
            rows_with_gaps: rows - sheet.observed_weights(&gappy).iter().sum::<f64>(),
            is_too_small: fewest_rows.min(spare) < FEWEST_ROWS
                || fewest(&|weights| sheet.independent(weights)) < FEWEST_UNITS,
            ..Sample::default()
        };
        Ok(Ok(Self {
            link: link_for(question),
            sheet,
            terms,
            inflation,
            propensity,
            imputation,
            adjusted,
            sample,
        }))
    }

    /// If it has none, [`Self::means`] is the same every time.
    pub fn has_gaps(&self) -> bool {
        self.imputation.is_some()
    }

    /// With the gaps drawn afresh.
    pub fn means(&self, random: &mut Random, control: &Control) -> Result<Means, Halt> {
        let _lease = lease(&self.sheet, 3 * self.terms.len() + 20, control)?;
        let completed = self
            .imputation
            .as_ref()
            .map(|own| own.completed(&self.sheet, random, control))
            .transpose()?;
        let sheet = completed.as_ref().unwrap_or(&self.sheet);
        let arms = self.propensity.as_ref().map(|own| own.arms(sheet, &sheet.weights, control));
        let found = means(sheet, (self.link, &self.terms), arms.transpose()?, control)?;
        let variances = found.variances.map(|own| self.inflation * own);
        Ok(Means { variances, covariance: self.inflation * found.covariance, ..found })
    }
}

/// Whether the cause tells anything of an outcome that is a number, beyond the adjustment and its finest curves: a
/// chi-squared statistic and its degrees of freedom.
pub fn robust_test(question: Question, control: &Control) -> Result<(f64, usize), Halt> {
    let sheet =
        &Sheet::new(question, usable(question, &Vec::from_iter(0..question.dataset.lines())).0);
    if sheet.lines.is_empty() {
        return Ok((0.0, 0));
    }
    let _lease = lease_to_choose(sheet, control)?;
    let Terms { covariates, of_cause, .. } = Terms::choose(sheet, control)?;
    let outcomes = (sheet.values(question.contrast.outcome), &sheet.weights[..]);
    Ok(Forward::new(sheet, outcomes, &covariates, control)?.robust_statistic(&of_cause))
}

fn lease_to_choose(sheet: &Sheet, control: &Control) -> Result<Lease, Halt> {
    let Question { adjustment, contrast, .. } = sheet.question;
    let straight = sheet.straight(adjustment.iter().chain([contrast.cause])).len();
    lease(sheet, 2 * straight.min(200) + WORKING_COLUMNS, control)
}

fn lease(sheet: &Sheet, columns: usize, control: &Control) -> Result<Lease, Halt> {
    control.memory().lease(8.0 * sheet.lines.len() as f64 * columns as f64)
}
