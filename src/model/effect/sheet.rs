//! What is asked, and the rows that answer it as columns.

use std::collections::{BTreeMap, BTreeSet};

use dagsmith_core::dataset::{Basis, Coding, Dataset, Factor, Nuisance, Term};
use dagsmith_core::graph::ParentSet;

use super::glm::times;

#[derive(Clone, Copy)]
pub struct Contrast {
    pub cause: usize,
    pub outcome: usize,
    /// The cause goes from the first to the second: two states, or two numbers as the dataset has them.
    pub values: [f64; 2],
    /// Of an outcome that is a category: the one whose probability is measured.
    pub state: usize,
}

#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub dataset: &'a Dataset,
    pub codings: &'a [Coding],
    /// By line, if rows belong together: a number that those share.
    pub units: Option<&'a [u32]>,
    pub contrast: Contrast,
    /// It holds neither the cause nor the outcome.
    pub adjustment: &'a ParentSet,
    /// Whether rows with gaps take part.
    pub estimates_gaps: bool,
}

impl Question<'_> {
    pub fn is_number(&self, variable: usize) -> bool {
        self.dataset.schema().is_continuous(variable)
    }

    /// Whether levels and trends are taken out, as they are between two readings.
    pub fn is_within(&self) -> bool {
        let (Contrast { cause, outcome, .. }, schema) = (self.contrast, self.dataset.schema());
        self.dataset.design().has_nuisance()
            && [cause, outcome].iter().all(|&own| !schema.role(own).is_trait)
    }

    /// Where the cause goes from and to, as a [`Sheet`] has its values.
    pub fn levels(&self) -> [f64; 2] {
        self.contrast
            .values
            .map(|value| self.codings[self.contrast.cause].normalizer.standard(value))
    }
}

#[derive(Clone)]
pub struct Sheet<'a> {
    pub question: Question<'a>,
    pub lines: Vec<usize>,
    /// The rows of each of those.
    pub weights: Vec<f64>,
    /// Of an outcome that is a category, which counts as 1 in one state and 0 in the others.
    yes_or_no: Basis,
    /// By variable, once its gaps are drawn.
    pub drawn_values: BTreeMap<usize, Vec<f64>>,
    /// The same for the columns that are drawn one by one.
    pub drawn_columns: BTreeMap<Factor, Vec<f64>>,
}

impl<'a> Sheet<'a> {
    pub fn new(question: Question<'a>, lines: Vec<usize>) -> Self {
        let weights = lines.iter().map(|&line| question.dataset.weight(line).into()).collect();
        let (drawn_values, drawn_columns) = Default::default();
        let yes_or_no = Basis::States(vec![0.5; 2]);
        Self { question, lines, weights, yes_or_no, drawn_values, drawn_columns }
    }

    pub fn is_gap(&self, variable: usize, place: usize) -> bool {
        self.question.dataset.values(variable).gaps.contains(self.lines[place])
    }

    pub fn gaps(&self, variable: usize) -> Vec<usize> {
        (0..self.lines.len()).filter(|&place| self.is_gap(variable, place)).collect()
    }

    /// The weights, with 0 where one of `variables` was not observed.
    pub fn observed_weights(&self, variables: &[usize]) -> Vec<f64> {
        let is_whole = |place| !variables.iter().any(|&own| self.is_gap(own, place));
        self.weights
            .iter()
            .enumerate()
            .map(|(place, own)| own * f64::from(is_whole(place)))
            .collect()
    }

    pub fn basis(&self, variable: usize) -> &Basis {
        let Question { contrast, codings, .. } = self.question;
        let is_outcome = variable == contrast.outcome && !self.question.is_number(variable);
        if is_outcome { &self.yes_or_no } else { &codings[variable].basis }
    }

    /// States, or numbers in standard units. A gap that is not drawn, and an outlier, is NaN.
    pub fn values(&self, variable: usize) -> Vec<f64> {
        let Question { dataset, codings, contrast, .. } = self.question;
        let (own, normalizer) = (dataset.values(variable), &codings[variable].normalizer);
        let is_yes_or_no = variable == contrast.outcome && own.numbers.is_empty();
        let value = |&line: &usize| match own.standard(line, normalizer) {
            _ if own.gaps.contains(line) || own.is_outlier(line, normalizer) => f64::NAN,
            state if is_yes_or_no => f64::from(state == contrast.state as f64),
            value => value,
        };
        let drawn = self.drawn_values.get(&variable).cloned();
        drawn.unwrap_or_else(|| self.lines.iter().map(value).collect())
    }

