//! The effect of one variable on another, adjusted for some more, in the rows where all of them are known.
//!
//! For a number it is a least-squares coefficient. For a category it is a difference in probability, averaged over
//! the rows (standardisation): within strata if all the variables are categories, and otherwise by logistic regression.
//! If the cause and the outcome are readings that have levels or trends, it is a least-squares coefficient without those.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::count::{Cells, Column};
use dagsmith_core::dataset::Dataset;
use dagsmith_core::graph::ParentSet;
use dagsmith_core::shape::codings_of;

use super::cases::Cases;
use super::equations::EachRow;
use super::local::Design;
use super::logistic::logistic;
use super::regression::{LEAST_DEVIATION, least_squares};
use super::within::Within;

/// The cause goes `from` one state `to` another, or from 0 to 1 if it is a number. An outcome that is a category
/// has the probability of its `state` measured.
#[derive(Clone, Copy)]
pub struct Contrast {
    pub cause: usize,
    pub outcome: usize,
    pub from: usize,
    pub to: usize,
    pub state: usize,
}

#[derive(Clone, Copy)]
pub struct Estimate {
    pub value: f64,
    /// That it rests on. A stratum that lacks either state of the cause has no part in it.
    pub rows: f64,
}

pub struct Adjusted<'a> {
    contrast: Contrast,
    cases: Cases<'a>,
    /// The adjustment, and then the cause.
    design: Design,
    strata: Option<Cells>,
    within: Option<Within>,
    /// From standard units to the table's.
    scale: f64,
    /// Whether the adjustment leaves the cause any variation.
    is_estimable: bool,
}

impl<'a> Adjusted<'a> {
    /// The outcome must not be in the `adjustment`. Rows in which one of the cause's `descendants` was set from outside take
    /// no part.
    pub fn new(
        dataset: &'a Dataset,
        contrast: Contrast,
        (adjustment, descendants): (&ParentSet, &ParentSet),
        control: &Control,
    ) -> Result<Self, Halt> {
        let (Contrast { cause, outcome, .. }, schema) = (contrast, dataset.schema());
        let members: Vec<usize> = adjustment.iter().chain([cause, outcome]).collect();
        let is_within = dataset.design().has_nuisance()
            && [cause, outcome].iter().all(|&own| !schema.role(own).is_trait);
        let strata = (!is_within && !members.iter().any(|&member| schema.is_continuous(member)))
            .then(|| {
                let mut cells = Cells::default();
                cells.reset(dataset.lines());
                adjustment.iter().for_each(|member| cells.split(Column::of(dataset, member)));
                cells
            });
        let codings = &codings_of(dataset, false, control)?;
        let (mut cases, design) = (
            Cases::new(dataset, codings, members, &[cause, outcome], control)?,
            Design::new(schema, adjustment),
        );
        cases.retain(|line| {
            !descendants.iter().chain([outcome]).any(|own| dataset.is_set(own, line))
        });
        if !schema.is_continuous(outcome) {
            cases.dichotomise(outcome, contrast.state);
        }
        let left =
            least_squares(cause, &design, &|visit| cases.each_once(visit, control), control)?;
        let design = design.with(schema, cause);
        Ok(Self {
            within: is_within
                .then(|| Within::new(&cases, outcome, &design, control))
                .transpose()?,
            is_estimable: (left.squares / left.cases).sqrt() > LEAST_DEVIATION,
            scale: codings[outcome].normalizer.deviation / codings[cause].normalizer.deviation,
            design,
            contrast,
            cases,
            strata,
        })
    }

    /// `weight` gives the rows of each line. `None` if they cannot tell the effect.
    pub fn estimate(
        &self,
        weight: &dyn Fn(usize) -> u32,
        control: &Control,
    ) -> Result<Option<Estimate>, Halt> {
        control.check()?;
        let Contrast { cause, outcome, from, to, .. } = self.contrast;
        if let Some(strata) = &self.strata {
            return Ok(self.within_strata(strata, weight));
        }
        let (schema, rows): (_, EachRow) =
            (self.cases.dataset.schema(), &|visit| self.cases.each(weight, visit, control));
        let (mut total, mut occurs) = (0.0, [schema.is_continuous(cause); 2]);
        rows(&mut |row, weight| {
            total += weight;
            occurs = [occurs[0] || row[cause] == from as f64, occurs[1] || row[cause] == to as f64];
        })?;
        if !(self.is_estimable && occurs == [true; 2] && total > 0.0) {
            return Ok(None);
        }
        let standard = if schema.is_continuous(outcome) || self.within.is_some() {
            let coefficients = match &self.within {
                Some(within) => within.coefficients(&self.design, weight, control)?,
                None => least_squares(outcome, &self.design, rows, control)?.coefficients,
            };
            self.term(&coefficients, to) - self.term(&coefficients, from)
        } else {
            self.by_logistic_regression(rows, control)? / total
        };
        Ok(Some(Estimate { value: self.scale * standard, rows: total }))
    }

    /// What the cause adds to a regression at a state, or at a number.
    fn term(&self, coefficients: &[f64], level: usize) -> f64 {
        match self.design.parents.last() {
            Some(cause) if cause.arity.is_none() => level as f64 * coefficients[cause.place],
            Some(cause) if level > 0 => coefficients[cause.place + level - 1],
            _ => 0.0,
        }
    }

    /// The sum over the rows of the change in probability, or of its slope if the cause is a number.
    fn by_logistic_regression(&self, rows: EachRow, control: &Control) -> Result<f64, Halt> {
        let Contrast { cause, outcome, from, to, .. } = self.contrast;
        let states =
            logistic(outcome, vec![vec![0.0; self.design.width]; 2], &self.design, rows, control)?;
        let odds: Vec<f64> = states[1].iter().zip(&states[0]).map(|(yes, no)| yes - no).collect();
        let (probability, mut sum) = (|logit: f64| 1.0 / (1.0 + libm::exp(-logit)), 0.0);
        let is_number = self.cases.dataset.schema().is_continuous(cause);
        rows(&mut |row, weight| {
            let logit = self.design.predict(&odds, row);
            let at = |state| {
                probability(logit - self.term(&odds, row[cause] as usize) + self.term(&odds, state))
            };
            sum += weight
                * match is_number {
                    true => probability(logit) * probability(-logit) * self.term(&odds, 1),
                    false => at(to) - at(from),
                };
        })?;
        Ok(sum)
    }

    fn within_strata(&self, strata: &Cells, weight: &dyn Fn(usize) -> u32) -> Option<Estimate> {
        let (Contrast { cause, outcome, from, to, state }, dataset) =
            (self.contrast, self.cases.dataset);
        // For each stratum: under `from`, under `to` and under any other state, the rows and those with the outcome.
        let mut counts = vec![[(0.0, 0.0); 3]; strata.count()];
        for &line in &self.cases.lines {
            let arm =
                [from, to].iter().position(|&own| own == usize::from(dataset.codes(cause)[line]));
            let (rows, events) = &mut counts[strata.labels()[line] as usize][arm.unwrap_or(2)];
            *rows += f64::from(weight(line));
            *events += f64::from(weight(line))
                * f64::from(usize::from(dataset.codes(outcome)[line]) == state);
        }
        let (mut sum, mut rows) = (0.0, 0.0);
        for [before, after, other] in counts.into_iter().filter(|arms| arms[0].0 * arms[1].0 > 0.0)
        {
            let size = before.0 + after.0 + other.0;
            (sum, rows) = (sum + size * (after.1 / after.0 - before.1 / before.0), rows + size);
        }
        (rows > 0.0).then(|| Estimate { value: sum / rows, rows })
    }
}
