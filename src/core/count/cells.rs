//! Plain counting: label each row with its cell, one variable at a time.

use crate::dataset::Dataset;

/// A variable's codes without its names.
#[derive(Clone, Copy)]
pub struct Column<'a> {
    pub codes: &'a [u8],
    pub arity: usize,
}

impl<'a> Column<'a> {
    pub fn of(dataset: &'a Dataset, variable: usize) -> Self {
        Self { codes: dataset.codes(variable), arity: dataset.arity(variable) }
    }
}

/// Up to this many labels, empty ones cost less to carry than to remove.
const SPARSE_LABELS: usize = 64;

/// The rows' cells under a set of variables. Labels follow the order of the joint states, so they
/// do not depend on the order of the rows. Some labels may have no rows.
#[derive(Default)]
pub struct Cells {
    labels: Vec<u32>,
    count: usize,
    /// For each label, its label before the last split.
    groups: Vec<u32>,
    occupied: Vec<u64>,
    ranks: Vec<u32>,
}

impl Cells {
    /// Starts again with all of `rows` rows in one cell.
    pub fn reset(&mut self, rows: usize) {
        self.labels.clear();
        self.labels.resize(rows, 0);
        self.count = 1;
        self.groups.clear();
        self.groups.push(0);
    }

    pub fn split(&mut self, column: Column) {
        let arity = column.arity as u32;
        for (label, &code) in self.labels.iter_mut().zip(column.codes) {
            *label = *label * arity + u32::from(code);
        }
        self.count *= column.arity;
        self.groups.clear();
        if self.count > SPARSE_LABELS.max(self.labels.len() / 16) {
            self.drop_empty_labels(arity);
        } else {
            self.groups.extend((0..self.count as u32).map(|label| label / arity));
        }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.labels.clone_from(&other.labels);
        self.count = other.count;
    }

    fn drop_empty_labels(&mut self, arity: u32) {
        self.ranks.clear();
        if self.count <= 4 * self.labels.len() {
            self.ranks.resize(self.count, 0);
            self.labels.iter().for_each(|&label| self.ranks[label as usize] = 1);
            for (label, rank) in self.ranks.iter_mut().enumerate().filter(|(_, rank)| **rank == 1) {
                *rank = self.groups.len() as u32;
                self.groups.push(label as u32 / arity);
            }
            self.labels.iter_mut().for_each(|label| *label = self.ranks[*label as usize]);
        } else {
            self.drop_among_very_many(arity);
        }
        self.count = self.groups.len();
    }

    /// One bit for each label, where a table of ranks would dwarf the data.
    fn drop_among_very_many(&mut self, arity: u32) {
        self.occupied.clear();
        self.occupied.resize(self.count.div_ceil(64), 0);
        self.labels
            .iter()
            .for_each(|&label| self.occupied[label as usize / 64] |= 1 << (label % 64));
        for (index, &word) in self.occupied.iter().enumerate() {
            self.ranks.push(self.groups.len() as u32);
            let mut rest = word;
            while rest != 0 {
                self.groups.push((index as u32 * 64 + rest.trailing_zeros()) / arity);
                rest &= rest - 1;
            }
        }
        for label in &mut self.labels {
            let word = *label as usize / 64;
            *label =
                self.ranks[word] + (self.occupied[word] & ((1 << (*label % 64)) - 1)).count_ones();
        }
    }

    /// The number of labels.
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn labels(&self) -> &[u32] {
        &self.labels
    }

    /// For each label, the label that its rows had before the last split. Ascending.
    pub fn groups(&self) -> &[u32] {
        &self.groups
    }

    /// The rows under each label, each row counted `weights[row]` times if given.
    pub fn sizes(&self, weights: Option<&[u32]>, sizes: &mut Vec<u32>) {
        sizes.clear();
        sizes.resize(self.count, 0);
        match weights {
            None => self.labels.iter().for_each(|&label| sizes[label as usize] += 1),
            Some(weights) => {
                self.labels
                    .iter()
                    .zip(weights)
                    .for_each(|(&label, weight)| sizes[label as usize] += weight);
            }
        }
    }

    /// Undoes the last split on a table with `width` counts for each label.
    pub fn merge_groups(&self, table: &[u32], width: usize, merged: &mut Vec<u32>) {
        merged.clear();
        merged.resize(self.groups.last().map_or(0, |&last| last as usize + 1) * width, 0);
        for (counts, &group) in table.chunks_exact(width).zip(&self.groups) {
            let sums = &mut merged[group as usize * width..][..width];
            sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
        }
    }
}
