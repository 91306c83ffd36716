//! The families of all variables, numbered in one run as the columns of the program.

use std::ops::Range;

use dagsmith_core::graph::ParentSet;
use dagsmith_core::score::Candidates;

pub struct Columns<'a> {
    pub candidates: &'a Candidates,
    /// Each variable's first column, then the number of columns.
    starts: Vec<usize>,
    children: Vec<u16>,
    /// Each family's score less its variable's best, which keeps the LP's numbers small.
    pub objective: Vec<f64>,
    /// What `objective` leaves out of a network's score.
    pub offset: f64,
}

impl<'a> Columns<'a> {
    pub fn new(candidates: &'a Candidates) -> Self {
        let (mut starts, mut children, mut objective) = (vec![0], Vec::new(), Vec::new());
        for (child, list) in candidates.lists().iter().enumerate() {
            objective.extend(list.iter().map(|family| family.score - list[0].score));
            children.resize(objective.len(), child as u16);
            starts.push(objective.len());
        }
        Self { candidates, starts, children, objective, offset: candidates.cyclic_bound() }
    }

    pub fn count(&self) -> usize {
        self.objective.len()
    }

    pub fn variables(&self) -> usize {
        self.candidates.variables()
    }

    /// A variable's columns, best first. Every network takes exactly one of them.
    pub fn of(&self, child: usize) -> Range<usize> {
        self.starts[child]..self.starts[child + 1]
    }

    pub fn child(&self, column: usize) -> usize {
        usize::from(self.children[column])
    }

    pub fn parents(&self, column: usize) -> &'a ParentSet {
        let child = self.child(column);
        &self.candidates.of(child)[column - self.starts[child]].parents
    }
}
