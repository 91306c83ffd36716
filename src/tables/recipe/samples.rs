//! Folds, subsamples and resamples of a table.

use std::collections::BTreeMap;

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::{Dataset, Encoded, Rows};
use dagsmith_core::math::Random;
use foldhash::HashMap;

use super::fitted::Recipe;
use crate::plan::Plan;
use crate::table::Table;

/// Searches number their random streams from zero, so rows are shuffled by one far above.
const SHUFFLING: u64 = 1 << 40;

/// A resample takes a series in blocks of about the root of its length.
pub(crate) fn block_length(moments: usize) -> usize {
    moments.isqrt().max(1)
}

/// Gathers items by their lines' group or, in a series, by blocks of so many `moments`. `None` if each stands alone.
pub(crate) fn units_of<T>(
    table: &Table,
    plan: &Plan,
    moments: usize,
    rows: impl Iterator<Item = (usize, T)>,
) -> Option<Vec<Vec<T>>> {
    if !plan.design.moments.is_empty() {
        let mut blocks = BTreeMap::<i64, Vec<T>>::new();
        rows.for_each(|(line, item)| {
            blocks.entry(plan.design.moments[line] / moments as i64).or_default().push(item)
        });
        return Some(blocks.into_values().collect());
    }
    let (group, mut units, mut known) = (plan.group?, Vec::<Vec<T>>::new(), HashMap::default());
    for (line, item) in rows {
        // Nothing says that two rows with no group belong together.
        let name = table.columns[group].text_in(line);
        let is_blank = plan.columns[group].is_gap(name);
        let unit =
            if is_blank { units.len() } else { *known.entry(name.trim()).or_insert(units.len()) };
        units.resize_with(units.len().max(unit + 1), Vec::new);
        units[unit].push(item);
    }
    Some(units)
}

/// The rows that are analysed, in the order in which samples take them. A *unit* is what is never
/// parted: a group's rows, the rows of one moment of a series, or else one row.
pub struct Population<'a> {
    pub(crate) table: &'a Table,
    pub(crate) plan: &'a Plan,
    /// The line of each row, unit after unit. A counted line is listed once for each of its rows.
    rows: Vec<usize>,
    /// Where each unit starts, then the number of rows. `None` if each row is one.
    starts: Option<Vec<usize>>,
}

impl<'a> Population<'a> {
    pub fn new(table: &'a Table, plan: &'a Plan) -> Self {
        Self::of_rows(table, plan, &plan.rows)
    }

    pub(crate) fn of_rows(table: &'a Table, plan: &'a Plan, rows: &Rows) -> Self {
        let this = Self { table, plan, rows: rows.written_out(), starts: None };
        let Some(units) = units_of(table, plan, 1, this.rows.iter().map(|&line| (line, line)))
        else {
            return this;
        };
        Self { starts: Some(Vec::new()), ..this }.of_units(units.iter().map(Vec::as_slice))
    }

