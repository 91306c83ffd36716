//! The bound on supersets for a log-likelihood that pays a fixed price for each free parameter.

use std::ops::Range;

use crate::control::{Control, Halt};
use crate::count::{Cells, Column, ListCounter, SetSink, SubsetCounter, Tally, VariableSet};
use crate::dataset::Dataset;
use crate::score::formula::SetFormula;
use crate::score::{Counts, Penalty, SupersetBound, Terms, Widths};

pub struct CountBound<'a> {
    dataset: &'a Dataset,
    formula: &'a SetFormula,
    counter: ListCounter<'a>,
    penalty: Penalty,
    saturated: Vec<f64>,
}

impl<'a> CountBound<'a> {
    /// `None` if it is not worth having under this limit.
    pub fn new(
        dataset: &'a Dataset,
        (formula, per_parameter): (&'a SetFormula, f64),
        max_parents: usize,
        control: &Control,
    ) -> Result<Option<Self>, Halt> {
        let (counter, terms) = (SubsetCounter::new(dataset), Terms::new(dataset));
        let ranking = counter.ranking();
        let widths: Vec<f64> =
            ranking.iter().map(|&variable| dataset.arity(variable) as f64).collect();
        let prices = widths.iter().map(|states| per_parameter * (states - 1.0)).collect();
        let penalty = Penalty { prices, widths, kind: Widths::Multiply };
        let whole = terms.sum_x_ln_x(Counts::Cells(&[dataset.total_count()]));
        let entropy = |rank: usize| {
            whole - terms.sum_x_ln_x(Counts::Cells(dataset.state_counts(ranking[rank])))
        };
        if !penalty.is_worth_bounding(max_parents, entropy) {
            return Ok(None);
        }
        let _cells = control.memory().lease(100.0 * dataset.lines() as f64)?;
        let mut fits = SaturatedFits { dataset, ranking, terms, fits: vec![0.0; ranking.len()] };
        let mut cells = Cells::default();
        cells.reset(dataset.lines());
        fits.fill(0..ranking.len(), cells, control)?;
        let (saturated, counter) = (fits.fits, ListCounter::new(counter, control)?);
        Ok(Some(Self { dataset, formula, counter, penalty, saturated }))
    }
}

impl SupersetBound for CountBound<'_> {
    fn ranking(&self) -> &[usize] {
        self.counter.ranking()
    }

    fn penalty(&self) -> &Penalty {
        &self.penalty
    }

    fn saturated_fits(&self) -> &[f64] {
        &self.saturated
    }

    fn values(&self, sets: &[VariableSet], control: &Control) -> Result<Vec<f64>, Halt> {
        let terms = || Terms::new(self.dataset);
        if sets == [VariableSet::default()] {
            let counts = Counts::Cells(&[self.dataset.total_count()]);
            return Ok(vec![(self.formula)(&mut terms(), 1.0, counts)]);
        }
        let sink = || Values { formula: self.formula, terms: terms(), values: Vec::new() };
        let progress = |fraction| control.phase("Scoring parent sets", Some(fraction));
        let parts = self.counter.count(sets, sink, progress, control)?;
        Ok(parts.into_iter().flat_map(|part| part.values).rev().collect())
    }

    fn cost(&self, sets: &[VariableSet]) -> f64 {
        self.counter.cost(sets)
    }
}

struct Values<'a> {
    formula: &'a SetFormula,
    terms: Terms,
    values: Vec<f64>,
}

impl SetSink for Values<'_> {
    #[inline]
    fn accept(&mut self, _: usize, q: f64, tallies: &[Tally]) -> Result<(), Halt> {
        self.values.push((self.formula)(&mut self.terms, q, Counts::Tallies(tallies)));
        Ok(())
    }

    fn finish(&mut self) {}
}

/// The log-likelihood of each variable given all the others. It starts as zero, the most there is.
struct SaturatedFits<'a> {
    dataset: &'a Dataset,
    ranking: &'a [usize],
    terms: Terms,
    fits: Vec<f64>,
}

impl SaturatedFits<'_> {
    /// `cells` are those of all the variables outside `ranks`. Halving shares them between variables.
    fn fill(&mut self, ranks: Range<usize>, cells: Cells, control: &Control) -> Result<(), Halt> {
        control.check()?;
        if ranks.len() == 1 {
            let joint = self.split(&cells, ranks.clone());
            self.fits[ranks.start] = self.sum_x_ln_x(&joint) - self.sum_x_ln_x(&cells);
        } else if !self.tells_all_apart(&cells) {
            let middle = ranks.start + ranks.len() / 2;
            let (low, high) = (ranks.start..middle, middle..ranks.end);
            self.fill(low.clone(), self.split(&cells, high.clone()), control)?;
            self.fill(high, self.split(&cells, low), control)?;
        }
        Ok(())
    }

    fn split(&self, cells: &Cells, ranks: Range<usize>) -> Cells {
        let mut finer = Cells::default();
        finer.copy_from(cells);
        ranks.for_each(|rank| finer.split(Column::of(self.dataset, self.ranking[rank])));
        finer
    }

    /// Then they determine every other variable.
    fn tells_all_apart(&self, cells: &Cells) -> bool {
        let mut lines = Vec::new();
        cells.sizes(None, &mut lines);
        lines.iter().all(|&lines| lines <= 1)
    }

    fn sum_x_ln_x(&self, cells: &Cells) -> f64 {
        let mut sizes = Vec::new();
        cells.sizes(self.dataset.weights(), &mut sizes);
        self.terms.sum_x_ln_x(Counts::Cells(&sizes))
    }
}
