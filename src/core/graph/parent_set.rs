//! Small sorted sets of variables.

use smallvec::SmallVec;

/// Variables in ascending order, held inline up to a size that learning rarely passes.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ParentSet(SmallVec<[u16; 8]>);

impl ParentSet {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = usize> + Clone + '_ {
        self.0.iter().map(|&variable| usize::from(variable))
    }

    pub fn contains(&self, variable: usize) -> bool {
        self.0.contains(&(variable as u16))
    }

    pub fn is_subset(&self, other: &Self) -> bool {
        self.len() <= other.len() && self.iter().all(|variable| other.contains(variable))
    }

    pub fn insert(&mut self, variable: usize) {
        if let Err(place) = self.0.binary_search(&(variable as u16)) {
            self.0.insert(place, variable as u16);
        }
    }

    pub fn remove(&mut self, variable: usize) {
        self.0.retain(|member| usize::from(*member) != variable);
    }

    /// The set with `variable` removed if present, and added if not.
    pub fn toggled(&self, variable: usize) -> Self {
        let mut set = self.clone();
        if self.contains(variable) {
            set.remove(variable);
        } else {
            set.insert(variable);
        }
        set
    }
}

impl FromIterator<usize> for ParentSet {
    fn from_iter<I: IntoIterator<Item = usize>>(variables: I) -> Self {
        let mut members: SmallVec<_> =
            variables.into_iter().map(|variable| variable as u16).collect();
        members.sort_unstable();
        members.dedup();
        Self(members)
    }
}
