//! The analyses that one job makes, and their work.

use std::collections::BTreeMap;

use dagsmith_core::control::{Control, Halt, Ledger};
use dagsmith_core::graph::ParentSet;
use dagsmith_core::math::Random;
use dagsmith_model::{Analysis, Means, Question, Unknown};

use super::contrast::Values;
use super::report::Effect;
use crate::api::inputs::Names;
use crate::study::REPLICATE_STREAMS;

pub struct Estimate<'a> {
    question: Question<'a>,
    analysis: Result<Analysis<'a>, Unknown>,
    /// By replicate.
    draws: Ledger<BTreeMap<usize, Means>>,
}

impl<'a> Estimate<'a> {
    /// One that has no gaps is done at once.
    pub fn new(question: Question<'a>, lines: &[usize], control: &Control) -> Result<Self, Halt> {
        let this = Self {
            analysis: Analysis::new(question, lines, control)?,
            question,
            draws: Ledger::default(),
        };
        if !this.has_gaps() {
            this.draw(0, 0, control)?;
        }
        Ok(this)
    }

    pub fn has_gaps(&self) -> bool {
        self.analysis.as_ref().is_ok_and(Analysis::has_gaps)
    }

    pub fn draw(&self, replicate: usize, seed: u64, control: &Control) -> Result<(), Halt> {
        if let Ok(analysis) = &self.analysis {
            let random = &mut Random::new(seed, REPLICATE_STREAMS + replicate as u64);
            let means = analysis.means(random, control)?;
            self.draws.update(|draws| draws.insert(replicate, means));
        }
        Ok(())
    }

    pub fn effect(&self, values: &Values) -> Effect {
        let Question { dataset, contrast, adjustment, .. } = self.question;
        let (effect, adjusted) = match &self.analysis {
            Ok(analysis) => {
                let draws = self.draws.read(|draws| Vec::from_iter(draws.values().copied()));
                let is_probability = !self.question.is_number(contrast.outcome);
                (Effect::found(values, analysis, &draws, is_probability), &analysis.adjusted)
            }
            Err(why) => (Effect::unknown(*why), adjustment),
        };
        let passed_over: ParentSet =
            adjustment.iter().filter(|&own| !adjusted.contains(own)).collect();
        let names = Names(dataset.schema());
        Effect { adjustment: names.of(adjusted), passed_over: names.of(&passed_over), ..effect }
    }
}
