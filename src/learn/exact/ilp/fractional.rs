//! Fractional solutions, which come from the LP or from the smoothed dual. They guide separation,
//! rounding and branching; no bound depends on them.

use dagsmith_core::graph::ParentSet;

/// A column with a nonzero value in a fractional solution.
#[derive(Clone, Copy)]
pub struct WeightedFamily<'a> {
    pub parents: &'a ParentSet,
    pub weight: f64,
}

/// For each variable, its families with nonzero weight, heaviest first.
pub type FractionalSolution<'a> = Vec<Vec<WeightedFamily<'a>>>;

/// The families of a fractional solution in one list, with their children.
pub struct SupportGraph<'a> {
    pub families: Vec<(usize, WeightedFamily<'a>)>,
    /// Where each child's families start.
    starts: Vec<usize>,
    /// For each variable, the families that have it as a parent.
    pub uses: Vec<Vec<usize>>,
}

impl<'a> SupportGraph<'a> {
    pub fn new(solution: &FractionalSolution<'a>) -> Self {
        let mut this =
            Self { families: Vec::new(), starts: vec![0], uses: vec![Vec::new(); solution.len()] };
        for (child, own) in solution.iter().enumerate() {
            for &family in own {
                family
                    .parents
                    .iter()
                    .for_each(|parent| this.uses[parent].push(this.families.len()));
                this.families.push((child, family));
            }
            this.starts.push(this.families.len());
        }
        this
    }

    pub fn of(&self, child: usize) -> std::ops::Range<usize> {
        self.starts[child]..self.starts[child + 1]
    }
}
