//! Forward selection of the curves and products that explain one variable.

use std::sync::Arc;

use super::lines::{Lines, sampled_lines};
use super::response::Response;
use super::sample::{Sample, products};
use crate::control::{Control, Halt};
use crate::count::sum_of_products;
use crate::dataset::{Basis, Coding, Dataset, Factor, Term};
use crate::math::small_sample_factor;

/// A category with more states than this takes no terms, and is in no product.
const MOST_STATES: usize = 8;
/// Nor does a family with more straight columns take any.
const MOST_STRAIGHT: usize = 200;
/// A regression keeps this many rows for each of its columns.
const ROWS_PER_COLUMN: f64 = 5.0;
const MOST_FACTORS: usize = 3;

/// Each round ranks all the candidates roughly, and tries so many of them in earnest.
const SHORTLIST: usize = 20;
/// Twice the rough gain below which a candidate is not tried.
const LEAST_PROMISE: f64 = 2.0;

/// In nats, beyond the logarithm of the number of candidates.
const STRICTNESS: f64 = 1.5;
/// A strict selection stays straight unless a term gains this many times its price, as it must in the score.
const FOR_FIRST: f64 = 4.0 / 3.0;

pub struct Selected {
    pub term: Term,
    /// In nats, over its inflation.
    pub gain: f64,
    pub inflation: f64,
}

pub struct Selection<'a> {
    sample: &'a Sample<'a>,
    /// The variables whose straight columns it has.
    pub members: Vec<usize>,
    pub response: Response,
    pub terms: Vec<Selected>,
    /// Of a slope, in nats.
    price: f64,
    /// For a selection that nothing checks afterwards.
    pub is_strict: bool,
}

impl<'a> Selection<'a> {
    /// `None` if the family can take no terms.
    pub fn new(sample: &'a Sample, child: usize, members: &[usize], penalty: f64) -> Option<Self> {
        let shares =
            if let Basis::States(shares) = sample.basis(child) { &shares[..] } else { &[] };
        let states = sample.straight(child).count() + 1;
        let start = (2..=MOST_STATES).contains(&states).then(|| {
            Response::new(sample.values(child).to_vec(), shares, sample.weights(child, members))
        });
        Self::starting(sample, start?, members, penalty)
    }

    /// The same from a response that has only its intercept.
    pub fn starting(
        sample: &'a Sample,
        start: Response,
        members: &[usize],
        penalty: f64,
    ) -> Option<Self> {
        let straight: Vec<Factor> =
            members.iter().flat_map(|&member| sample.straight(member)).collect();
        let has_room = straight.len() <= MOST_STRAIGHT
            && ROWS_PER_COLUMN * (straight.len() + 2) as f64 <= start.rows;
        has_room.then(|| Self {
            price: penalty * libm::log(start.rows) / 2.0,
            response: start.with(straight.iter().map(|&factor| sample.column(factor).to_vec())),
            sample,
            members: members.to_vec(),
            terms: Vec::new(),
            is_strict: false,
        })
    }

    /// The log-likelihood of a number, less the price of its columns.
    pub fn score(&self) -> f64 {
        self.response.log_likelihood() - self.price * self.response.width() as f64
    }

    pub fn has_room(&self) -> bool {
        ROWS_PER_COLUMN * (self.response.width() + 1) as f64 <= self.response.rows
    }

    /// The columns by which a variable enters a product: a number itself, or a category's states.
    fn multipliers(&self, variable: usize) -> Vec<Factor> {
        let columns = match self.sample.basis(variable) {
            Basis::States(shares) if shares.len() > MOST_STATES => Vec::new(),
            Basis::States(shares) if shares.len() > 2 => {
                (0..shares.len()).filter(|&at| shares[at] > 0.0).collect()
            }
            basis => basis.straight(),
        };
        columns.into_iter().map(|column| Factor { variable, column }).collect()
    }

    /// The first `most` of a variable's curves.
    pub fn curves_of(&self, variable: usize, most: usize) -> impl Iterator<Item = Factor> + use<> {
        let count = if let Basis::Curves { curves, .. } = self.sample.basis(variable) {
            curves.len()
        } else {
            0
        };
        (1..=count.min(most)).map(move |column| Factor { variable, column })
    }

