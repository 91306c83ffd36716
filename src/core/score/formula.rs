//! A score as a function of counts, and the terms that such functions are made of.

use std::sync::Arc;

use foldhash::HashMap;

use crate::count::Tally;
use crate::dataset::Dataset;
use crate::math::{RisingFactorial, ln_multinomial_regret, x_ln_x};

/// The rows in the cells of a set of variables. Empty cells may or may not be among them.
#[derive(Clone, Copy)]
pub enum Counts<'a> {
    Cells(&'a [u32]),
    Tallies(&'a [Tally]),
}

impl Counts<'_> {
    /// Σ term(n) over the cells. The term of an empty cell must be zero.
    #[inline(always)]
    pub fn sum(self, mut term: impl FnMut(u32) -> f64) -> f64 {
        match self {
            Self::Cells(cells) => cells.iter().fold(0.0, |sum, &rows| sum + term(rows)),
            Self::Tallies(tallies) => tallies
                .iter()
                .fold(0.0, |sum, tally| sum + f64::from(tally.cells) * term(tally.rows)),
        }
    }
}

/// A child with `r` states whose parents have `q` joint states.
#[derive(Clone, Copy)]
pub struct FamilyCounts<'a> {
    pub r: f64,
    pub q: f64,
    pub parents: Counts<'a>,
    /// Of the parents and the child together.
    pub joint: Counts<'a>,
}

/// F of a set, from its number of joint states and its counts.
pub type SetFormula = dyn Fn(&mut Terms, f64, Counts) -> f64 + Send + Sync;
pub type FamilyFormula = dyn Fn(&mut Terms, FamilyCounts) -> f64 + Send + Sync;

#[derive(Clone)]
pub enum Formula {
    /// A family scores F(parents and child) − F(parents). Markov-equivalent networks then score the
    /// same, and one number for each set serves all families.
    Sets(Arc<SetFormula>),
    Families(Arc<FamilyFormula>),
}

impl Formula {
    #[inline]
    pub fn family(&self, terms: &mut Terms, counts: FamilyCounts) -> f64 {
        let FamilyCounts { r, q, parents, joint } = counts;
        match self {
            Self::Sets(set) => set(terms, q * r, joint) - set(terms, q, parents),
            Self::Families(family) => family(terms, counts),
        }
    }

    pub fn set_form(&self) -> Option<&Arc<SetFormula>> {
        if let Self::Sets(set) = self { Some(set) } else { None }
    }
}

/// Terms for counts below this are looked up.
const TABULATED: usize = 256;

/// Tables are forgotten at this many, which bounds the memory on columns of many different arities.
const MOST_TABLES: usize = 4096;

type Table = Box<[f64; TABULATED]>;

/// One thread's tables of logarithms, for one dataset. They take counts, and work in rows.
pub struct Terms {
    total_count: u32,
    /// Above 1 where counts are over several completions of each row.
    count_per_row: f64,
    x_ln_x: Table,
    /// ln Γ(a + n) − ln Γ(a), by the bits of a.
    rising: HashMap<u64, (Table, RisingFactorial)>,
    regrets: HashMap<(u64, u32), f64>,
}

impl Terms {
    pub fn new(dataset: &Dataset) -> Self {
        let (total_count, count_per_row) =
            (dataset.total_count(), f64::from(dataset.count_per_row()));
        let x_ln_x = Box::new(std::array::from_fn(|count| x_ln_x(count as f64 / count_per_row)));
        Self {
            total_count,
            count_per_row,
            x_ln_x,
            rising: HashMap::default(),
            regrets: HashMap::default(),
        }
    }

    /// How far rounding can move a family's score on a table of `rows` rows.
    pub fn rounding_error(rows: usize) -> f64 {
        1e-13 * rows as f64
    }

    /// Σ n ln n over the cells.
    pub fn sum_x_ln_x(&self, counts: Counts) -> f64 {
        sum_terms(&self.x_ln_x, counts, |count| x_ln_x(count / self.count_per_row))
    }

    /// Σ ln Γ(prior + n) − ln Γ(prior) over the cells. Empty cells add nothing.
    pub fn dirichlet(&mut self, prior: f64, counts: Counts) -> f64 {
        if self.rising.len() >= MOST_TABLES {
            self.rising.clear();
        }
        let (needed, per_row) = (TABULATED.min(self.total_count as usize + 1), self.count_per_row);
        let (table, rising) = self.rising.entry(prior.to_bits()).or_insert_with(|| {
            let (mut table, rising) = (Box::new([0.0; TABULATED]), RisingFactorial::new(prior));
            for count in 1..needed {
                // Γ(x + 1) = x Γ(x) takes a whole row at a step.
                table[count] = match count.checked_sub(per_row as usize) {
                    Some(fewer) => table[fewer] + libm::log(prior + fewer as f64 / per_row),
                    None => rising.ln(count as f64 / per_row),
                };
            }
            (table, rising)
        });
        sum_terms(table, counts, |count| rising.ln(count / per_row))
    }

    /// The logarithm of the normalising sum of a multinomial (Kontkanen and Myllymäki, 2007).
    pub fn regret(&mut self, categories: f64, count: u32) -> f64 {
        let rows = (f64::from(count) / self.count_per_row).round() as u32;
        *self
            .regrets
            .entry((categories.to_bits(), rows))
            .or_insert_with(|| ln_multinomial_regret(categories, rows))
    }
}

#[inline(always)]
fn sum_terms(table: &[f64; TABULATED], counts: Counts, beyond: impl Fn(f64) -> f64) -> f64 {
    let term =
        |rows: u32| table.get(rows as usize).copied().unwrap_or_else(|| beyond(f64::from(rows)));
    counts.sum(term)
}
