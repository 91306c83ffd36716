//! A set of variables as the bits of a number, for long lists of sets that are searched often.

/// Sets of one size compare in colexicographic order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct VariableSet(u128);

impl VariableSet {
    /// Members are below this.
    pub const CAPACITY: usize = u128::BITS as usize;

    #[inline(always)]
    pub fn toggled(self, variable: usize) -> Self {
        Self(self.0 ^ (1 << variable))
    }

    /// [`Self::CAPACITY`] for the empty set.
    #[inline(always)]
    pub fn lowest(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    #[inline(always)]
    pub fn without_lowest(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }

    /// From the lowest.
    #[inline(always)]
    pub fn members(self) -> impl Iterator<Item = usize> + Clone {
        self.removals().map(|(member, _)| member)
    }

    /// Each member from the lowest, with the set of the others.
    #[inline(always)]
    pub fn removals(self) -> impl Iterator<Item = (usize, Self)> + Clone {
        let mut rest = self;
        std::iter::from_fn(move || {
            let from_member = rest;
            rest = rest.without_lowest();
            let others = Self(self.0 ^ from_member.0 ^ rest.0);
            (from_member.0 != 0).then(|| (from_member.lowest(), others))
        })
    }

    /// Divides ascending `sets`, which agree on the variables from `end` up, by their highest member
    /// below `end`. The highest comes first.
    pub(super) fn by_next_member(
        mut sets: &[Self],
        end: usize,
    ) -> impl Iterator<Item = (usize, &[Self])> {
        let below = u128::MAX >> (Self::CAPACITY - end);
        std::iter::from_fn(move || {
            let member = (sets.last()?.0 & below).ilog2();
            let bit = 1 << member;
            let count = sets.iter().rev().take_while(|set| set.0 & bit != 0).count();
            Some((member as usize, sets.split_off(sets.len() - count..)?))
        })
    }
}
