//! The strategies that a comparison is asked to try.

use dagsmith_core::dataset::Dataset;
use dagsmith_learn::{CHOW_LIU, EMPTY, EXACT, Learner, MMHC, START, TABU};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ids::Algorithm;
use super::method::MethodChoice;
use super::parent_limit::ParentLimit;
use super::score_choice::ScoreChoice;
use super::settings::Settings;
use crate::api::inputs::Names;
use crate::api::protocol::Failure;
use crate::study::Strategy;

const MOST_STRATEGIES: usize = 64;

/// A method with its own parent limit and score. Those that it leaves out are the job's.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct StrategyChoice {
    #[serde(flatten)]
    method: MethodChoice,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_parents: Option<ParentLimit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<ScoreChoice>,
}

/// A strategy with nothing left out. With the job's seed, it is a `learn` job.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct StrategyName {
    /// Short and unique in the job, as in Malone et al.: `tabu2`, `opt8`, `cl`. With no limit, `opt-none`, and within a treewidth, `opt3-tw2`.
    pub name: String,
    pub algorithm: Algorithm,
    pub max_parents: u32,
    pub score: ScoreChoice,
    /// The fields for a `learn` job that repeats it.
    pub method: MethodChoice,
}

/// Those of Malone et al. (2015), Table 2, and the empty network.
pub fn paper_strategies() -> Vec<StrategyChoice> {
    let limited = |learner| [2, 8].map(|parents| (learner, Some(ParentLimit::AtMost(parents))));
    let all = [
        &limited(TABU)[..],
        &limited(MMHC),
        &[(CHOW_LIU, None)],
        &limited(EXACT),
        &[(EMPTY, None)],
    ];
    let choice = |(learner, max_parents)| StrategyChoice {
        method: MethodChoice::of(Algorithm(learner)),
        max_parents,
        score: None,
    };
    all.concat().into_iter().map(choice).collect()
}

impl MethodChoice {
    /// With the job's score, limit and rules, for learning from many samples of a table.
    pub fn for_samples(
        &self,
        algorithm: Algorithm,
        settings: &Settings,
        dataset: &Dataset,
    ) -> Result<Strategy, Failure> {
        if self.gives(&START) {
            return Err(Failure::invalid_job(
                "resamples and folds cannot `start` from a given network, which would bias them toward it",
            ));
        }
        let names = Names(dataset.schema());
        let constraints = settings.constraints(names, settings.max_parents(names))?;
        let method = self.by(algorithm).checked(names, &constraints)?;
        Ok(Strategy { method, score: settings.score(dataset)?, constraints })
    }
}

impl StrategyChoice {
    pub fn score(&self) -> Option<ScoreChoice> {
        self.score
    }

    /// Its learner, if that takes the job's parent limit.
    pub fn open_to_limit(&self) -> Option<&'static Learner> {
        Some(self.method.algorithm().0)
            .filter(|own| self.max_parents.is_none() && own.builds.is_none())
    }

    fn named(&self, settings: &Settings, dataset: &Dataset) -> StrategyName {
        let algorithm = self.method.algorithm();
        let limit = self.max_parents.unwrap_or(settings.parent_limit());
        let max_parents = self.method.parent_limit(limit.among(dataset.width()));
        let usual = settings.score_choice(dataset);
        let score = self.score.map_or(usual, |score| score.explicit(dataset));
        let mut name = algorithm.0.short_name.unwrap_or(algorithm.id()).to_owned();
        if algorithm.0.builds.is_none() {
            name += &match limit {
                ParentLimit::None => "-none".into(),
                ParentLimit::AtMost(parents) => parents.to_string(),
            };
        }
        if let Some(width) = self.method.treewidth() {
            name += &format!("-tw{width}");
        }
        if score != usual {
            let parameter =
                score.ess.or(score.penalty).map(|value| format!(" {value}")).unwrap_or_default();
            name = format!("{name} {}{parameter}", score.name.id());
        }
        // The comparison is the paper's experiment, and so has the paper's tabu search.
        let method = self.method.by(algorithm).plain_by_default();
        StrategyName { name, algorithm, max_parents, score, method }
    }
}

/// Names each strategy, and refuses one that cannot run.
pub fn checked_strategies(
    choices: &[StrategyChoice],
    settings: &Settings,
    dataset: &Dataset,
) -> Result<(Vec<StrategyName>, Vec<Strategy>), Failure> {
    if !(1..=MOST_STRATEGIES).contains(&choices.len()) {
        return Err(Failure::invalid_job(format!(
            "a comparison needs from 1 to {MOST_STRATEGIES} `strategies`, but has {}",
            choices.len()
        )));
    }
    let names = Names(dataset.schema());
    let plain: Vec<StrategyName> =
        choices.iter().map(|choice| choice.named(settings, dataset)).collect();
    let check = |(index, named): (usize, &StrategyName)| {
        let strategy = (|| {
            let constraints = settings.constraints(names, named.max_parents)?;
            let method = named.method.checked(names, &constraints)?;
            Ok(Strategy { method, score: named.score.checked(dataset)?, constraints })
        })()
        .map_err(|failure: Failure| {
            Failure::new(
                &failure.code,
                format!("the strategy {} cannot run. {failure}", named.name),
            )
        })?;
        let name = match plain[..index].iter().filter(|other| other.name == named.name).count() {
            0 => named.name.clone(),
            namesakes => format!("{} ({})", named.name, namesakes + 1),
        };
        Ok((StrategyName { name, ..named.clone() }, strategy))
    };
    plain.iter().enumerate().map(check).collect()
}
