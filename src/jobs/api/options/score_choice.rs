//! Which score a job asks for.

use dagsmith_core::dataset::{Dataset, Variable};
use dagsmith_core::score::{BIC_A, EquivalentSampleSize, Score, ScoreKind, Takes};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ids::ScoreName;
use crate::api::inputs::check_covariance_size;
use crate::api::protocol::Failure;

const MOST_PENALTY: f64 = 1e6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ScoreChoice {
    #[serde(default)]
    pub name: ScoreName,
    /// The equivalent sample size. A score with no prior ignores it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ess: Option<f64>,
    /// Multiplies the penalty of `bic`, `bic-g` and `bic-a`. It is 1, but that of `bic-a` follows the size of the table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub penalty: Option<f64>,
}

impl ScoreChoice {
    /// Only scores of categories have a prior, so giving an ESS asks for one.
    pub fn is_for_categories(self) -> bool {
        self.name.kind().map_or(self.ess.is_some(), |kind| kind.takes == Takes::Categories)
    }

    /// With the table's default if no score is named, and with just the parameters that the score has.
    pub fn explicit(self, dataset: &Dataset) -> Self {
        let (name, usual) = match (self.name, Score::default_for(dataset)) {
            (ScoreName::Unnamed, default) => (default.kind.into(), default.penalty),
            (name, _) if name.kind().is_some_and(|kind| kind.is_additive) => {
                (name, Score::additive_penalty(dataset))
            }
            (name, _) => (name, 1.0),
        };
        let has = |parameter: fn(&ScoreKind) -> bool| name.kind().is_some_and(parameter);
        let ess = self.ess.unwrap_or(EquivalentSampleSize::ONE.get());
        // Reports of `bic` name a penalty only if their job did.
        let penalty = self.penalty.or(has(|kind| kind.takes != Takes::Categories).then_some(usual));
        Self {
            name,
            ess: has(|kind| kind.has_prior).then_some(ess),
            penalty: penalty.filter(|_| has(|kind| kind.has_penalty)),
        }
    }

    /// Refuses a score that cannot take the dataset's variables.
    pub fn checked(self, dataset: &Dataset) -> Result<Score, Failure> {
        let ess = self.ess.map_or(Ok(EquivalentSampleSize::ONE), checked_ess)?;
        let Self { name, penalty, .. } = self.explicit(dataset);
        let kind = name.kind().ok_or_else(|| {
            Failure::invalid_job(
                "the score `jkl` stands for the scores in a .jkl file, and this is a table",
            )
        })?;
        check_variables(kind, dataset)?;
        Ok(Score { kind, ess, penalty: penalty.map_or(Ok(1.0), checked_penalty)? })
    }
}

fn check_variables(kind: &ScoreKind, dataset: &Dataset) -> Result<(), Failure> {
    let schema = dataset.schema();
    let first = |continuous: bool| {
        let variables = schema.column_order().iter().map(|&variable| &schema.variables()[variable]);
        variables.into_iter().find(|variable| variable.continuous == continuous)
    };
    let (id, both) = (kind.id, BIC_A.id);
    let message = match (kind.takes, first(true), first(false)) {
        (Takes::Categories, Some(Variable { name, .. }), _) => format!(
            "the score {id} takes only categories, and \"{name}\" is kept as a number; choose {both}, or cut numbers into bins"
        ),
        (Takes::Numbers, _, Some(Variable { name, .. })) => format!(
            "the score {id} takes only numbers, and \"{name}\" is a category or is cut into bins; choose {both}, or keep numbers and leave out the categories"
        ),
        (Takes::Categories, ..) => return Ok(()),
        _ => return check_covariance_size(schema),
    };
    Err(Failure::invalid_job(message))
}

pub fn checked_penalty(value: f64) -> Result<f64, Failure> {
    Some(value).filter(|value| (0.0..=MOST_PENALTY).contains(value)).ok_or_else(|| {
        Failure::invalid_job(format!(
            "the `penalty` must be from 0 to {MOST_PENALTY}, but is {value}"
        ))
    })
}

pub fn checked_ess(value: f64) -> Result<EquivalentSampleSize, Failure> {
    EquivalentSampleSize::new(value).ok_or_else(|| {
        let range = EquivalentSampleSize::RANGE;
        let need = if value > 0.0 {
            format!("between {:e} and {:e}", range.start(), range.end())
        } else {
            "greater than 0".into()
        };
        Failure::invalid_job(format!(
            "the equivalent sample size (ESS, `ess`) must be {need}, but is {value}"
        ))
    })
}
