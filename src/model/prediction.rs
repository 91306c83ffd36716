//! One variable's distribution in each row of a dataset, given all that is known of the others.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::{Dataset, Transform};
use dagsmith_core::graph::ParentSet;
use dagsmith_core::math::Random;
use fixedbitset::FixedBitSet;

use super::gaussian::JointNormal;
use super::local::Local;
use super::network::Model;
use super::quadrature::Quadrature;
use super::unknowns::{Block, Unknowns, family_of, ln_density, normalize};
use crate::{Belief, Finding, exact_beliefs};

/// Lines in one parallel task.
const CHUNK: usize = 256;
/// A junction tree of up to this size answers a row in some milliseconds.
const MOST_TREE_BYTES: f64 = 4e6;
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
    /// The rows in which an outlier was taken as unknown.
    pub with_outliers: usize,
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
    ///
    /// So are outliers. `None` stands for new rows, which are taken at their word unless the table itself had
    /// outliers in that column.
    pub fn predict(
        &self,
        dataset: &Dataset,
        filled: Option<&[FixedBitSet]>,
        seed: u64,
        control: &Control,
    ) -> Result<Predictions, Halt> {
        let random = Random::new(seed, PREDICTION_STREAM);
        let answers = self.network.schema.variables()[self.target].answers().len();
        let _lease = control.memory().lease(24.0 * dataset.lines() as f64 * answers as f64)?;
        let chunks = control.map(dataset.lines().div_ceil(CHUNK), |chunk| {
            let (mut own, mut row) = (Predictions::default(), vec![0.0; dataset.width()]);
            for line in (chunk * CHUNK..dataset.lines()).take(CHUNK) {
                let mut is_unknown = self.network.unknown_in(dataset, line);
                let mut has_outlier = false;
                for (variable, is_unknown) in is_unknown.iter_mut().enumerate() {
                    if *is_unknown && !dataset.values(variable).gaps.contains(line) {
                        *is_unknown =
                            filled.is_some() || self.network.codings[variable].has_outliers;
                        has_outlier |= *is_unknown && self.blanket.contains(variable);
                    }
                    *is_unknown |= filled.is_some_and(|all| all[variable].contains(line));
                }
                own.with_outliers += usize::from(has_outlier);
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
        let with_outliers = chunks.iter().map(|chunk| chunk.with_outliers).sum();
        let values = chunks.into_iter().flat_map(|own| own.values).collect();
        Ok(Predictions { values, sampled, with_outliers })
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
        let is_exact = blocks.iter().all(Block::is_exact);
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
        out.push(self.mean_of(draws.iter().map(|row| (row[self.target], 1.0 / DRAWS as f64))));
        false
    }

    /// Of weighted values in standard units.
    fn mean_of(&self, values: impl Iterator<Item = (f64, f64)>) -> f64 {
        let coding = &self.network.codings[self.target];
        let original = |standard: f64| self.transform.undo(coding.normalizer.original(standard));
        let mean = values.map(|(value, weight)| weight * original(value)).sum();
        if *self.transform == Transform::Identity { coding.bounded(mean) } else { mean }
    }

    /// The unknowns must be jointly normal, or the target alone.
    fn integrated(&self, unknown: &[usize], families: &[&Local], row: &mut [f64]) -> f64 {
        if !families.iter().all(|local| local.is_linear_in(unknown)) {
            return self.mean_of(Quadrature::new(self.target, families, row).points.into_iter());
        }
        let joint = JointNormal::new(unknown, families, row);
        let mean = row[self.target];
        if *self.transform == Transform::Identity
            && self.network.normalizer(self.target).logarithm.is_none()
        {
            return self.mean_of([(mean, 1.0)].into_iter());
        }
        let deviation =
            joint.deviation(unknown.iter().position(|&at| at == self.target).unwrap_or(0));
        self.mean_of(Quadrature::of_normal(mean, deviation))
    }
}
