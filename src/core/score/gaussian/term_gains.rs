//! What curves and products add to a family's score, beyond its straight columns.

use std::sync::Arc;

use crate::dataset::{ScreenedTerm, Shapes};
use crate::math::{Cholesky, Matrix, add_multiple, small_sample_factor};

/// Each term has this much noise of its own, which keeps the score finite where it determines its child.
const TERM_NOISE: f64 = 1e-8;
/// A term is passed over if the other columns leave less than this share of it.
pub const LEAST_NEW: f64 = 1e-5;

pub struct TermGains {
    pub shapes: Arc<Shapes>,
    /// Of one slope, in nats.
    pub price: f64,
}

/// One thread's buffers.
#[derive(Default)]
pub struct Scratch {
    /// By variable. It is all false between calls.
    is_parent: Vec<bool>,
    /// The family's straight columns, the child's last.
    columns: Vec<usize>,
    /// Places among the child's terms: those that the family allows, and those that it took.
    allowed: Vec<usize>,
    pub taken: Vec<usize>,
    /// Each of the rest has rows of one entry for each of the `columns` and then the `allowed`. The Cholesky factor has a
    /// row for each regressor.
    factor: Vec<f64>,
    /// Given the regressors: one row of variances, and the covariances with each of the child's columns.
    variances: Vec<f64>,
    covariances: Vec<f64>,
    /// Those made independent of each other, and one row for the share of each variance that they explain.
    whitened: Vec<f64>,
    explained: Vec<f64>,
}

impl Scratch {
    /// Appends a row of the correlations to `out`.
    #[inline]
    fn gather(
        &self,
        place: usize,
        (terms, straight): (&[ScreenedTerm], &Matrix),
        out: &mut Vec<f64>,
    ) {
        if let Some(&column) = self.columns.get(place) {
            let row = &straight[column];
            out.extend(self.columns.iter().map(|&other| row[other]));
            return out.extend(self.allowed.iter().map(|&term| terms[term].correlations[column]));
        }
        let own = self.allowed[place - self.columns.len()];
        out.extend(self.columns.iter().map(|&column| terms[own].correlations[column]));
        let among =
            |&term: &usize| terms[own.max(term)].correlations[straight.size() + own.min(term)];
        out.extend(self.allowed.iter().map(among));
    }

    /// Makes a column a regressor. Those before `first` are no longer looked at, and the child's start at `child`.
    fn regress_on(
        &mut self,
        place: usize,
        [first, child]: [usize; 2],
        correlations: (&[ScreenedTerm], &Matrix),
    ) {
        let (size, mut factor) = (self.variances.len(), std::mem::take(&mut self.factor));
        let start = factor.len();
        self.gather(place, correlations, &mut factor);
        let (earlier, own) = factor.split_at_mut(start);
        let own = &mut own[first..];
        earlier.chunks_exact(size).for_each(|row| add_multiple(own, -row[place], &row[first..]));
        let scale = 1.0 / std::mem::take(&mut self.variances[place]).max(TERM_NOISE / 2.0).sqrt();
        for (entry, variance) in own.iter_mut().zip(&mut self.variances[first..]) {
            *entry *= scale;
            *variance -= *entry * *entry;
        }
        for (row, along) in self.covariances.chunks_exact_mut(size).zip(&own[child - first..]) {
            add_multiple(&mut row[child..], -along, &own[child - first..]);
        }
        self.factor = factor;
    }

    /// Sets `explained`, from the child's columns on.
    fn explain(&mut self, child: usize) {
        let size = self.variances.len();
        self.whitened.clone_from(&self.covariances);
        self.explained.fill(0.0);
        for column in 0..self.columns.len() - child {
            let (own, later) = self.whitened[column * size..].split_at_mut(size);
            let inverse = 1.0 / own[child + column].max(TERM_NOISE / 2.0);
            let sums = self.explained[child..].iter_mut().zip(&own[child..]);
            sums.for_each(|(sum, covariance)| *sum += covariance * covariance * inverse);
            for row in later.chunks_exact_mut(size) {
                let slope = row[child + column] * inverse;
                add_multiple(&mut row[child..], -slope, &own[child..]);
            }
        }
    }
}

impl TermGains {
    pub fn has_terms(&self, child: usize) -> bool {
        !self.shapes.terms[child].is_empty()
    }

