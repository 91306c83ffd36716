//! What a network says of the unknown cells of one row.
//!
//! Given the known cells, the unknowns fall into *blocks* that are independent of each other. A block
//! of a few categories is enumerated, one of numbers with straight relations is jointly normal, and any other
//! single number is summed over a grid. The rest are sampled.

use dagsmith_core::math::{Random, ln_sum_exp};

use super::gaussian::JointNormal;
use super::local::Local;
use super::network::Model;
use super::quadrature::Quadrature;

/// A block with more joint states than this is sampled.
const MOST_ENUMERATED: f64 = 4096.0;
/// Gibbs sweeps before the first draw. Each further draw takes one more.
const BURN_IN: usize = 20;
/// Weighted draws for the likelihood of a sampled block.
const LIKELIHOOD_DRAWS: usize = 300;

pub struct Unknowns<'a> {
    pub blocks: Vec<Block<'a>>,
    /// Those with no known descendant, parents first. They say nothing of the other cells.
    pub barren: Vec<usize>,
    /// For each variable, whether its family is wholly known.
    pub is_settled: Vec<bool>,
}

pub struct Block<'a> {
    network: &'a Model,
    /// Parents first.
    pub members: Vec<usize>,
    /// Every family that holds a member, barren ones aside.
    pub families: Vec<&'a Local>,
}

pub fn family_of(local: &Local) -> impl Iterator<Item = usize> + '_ {
    local.design.parents.iter().map(|parent| parent.variable).chain([local.child])
}

impl<'a> Unknowns<'a> {
    pub fn new(network: &'a Model, is_unknown: &[bool]) -> Self {
        Self::about(network, is_unknown, None)
    }

    /// The unknown that is `wanted` is in a block, even if it has no known descendant.
    pub fn about(network: &'a Model, is_unknown: &[bool], wanted: Option<usize>) -> Self {
        let order = network.dag.topological_order();
        let mut is_barren = is_unknown.to_vec();
        for &variable in order.iter().rev().filter(|&&variable| is_unknown[variable]) {
            is_barren[variable] = Some(variable) != wanted
                && network.children[variable].iter().all(|&child| is_barren[child]);
        }
        let mut is_settled: Vec<bool> = is_barren.iter().map(|barren| !barren).collect();
        let (mut block_of, mut blocks) = (vec![None; order.len()], Vec::<Block>::new());
        for &first in order.iter().filter(|&&variable| is_unknown[variable] && !is_barren[variable])
        {
            let mut open = if block_of[first].is_none() { vec![first] } else { Vec::new() };
            let block = *block_of[first].get_or_insert(blocks.len());
            blocks.extend(open.first().map(|_| Block {
                network,
                members: Vec::new(),
                families: Vec::new(),
            }));
            while let Some(member) = open.pop() {
                for &child in network.children[member].iter().chain([&member]) {
                    if !std::mem::take(&mut is_settled[child]) {
                        continue;
                    }
                    let local = &network.locals[child];
                    blocks[block].families.push(local);
                    let unknown = family_of(local).filter(|&other| is_unknown[other]);
                    open.extend(unknown.filter(|&other| block_of[other].replace(block).is_none()));
                }
            }
            blocks[block].members.push(first);
        }
        let barren = order.iter().copied().filter(|&variable| is_barren[variable]).collect();
        Self { blocks, barren, is_settled }
    }
}

pub fn ln_density<'a>(families: impl IntoIterator<Item = &'a &'a Local>, row: &[f64]) -> f64 {
    families.into_iter().map(|local| local.ln_density(row)).sum()
}

/// Turns logarithms of weights into probabilities.
pub fn normalize(weights: &mut [f64]) {
    let total = ln_sum_exp(weights.iter().copied());
    weights.iter_mut().for_each(|weight| *weight = libm::exp(*weight - total));
}

