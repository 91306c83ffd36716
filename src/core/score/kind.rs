//! A score before it meets a table: what it is called, and how it is made.

use super::discounted::Discounted;
use super::level_score::LevelScore;
use super::{Citation, Information, LocalScore, ScoreParts};
use crate::control::{Control, Halt};
use crate::count::covariance_of;
use crate::dataset::{Dataset, Parts};
use crate::design::{measure_parts, parts_of};
use crate::shape::measure_shapes;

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
    /// Whether it takes numbers as they come, with logarithms, outliers, curves and products. Its model then does too.
    pub is_additive: bool,
    /// About what it charges for a parameter on so many rows, before its `penalty`.
    pub price: fn(f64) -> f64,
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
            is_additive: false,
            price: |rows| libm::log(rows) / 2.0,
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
        let Some(Parts { datasets, levels }) = parts_of(dataset) else {
            return self.on_rows(dataset);
        };
        let levels = levels.as_ref().zip(datasets.last());
        Box::new(ScoreParts {
            scores: datasets.iter().map(|part| (part, self.on_rows(part))).collect(),
            roles: dataset.schema().variables().iter().map(|own| own.role).collect(),
            levels: levels.map(|(levels, people)| LevelScore {
                levels,
                schema: dataset.schema(),
                price: self.price(people),
            }),
        })
    }

    /// With every row counting for every variable.
    fn on_rows(self, dataset: &Dataset) -> Box<dyn LocalScore + '_> {
        let price = self.price(dataset);
        self.discounted(dataset, move |share| (1.0 / share - 1.0) * price)
    }

    fn price(self, dataset: &Dataset) -> f64 {
        (self.kind.price)(dataset.rows() as f64)
            * if self.kind.has_penalty { self.penalty } else { 1.0 }
    }

    /// As [`Self::on`], with the passes over the rows on the threads of `control` and within its limits.
    pub fn within<'a>(
        self,
        dataset: &'a Dataset,
        control: &Control,
    ) -> Result<Box<dyn LocalScore + 'a>, Halt> {
        self.measure(dataset, control).map(|()| self.on(dataset))
    }

    /// Makes those passes, whose results the dataset keeps.
    pub fn measure(self, dataset: &Dataset, control: &Control) -> Result<(), Halt> {
        let parts = measure_parts(dataset, control)?;
        let all = parts.map_or(std::slice::from_ref(dataset), |parts| &parts.datasets);
        let mut shaped = all.iter().filter(|_| self.kind.is_additive);
        shaped.try_for_each(|part| measure_shapes(part, control).map(drop))
    }

    /// For a quick search for the network that gaps are drawn from. An edge that it lacks is diluted in the draws by its
    /// pair's share, so it pays that much less. One too many does little harm, since [`Self::on`] judges it again.
    pub fn for_estimating(self, dataset: &Dataset) -> Box<dyn LocalScore + '_> {
        let price = self.price(dataset);
        self.discounted(dataset, move |share| (share - 1.0) * price)
    }

    fn discounted(
        self,
        dataset: &Dataset,
        surcharge: impl Fn(f64) -> f64 + Sync + 'static,
    ) -> Box<dyn LocalScore + '_> {
        let score =
            (self.kind.on)(dataset, Parameters { ess: self.ess.get(), penalty: self.penalty });
        let own = score.shapes().map(|shapes| shapes.covariance.clone());
        let covariance =
            own.or_else(|| dataset.schema().has_continuous().then(|| covariance_of(dataset)));
        match Information::of(dataset, covariance.as_deref(), self.kind.takes == Takes::Categories)
        {
            Some(information) => Box::new(Discounted::new(score, dataset, information, surcharge)),
            None => score,
        }
    }
}

impl PartialEq for Score {
    fn eq(&self, other: &Self) -> bool {
        self.kind.id == other.kind.id
            && (!self.kind.has_prior || self.ess == other.ess)
            && (!self.kind.has_penalty || self.penalty == other.penalty)
    }
}