    /// What all of a child's terms add to its likelihood with every other variable as a parent, or more.
    pub fn most_gain(&self, child: usize) -> f64 {
        let (terms, covariance) = (&self.shapes.terms[child], &self.shapes.covariance);
        let (straight, own) = (covariance.correlations.size(), covariance.columns(child));
        let entry = |a: usize, b: usize| match a.max(b).checked_sub(straight) {
            None => covariance.correlations[a][b],
            Some(term) => terms[term].correlations[a.min(b)] + TERM_NOISE * f64::from(a == b),
        };
        let ln_residual = |end: usize| {
            let (mut factor, others) =
                (Cholesky::default(), (0..end).filter(|at| !own.contains(at)));
            let columns: Vec<usize> = others.chain(own.clone()).collect();
            let pivots =
                columns.iter().map(|&row| factor.push(|at| entry(row, columns[at]), |pivot| pivot));
            Vec::from_iter(pivots)[end - own.len()..].iter().copied().map(libm::log).sum::<f64>()
        };
        if terms.is_empty() {
            0.0
        } else {
            covariance.rows as f64 / 2.0
                * (ln_residual(straight) - ln_residual(straight + terms.len()))
        }
    }

    /// About what [`Self::gain`] takes on average with so many parents, in nanoseconds.
    pub fn cost(&self, parents: usize) -> f64 {
        let variables = self.shapes.terms.len() as f64;
        let chance = (parents as f64 / variables).min(1.0);
        let of_child = |terms: &Vec<ScreenedTerm>| {
            let allowed: f64 =
                terms.iter().map(|own| own.term.variables().fold(1.0, |all, _| all * chance)).sum();
            let size = parents as f64 + 1.0 + allowed;
            5.0 * terms.len() as f64 + allowed.min(1.0) * (100.0 + size * size * (2.0 + size / 3.0))
        };
        self.shapes.terms.iter().map(of_child).sum::<f64>() / variables
    }

    /// The terms are taken one at a time, the most telling first, while each gains more than its price. Returns their
    /// gain less their price, and leaves them in `scratch`. `parents` may hold the child, which is passed over.
    #[inline]
    pub fn gain(
        &self,
        child: usize,
        parents: impl Iterator<Item = usize> + Clone,
        scratch: &mut Scratch,
    ) -> f64 {
        let (terms, covariance) = (&self.shapes.terms[child], &self.shapes.covariance);
        scratch.is_parent.resize(self.shapes.terms.len(), false);
        parents.clone().for_each(|parent| scratch.is_parent[parent] = true);
        let is_allowed =
            |&place: &usize| terms[place].term.variables().all(|own| scratch.is_parent[own]);
        scratch.taken.clear();
        scratch.allowed.clear();
        scratch.allowed.extend((0..terms.len()).filter(is_allowed));
        parents.clone().for_each(|parent| scratch.is_parent[parent] = false);
        if scratch.allowed.is_empty() || covariance.columns(child).is_empty() {
            return 0.0;
        }
        scratch.columns.clear();
        let family = parents.filter(|&parent| parent != child).chain([child]);
        family.for_each(|member| scratch.columns.extend(covariance.columns(member)));
        self.select(child, scratch)
    }

    #[inline(never)]
    fn select(&self, child: usize, scratch: &mut Scratch) -> f64 {
        let (terms, covariance) = (&self.shapes.terms[child][..], &self.shapes.covariance);
        let (rows, dimension) = (covariance.rows as f64, covariance.columns(child).len());
        let (straight, correlations) = (scratch.columns.len(), (terms, &covariance.correlations));
        let (own, size, mut total) = (straight - dimension, straight + scratch.allowed.len(), 0.0);
        let mut covariances = std::mem::take(&mut scratch.covariances);
        covariances.clear();
        (own..straight).for_each(|place| scratch.gather(place, correlations, &mut covariances));
        scratch.covariances = covariances;
        scratch.variances.clear();
        scratch
            .variances
            .extend(scratch.columns.iter().map(|&column| covariance.correlations[column][column]));
        scratch.variances.resize(size, 1.0 + TERM_NOISE);
        scratch.explained.resize(size, 0.0);
        scratch.factor.clear();
        (0..own).for_each(|place| scratch.regress_on(place, [place + 1, own], correlations));
        loop {
            scratch.explain(own);
            // The term's place, its partial R² with the child, and what it is ranked by.
            let mut best = (0, 0.0, 0.0);
            for (place, &term) in (straight..).zip(&scratch.allowed) {
                let (variance, explained) = (scratch.variances[place], scratch.explained[place]);
                if variance > LEAST_NEW && explained > best.2 * variance * terms[term].inflation {
                    best =
                        (place, explained / variance, explained / variance / terms[term].inflation);
                }
            }
            let (place @ 1.., explained, _) = best else { return total };
            let (term, factor) = (
                scratch.allowed[place - straight],
                small_sample_factor(rows, own + scratch.taken.len()),
            );
            let price = self.price * terms[term].inflation * dimension as f64 * factor;
            let gain = -rows / 2.0 * libm::log((1.0 - explained).max(TERM_NOISE)) - price;
            if gain <= 0.0 {
                return total;
            }
            total += gain;
            scratch.taken.push(term);
            scratch.regress_on(place, [own, own], correlations);
        }
    }
}
