//! The bounds that close a family and all its supersets.

use super::frontier::CLOSED;
use super::scored_sets::{Cursor, ScoredSets};
use crate::count::VariableSet;
use crate::graph::{Constraints, ParentSet};
use crate::score::{Penalty, SupersetBound};

pub struct Rules<'a> {
    pub bound: Box<dyn SupersetBound + 'a>,
    pub penalty: Penalty,
    saturated: Vec<f64>,
    /// Their parent limit plays no part.
    pub constraints: Constraints,
    /// A family is needed only if it leads its best subset by more than this.
    pub margin: f64,
    /// Whether a variable is a required parent of any other.
    is_required: Vec<bool>,
    /// The variable that adds least to a penalty.
    narrowest: usize,
}

impl<'a> Rules<'a> {
    pub fn new(bound: Box<dyn SupersetBound + 'a>, constraints: Constraints, margin: f64) -> Self {
        let (penalty, saturated) = (bound.penalty().clone(), bound.saturated_fits().to_vec());
        let is_required = |&variable: &usize| {
            constraints.required().parent_sets().iter().any(|parents| parents.contains(variable))
        };
        let is_required = bound.ranking().iter().map(is_required).collect();
        let narrowest = penalty.by_width()[0];
        Self { bound, penalty, saturated, constraints, margin, is_required, narrowest }
    }

    /// The penalty bound (de Campos and Ji, 2011): parents of this width or more would not beat `best`
    /// even with a saturated fit.
    #[inline(always)]
    fn is_too_wide(&self, child: usize, width: f64, best: f64) -> bool {
        self.saturated[child] - self.penalty.prices[child] * width <= best + self.margin
    }

    #[inline]
    pub fn close_by_penalty(&self, set: VariableSet, best: &mut [f64]) {
        let width = self.penalty.width(set);
        for (child, best) in set.members().zip(best) {
            let is_too_wide = self.is_too_wide(child, self.penalty.without(width, child), *best);
            *best = if is_too_wide { CLOSED } else { *best };
        }
    }

    /// Whether the penalty bound leaves room for one more parent.
    #[inline]
    pub fn can_extend(&self, child: usize, parents: VariableSet, best: f64) -> bool {
        !self.is_too_wide(
            child,
            self.penalty.with(self.penalty.width(parents), self.narrowest),
            best,
        )
    }

    /// Over the variables' own numbers. `None` unless it holds the required parents and more.
    pub fn admitted(&self, child: usize, parents: VariableSet) -> Option<(usize, ParentSet)> {
        let ranking = self.bound.ranking();
        let parents: ParentSet = parents.members().map(|member| ranking[member]).collect();
        let required = self.constraints.required().parents(ranking[child]);
        (required.is_subset(&parents) && required.len() < parents.len())
            .then_some((ranking[child], parents))
    }

    /// Closes the family of a pair that is a forbidden arc.
    pub fn close_forbidden(&self, pair: VariableSet, best: &mut [f64]) {
        let ranking = self.bound.ranking();
        for ((child, parent), best) in pair.removals().zip(best) {
            let is_allowed = self.constraints.allows(ranking[parent.lowest()], ranking[child]);
            *best = if is_allowed { *best } else { CLOSED };
        }
    }

    /// The entropy bound (de Campos et al., 2018). A parent that the others nearly determine can add
    /// no more to any child's fit than all variables add to its own. Returns the price from which that
    /// does not pay for the parent's width, so that a child does better without it.
    ///
    /// `cursors` search `smaller`, the sets with one member fewer than `parents`.
    pub fn break_even_price(
        &self,
        (parents, value): (VariableSet, f64),
        smaller: &ScoredSets,
        cursors: &mut [Cursor],
    ) -> f64 {
        let Self { penalty, saturated, .. } = self;
        let (width, mut least) = (penalty.width(parents), f64::INFINITY);
        for ((parent, others), cursor) in parents.removals().zip(cursors) {
            let Some(index) = cursor.find(others).filter(|_| !self.is_required[parent]) else {
                continue;
            };
            let narrower = penalty.without(width, parent);
            let fit = value - smaller.values[index] + penalty.prices[parent] * narrower;
            let price = (saturated[parent] - fit - self.margin) / (width - narrower);
            least = if price < least { price } else { least };
        }
        least
    }
}