    /// The members' curves, and the products of each two of the members and `others`.
    pub fn first_candidates(&self, others: &[usize]) -> Vec<Term> {
        let curves = self.members.iter().flat_map(|&member| self.curves_of(member, usize::MAX));
        let all: Vec<Factor> =
            self.members.iter().chain(others).flat_map(|&own| self.multipliers(own)).collect();
        let pairs = all.iter().flat_map(|&a| {
            all.iter().filter(move |b| b.variable > a.variable).map(move |&b| [a, b])
        });
        curves.map(|curve| Term::new([curve])).chain(pairs.map(Term::new)).collect()
    }

    /// Those, and what grows from each term that was taken: its product with a further member, and each of its
    /// numbers' other curves in that number's place.
    pub fn candidates(&self, others: &[usize]) -> Vec<Term> {
        let mut candidates = Vec::new();
        for Selected { term, .. } in &self.terms {
            let factors = || term.factors().iter().copied();
            let further = self
                .members
                .iter()
                .filter(|&&own| !term.holds(own) && factors().len() < MOST_FACTORS);
            let further = further.flat_map(|&member| self.multipliers(member));
            candidates.extend(further.map(|more| Term::new(factors().chain([more]))));
            for old in factors() {
                let rest = || factors().filter(move |&own| own != old);
                let curves = self.curves_of(old.variable, old.column + 3);
                candidates.extend(curves.map(|curve| Term::new(rest().chain([curve]))));
            }
        }
        candidates.retain(|term| {
            !matches!(term.factors(), [_] | [Factor { column: 0, .. }, Factor { column: 0, .. }])
        });
        candidates.sort_unstable();
        candidates.dedup();
        candidates.extend(self.first_candidates(others));
        candidates
    }

    /// The candidates that are not taken and seem to gain the most, by their products with the residuals alone.
    pub fn shortlist(&self, candidates: &[Term], control: &Control) -> Result<Vec<Term>, Halt> {
        let (signals, mut promises) = (self.response.signals(), Vec::new());
        // Terms in a run share all their factors but the last.
        let (mut shared, mut partial): (&[Factor], _) = (&[], signals.clone());
        for (step, term) in candidates.iter().enumerate() {
            control.check_step(step)?;
            let Some((&last, first)) = term.factors().split_last() else { continue };
            if first != shared && !first.is_empty() {
                let times = |signal: &Vec<f32>| {
                    first.iter().fold(signal.clone(), |all, &factor| {
                        products(&all, self.sample.column(factor))
                    })
                };
                (shared, partial) = (first, signals.iter().map(times).collect());
            }
            let along = |signal: &Vec<f32>| sum_of_products(signal, self.sample.column(last));
            let own = if first.is_empty() { &signals } else { &partial };
            let promise: f64 = own.iter().map(along).map(|sum| sum * sum).sum();
            promises
                .extend((promise > LEAST_PROMISE * own.len() as f64).then_some((promise, term)));
        }
        promises.sort_by(|a, b| b.0.total_cmp(&a.0));
        promises.dedup_by_key(|own| own.1);
        let open = promises
            .into_iter()
            .filter(|&(_, term)| self.terms.iter().all(|own| own.term != *term));
        let is_seen = |(_, term): &(f64, &Term)| {
            !term.variables().any(|a| {
                term.variables().any(|b| a != b && self.sample.dataset.is_skip_question(a, b))
            })
        };
        Ok(open.filter(is_seen).take(SHORTLIST).map(|(_, term)| term.clone()).collect())
    }

