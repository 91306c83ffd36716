//! Coordinate descent on the entropy-smoothed Lagrangian dual. It gives nearly optimal multipliers
//! cheaply, so that the LP starts small or is not needed.
//!
//! The dual bound has a maximum over each variable's columns, at whose kinks coordinate descent
//! would stick. Replacing it by T ln Σ exp(value / T), for a temperature T, makes the bound smooth.
//! A column's softmax weight is then proportional to exp(−reduced cost / T), and a multiplier is
//! optimal when those weights meet its row exactly, or it is zero and they leave slack. Changing it
//! rescales the row's weights, as in Sinkhorn's algorithm. The weights also form a fractional
//! solution.
//!
//! Only the multipliers are used: the smoothed value is never taken as a bound.

use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::columns::Columns;
use super::fractional::{FractionalSolution, WeightedFamily};
use super::inequalities::Row;
use super::lagrangian::DualBound;

/// Columns with a reduced cost of more than this many temperatures are left out.
const ACTIVE_RANGE: f64 = 16.0;

/// No multiplier moves by more than this many temperatures, or the columns left out would matter.
const TRUST_REGION: f64 = 6.0;

/// Overshooting each step a little speeds convergence, as in successive over-relaxation.
const OVER_RELAXATION: f64 = 1.55;

/// One member's columns in a row.
#[derive(Clone)]
struct Segment {
    child: usize,
    /// Into `SmoothedDual::entries`.
    entries: Range<usize>,
    /// The entries are the member's columns outside the row, because those are fewer.
    complement: bool,
}

#[derive(Clone)]
struct ScaledRow {
    segments: Range<usize>,
    rhs: f64,
    initial_multiplier: f64,
    /// What the row's weights have been scaled by: exp(−change in the multiplier / T).
    factor: f64,
    /// Keeps the multiplier within the trust region, and not negative.
    factor_range: (f64, f64),
}

#[derive(Clone)]
pub struct SmoothedDual {
    temperature: f64,
    /// The columns taking part, and where each variable's start.
    active: Vec<usize>,
    starts: Vec<usize>,
    /// The softmax weight of each active column, relative to its variable's entry in `totals`.
    weights: Vec<f64>,
    totals: Vec<f64>,
    rows: Vec<ScaledRow>,
    segments: Vec<Segment>,
    /// Indices into `active` and `weights`.
    entries: Vec<u32>,
    /// For the row being updated, each member's weight on its entries.
    masses: Vec<f64>,
    /// In units of about a nanosecond.
    pub work: f64,
}

impl SmoothedDual {
    /// Starts from the multipliers that gave `bound`; the rows are then added one by one.
    pub fn new(
        columns: &Columns,
        unfixed: &FixedBitSet,
        bound: &DualBound,
        temperature: f64,
    ) -> Self {
        let (mut active, mut starts, mut weights, mut totals) =
            (Vec::new(), vec![0], Vec::new(), Vec::new());
        for child in 0..columns.variables() {
            active.extend(columns.of(child).filter(|&column| {
                bound.reduced_costs[column] < ACTIVE_RANGE * temperature && unfixed.contains(column)
            }));
            weights.extend(
                active[starts[child]..]
                    .iter()
                    .map(|&column| libm::exp(-bound.reduced_costs[column] / temperature)),
            );
            totals.push(weights[starts[child]..].iter().sum());
            starts.push(active.len());
        }
        let work = 20.0 * active.len() as f64;
        let (rows, segments, entries, masses) = Default::default();
        Self { temperature, active, starts, weights, totals, rows, segments, entries, masses, work }
    }

    pub fn add_row(&mut self, row: &Row, multiplier: f64) {
        let first = self.segments.len();
        for child in row.members.iter() {
            let own = self.starts[child]..self.starts[child + 1];
            let in_row = |index: usize| row.support.contains(self.active[index]);
            let complement = 2 * own.clone().filter(|&index| in_row(index)).count() > own.len();
            let start = self.entries.len();
            self.work += 4.0 * own.len() as f64;
            self.entries
                .extend(own.filter(|&index| in_row(index) != complement).map(|index| index as u32));
            self.segments.push(Segment { child, entries: start..self.entries.len(), complement });
        }
        let factor_range =
            (libm::exp(-TRUST_REGION), libm::exp(TRUST_REGION.min(multiplier / self.temperature)));
        self.rows.push(ScaledRow {
            segments: first..self.segments.len(),
            rhs: row.inequality.rhs(),
            initial_multiplier: multiplier,
            factor: 1.0,
            factor_range,
        });
    }

