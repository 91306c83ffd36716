//! One variable's distribution in each row of a dataset, given all that is known of the others.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::{Dataset, Transform};
use dagsmith_core::graph::ParentSet;
use dagsmith_core::math::Random;
use fixedbitset::FixedBitSet;

use super::completion::gaps_in;
use super::gaussian::JointNormal;
use super::local::Local;
use super::network::Model;
use super::unknowns::{Block, Unknowns, family_of, ln_density, normalize};
use crate::{Belief, Finding, exact_beliefs};

/// Lines in one parallel task.
const CHUNK: usize = 256;
/// A junction tree of up to this size answers a row in some milliseconds.
const MOST_TREE_BYTES: f64 = 4e6;
/// A number's distribution is summed at this many points on either side of its mean, this many deviations apart.
const POINTS: i32 = 24;
const STEP: f64 = 0.25;
/// Where it can only be sampled.
const DRAWS: usize = 200;
const PREDICTION_STREAM: u64 = 5 << 40;

pub struct Predictor<'a> {
    network: &'a Model,
    target: usize,
    transform: &'a Transform,
    /// The target's own family, and its children's.
    families: Vec<&'a Local>,
    blanket: ParentSet,
}

#[derive(Default)]
pub struct Predictions {
    /// Line after line: the probability of each of the target's answers, or its mean in the table's units.
    pub values: Vec<f64>,
    /// The rows whose gaps could only be sampled.
    pub sampled: usize,
}

impl<'a> Predictor<'a> {
    /// `transform` is what was done to the target's numbers.
    pub fn new(network: &'a Model, target: usize, transform: &'a Transform) -> Self {
        let holds_target = |local: &&Local| family_of(local).any(|member| member == target);
        Self {
            network,
            target,
            transform,
            families: network.locals.iter().filter(holds_target).collect(),
            blanket: network.dag.markov_blanket(target),
        }
    }

    /// Gaps are summed out, and so are the values that were `filled` in, which are listed by variable. Every
    /// row takes the same random numbers, so that its prediction does not depend on its place.
    pub fn predict(
        &self,
        dataset: &Dataset,
        filled: &[FixedBitSet],
        seed: u64,
        control: &Control,
    ) -> Result<Predictions, Halt> {
        let random = Random::new(seed, PREDICTION_STREAM);
        let answers = self.network.schema.variables()[self.target].answers().len();
        let _lease = control.memory().lease(24.0 * dataset.lines() as f64 * answers as f64)?;
        let chunks = control.map(dataset.lines().div_ceil(CHUNK), |chunk| {
            let (mut own, mut row) = (Predictions::default(), vec![0.0; dataset.width()]);
            for line in (chunk * CHUNK..dataset.lines()).take(CHUNK) {
                let mut is_unknown = gaps_in(dataset, line);
                is_unknown.iter_mut().zip(filled).for_each(|(own, all)| *own |= all.contains(line));
                self.network.read_row(dataset, line, &mut row);
                let is_exact = if self.network.schema.is_continuous(self.target) {
                    self.mean(&mut row, is_unknown, &random, &mut own.values)
                } else {
                    self.probabilities(&mut row, is_unknown, &random, &mut own.values)
                };
                if !is_exact {
                    own.sampled += dataset.weight(line) as usize;
                }
                if !is_exact || line % 16 == 15 {
                    control.check()?;
                }
            }
            Ok(own)
        })?;
        let sampled = chunks.iter().map(|chunk| chunk.sampled).sum();
        Ok(Predictions { values: chunks.into_iter().flat_map(|own| own.values).collect(), sampled })
    }

    fn is_blanket_known(&self, is_unknown: &[bool]) -> bool {
        !self.blanket.iter().any(|member| is_unknown[member])
    }

