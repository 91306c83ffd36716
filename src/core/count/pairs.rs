//! Counting pairs of variables: each state is a set of rows, and a count is the size of an
//! intersection.

use super::cells::Column;
use super::simd::{LANES, ROWS_PER_CHUNK, RowBits};
use crate::control::{Control, Halt, Lease};
use crate::dataset::Dataset;

/// A pair with more intersections to count than this is counted faster row by row.
const MOST_INTERSECTIONS: usize = 120;
const MOST_STATES: usize = 2 * LANES;

pub struct PairCounter<'a> {
    dataset: &'a Dataset,
    /// For each variable, the rows of each state but the last, one set after another. Empty for a
    /// variable with many states, or if there was no room, or if lines have weights.
    sets: Vec<Vec<RowBits>>,
    _lease: Option<Lease>,
}

impl<'a> PairCounter<'a> {
    pub fn new(dataset: &'a Dataset, control: &Control) -> Result<Self, Halt> {
        let sets_of = |variable: usize| {
            Some(dataset.arity(variable) - 1).filter(|&sets| sets < MOST_STATES).unwrap_or(0)
        };
        let bytes = (0..dataset.width()).map(sets_of).sum::<usize>() as f64
            * (dataset.lines().next_multiple_of(ROWS_PER_CHUNK) / 8) as f64;
        let lease = control.memory().lease(bytes).ok().filter(|_| dataset.weights().is_none());
        let sets = control.map(dataset.width(), |variable| {
            let states = 0..if lease.is_some() { sets_of(variable) as u8 } else { 0 };
            let codes = dataset.codes(variable);
            let mut sets = Vec::with_capacity(states.len() * codes.len().div_ceil(ROWS_PER_CHUNK));
            for state in states {
                sets.extend(
                    codes.chunks(ROWS_PER_CHUNK).map(|run| RowBits::where_equal(run, state)),
                );
            }
            Ok(sets)
        })?;
        Ok(Self { dataset, sets, _lease: lease })
    }

    /// Writes the rows with state i of `a` and state j of `b` at `table[i * arity of b + j]`.
    pub fn count(&self, a: usize, b: usize, table: &mut Vec<u32>) {
        let (first, second) = (Column::of(self.dataset, a), Column::of(self.dataset, b));
        let width = second.arity;
        table.clear();
        if self.sets[a].is_empty()
            || self.sets[b].is_empty()
            || (first.arity - 1) * (width - 1) > MOST_INTERSECTIONS
        {
            table.resize(first.arity * width, 0);
            for (line, (&i, &j)) in first.codes.iter().zip(second.codes).enumerate() {
                table[usize::from(i) * width + usize::from(j)] += self.dataset.weight(line);
            }
            return;
        }
        // The last row and column of the table are what the margins leave.
        let length = self.dataset.lines().div_ceil(ROWS_PER_CHUNK);
        for (rows, &total) in self.sets[a].chunks_exact(length).zip(self.dataset.state_counts(a)) {
            table.extend(
                self.sets[b]
                    .chunks_exact(length)
                    .map(|others| RowBits::intersection_size(rows, others)),
            );
            table.push(total - table[table.len() + 1 - width..].iter().sum::<u32>());
        }
        for (state, &total) in self.dataset.state_counts(b).iter().enumerate() {
            table.push(total - table[state..].iter().step_by(width).sum::<u32>());
        }
    }
}
