//! Drawing the gaps by chained regressions. A network would leave out the weak links, and those are what is to be measured.
//!
//! The regressions are fitted to a Bayesian bootstrap of the rows, so that several draws differ as much as the gaps are in
//! doubt. A covariate's columns are drawn as so many numbers, which keeps its curves' relations (von Hippel, 2009).

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::{Factor, Term};
use dagsmith_core::graph::ParentSet;
use dagsmith_core::math::{Random, add_multiple};

use super::glm::{Glm, Link, Regressors, times};
use super::sheet::{Contrast, Sheet};

/// After a first sweep, which is exact if each variable's gaps lie within those of the next.
const FURTHER_SWEEPS: usize = 4;
const RIDGE: f64 = 0.05;

pub struct Imputation {
    terms: Vec<Term>,
    /// The variables that have gaps, the fewest first, each with their places.
    targets: Vec<(usize, Vec<usize>)>,
    sweeps: usize,
}

struct Step<'a> {
    sheet: &'a Sheet<'a>,
    gaps: &'a [usize],
    /// They are 0 in the gaps.
    weights: Vec<f64>,
    regressors: Regressors,
}

impl Step<'_> {
    /// Each gap gets its prediction, and the residuals of one observed row.
    fn draw_numbers(
        &self,
        columns: &mut [Vec<f64>],
        random: &mut Random,
        control: &Control,
    ) -> Result<(), Halt> {
        let Self { sheet, gaps, weights, regressors } = self;
        let observed = Vec::from_iter((0..weights.len()).filter(|&place| weights[place] > 0.0));
        if observed.is_empty() {
            return Ok(());
        }
        let donors = Vec::from_iter(gaps.iter().map(|_| observed[random.below(observed.len())]));
        let factor = regressors.factor(weights, RIDGE, control)?;
        for column in columns {
            let mut residuals = sheet.centred(column.clone(), weights);
            let mut slopes = regressors.along(&times(&residuals, weights));
            factor.solve(&mut slopes);
            add_multiple(&mut residuals, -1.0, &regressors.combined(&slopes));
            for (&gap, &donor) in gaps.iter().zip(&donors) {
                column[gap] += residuals[donor] - residuals[gap];
            }
        }
        Ok(())
    }

    /// State by state: whether it is this one, among the rows that are in none before it.
    fn draw_states(
        &mut self,
        (values, states): (&mut [f64], &[usize]),
        random: &mut Random,
        control: &Control,
    ) -> Result<(), Halt> {
        let mut open = self.gaps.to_vec();
        for &state in &states[1..] {
            let is_in = Vec::from_iter(values.iter().map(|&own| f64::from(own == state as f64)));
            let fit =
                Glm::fit((Link::Logit, RIDGE), &self.regressors, &is_in, &self.weights, control)?;
            let drawn = open
                .extract_if(.., |&mut gap| random.unit() < Link::Logit.mean(fit.predictors[gap]));
            drawn.for_each(|gap| values[gap] = state as f64);
            self.weights.iter_mut().zip(is_in).for_each(|(weight, is_in)| *weight *= 1.0 - is_in);
        }
        open.into_iter().for_each(|gap| values[gap] = states[0] as f64);
        Ok(())
    }
}

impl Imputation {
    /// `None` if the variables of `terms` have no gaps.
    pub fn new(sheet: &Sheet, terms: Vec<Term>) -> Option<Self> {
        let variables: ParentSet = terms.iter().flat_map(Term::variables).collect();
        let mut targets = Vec::from_iter(variables.iter().map(|own| (own, sheet.gaps(own))));
        targets.retain(|own| !own.1.is_empty());
        targets.sort_by_key(|own| own.1.len());
        let is_nested =
            |pair: &[(usize, Vec<usize>)]| pair[0].1.iter().all(|&at| sheet.is_gap(pair[1].0, at));
        let sweeps = if targets.windows(2).all(is_nested) { 1 } else { 1 + FURTHER_SWEEPS };
        (!targets.is_empty()).then_some(Self { terms, targets, sweeps })
    }

    pub fn variables(&self) -> Vec<usize> {
        self.targets.iter().map(|own| own.0).collect()
    }

    /// Its columns that are in some term.
    fn factors_of(&self, variable: usize) -> Vec<Factor> {
        let all = self.terms.iter().flat_map(Term::factors).filter(|own| own.variable == variable);
        std::collections::BTreeSet::from_iter(all.copied()).into_iter().collect()
    }

    pub fn completed<'a>(
        &self,
        observed: &Sheet<'a>,
        random: &mut Random,
        control: &Control,
    ) -> Result<Sheet<'a>, Halt> {
        let (mut sheet, units) = (observed.clone(), observed.units());
        let by_unit = Vec::from_iter(units.iter().map(|_| random.gamma(1.0)));
        let resampled = Vec::from_iter(units.iter().map(|&unit| by_unit[unit]));
        let Contrast { cause, outcome, .. } = sheet.question.contrast;
        for turn in 0..self.sweeps * self.targets.len() {
            let (target, ref gaps) = self.targets[turn % self.targets.len()];
            let waiting = self.targets.get(turn..).unwrap_or_default();
            let is_known =
                |term: &&Term| !term.holds(target) && !waiting.iter().any(|own| term.holds(own.0));
            let weights = times(&sheet.observed_weights(&[target]), &resampled);
            let columns =
                self.terms.iter().filter(is_known).map(|term| sheet.regressor(term, &weights));
            let regressors = Regressors::new(weights.len(), columns);
            let mut step = Step { sheet: &sheet, gaps, weights, regressors };
            if target != cause && target != outcome {
                let factors = self.factors_of(target);
                let mut columns = Vec::from_iter(factors.iter().map(|&own| sheet.column(own)));
                step.draw_numbers(&mut columns, random, control)?;
                sheet.drawn_columns.extend(factors.into_iter().zip(columns));
                continue;
            }
            let mut values = [sheet.values(target)];
            gaps.iter().for_each(|&gap| values[0][gap] = 0.0);
            if sheet.question.is_number(target) {
                step.draw_numbers(&mut values, random, control)?;
            } else {
                step.draw_states((&mut values[0], &sheet.answers(target)), random, control)?;
            }
            sheet.drawn_values.extend([target].into_iter().zip(values));
        }
        Ok(sheet)
    }
}