impl Block<'_> {
    fn arity(&self, member: usize) -> usize {
        self.network.locals[member].arity
    }

    pub fn is_enumerable(&self) -> bool {
        let schema = &self.network.schema;
        !self.members.iter().any(|&member| schema.is_continuous(member))
            && schema.configurations(self.members.iter().copied()) <= MOST_ENUMERATED
    }

    pub fn is_normal(&self) -> bool {
        // Each member is the child of one of them, so all members are then numbers.
        self.families.iter().all(|local| local.is_linear_in(&self.members))
    }

    /// Its member, if it is of one number.
    pub fn only_number(&self) -> Option<usize> {
        let [only] = self.members[..] else { return None };
        self.network.schema.is_continuous(only).then_some(only)
    }

    /// Whether its members are summed out, and not sampled.
    pub fn is_exact(&self) -> bool {
        self.is_enumerable() || self.is_normal() || self.only_number().is_some()
    }

    /// The families' log density in each joint state of the members, the last changing fastest. A
    /// family is evaluated as soon as its members are set.
    fn enumerate(&self, row: &mut [f64]) -> Vec<f64> {
        let mut due = vec![Vec::new(); self.members.len()];
        for &local in &self.families {
            let last =
                self.members.iter().rposition(|&member| family_of(local).any(|own| own == member));
            due[last.unwrap_or(0)].push(local);
        }
        let mut densities = Vec::new();
        self.enumerate_from(0, 0.0, &due, row, &mut densities);
        densities
    }

    fn enumerate_from(
        &self,
        depth: usize,
        sum: f64,
        due: &[Vec<&Local>],
        row: &mut [f64],
        out: &mut Vec<f64>,
    ) {
        let Some(&member) = self.members.get(depth) else { return out.push(sum) };
        for state in 0..self.arity(member) {
            row[member] = state as f64;
            self.enumerate_from(depth + 1, sum + ln_density(&due[depth], row), due, row, out);
        }
    }

    /// The families' density in `row`, with the members summed out.
    pub fn ln_likelihood(&self, row: &mut [f64], random: &mut Random) -> f64 {
        if self.is_enumerable() {
            return ln_sum_exp(self.enumerate(row).into_iter());
        } else if self.is_normal() {
            let joint = JointNormal::new(&self.members, &self.families, row);
            return ln_density(&self.families, row) - joint.ln_peak();
        } else if let Some(only) = self.only_number() {
            return Quadrature::new(only, &self.families, row).ln_total;
        }
        let known = || self.families.iter().filter(|local| !self.members.contains(&local.child));
        let weight = |_| {
            self.draw_forward(row, random);
            ln_density(known(), row)
        };
        let weights: Vec<f64> = (0..LIKELIHOOD_DRAWS).map(weight).collect();
        ln_sum_exp(weights.into_iter()) - libm::log(LIKELIHOOD_DRAWS as f64)
    }

    fn draw_forward(&self, row: &mut [f64], random: &mut Random) {
        self.members
            .iter()
            .for_each(|&member| row[member] = self.network.locals[member].draw(row, random));
    }

    /// Sets the members in each of `rows`, which agree on the known cells, to a draw given those.
    pub fn draw(&self, rows: &mut [Vec<f64>], random: &mut Random) {
        if self.is_enumerable() {
            self.draw_states(rows, random);
        } else if self.is_normal() {
            self.draw_numbers(rows, random);
        } else if let Some(only) = self.only_number() {
            let (grid, offset) =
                (Quadrature::new(only, &self.families, &mut rows[0]), random.unit());
            for (step, copy) in random.permutation(rows.len()).into_iter().enumerate() {
                rows[copy][only] = grid.quantile((step as f64 + offset) / rows.len() as f64);
            }
        } else {
            let mut row = rows[0].clone();
            self.draw_forward(&mut row, random);
            (0..BURN_IN).for_each(|_| self.sweep(&mut row, random));
            for copy in rows {
                self.sweep(&mut row, random);
                self.members.iter().for_each(|&member| copy[member] = row[member]);
            }
        }
    }

    /// At evenly spaced points of the cumulative distribution, so that the draws' counts are as near
    /// to the expected ones as whole numbers can be.
    fn draw_states(&self, rows: &mut [Vec<f64>], random: &mut Random) {
        let mut probabilities = self.enumerate(&mut rows[0]);
        normalize(&mut probabilities);
        let (offset, mut cell, mut below) = (random.unit(), 0, probabilities[0]);
        for (step, copy) in random.permutation(rows.len()).into_iter().enumerate() {
            while below <= (step as f64 + offset) / rows.len() as f64
                && cell + 1 < probabilities.len()
            {
                cell += 1;
                below += probabilities[cell];
            }
            self.members.iter().rev().fold(cell, |rest, &member| {
                rows[copy][member] = (rest % self.arity(member)) as f64;
                rest / self.arity(member)
            });
        }
    }

    /// In pairs on either side of the mean, so that the draws' mean is the expected one.
    fn draw_numbers(&self, rows: &mut [Vec<f64>], random: &mut Random) {
        let joint = JointNormal::new(&self.members, &self.families, &mut rows[0]);
        for pair in random.permutation(rows.len()).chunks(2) {
            let mut drawn: Vec<f64> = self.members.iter().map(|_| random.normal()).collect();
            joint.draw(&mut drawn);
            for ((&member, value), mean) in self.members.iter().zip(drawn).zip(&joint.means) {
                pair.iter()
                    .zip([value, 2.0 * mean - value])
                    .for_each(|(&copy, x)| rows[copy][member] = x);
            }
        }
    }

    /// Draws each category given all else, and then the numbers: all at once if each is straight in the others.
    fn sweep(&self, row: &mut [f64], random: &mut Random) {
        let (numbers, categories): (Vec<usize>, Vec<usize>) =
            self.members.iter().partition(|&&member| self.network.schema.is_continuous(member));
        for member in categories {
            let holds = |local: &&Local| family_of(local).any(|own| own == member);
            let around: Vec<&Local> = self.families.iter().copied().filter(holds).collect();
            let weight = |state: usize| {
                row[member] = state as f64;
                ln_density(&around, row)
            };
            let mut weights: Vec<f64> = (0..self.arity(member)).map(weight).collect();
            normalize(&mut weights);
            row[member] = random.weighted(weights.into_iter()) as f64;
        }
        let is_straight = |&number: &usize| self.network.locals[number].is_linear_in(&numbers);
        let at_once = if numbers.iter().all(is_straight) { numbers.len().max(1) } else { 1 };
        numbers.chunks(at_once).for_each(|some| self.propose(some, row, random));
    }

    /// Proposes some numbers from the families that are linear in them, for the others to accept or refuse by the rule of
    /// Metropolis and Hastings.
    fn propose(&self, numbers: &[usize], row: &mut [f64], random: &mut Random) {
        let holds = |local: &&Local| family_of(local).any(|own| numbers.contains(&own));
        let around: Vec<&Local> = self.families.iter().copied().filter(holds).collect();
        let fit = |row: &[f64]| {
            ln_density(around.iter().filter(|local| !local.is_linear_in(numbers)), row)
        };
        let set = |row: &mut [f64], values: &[f64]| {
            numbers.iter().zip(values).for_each(|(&at, &x)| row[at] = x)
        };
        let (before, held): (f64, Vec<f64>) =
            (fit(row), numbers.iter().map(|&at| row[at]).collect());
        let mut proposed: Vec<f64> = numbers.iter().map(|_| random.normal()).collect();
        JointNormal::new(numbers, &around, row).draw(&mut proposed);
        set(row, &proposed);
        if random.unit() >= libm::exp(fit(row) - before) {
            set(row, &held);
        }
    }
}
