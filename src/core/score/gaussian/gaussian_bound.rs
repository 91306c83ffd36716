//! The bound on supersets for a Gaussian log-likelihood that pays at least a fixed price for each slope.

use std::ops::Range;

use super::determinants::Determinants;
use super::set_values::SetFunction;
use super::term_gains::Scratch;
use crate::control::{Control, Halt};
use crate::count::VariableSet;
use crate::score::{Penalty, SupersetBound, Widths};

/// Where a column has less than this share of its variance to itself, a saturated fit is nearly
/// unbounded, and mostly rounding error.
const LEAST_RESIDUAL: f64 = 1e-6;

/// The saturated fits take time as the cube of the columns.
const MOST_COLUMNS: usize = 300;

/// Sets in one parallel task.
const PART: usize = 4096;

pub struct GaussianBound<'a> {
    function: &'a SetFunction,
    ranking: Vec<usize>,
    penalty: Penalty,
    saturated: Vec<f64>,
    is_symmetric: bool,
}

impl<'a> GaussianBound<'a> {
    /// `None` if it is not worth having under this limit.
    pub fn new(
        function: &'a SetFunction,
        per_slope: f64,
        max_parents: usize,
        is_symmetric: bool,
    ) -> Option<Self> {
        let (covariance, n) = (&function.covariance, function.offsets.len());
        let is_too_large = n > VariableSet::CAPACITY || covariance.deviations.len() > MOST_COLUMNS;
        if is_too_large || covariance.least_residual < LEAST_RESIDUAL {
            return None;
        }
        let widths: Vec<f64> =
            (0..n).map(|variable| covariance.columns(variable).len() as f64).collect();
        let prices = widths.iter().map(|columns| per_slope * columns).collect();
        let penalty = Penalty { prices, widths, kind: Widths::Add };
        let mut bound = Self {
            function,
            ranking: (0..n).collect(),
            penalty,
            saturated: Vec::new(),
            is_symmetric,
        };
        let set = &mut function.determinants();
        bound.push_saturated_fits(0..n, set);
        if let Some(gains) = &function.gains {
            bound
                .saturated
                .iter_mut()
                .enumerate()
                .for_each(|(child, fit)| *fit += gains.most_gain(child));
        }
        let alone: Vec<f64> = (0..n).map(|child| bound.fit(child, set)).collect();
        let headroom = |child: usize| bound.saturated[child] - alone[child];
        bound.penalty.is_worth_bounding(max_parents, headroom).then_some(bound)
    }

    fn fit(&self, child: usize, parents: &mut Determinants) -> f64 {
        let (function, alone) =
            (self.function, self.function.determinants().of_family(child, [].into_iter()));
        let ln_residual = parents.with(child).1 - parents.total().1;
        function.family(child, alone)
            + function.covariance.rows as f64 / 2.0 * (alone[1].1 - ln_residual)
    }

    /// `others` holds all the variables outside `children`. Halving shares them between variables.
    fn push_saturated_fits(&mut self, children: Range<usize>, others: &mut Determinants) {
        if children.len() == 1 {
            return self.saturated.push(self.fit(children.start, others));
        }
        let middle = children.start + children.len() / 2;
        let (low, high) = (children.start..middle, middle..children.end);
        for (half, rest) in [(low.clone(), high.clone()), (high, low)] {
            rest.clone().for_each(|variable| others.push(variable));
            self.push_saturated_fits(half, others);
            rest.for_each(|_| others.pop());
        }
    }
}

impl SupersetBound for GaussianBound<'_> {
    fn ranking(&self) -> &[usize] {
        &self.ranking
    }

    fn penalty(&self) -> &Penalty {
        &self.penalty
    }

    fn saturated_fits(&self) -> &[f64] {
        &self.saturated
    }

    fn is_symmetric(&self) -> bool {
        self.is_symmetric
    }

    fn gain(&self, child: usize, parents: VariableSet) -> f64 {
        self.function.gain(child, parents.members(), &mut Scratch::default())
    }

    fn values(&self, sets: &[VariableSet], control: &Control) -> Result<Vec<f64>, Halt> {
        let function = self.function;
        if sets == [VariableSet::default()] {
            return Ok(vec![function.value((0, 0.0))]);
        }
        let parts: Vec<_> = sets.chunks(PART).collect();
        let mut stacks = control.per_thread(|| function.determinants());
        let values = control.map_with(&mut stacks, parts.len(), |stack, index| {
            let (mut values, mut held) = (Vec::new(), Vec::new());
            stack.clear();
            for siblings in parts[index].chunk_by(|a, b| a.without_lowest() == b.without_lowest()) {
                let mut shared: Vec<usize> = siblings[0].without_lowest().members().collect();
                shared.reverse();
                let same = held.iter().zip(&shared).take_while(|(held, next)| held == next).count();
                held[same..].iter().for_each(|_| stack.pop());
                shared[same..].iter().for_each(|&member| stack.push_before(member, member + 1));
                held = shared;
                values.extend(siblings.iter().map(|set| {
                    let offsets: f64 = set.members().map(|member| function.offsets[member]).sum();
                    function.value(stack.with(set.lowest())) + offsets
                }));
            }
            Ok(values)
        })?;
        Ok(values.concat())
    }

    fn cost(&self, sets: &[VariableSet]) -> f64 {
        let width = self.function.covariance.deviations.len() as f64 / self.ranking.len() as f64;
        let size = sets.first().map_or(0, |set| set.members().count());
        sets.len() as f64
            * (40.0 + 20.0 * width * width + size as f64 * self.function.gain_cost(size))
    }
}