    /// What is not known counts as the mean.
    pub fn column(&self, factor @ Factor { variable, column }: Factor) -> Vec<f64> {
        let basis = self.basis(variable);
        let cell = |value: f64| if value.is_nan() { 0.0 } else { basis.column(column, value) };
        let drawn = self.drawn_columns.get(&factor).cloned();
        drawn.unwrap_or_else(|| self.values(variable).into_iter().map(cell).collect())
    }

    /// With the cause as it was, or else set to `level` in every row.
    pub fn term(&self, term: &Term, level: Option<f64>) -> Vec<f64> {
        let cause = self.question.contrast.cause;
        let column = |&factor: &Factor| match level.filter(|_| factor.variable == cause) {
            Some(level) => vec![self.basis(cause).column(factor.column, level); self.lines.len()],
            None => self.column(factor),
        };
        term.factors().iter().map(column).reduce(|a, b| times(&a, &b)).unwrap_or_default()
    }

    /// Without any levels and trends, which are those of the lines that have a weight.
    pub fn centred(&self, mut column: Vec<f64>, weights: &[f64]) -> Vec<f64> {
        if self.question.is_within() {
            let places = (0..column.len()).filter(|&place| weights[place] > 0.0);
            let cells = Vec::from_iter(places.map(|place| (self.lines[place], column[place])));
            let fit = Nuisance::fit(self.question.dataset.design(), &cells);
            column.iter_mut().zip(&self.lines).for_each(|(own, &line)| *own -= fit.at(line));
        }
        column
    }

    pub fn regressor(&self, term: &Term, weights: &[f64]) -> Vec<f64> {
        self.centred(self.term(term, None), weights)
    }

    /// The terms of a straight fit.
    pub fn straight(&self, variables: impl IntoIterator<Item = usize>) -> Vec<Term> {
        let of_variable = |variable: usize| {
            let columns = self.basis(variable).straight().into_iter();
            columns.map(move |column| Term::new([Factor { variable, column }]))
        };
        variables.into_iter().flat_map(of_variable).collect()
    }

    pub fn curves(&self, variables: impl IntoIterator<Item = usize>) -> Vec<Term> {
        let of_number = |variable: usize| {
            let columns = 1..self.basis(variable).columns();
            columns.map(move |column| Term::new([Factor { variable, column }]))
        };
        variables
            .into_iter()
            .filter(|&own| self.question.is_number(own))
            .flat_map(of_number)
            .collect()
    }

    /// By place: a number from 0 that the rows of one person, or of one stretch of time, share.
    pub fn units(&self) -> Vec<usize> {
        let Some(units) = self.question.units else { return (0..self.lines.len()).collect() };
        let mut numbers = BTreeMap::new();
        let number = |&line: &usize| {
            let next = numbers.len();
            *numbers.entry(units[line]).or_insert(next)
        };
        self.lines.iter().map(number).collect()
    }

    /// The units, or else the rows, that have a weight.
    pub fn independent(&self, weights: &[f64]) -> f64 {
        if self.question.units.is_none() {
            return weights.iter().sum();
        }
        let units = self.units().into_iter().zip(weights).filter(|own| *own.1 > 0.0);
        BTreeSet::from_iter(units.map(|own| own.0)).len() as f64
    }

    /// How many rows tell as much of the cause as one independent row would: all of a person's, if it is a trait.
    pub fn rows_per_case(&self, weights: &[f64]) -> f64 {
        match self.question.dataset.schema().role(self.question.contrast.cause).is_trait {
            true => weights.iter().sum::<f64>() / self.independent(weights),
            false => 1.0,
        }
    }

    /// The values that a category is seen to have.
    pub fn answers(&self, variable: usize) -> Vec<usize> {
        let known = self.values(variable).into_iter().filter(|own| !own.is_nan());
        BTreeSet::from_iter(known.map(|own| own as usize)).into_iter().collect()
    }

    /// 1 where the cause is in a state.
    pub fn arm(&self, state: f64) -> Vec<f64> {
        let states = self.values(self.question.contrast.cause);
        states.into_iter().map(|own| f64::from(own == state)).collect()
    }
}
