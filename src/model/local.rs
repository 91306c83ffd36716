//! One variable's distribution, given its parents.

use std::sync::Arc;

use dagsmith_core::dataset::{Coding, Schema, Term};
use dagsmith_core::graph::ParentSet;
use dagsmith_core::math::{LN_TWO_PI, Random, ln_sum_exp};
use smallvec::SmallVec;

#[derive(Clone, Copy)]
pub struct Parent {
    pub variable: usize,
    /// Its first coefficient, the intercept being 0. A category has one for each state but the first.
    pub place: usize,
    /// `None` for a number.
    pub arity: Option<usize>,
}

pub enum Distribution {
    /// Laid out as [`crate::family_counts`] does, with the logarithms.
    Table { probabilities: Vec<f64>, logarithms: Vec<f64> },
    /// With Gaussian noise of this standard deviation.
    Linear { coefficients: Vec<f64>, deviation: f64 },
    /// For each state, the coefficients of its log probability, up to a term that all states share.
    Logistic(Vec<Vec<f64>>),
}

impl Distribution {
    pub fn table(probabilities: Vec<f64>) -> Self {
        Self::Table {
            logarithms: probabilities.iter().copied().map(libm::log).collect(),
            probabilities,
        }
    }

    /// Keeps only a share of how it differs from another of the same design.
    pub fn draw_toward(&mut self, other: &Self, share: f64) {
        let blend = |own: &mut [f64], other: &[f64]| {
            own.iter_mut()
                .zip(other)
                .for_each(|(own, other)| *own = other + share * (*own - other));
        };
        match (&mut *self, other) {
            (Self::Table { probabilities, .. }, Self::Table { probabilities: others, .. }) => {
                blend(probabilities, others);
                *self = Self::table(std::mem::take(probabilities));
            }
            (
                Self::Linear { coefficients, deviation },
                Self::Linear { coefficients: others, deviation: other },
            ) => {
                blend(coefficients, others);
                blend(std::slice::from_mut(deviation), &[*other]);
            }
            (Self::Logistic(states), Self::Logistic(others)) => {
                states.iter_mut().zip(others).for_each(|(own, other)| blend(own, other));
            }
            _ => {}
        }
    }
}

/// How a family's parents enter a regression.
#[derive(Clone)]
pub struct Design {
    pub parents: Vec<Parent>,
    /// Curves and products of the parents, whose coefficients come last, and what they are made of.
    pub terms: Vec<Term>,
    codings: Arc<[Coding]>,
    /// The number of coefficients.
    pub width: usize,
}

impl Design {
    /// With the intercept alone.
    pub fn empty() -> Self {
        Self { parents: Vec::new(), terms: Vec::new(), codings: Arc::default(), width: 1 }
    }

    pub fn new(schema: &Schema, parents: &ParentSet) -> Self {
        let add = |design: Self, parent: usize| design.with(schema, parent);
        parents.iter().fold(Self::empty(), add)
    }

    /// With one more regressor, whose coefficients come last.
    pub fn with(self, schema: &Schema, variable: usize) -> Self {
        let own = &schema.variables()[variable];
        self.with_arity(variable, (!own.continuous).then(|| own.arity()))
    }

    /// With no `arity`, a category's states count as the numbers 0, 1, 2 and so on.
    pub fn with_arity(mut self, variable: usize, arity: Option<usize>) -> Self {
        self.parents.push(Parent { variable, place: self.width, arity });
        self.width += arity.map_or(1, |arity| arity.saturating_sub(1));
        self
    }

    /// No parent may be added after these.
    pub fn with_terms(self, terms: Vec<Term>, codings: &Arc<[Coding]>) -> Self {
        Self { width: self.width + terms.len(), terms, codings: Arc::clone(codings), ..self }
    }

    /// The regressors that are not zero in `row`, with their places.
    #[inline]
    pub fn regressors<'a>(&'a self, row: &'a [f64]) -> impl Iterator<Item = (usize, f64)> + 'a {
        let straight = |&Parent { variable, place, arity }: &Parent| match arity {
            None => Some((place, row[variable])),
            Some(_) => (row[variable] > 0.0).then(|| (place + row[variable] as usize - 1, 1.0)),
        };
        let terms = self.terms.iter().map(|term| term.value(&self.codings, row));
        let terms = (self.width - self.terms.len()..).zip(terms);
        [(0, 1.0)].into_iter().chain(self.parents.iter().filter_map(straight)).chain(terms)
    }

    #[inline]
    pub fn predict(&self, coefficients: &[f64], row: &[f64]) -> f64 {
        self.regressors(row).map(|(place, value)| coefficients[place] * value).sum()
    }

    /// For each state's coefficients, with the regressors worked out once.
    #[inline]
    fn predict_each(&self, states: &[Vec<f64>], row: &[f64]) -> SmallVec<[f64; 8]> {
        let mut sums: SmallVec<_> = states.iter().map(|_| 0.0).collect();
        for (place, value) in self.regressors(row) {
            sums.iter_mut().zip(states).for_each(|(sum, own)| *sum += own[place] * value);
        }
        sums
    }

    /// The parents' joint state, if all are categories.
    #[inline]
    pub fn configuration(&self, row: &[f64]) -> usize {
        let append = |cell, parent: &Parent| {
            cell * parent.arity.unwrap_or(1) + row[parent.variable] as usize
        };
        self.parents.iter().fold(0, append)
    }
}

pub struct Local {
    pub child: usize,
    pub arity: usize,
    pub design: Design,
    pub distribution: Distribution,
}

impl Local {
    /// Of the child's value in `row`: a log density for a number, and a log probability otherwise.
    #[inline]
    pub fn ln_density(&self, row: &[f64]) -> f64 {
        let (value, design) = (row[self.child], &self.design);
        match &self.distribution {
            Distribution::Table { logarithms, .. } => {
                logarithms[design.configuration(row) * self.arity + value as usize]
            }
            Distribution::Linear { coefficients, deviation } => {
                let z = (value - design.predict(coefficients, row)) / deviation;
                -(z * z + LN_TWO_PI) / 2.0 - libm::log(*deviation)
            }
            Distribution::Logistic(states) => {
                let logits = design.predict_each(states, row);
                logits[value as usize] - ln_sum_exp(logits.iter().copied())
            }
        }
    }

    pub fn draw(&self, row: &[f64], random: &mut Random) -> f64 {
        let design = &self.design;
        match &self.distribution {
            Distribution::Table { probabilities, .. } => {
                let start = design.configuration(row) * self.arity;
                random.weighted(probabilities[start..][..self.arity].iter().copied()) as f64
            }
            Distribution::Linear { coefficients, deviation } => {
                design.predict(coefficients, row) + deviation * random.normal()
            }
            Distribution::Logistic(states) => {
                let logits = design.predict_each(states, row);
                let total = ln_sum_exp(logits.iter().copied());
                random.weighted(logits.iter().map(|logit| libm::exp(logit - total))) as f64
            }
        }
    }

    /// Its probabilities, if it is a table.
    pub fn table(&self) -> Option<&[f64]> {
        match &self.distribution {
            Distribution::Table { probabilities, .. } => Some(probabilities),
            _ => None,
        }
    }

    /// Whether it has Gaussian noise about a mean that is straight in each of some numbers, whatever the others are.
    pub fn is_linear_in(&self, numbers: &[usize]) -> bool {
        matches!(self.distribution, Distribution::Linear { .. })
            && !self.design.terms.iter().flat_map(Term::variables).any(|own| numbers.contains(&own))
    }
}