    /// Takes terms, the best first, while one pays for itself and for the variables that it brings, and gains `least`
    /// nats for each row. Returns whether any did.
    pub fn take_from(
        &mut self,
        shortlist: Vec<Term>,
        least: f64,
        control: &Control,
    ) -> Result<bool, Halt> {
        let trial = |term: Term| (self.response.trial(self.sample.term(&term)), None, term);
        let (mut trials, before): (Vec<(_, Option<f64>, _)>, _) =
            (shortlist.into_iter().map(trial).collect(), self.terms.len());
        while self.has_room() {
            control.check()?;
            let price = |term: &Term| {
                let brought = term.variables().filter(|own| !self.members.contains(own)).count();
                let slopes = (1 + brought) as f64 * self.response.dimension();
                (slopes * self.price).max(least * self.response.rows)
            };
            let gains = trials.iter_mut().enumerate().map(|(place, (trial, inflation, term))| {
                let gain = self.response.gain(trial) / inflation.unwrap_or(1.0);
                (place, gain, gain - price(term))
            });
            let best = gains.max_by(|a, b| a.2.total_cmp(&b.2)).filter(|best| best.2 > 0.0);
            let Some((best, gain, _)) = best else { break };
            // The inflation is dear, so it is found only for a term that would be taken without it.
            let Some(inflation) = trials[best].1 else {
                trials[best].1 = Some(self.response.inflation(&trials[best].0));
                continue;
            };
            let (trial, _, term) = trials.swap_remove(best);
            self.response.add(trial);
            for variable in
                term.variables().filter(|own| !self.members.contains(own)).collect::<Vec<_>>()
            {
                self.bring(variable);
            }
            self.terms.push(Selected { term, gain, inflation });
        }
        let took_any = self.terms.len() > before;
        if took_any {
            self.response.fit();
        }
        Ok(took_any)
    }

    /// Adds a variable's straight columns.
    pub fn bring(&mut self, variable: usize) {
        for factor in self.sample.straight(variable) {
            let mut trial = self.response.trial(self.sample.column(factor).to_vec());
            self.response.gain(&mut trial);
            self.response.add(trial);
        }
        self.members.push(variable);
    }

    /// Among the members, for at most so many rounds.
    pub fn grow(&mut self, rounds: usize, control: &Control) -> Result<(), Halt> {
        for _ in 0..rounds {
            if !self.take_best(&self.candidates(&[]), 0.0, control)? {
                break;
            }
        }
        Ok(())
    }

    /// As [`Self::take_from`] their shortlist. A strict selection's price also grows with the candidates for each term
    /// that it has, so that the best of many is not taken by chance (Foster and Stine, 2004).
    pub fn take_best(
        &mut self,
        candidates: &[Term],
        least: f64,
        control: &Control,
    ) -> Result<bool, Halt> {
        let (rows, odds) =
            (self.response.rows, candidates.len() as f64 / (self.terms.len() + 1) as f64);
        let for_chance =
            (libm::log(odds) + STRICTNESS) * small_sample_factor(rows, self.response.width());
        let for_first = if self.terms.is_empty() { FOR_FIRST * self.price } else { 0.0 };
        let least =
            if self.is_strict { least.max(for_chance.max(for_first) / rows) } else { least };
        self.take_from(self.shortlist(candidates, control)?, least, control)
    }
}

/// Chooses the terms of a fitted model's families.
pub struct TermFinder<'a> {
    dataset: &'a Dataset,
    codings: Arc<[Coding]>,
    lines: Lines,
}

impl<'a> TermFinder<'a> {
    const MOST_LINES: usize = 10_000;
    const ROUNDS: usize = 10;
    const PENALTY: f64 = 1.5;

    pub fn new(dataset: &'a Dataset, codings: Arc<[Coding]>) -> Self {
        Self { dataset, codings, lines: sampled_lines(dataset, Self::MOST_LINES) }
    }

    pub fn terms(
        &self,
        child: usize,
        parents: &[usize],
        control: &Control,
    ) -> Result<Vec<Term>, Halt> {
        let sample = &Sample::new(self.dataset, &self.codings, &self.lines);
        let selection =
            (!parents.is_empty()).then(|| Selection::new(sample, child, parents, Self::PENALTY));
        let Some(mut selection) = selection.flatten() else { return Ok(Vec::new()) };
        selection.is_strict = true;
        selection.grow(Self::ROUNDS, control)?;
        Ok(selection.terms.into_iter().map(|own| own.term).collect())
    }
}