    /// Appends to `out`, and returns whether that is exact.
    fn probabilities(
        &self,
        row: &mut [f64],
        mut is_unknown: Vec<bool>,
        random: &Random,
        out: &mut Vec<f64>,
    ) -> bool {
        is_unknown[self.target] = false;
        let (mut settled, mut blocks) = (self.families.clone(), Vec::new());
        if !self.is_blanket_known(&is_unknown) {
            let unknowns = Unknowns::new(self.network, &is_unknown);
            settled.retain(|local| unknowns.is_settled[local.child]);
            blocks = unknowns.blocks;
            blocks
                .retain(|block| block.members.iter().any(|&member| self.blanket.contains(member)));
        }
        let (start, answers) =
            (out.len(), self.network.schema.variables()[self.target].answers().len());
        let is_exact = blocks.iter().all(|block| block.is_enumerable() || block.is_normal());
        if !is_exact && let Some(marginal) = self.by_tree(row, &is_unknown) {
            out.extend(marginal[..answers].iter().copied().map(libm::log));
            normalize(&mut out[start..]);
            return true;
        }
        for state in 0..answers {
            row[self.target] = state as f64;
            let summed_out = |block: &Block| block.ln_likelihood(row, &mut random.clone());
            out.push(blocks.iter().map(summed_out).sum::<f64>() + ln_density(&settled, row));
        }
        // Under maximum likelihood, a row can be impossible in every state.
        out[start..].iter_mut().for_each(|ln_weight| *ln_weight = ln_weight.max(-1e300));
        let largest = out[start..].iter().copied().fold(f64::MIN, f64::max);
        out[start..].iter_mut().for_each(|ln_weight| *ln_weight -= largest);
        normalize(&mut out[start..]);
        is_exact
    }

    /// For rows whose gaps have too many joint states to go through.
    fn by_tree(&self, row: &[f64], is_unknown: &[bool]) -> Option<Vec<f64>> {
        self.network.tree().filter(|tree| tree.bytes() <= MOST_TREE_BYTES)?;
        let finding = |variable: usize| match is_unknown[variable] || variable == self.target {
            true => Finding::Unknown,
            false => Finding::Observed(row[variable]),
        };
        let findings: Vec<Finding> = (0..row.len()).map(finding).collect();
        let beliefs = Control::unlimited(|control| exact_beliefs(self.network, &findings, control));
        match beliefs?.by_variable.swap_remove(self.target) {
            Belief::States(probabilities) => Some(probabilities),
            _ => None,
        }
    }

    /// Appends to `out`, and returns whether that is exact.
    fn mean(
        &self,
        row: &mut [f64],
        mut is_unknown: Vec<bool>,
        random: &Random,
        out: &mut Vec<f64>,
    ) -> bool {
        is_unknown[self.target] = true;
        if self.is_blanket_known(&is_unknown) {
            out.push(self.integrated(&[self.target], &self.families, row));
            return true;
        }
        let blocks = Unknowns::about(self.network, &is_unknown, Some(self.target)).blocks;
        let Some(block) = blocks.iter().find(|block| block.members.contains(&self.target)) else {
            unreachable!("the variable that is wanted is in a block")
        };
        if block.members.len() == 1 || block.is_normal() {
            out.push(self.integrated(&block.members, &block.families, row));
            return true;
        }
        let mut draws = vec![row.to_vec(); DRAWS];
        block.draw(&mut draws, &mut random.clone());
        out.push(
            draws.iter().map(|row| self.original(row[self.target])).sum::<f64>() / DRAWS as f64,
        );
        false
    }

    fn original(&self, standard: f64) -> f64 {
        self.transform.undo(self.network.units[self.target].original(standard))
    }

    /// The linear families make the target normal. The others, in which it must be the only unknown, weigh that.
    fn integrated(&self, unknown: &[usize], families: &[&Local], row: &mut [f64]) -> f64 {
        let joint = JointNormal::new(unknown, families, row);
        let (mean, others) = (row[self.target], families.iter().filter(|local| !local.is_linear()));
        if *self.transform == Transform::Identity && others.clone().next().is_none() {
            return self.original(mean);
        }
        let deviation =
            joint.deviation(unknown.iter().position(|&at| at == self.target).unwrap_or(0));
        let points = (-POINTS..=POINTS).map(|point| STEP * f64::from(point));
        let weigh = |z: f64| {
            row[self.target] = mean + deviation * z;
            ln_density(others.clone(), row) - z * z / 2.0
        };
        let mut weights: Vec<f64> = points.clone().map(weigh).collect();
        normalize(&mut weights);
        points.zip(weights).map(|(z, weight)| weight * self.original(mean + deviation * z)).sum()
    }
}
