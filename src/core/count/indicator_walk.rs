//! Counting small sets among many variables: each set is extended by all lower variables at once.

use super::cells::Cells;
use super::extend::{Extender, Indicators};
use super::tally::{Histogram, Tally, tallies};
use super::variable_set::VariableSet;
use super::walk::{SetSink, Task, Walk};
use crate::control::Halt;

/// Tables up to this size have few equal counts to gather.
const FEW_CELLS: usize = 32;

pub(super) struct IndicatorWalker<'a> {
    indicators: &'a Indicators<'a>,
    /// The cells of the set at each depth.
    cells: Vec<Cells>,
    extender: Extender,
    targets: Vec<usize>,
    histogram: Histogram,
    tallies: Vec<Tally>,
}

impl<'a> IndicatorWalker<'a> {
    pub fn new(indicators: &'a Indicators<'a>, depth: usize) -> Self {
        let mut cells: Vec<Cells> = std::iter::repeat_with(Cells::default).take(depth).collect();
        cells[0].reset(indicators.rows());
        let histogram = Histogram::new(indicators.rows());
        Self {
            indicators,
            cells,
            extender: Extender::default(),
            targets: Vec::new(),
            histogram,
            tallies: Vec::new(),
        }
    }

    /// Visits the supersets of the set at `depth` that add variables below `end`.
    pub fn descend(
        &mut self,
        depth: usize,
        end: usize,
        q: f64,
        task: &Task,
        walk: &mut Walk<impl SetSink>,
    ) -> Result<(), Halt> {
        walk.record_work(self.indicators.rows() * (1 + end / 16))?;
        let next = match task.path.get(depth) {
            Some(&step) => step..step + 1,
            None => {
                if walk.wants(depth + 1) {
                    self.emit_extensions(depth, (0..end).rev(), q, walk)?;
                }
                if !task.recursive || depth + 1 >= walk.largest() {
                    return Ok(());
                }
                walk.lowest_useful(depth).max(1)..end
            }
        };
        for variable in next.rev() {
            let arity = self.split(depth, variable);
            self.descend(depth + 1, variable, q * arity, task, walk)?;
        }
        Ok(())
    }

    /// As [`Self::descend`], for the supersets among `sets` alone.
    pub fn descend_to(
        &mut self,
        sets: &[VariableSet],
        depth: usize,
        end: usize,
        q: f64,
        walk: &mut Walk<impl SetSink>,
    ) -> Result<(), Halt> {
        walk.record_work(self.indicators.rows() * (1 + end / 16))?;
        if depth + 1 == walk.largest() {
            return self.emit_extensions(depth, sets.iter().rev().map(|set| set.lowest()), q, walk);
        }
        for (variable, supersets) in VariableSet::by_next_member(sets, end) {
            let arity = self.split(depth, variable);
            self.descend_to(supersets, depth + 1, variable, q * arity, walk)?;
        }
        Ok(())
    }

    /// Finds the cells one deeper. Returns the variable's arity.
    fn split(&mut self, depth: usize, variable: usize) -> f64 {
        let column = self.indicators.column(variable);
        let (above, below) = self.cells.split_at_mut(depth + 1);
        below[0].copy_from(&above[depth]);
        below[0].split(column);
        column.arity as f64
    }

    fn emit_extensions(
        &mut self,
        depth: usize,
        targets: impl Iterator<Item = usize>,
        q: f64,
        walk: &mut Walk<impl SetSink>,
    ) -> Result<(), Halt> {
        self.targets.clear();
        self.targets.extend(targets);
        let mut result = Ok(());
        self.extender.each(self.indicators, &self.cells[depth], &self.targets, |target, table| {
            if table.len() <= FEW_CELLS {
                self.tallies.clear();
                self.tallies.extend(tallies(table));
            } else {
                self.histogram.clear();
                table.iter().for_each(|&rows| self.histogram.add(rows));
                self.histogram.write_tallies(&mut self.tallies);
            }
            let q = q * self.indicators.column(target).arity as f64;
            result = result.and_then(|()| walk.emit(depth + 1, q, &self.tallies));
        });
        result
    }
}
