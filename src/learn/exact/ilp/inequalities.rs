//! The inequalities of the program. All have 0/1 coefficients and the form Σ x ≤ rhs: of some
//! variables, the *members*, at most `rhs` may take a family of some kind.

use dagsmith_core::graph::ParentSet;
use fixedbitset::FixedBitSet;

use super::columns::Columns;
use super::fractional::FractionalSolution;

/// Smaller violations are not worth a row.
pub const LEAST_VIOLATION: f64 = 0.02;

/// A sum of columns that is 0 or 1 in every DAG, and so can be branched on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Indicator {
    /// An arc either way. Markov-equivalent networks agree on these, so they make better branches.
    Edge(usize, usize),
    /// From the first to the second.
    Arc(usize, usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Inequality {
    /// The cluster constraint (Jaakkola et al., 2010): some member has no parent among the members,
    /// namely the first in a topological order.
    Cluster(ParentSet),
    /// The inequality of a uniform matroid with parallel elements (Studený, 2015). `classes` gives
    /// each member's parallel class as one bit; there must be at least `rank` classes. A member is
    /// in the span of its parents if one is in its own class or they meet `rank` classes. At least
    /// `rank` members are not: in a topological order, the first of each of the first `rank` classes.
    /// These include the k-cluster and "4B" inequalities of Cussens et al. (2017).
    Matroid { members: ParentSet, classes: Vec<u8>, rank: usize },
    /// A branching decision. A present edge is written as "at most one of the two lacks the other
    /// as a parent". The other three cases have a right-hand side of zero.
    Branch { indicator: Indicator, present: bool },
}

impl Inequality {
    /// The variables whose columns can have a nonzero coefficient.
    pub fn members(&self) -> ParentSet {
        match *self {
            Self::Cluster(ref members) | Self::Matroid { ref members, .. } => members.clone(),
            Self::Branch { indicator: Indicator::Edge(a, b), .. } => [a, b].into_iter().collect(),
            Self::Branch { indicator: Indicator::Arc(_, to), .. } => [to].into_iter().collect(),
        }
    }

    /// A test of whether a member's family has coefficient 1. A cluster is the case of one class
    /// and rank 1, and so is a branch, with the test inverted if the arc or edge is present.
    pub fn coefficients(&self, variables: usize) -> impl Fn(usize, &ParentSet) -> bool + use<> {
        let mut class_of = vec![0u8; variables];
        let (mut rank, mut inverted) = (1, false);
        match self {
            Self::Cluster(members) => members.iter().for_each(|member| class_of[member] = 1),
            Self::Matroid { members, classes, rank: own } => {
                members.iter().zip(classes).for_each(|(member, &class)| class_of[member] = class);
                rank = *own as u32;
            }
            &Self::Branch { indicator: Indicator::Edge(a, b) | Indicator::Arc(a, b), present } => {
                (class_of[a], class_of[b], inverted) = (1, 1, present)
            }
        }
        move |child, parents| {
            let reached = parents.iter().fold(0, |all, parent| all | class_of[parent]);
            ((reached.count_ones() >= rank) | (reached & class_of[child] != 0)) != inverted
        }
    }

    pub fn rhs(&self) -> f64 {
        match self {
            Self::Cluster(members) => (members.len() - 1) as f64,
            Self::Matroid { members, rank, .. } => (members.len() - rank) as f64,
            Self::Branch { indicator: Indicator::Edge(..), present: true } => 1.0,
            Self::Branch { .. } => 0.0,
        }
    }

    /// The left-hand side at `solution` less the right: positive if the inequality is violated.
    pub fn violation(&self, solution: &FractionalSolution) -> f64 {
        let coefficient = &self.coefficients(solution.len());
        let in_support = |child: usize| {
            solution[child].iter().filter(move |family| coefficient(child, family.parents))
        };
        self.members().iter().flat_map(in_support).map(|family| family.weight).sum::<f64>()
            - self.rhs()
    }
}

/// An inequality written out over the columns.
pub struct Row {
    pub inequality: Inequality,
    pub members: ParentSet,
    /// The columns with coefficient 1.
    pub support: FixedBitSet,
}

impl Row {
    /// Only `unfixed` columns are written: a row is used in one node and its descendants, where the
    /// fixed ones stay zero.
    pub fn new(inequality: Inequality, columns: &Columns, unfixed: &FixedBitSet) -> Self {
        let members = inequality.members();
        let mut support = FixedBitSet::with_capacity(columns.count());
        let coefficient = inequality.coefficients(columns.variables());
        let (words, unfixed) = (support.as_mut_slice(), unfixed.as_slice());
        const BITS: usize = usize::BITS as usize;
        for child in members.iter() {
            let (own, families) = (columns.of(child), columns.candidates.of(child));
            for word in own.start / BITS..own.end.div_ceil(BITS) {
                let mut rest = unfixed[word];
                while rest != 0 {
                    let bit = rest.trailing_zeros() as usize;
                    rest &= rest - 1;
                    if let Some(family) = families.get((word * BITS + bit).wrapping_sub(own.start))
                    {
                        words[word] |= usize::from(coefficient(child, &family.parents)) << bit;
                    }
                }
            }
        }
        Self { inequality, members, support }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use dagsmith_core::graph::Dag;

    #[test]
    fn every_dag_on_four_variables_obeys_every_cut_and_some_dag_meets_it() {
        let pairs: Vec<_> =
            (0..4).flat_map(|a| (0..4).map(move |b| (a, b))).filter(|(a, b)| a != b).collect();
        let arcs_of = |bits: usize| {
            pairs
                .iter()
                .enumerate()
                .filter(move |(place, _)| bits >> place & 1 == 1)
                .map(|(_, &arc)| arc)
        };
        let dags: Vec<Dag> =
            (0..1 << 12).filter_map(|bits| Dag::from_arcs(4, arcs_of(bits)).ok()).collect();
        assert_eq!(dags.len(), 543);
        let matroids = [([1, 2, 4, 8], 2), ([1, 2, 4, 8], 3), ([1, 2, 2, 4], 2), ([1, 1, 2, 4], 3)];
        let matroids = matroids.map(|(classes, rank)| Inequality::Matroid {
            members: (0..4).collect(),
            classes: classes.into(),
            rank,
        });
        let cuts = matroids.into_iter().chain([Inequality::Cluster((0..4).collect())]);
        for cut in cuts {
            let most = dags
                .iter()
                .map(|dag| {
                    (0..4).filter(|&child| cut.coefficients(4)(child, dag.parents(child))).count()
                })
                .max();
            assert_eq!(most, Some(cut.rhs() as usize), "{cut:?}");
        }
    }
}
