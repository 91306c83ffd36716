//! A network given as one candidate family for each variable.

use dagsmith_core::graph::ParentSet;
use dagsmith_core::score::{Candidates, Family};

#[derive(Clone, Debug)]
pub struct Selection {
    /// Every variable after its chosen parents.
    pub order: Vec<usize>,
    /// For each variable, an index into its candidates.
    pub choice: Vec<usize>,
    pub score: f64,
}

impl Selection {
    /// The best network that follows `order`, or `None` if that goes against a required arc.
    pub fn for_order(candidates: &Candidates, order: Vec<usize>) -> Option<Self> {
        let mut placed = vec![false; order.len()];
        let mut choice = vec![0; order.len()];
        for &child in &order {
            choice[child] = candidates
                .of(child)
                .iter()
                .position(|family| family.parents.iter().all(|parent| placed[parent]))?;
            placed[child] = true;
        }
        Some(Self::of_choice(candidates, order, choice))
    }

    /// As [`Self::for_order`], but a variable that comes too early waits for its required parents.
    pub fn near_order(candidates: &Candidates, wished: &[usize]) -> Self {
        let mut placed = vec![false; wished.len()];
        let mut order = Vec::with_capacity(wished.len());
        let mut stack: Vec<usize> = wished.iter().rev().copied().collect();
        while let Some(&child) = stack.last() {
            let required =
                candidates.of(child).last().into_iter().flat_map(|family| family.parents.iter());
            match required.into_iter().find(|&parent| !placed[parent]) {
                Some(parent) => stack.push(parent),
                None if std::mem::replace(&mut placed[child], true) => drop(stack.pop()),
                None => order.push(child),
            }
        }
        Self::for_order(candidates, order)
            .unwrap_or_else(|| unreachable!("the order follows the required arcs"))
    }

    pub fn of_choice(candidates: &Candidates, order: Vec<usize>, choice: Vec<usize>) -> Self {
        let score = choice
            .iter()
            .enumerate()
            .map(|(child, &index)| candidates.of(child)[index].score)
            .sum();
        Self { order, choice, score }
    }

    pub fn families<'a>(&'a self, candidates: &'a Candidates) -> impl Iterator<Item = &'a Family> {
        self.choice.iter().enumerate().map(|(child, &index)| &candidates.of(child)[index])
    }

    pub fn parent_sets(&self, candidates: &Candidates) -> Vec<ParentSet> {
        self.families(candidates).map(|family| family.parents.clone()).collect()
    }

    /// Becomes `other` if that is better by more than rounding error, and says whether it was.
    pub fn improve(&mut self, other: Self) -> bool {
        let better = other.score > self.score + crate::tolerance(self.score);
        if better {
            *self = other;
        }
        better
    }
}
