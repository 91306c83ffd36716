//! What the finished runs at one training size say about the strategies.

use dagsmith_core::graph::normalized_shd;
use dagsmith_model::HeldOut;

use super::statistics::{SAME_LOSS, mean};
use super::{Difference, FoldRun, Place, Runs, Spread};

/// Distances between folds are taken among this many, which bounds the pairs for leave-one-out.
const MOST_PAIRED_FOLDS: usize = 50;

pub struct Ranking<'a> {
    /// By strategy and fold.
    runs: Vec<Vec<Option<&'a FoldRun>>>,
    losses: Vec<Option<f64>>,
    /// Only those of the strategies that were tested on the same folds as the first with the most. Losses over
    /// different test rows cannot be ranked.
    ranked: Vec<Option<f64>>,
}

impl<'a> Ranking<'a> {
    pub fn new(all: &'a Runs, size: usize, strategies: usize, folds: usize) -> Self {
        let of =
            |strategy| (0..folds).map(|fold| all.get(&Place { size, strategy, fold })).collect();
        let runs: Vec<Vec<_>> = (0..strategies).map(of).collect();
        let loss = |runs: &Vec<Option<&FoldRun>>| {
            runs.iter()
                .flatten()
                .map(|run| run.held_out)
                .fold(HeldOut::default(), HeldOut::joined)
                .loss()
        };
        let done: Vec<Vec<bool>> =
            runs.iter().map(|own| own.iter().map(Option::is_some).collect()).collect();
        let most =
            done.iter().rev().max_by_key(|own| own.iter().filter(|&&is_done| is_done).count());
        let losses: Vec<Option<f64>> = runs.iter().map(loss).collect();
        let ranked = losses.iter().zip(&done).map(|(loss, own)| loss.filter(|_| Some(own) == most));
        Self { ranked: ranked.collect(), losses, runs }
    }

    /// With their folds.
    pub fn runs(&self, strategy: usize) -> impl Iterator<Item = (usize, &'a FoldRun)> + Clone {
        self.runs[strategy].iter().enumerate().filter_map(|(fold, run)| Some((fold, (*run)?)))
    }

    pub fn loss(&self, strategy: usize) -> Option<f64> {
        self.losses[strategy]
    }

    /// 0 for the best strategy and 1 for the worst, as the paper's text has it. Its Eq. 4 is
    /// printed the other way round. `None` for a strategy that cannot be ranked.
    pub fn normalized_loss(&self, strategy: usize) -> Option<f64> {
        let known = || self.ranked.iter().flatten().copied();
        let (best, worst) = (known().reduce(f64::min)?, known().reduce(f64::max)?);
        let loss = self.ranked[strategy]?;
        Some(if worst - best > SAME_LOSS { (loss - best) / (worst - best) } else { 0.0 })
    }

    pub fn best(&self) -> Option<usize> {
        let losses = self
            .ranked
            .iter()
            .enumerate()
            .filter_map(|(strategy, loss)| Some((strategy, (*loss)?)));
        losses.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(strategy, _)| strategy)
    }

    pub fn loss_spread(&self, strategy: usize) -> Option<Spread> {
        Spread::of(self.runs(strategy).filter_map(|(_, run)| run.held_out.loss()).collect())
    }

    /// Normalised SHD between the networks of every two folds.
    pub fn distance_between_folds(&self, strategy: usize) -> Option<Spread> {
        let runs = || self.runs(strategy).take(MOST_PAIRED_FOLDS);
        let pairs = runs().flat_map(|(fold, first)| {
            let later = runs().filter(move |&(other, _)| other > fold);
            later.map(|(_, second)| normalized_shd(&first.class, &second.class))
        });
        Spread::of(pairs.collect())
    }

    fn pairs(&self, first: usize, second: usize) -> impl Iterator<Item = (&FoldRun, &FoldRun)> {
        self.runs[first].iter().zip(&self.runs[second]).filter_map(|(a, b)| a.zip(*b))
    }

    /// Mean normalised SHD between two strategies' networks on the same fold.
    pub fn distance(&self, first: usize, second: usize) -> Option<f64> {
        let distances = self.pairs(first, second).map(|(a, b)| normalized_shd(&a.class, &b.class));
        mean(&distances.collect::<Vec<_>>())
    }

    pub fn difference(&self, first: usize, second: usize) -> Option<Difference> {
        let by_fold = self
            .pairs(first, second)
            .filter_map(|(a, b)| Some(a.held_out.loss()? - b.held_out.loss()?));
        Difference::new(by_fold.collect(), self.runs[first].len())
    }
}
