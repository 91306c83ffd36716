//! A score before it meets a table: what it is called, and how it is made.

use super::{Citation, LocalScore};
use crate::dataset::Dataset;

/// The weight of the Dirichlet prior, in rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EquivalentSampleSize(f64);

impl EquivalentSampleSize {
    pub const ONE: Self = Self(1.0);
    pub const RANGE: std::ops::RangeInclusive<f64> = 1e-50..=1e50;

    pub fn new(value: f64) -> Option<Self> {
        Self::RANGE.contains(&value).then_some(Self(value))
    }

    pub fn get(self) -> f64 {
        self.0
    }
}

/// What a user can set. A score ignores those that it does not have.
#[derive(Clone, Copy, Debug)]
pub struct Parameters {
    pub ess: f64,
    /// Multiplies the penalty for each free parameter.
    pub penalty: f64,
}

/// The variables that a score can be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    Categories,
    Numbers,
    Both,
}

/// One entry of the catalogue of scores.
#[derive(Debug)]
pub struct ScoreKind {
    /// In jobs and flags.
    pub id: &'static str,
    /// In forms.
    pub name: &'static str,
    /// In a methods paragraph, after "maximises".
    pub phrase: &'static str,
    pub citation: Option<Citation>,
    /// Whether it depends on the equivalent sample size.
    pub has_prior: bool,
    pub has_penalty: bool,
    pub takes: Takes,
    /// Makes the score of a table that has no gaps left to estimate.
    pub on: fn(&Dataset, Parameters) -> Box<dyn LocalScore + '_>,
}

impl ScoreKind {
    /// With no parameter and no citation, for the fields that an entry leaves out.
    pub(super) const fn of_categories(
        on: fn(&Dataset, Parameters) -> Box<dyn LocalScore + '_>,
    ) -> Self {
        let (id, name, phrase, citation) = ("", "", "", None);
        Self {
            id,
            name,
            phrase,
            citation,
            has_prior: false,
            has_penalty: false,
            takes: Takes::Categories,
            on,
        }
    }
}

/// A kind of score with its parameters.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    pub kind: &'static ScoreKind,
    pub ess: EquivalentSampleSize,
    pub penalty: f64,
}

impl Score {
    pub fn on(self, dataset: &Dataset) -> Box<dyn LocalScore + '_> {
        (self.kind.on)(dataset, Parameters { ess: self.ess.get(), penalty: self.penalty })
    }
}

impl PartialEq for Score {
    fn eq(&self, other: &Self) -> bool {
        self.kind.id == other.kind.id
            && (!self.kind.has_prior || self.ess == other.ess)
            && (!self.kind.has_penalty || self.penalty == other.penalty)
    }
}
