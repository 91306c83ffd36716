//! Some lines of a dataset as columns, in single precision, which is enough to choose among terms.

use std::sync::OnceLock;

use super::lines::Lines;
use crate::dataset::{Basis, Coding, Dataset, Factor, Term};

#[inline(never)]
pub fn products(a: &[f32], b: &[f32]) -> Vec<f32> {
    a.iter().zip(b).map(|(a, b)| a * b).collect()
}

/// `sum += factor * column`.
#[inline(never)]
pub fn add_column(sum: &mut [f32], factor: f64, column: &[f32]) {
    sum.iter_mut().zip(column).for_each(|(sum, value)| *sum += factor as f32 * value);
}

pub struct Sample<'a> {
    pub dataset: &'a Dataset,
    pub codings: &'a [Coding],
    pub lines: &'a Lines,
    /// By variable: its states, or its numbers in standard units.
    values: Vec<OnceLock<Vec<f32>>>,
    /// By variable, and then by the column of its basis.
    columns: Vec<Vec<OnceLock<Vec<f32>>>>,
}

impl<'a> Sample<'a> {
    pub fn new(dataset: &'a Dataset, codings: &'a [Coding], lines: &'a Lines) -> Self {
        let columns =
            codings.iter().map(|own| vec![OnceLock::new(); own.basis.columns()]).collect();
        Self { dataset, codings, lines, values: vec![OnceLock::new(); codings.len()], columns }
    }

    /// If every column were made.
    pub fn bytes(&self) -> f64 {
        let columns: usize = self.columns.iter().map(|own| own.len() + 1).sum();
        4.0 * columns as f64 * self.lines.len() as f64
    }

    pub fn basis(&self, variable: usize) -> &'a Basis {
        &self.codings[variable].basis
    }

    pub fn is_outlier(&self, variable: usize, line: usize) -> bool {
        self.dataset.values(variable).is_outlier(line, &self.codings[variable].normalizer)
    }

    /// A gap or an outlier counts as the mean.
    pub fn values(&self, variable: usize) -> &[f32] {
        let (own, normalizer) = (self.dataset.values(variable), &self.codings[variable].normalizer);
        let value = |&(line, _): &(usize, f64)| match own.numbers.get(line) {
            None => own.codes[line].into(),
            Some(_) if own.is_outlier(line, normalizer) || own.gaps.contains(line) => 0.0,
            Some(&number) => normalizer.standard(number) as f32,
        };
        self.values[variable].get_or_init(|| self.lines.iter().map(value).collect())
    }

    pub fn column(&self, Factor { variable, column }: Factor) -> &[f32] {
        self.columns[variable][column].get_or_init(|| {
            let values = self.values(variable).iter().map(|&value| f64::from(value));
            self.basis(variable).column_of(column, values, |value| value as f32)
        })
    }

    pub fn term(&self, term: &Term) -> Vec<f32> {
        let mut factors = term.factors().iter().map(|&factor| self.column(factor));
        let first = factors.next().unwrap_or_default().to_vec();
        factors.fold(first, |product, column| products(&product, column))
    }

    pub fn straight(&self, variable: usize) -> impl Iterator<Item = Factor> + use<> {
        self.basis(variable).straight().into_iter().map(move |column| Factor { variable, column })
    }

    /// A line weighs nothing if the child was set or not observed in it, or if it has a gap or an outlier in the family.
    pub fn weights(&self, child: usize, parents: &[usize]) -> Vec<f32> {
        let weight = |&(line, rows): &(usize, f64)| {
            if self.dataset.is_set(child, line) { 0.0 } else { rows as f32 }
        };
        let mut weights: Vec<f32> = self.lines.iter().map(weight).collect();
        for &member in parents.iter().chain([&child]) {
            let (values, coding) = (self.dataset.values(member), &self.codings[member]);
            if coding.has_outliers
                || !values.gaps.is_clear()
                || (member == child && !values.drawn.is_clear())
            {
                for (weight, &(line, _)) in weights.iter_mut().zip(self.lines) {
                    let is_known = if member == child {
                        values.is_observed(line)
                    } else {
                        !values.gaps.contains(line)
                    };
                    *weight = if is_known && !values.is_outlier(line, &coding.normalizer) {
                        *weight
                    } else {
                        0.0
                    };
                }
            }
        }
        weights
    }
}
