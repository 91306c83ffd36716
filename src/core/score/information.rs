//! How much a table really knows of each pair of variables, where gaps were estimated or scales corrected, or where rows are
//! counted that share a level.

use fixedbitset::FixedBitSet;

use super::{IndependenceTest, TestResult};
use crate::dataset::{Covariance, Dataset};
use crate::math::dot;

/// Two variables never meet if they are observed together in fewer rows than this, and than a tenth of all.
const FEWEST_ROWS: f64 = 10.0;

/// A share is kept as a multiple of one over this, since a table can have tens of millions of pairs.
const STEPS: f64 = 60_000.0;
const NEVER_MEET: u16 = u16::MAX;

pub struct Information {
    /// For each variable and each before it: the share of the rows that the pair is worth.
    pairs: Vec<Vec<u16>>,
    /// Over the pairs that are worth any, and that have more than one state each.
    pub mean_share: f64,
}

/// The share of a category's variance that lies in the levels and trends, beyond what they take by chance.
fn shared_part(dataset: &Dataset, variable: usize) -> f64 {
    let (total, rows) = (f64::from(dataset.total_count()), dataset.rows() as f64);
    let shares = dataset.state_counts(variable).iter().map(|&count| f64::from(count) / total);
    let all: f64 = shares.map(|share| share * (1.0 - share)).sum();
    let left: f64 = dataset.values(variable).indicators.iter().map(|own| dot(own, own)).sum();
    (1.0 - left / total * rows / dataset.free_rows() as f64 / all.max(1e-9)).max(0.0)
}

impl Information {
    /// `None` if every pair is worth all the rows. No level can be taken out of a table that `is_counted`, so its rows are
    /// divided by each pair's design effect instead.
    pub fn of(
        dataset: &Dataset,
        covariance: Option<&Covariance>,
        is_counted: bool,
    ) -> Option<Self> {
        let absorbed = if is_counted { dataset.design().absorbed } else { 0 };
        let corrected = covariance.filter(|covariance| covariance.polychoric.is_some());
        (dataset.is_estimated() || corrected.is_some() || absorbed > 0).then_some(())?;
        let (rows, copies, width) =
            (dataset.rows() as f64, dataset.count_per_row() as usize, dataset.width());
        let blank_rows = |variable: usize| {
            dataset.values(variable).drawn.ones().map(|line| line / copies).collect()
        };
        let blank: Vec<FixedBitSet> = (0..width).map(blank_rows).collect();
        let reliability =
            |variable: usize| corrected.map_or(1.0, |own| own.reliabilities[variable]);
        let shared = |variable| if absorbed > 0 { shared_part(dataset, variable) } else { 0.0 };
        let shared = Vec::from_iter((0..width).map(shared));
        let design_effect = |a: usize, b: usize| {
            1.0 + (rows / (absorbed + 1) as f64 - 1.0).max(0.0) * shared[a] * shared[b]
        };
        let pair = |a: usize, b: usize| match rows - blank[a].union_count(&blank[b]) as f64 {
            together if together < FEWEST_ROWS.min(rows / 10.0) => NEVER_MEET,
            _ if dataset.is_skip_question(a, b) || dataset.is_skip_question(b, a) => 0,
            together => (STEPS * together / rows * reliability(a) * reliability(b)
                / design_effect(a, b))
            .ceil() as u16,
        };
        let pairs = (0..width).map(|a| (0..a).map(|b| pair(a, b)).collect()).collect();
        let this = Self { pairs, mean_share: 1.0 };
        let varying = Vec::from_iter(
            (0..width).filter(|&own| dataset.schema().variables()[own].dimension() > 0),
        );
        let shares = (0..varying.len())
            .flat_map(|a| (0..a).map(move |b| (a, b)))
            .map(|(a, b)| this.share(varying[a], varying[b]));
        let (sum, count) = shares
            .filter(|&share| share > 0.0)
            .fold((0.0, 0.0), |(sum, count), share| (sum + share, count + 1.0));
        Some(Self { mean_share: if count > 0.0 { sum / count } else { 1.0 }, ..this })
    }

    /// Of two different variables. It is 0 if no row can tell whether they are related.
    #[inline]
    pub fn share(&self, a: usize, b: usize) -> f64 {
        if self.never_meet(a, b) { 0.0 } else { f64::from(self.pairs[a.max(b)][a.min(b)]) / STEPS }
    }

    #[inline]
    pub fn never_meet(&self, a: usize, b: usize) -> bool {
        self.pairs[a.max(b)][a.min(b)] == NEVER_MEET
    }

    /// The same test, with each statistic multiplied by its pair's share.
    pub fn tester<'a>(
        &'a self,
        test: Box<dyn IndependenceTest + 'a>,
    ) -> Box<dyn IndependenceTest + 'a> {
        Box::new(DiscountedTest { information: self, test })
    }
}

struct DiscountedTest<'a> {
    information: &'a Information,
    test: Box<dyn IndependenceTest + 'a>,
}

impl IndependenceTest for DiscountedTest<'_> {
    fn test_each(
        &mut self,
        x: usize,
        others: &[usize],
        given: &[usize],
        visit: &mut dyn FnMut(usize, TestResult),
    ) {
        self.test.test_each(x, others, given, &mut |y, result| {
            visit(
                y,
                TestResult { statistic: result.statistic * self.information.share(x, y), ..result },
            )
        });
    }

    fn focus(&mut self, variables: &[usize]) {
        self.test.focus(variables);
    }
}