    /// Updates every multiplier `sweeps` times, newest row first, normalising the weights after
    /// each sweep.
    pub fn descend(&mut self, sweeps: usize) {
        for _ in 0..sweeps {
            (0..self.rows.len()).rev().for_each(|row| self.update(row));
            for (child, total) in self.totals.iter_mut().enumerate() {
                let own = &mut self.weights[self.starts[child]..self.starts[child + 1]];
                let sum: f64 = own.iter().sum();
                own.iter_mut().for_each(|weight| *weight /= sum);
                *total = 1.0;
            }
        }
        self.work += sweeps as f64
            * (2.0 * self.entries.len() as f64
                + 20.0 * self.segments.len() as f64
                + 2.0 * self.active.len() as f64);
    }

    /// One damped Newton step on the row's multiplier. The row's violation is minus the first
    /// derivative of the smoothed bound, and its variance over T is the second.
    fn update(&mut self, row: usize) {
        let row = &mut self.rows[row];
        let segments = &self.segments[row.segments.clone()];
        let (mut violation, mut variance) = (-row.rhs, 1e-9);
        self.masses.clear();
        for segment in segments {
            let mass: f64 = self.entries[segment.entries.clone()]
                .iter()
                .map(|&entry| self.weights[entry as usize])
                .sum();
            let probability = mass / self.totals[segment.child];
            violation += if segment.complement { 1.0 - probability } else { probability };
            variance += (probability * (1.0 - probability)).abs();
            self.masses.push(mass);
        }
        // (1 − x)/(1 + x) is close to e^(−2x).
        let half_step = (0.5 * OVER_RELAXATION * violation / variance).clamp(-0.7, 0.7);
        let factor = (row.factor * (1.0 - half_step) / (1.0 + half_step))
            .clamp(row.factor_range.0, row.factor_range.1);
        let change = factor / row.factor;
        if (change - 1.0).abs() < 1e-3 {
            return;
        }
        row.factor = factor;
        let inverse = 1.0 / change;
        for (segment, mass) in segments.iter().zip(&self.masses) {
            let change = if segment.complement { inverse } else { change };
            self.entries[segment.entries.clone()]
                .iter()
                .for_each(|&entry| self.weights[entry as usize] *= change);
            self.totals[segment.child] += mass * (change - 1.0);
        }
    }

    pub fn multipliers(&self) -> Vec<f64> {
        let multiplier =
            |row: &ScaledRow| row.initial_multiplier - self.temperature * libm::log(row.factor);
        self.rows
            .iter()
            .map(multiplier)
            .map(|multiplier| if multiplier > 1e-9 * self.temperature { multiplier } else { 0.0 })
            .collect()
    }

    /// In nats. The smoothed bound lies above the LP's by about this times the temperature.
    pub fn entropy(&self) -> f64 {
        -self
            .weights
            .iter()
            .filter(|&&weight| weight > 1e-3)
            .map(|&weight| weight * libm::log(weight))
            .sum::<f64>()
    }

    /// The weights as a fractional solution, without the lightest families.
    pub fn primal<'a>(&self, columns: &Columns<'a>) -> FractionalSolution<'a> {
        let families_of = |child: usize| {
            let own = self.starts[child]..self.starts[child + 1];
            let least = 0.005 * self.weights[own.clone()].iter().copied().fold(0.0, f64::max);
            let kept = own.filter(|&index| self.weights[index] >= least);
            let mut families: Vec<WeightedFamily> = kept
                .map(|index| WeightedFamily {
                    parents: columns.parents(self.active[index]),
                    weight: self.weights[index],
                })
                .collect();
            families.sort_by(|a, b| b.weight.total_cmp(&a.weight));
            families.truncate(64);
            let total: f64 = families.iter().map(|family| family.weight).sum();
            families.iter_mut().for_each(|family| family.weight /= total);
            families
        };
        (0..self.totals.len()).map(families_of).collect()
    }
}
