//! Any score, on a table that knows less than its rows suggest.
//!
//! On completed rows, or corrected correlations, an edge gains about what it would on the rows that its pair is worth,
//! divided by their share. So its price is raised by the same factor, and the whole score is multiplied by the mean share.
//! The extra price depends on the pair alone, so equivalent networks still score the same.

use super::information::Information;
use super::{
    Families, Family, FamilyScores, IndependenceTest, LocalScore, NeighbourScorer, Pruning,
};
use crate::control::{Control, Halt};
use crate::dataset::{Dataset, Shapes, Term};
use crate::graph::{Constraints, ParentSet};

/// For each row, the price of an edge that no row can tell of. Two variables that never meet also pay it as parents of one
/// child, since no row says that they are unrelated. It is more than any parent can gain.
const UNKNOWABLE: f64 = 100.0;

pub struct Discounted<'a> {
    score: Box<dyn LocalScore + 'a>,
    information: Information,
    is_estimated: bool,
    dimensions: Vec<f64>,
    /// What a slope costs beyond its price, from its pair's share of the rows.
    surcharge: Box<dyn Fn(f64) -> f64 + Sync + 'a>,
    unknowable: f64,
    weight: f64,
}

impl<'a> Discounted<'a> {
    pub fn new(
        score: Box<dyn LocalScore + 'a>,
        dataset: &Dataset,
        information: Information,
        surcharge: impl Fn(f64) -> f64 + Sync + 'a,
    ) -> Self {
        Self {
            dimensions: dataset
                .schema()
                .variables()
                .iter()
                .map(|own| own.dimension() as f64)
                .collect(),
            surcharge: Box::new(surcharge),
            unknowable: UNKNOWABLE * dataset.rows() as f64,
            weight: information.mean_share,
            is_estimated: dataset.is_estimated(),
            score,
            information,
        }
    }

    fn discounted(
        &self,
        child: usize,
        parents: impl Iterator<Item = usize> + Clone,
        score: f64,
    ) -> f64 {
        let of_parent = |parent: usize| {
            let apart = parents
                .clone()
                .filter(|&other| other < parent && self.information.never_meet(other, parent));
            let of_edge = match self.information.share(child, parent) {
                0.0 => self.unknowable,
                share => self.dimensions[child] * self.dimensions[parent] * (self.surcharge)(share),
            };
            of_edge + self.unknowable * apart.count() as f64
        };
        self.weight * (score - parents.clone().map(of_parent).sum::<f64>())
    }
}

impl LocalScore for Discounted<'_> {
    fn variables(&self) -> usize {
        self.score.variables()
    }

    fn family(&self, child: usize, parents: &ParentSet) -> f64 {
        self.discounted(child, parents.iter(), self.score.family(child, parents))
    }

    fn is_equivalent(&self) -> bool {
        self.score.is_equivalent()
    }

    fn shapes(&self) -> Option<&Shapes> {
        self.score.shapes()
    }

    fn terms(&self, child: usize, parents: &ParentSet) -> Vec<&Term> {
        self.score.terms(child, parents)
    }

    fn tester(&self) -> Option<Box<dyn IndependenceTest + '_>> {
        self.score.tester()
    }

    fn information(&self) -> Option<&Information> {
        Some(&self.information)
    }

    fn is_estimated(&self) -> bool {
        self.is_estimated
    }

    fn rounding_error(&self) -> f64 {
        self.score.rounding_error()
    }

    fn can_extend(&self, parents: &ParentSet) -> bool {
        self.score.can_extend(parents)
    }

    fn family_cost(&self) -> f64 {
        self.score.family_cost()
    }

    fn neighbourhood_cost(&self) -> f64 {
        self.score.neighbourhood_cost()
    }

    fn neighbour_scorers(
        &self,
        control: &Control,
    ) -> Result<Vec<Box<dyn NeighbourScorer + '_>>, Halt> {
        let scorers = self.score.neighbour_scorers(control)?.into_iter();
        Ok(scorers.map(|plain| Box::new(Through { plain, by: self }) as _).collect())
    }

    fn family_scores(&self, control: &Control) -> Result<Box<dyn FamilyScores + '_>, Halt> {
        Ok(Box::new(Through { plain: self.score.family_scores(control)?, by: self }))
    }
}

/// One of the plain score's fast paths, with its results discounted.
struct Through<'a, T: ?Sized> {
    by: &'a Discounted<'a>,
    plain: Box<T>,
}

impl NeighbourScorer for Through<'_, dyn NeighbourScorer + '_> {
    fn neighbours(
        &mut self,
        child: usize,
        parents: &ParentSet,
        additions: &[usize],
        visit: &mut dyn FnMut(usize, f64),
    ) -> f64 {
        let own = self.plain.neighbours(child, parents, additions, &mut |toggled, score| {
            visit(toggled, self.by.discounted(child, parents.toggled(toggled).iter(), score))
        });
        self.by.discounted(child, parents.iter(), own)
    }
}

impl FamilyScores for Through<'_, dyn FamilyScores + '_> {
    fn cost_to(&self, max_parents: usize) -> f64 {
        self.plain.cost_to(max_parents)
    }

    fn bytes_to(&self, max_parents: usize) -> f64 {
        self.plain.bytes_to(max_parents)
    }

    fn raise_to(&mut self, max_parents: usize, control: &Control) -> Result<(), Halt> {
        self.plain.raise_to(max_parents, control)
    }

    fn rewind(&mut self) {
        self.plain.rewind();
    }

    /// While no surcharge is negative, what the plain score prunes stays pruned.
    fn families(
        &self,
        constraints: &Constraints,
        pruning: Pruning,
        control: &Control,
    ) -> Result<Families, Halt> {
        let plain = match pruning {
            Pruning::Subsets { slack } => Pruning::Subsets { slack: slack / self.by.weight },
            Pruning::None => pruning,
        };
        let mut families = self.plain.families(constraints, plain, control)?;
        for (child, list) in families.lists.iter_mut().enumerate() {
            for Family { score, parents } in list {
                *score = self.by.discounted(child, parents.iter(), *score);
            }
        }
        if pruning == Pruning::None {
            return Ok(families);
        }
        let list_of = |child: usize| families.lists[child].iter().cloned();
        Families::pruned(list_of, constraints, pruning.margin(self.by.rounding_error()), control)
    }
}
