//! The score and the parent limit of a job that names none. Every task that searches asks here.

use dagsmith_core::dataset::Dataset;
use dagsmith_learn::{Learner, Problem};
use serde_json::json;

use super::context::Context;
use super::inputs::Names;
use super::options::{DEFAULT_MAX_PARENTS, ParentLimit, ScoreChoice, Settings};
use super::protocol::Failure;
use crate::study::{GENEROUS_LIMIT, parents_needed};

impl<R> Context<'_, R> {
    /// Puts the score on record, if it is the engine's choice.
    pub fn note_score(&mut self, dataset: &Dataset) {
        let score @ ScoreChoice { name, ess, penalty } = self.settings.score_choice(dataset);
        let Some(kind) =
            name.kind().filter(|kind| kind.is_additive || !self.settings.names_score())
        else {
            return;
        };
        if self.settings.score.is_some_and(|own| own == score) {
            return;
        }
        let ess = ess.map(|ess| format!(", with an ESS of {ess}"));
        let penalty = penalty.map(|penalty| format!(", with a penalty of {penalty}"));
        let words = format!("The score is {}{}.", kind.name, ess.or(penalty).unwrap_or_default());
        self.source.latest.chosen.add(&["score"], json!(score), words);
    }

    /// The job's settings with a parent limit, which suits searches by `learner` if the job names none.
    pub fn searching(&mut self, learner: &Learner) -> Result<Settings, Failure> {
        let (prepared, settings) = (self.prepared()?, self.settings);
        self.note_score(&prepared.dataset);
        if settings.max_parents.is_some() {
            return Ok(settings.clone());
        }
        let limit = if !settings.suits_limit_to(&prepared.dataset) {
            DEFAULT_MAX_PARENTS
        } else if learner.proves {
            DEFAULT_MAX_PARENTS.max(self.parents_needed()?)
        } else {
            GENEROUS_LIMIT
        };
        if learner.builds.is_none() {
            let words = format!("A variable may have {limit} parents.");
            self.source.latest.chosen.add(&["maxParents"], json!(limit), words);
        }
        Ok(Settings { max_parents: Some(ParentLimit::AtMost(limit)), ..settings.clone() })
    }

    fn parents_needed(&mut self) -> Result<u32, Failure> {
        let (table, settings) = (self.completed()?, self.settings);
        let dataset = table.dataset();
        let problem = Problem {
            dataset: Some(dataset),
            score: &*settings.score(dataset)?.on(dataset),
            constraints: &settings.constraints(Names(dataset.schema()), GENEROUS_LIMIT)?,
            seed: settings.seed(),
        };
        let left = settings.time_limit()? - self.preliminary.seconds;
        let ((dag, needed), seconds) = self.watcher.watch(self.limits()?, &|_| None, |control| {
            parents_needed(problem, &control.within(left))
        });
        self.preliminary.seconds += seconds;
        self.preliminary.network = Some(dag);
        Ok(needed as u32)
    }
}