    fn of_units<'u>(&self, units: impl Iterator<Item = &'u [usize]>) -> Self {
        let (mut rows, mut starts) = (Vec::new(), self.starts.as_ref().map(|_| vec![0]));
        for unit in units {
            rows.extend_from_slice(unit);
            starts.iter_mut().for_each(|starts| starts.push(rows.len()));
        }
        Self { rows, starts, ..*self }
    }

    /// Whether the units are moments. They then keep their order, and a fold learns only from the past.
    pub fn is_in_time(&self) -> bool {
        !self.plan.design.moments.is_empty()
    }

    fn in_order(self, order: Vec<usize>) -> Self {
        if self.is_in_time() {
            self
        } else {
            self.of_units(order.into_iter().map(|unit| self.unit(unit)))
        }
    }

    pub fn shuffled(self, seed: u64) -> Self {
        let order = Random::new(seed, SHUFFLING).permutation(self.units());
        self.in_order(order)
    }

    /// With the units in the order of a key on their first lines, so that every fold gets its share of each key.
    pub(crate) fn stratified(self, key: impl Fn(usize) -> u8) -> Self {
        let mut order: Vec<usize> = (0..self.units()).collect();
        order.sort_by_key(|&unit| key(self.unit(unit)[0]));
        self.in_order(order)
    }

    /// How many units can be tested, and what they are.
    pub fn testable(&self) -> (usize, &'static str) {
        match self.starts {
            _ if self.is_in_time() => (self.units() / 2, "steps in the later half"),
            Some(_) => (self.units(), "groups"),
            None => (self.units(), "rows"),
        }
    }

    pub fn units(&self) -> usize {
        self.starts.as_ref().map_or(self.rows.len(), |starts| starts.len() - 1)
    }

    fn unit(&self, unit: usize) -> &[usize] {
        let span = self.starts.as_ref().map_or(unit..unit + 1, |at| at[unit]..at[unit + 1]);
        &self.rows[span]
    }

    /// The fewest and the most training rows that any of `folds` folds has.
    pub fn training_rows(&self, folds: usize) -> (usize, usize) {
        let tested = |fold| (fold..self.units()).step_by(folds).map(|unit| self.unit(unit).len());
        let trained = (0..folds).map(|fold| match self.is_in_time() {
            true => self.part((fold, folds), false).count(),
            false => self.rows.len() - tested(fold).sum::<usize>(),
        });
        trained.fold((usize::MAX, 0), |(fewest, most), rows| (fewest.min(rows), most.max(rows)))
    }

    /// About what a sample and a quick search on it hold in memory.
    pub fn bytes_per_sample(&self) -> f64 {
        let cells =
            self.plan.included().map(|(_, column)| if column.continuous { 12.0 } else { 4.0 });
        let copies = if self.plan.estimates_gaps() { 3.0 } else { 1.0 };
        self.rows.len() as f64 * (40.0 + copies * cells.sum::<f64>())
    }

    /// The first `size` rows, so that smaller subsamples lie within larger ones.
    pub fn subsample(&self, size: usize, control: &Control) -> Result<Dataset, Halt> {
        self.sample(self.rows[..size].iter().copied(), control)
    }

    /// The lines of a share of as many units as there are, drawn with replacement. Moments are drawn in blocks, which run on from the
    /// last to the first.
    fn drawn(&self, share: f64, random: &mut Random) -> impl Iterator<Item = usize> {
        let (units, mut unit) = (self.units(), 0);
        let block = if self.is_in_time() { block_length(units) } else { 1 };
        let next = move |count: usize| {
            unit =
                if count.is_multiple_of(block) { random.below(units) } else { (unit + 1) % units };
            self.unit(unit)
        };
        (0..(share * units as f64).round() as usize).flat_map(next).copied()
    }

    pub fn resample(&self, random: &mut Random, control: &Control) -> Result<Dataset, Halt> {
        self.sample(self.drawn(1.0, random), control)
    }

    /// For each line of the whole table's dataset: a number that it shares with its group, or with its stretch of a series.
    /// `None` if each row stands alone.
    pub fn unit_of_lines(&self) -> Option<Vec<u32>> {
        let rows = self.plan.as_encoded(&self.plan.rows);
        let places = rows.lines.iter().enumerate().map(|(place, &line)| (line, place));
        let units = units_of(self.table, self.plan, block_length(self.units()), places)?;
        let mut numbers = vec![0; rows.lines.len()];
        for (number, unit) in (0..).zip(units) {
            unit.into_iter().for_each(|place| numbers[place] = number);
        }
        Some(numbers)
    }

    /// A resample of a share of its size, as weights on the lines of the whole table's dataset, which keeps its bins.
    pub fn resampled_weights(&self, share: f64, random: &mut Random) -> Vec<u32> {
        let mut counts = vec![0; self.table.rows()];
        self.drawn(share, random).for_each(|line| counts[line] += 1);
        // Of a line that is written out many times, the first copy takes all the weight.
        let rows = self.plan.as_encoded(&self.plan.rows);
        rows.lines.iter().map(|&line| std::mem::take(&mut counts[line])).collect()
    }

    /// The lines that a fold tests, or else those that it trains on.
    pub(crate) fn part(
        &self,
        (fold, folds): (usize, usize),
        tested: bool,
    ) -> impl Iterator<Item = usize> {
        let (units, is_in_time) = (self.units(), self.is_in_time());
        let start = move |fold: usize| units - units / 2 + (units / 2) * fold / folds;
        let is_in_part = move |unit: &usize| match (is_in_time, tested) {
            (true, true) => (start(fold)..start(fold + 1)).contains(unit),
            (true, false) => *unit < start(fold),
            (false, _) => (unit % folds == fold) == tested,
        };
        // A smaller training set is then the most recent rows.
        let order = (0..units).map(move |unit| if is_in_time { units - 1 - unit } else { unit });
        order.filter(is_in_part).flat_map(|unit| self.unit(unit)).copied()
    }

    /// The training and test rows of one of `folds` folds: unit u is tested in fold u % folds, or in a series
    /// each fold tests a stretch of the later half.
    /// Training takes at most the first `size` of the other rows. The recipe is fitted on them all, so
    /// that a fold's losses at any two sizes are over the same bins.
    pub fn fold(
        &self,
        fold: (usize, usize),
        size: usize,
        control: &Control,
    ) -> Result<(Dataset, Encoded), Halt> {
        let part = |tested: bool| self.part(fold, tested);
        let control = &control.quiet();
        let recipe = Recipe::fit(self.table, self.plan, &self.listed(part(false)), control)?;
        let encode = |rows: Rows| recipe.apply(self.table, self.plan, &rows, control);
        Ok((encode(self.listed(part(false).take(size)))?.dataset, encode(self.listed(part(true)))?))
    }

    /// Cuts, ranks and fill values come from the sample alone.
    fn sample(
        &self,
        lines: impl Iterator<Item = usize>,
        control: &Control,
    ) -> Result<Dataset, Halt> {
        let (rows, control) = (self.listed(lines), &control.quiet());
        let recipe = Recipe::fit(self.table, self.plan, &rows, control)?;
        Ok(recipe.apply(self.table, self.plan, &rows, control)?.dataset)
    }

    pub(crate) fn listed(&self, lines: impl Iterator<Item = usize>) -> Rows {
        let stay_counted = self.plan.counts.is_some() && !self.plan.estimates_gaps();
        (if stay_counted { Rows::tallied } else { Rows::from })(lines.collect())
    }
}
