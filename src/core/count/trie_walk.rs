//! Counting sets with many cells by refining partitions of the prefix tree.
//!
//! A set grows only by variables lower than all it has. So once variable j has been passed, rows of
//! one cell that agree on variables 0..j can never be told apart again, and merge into one entry.
//! A cell that is down to one entry is the same in every superset, and moves to a histogram. Most
//! sets end in a low variable, so their cost follows their cells rather than the table's rows.

use super::tally::{Histogram, Tally};
use super::trie::Trie;
use super::variable_set::VariableSet;
use super::walk::{SetSink, Task, Walk};
use crate::control::Halt;

/// The `weight` rows of a cell that pass through one node of the tree.
#[derive(Clone, Copy, Default)]
struct Entry {
    cell: u32,
    node: u32,
    weight: u32,
}

/// Writes entries from the start of a slice, adding up neighbours of one cell and node.
struct Merger {
    last: Entry,
    length: usize,
}

impl Merger {
    fn new() -> Self {
        Self { last: Entry { cell: u32::MAX, node: 0, weight: 0 }, length: 0 }
    }

    #[inline(always)]
    fn push(&mut self, entry: Entry, entries: &mut [Entry]) {
        let merges = u32::from((entry.cell ^ self.last.cell) | (entry.node ^ self.last.node) == 0);
        let weight = entry.weight + (self.last.weight & merges.wrapping_neg());
        self.last = Entry { weight, ..entry };
        self.length += 1 - merges as usize;
        entries[self.length - 1] = self.last;
    }
}

/// One set's cells. Entries are grouped by cell and ascend by node within it.
#[derive(Default)]
struct Partition {
    entries: Vec<Entry>,
    length: usize,
    cells: usize,
    /// The sizes of the cells that were down to one entry, and so were stripped from `entries`.
    stripped: Histogram,
}

/// While counting: a new cell's rows and entries. While splitting: its number and next place.
#[derive(Clone, Copy, Default)]
struct Slot {
    rows_or_cell: u32,
    entries_or_place: u32,
}

pub(super) struct TrieWalker<'a> {
    trie: &'a Trie,
    partitions: Vec<Partition>,
    /// By `cell * arity + state`; all zero between sets.
    slots: Vec<Slot>,
    touched: Vec<u32>,
    /// The entries before merging, with a slot's index in place of the cell.
    keyed: Vec<Entry>,
    histogram: Histogram,
    tallies: Vec<Tally>,
}

impl<'a> TrieWalker<'a> {
    /// An upper bound on one walker's buffers.
    pub fn bytes(trie: &Trie, depth: usize) -> f64 {
        let widest = trie.arities.iter().copied().max().unwrap_or(1);
        trie.weights.len() as f64 * (16 * depth + 28 + 4 * widest) as f64
    }

    pub fn new(trie: &'a Trie, depth: usize) -> Self {
        let room = trie.weights.len() + 1;
        let partition = || Partition {
            entries: vec![Entry::default(); room],
            stripped: Histogram::new(trie.weights.len()),
            ..Partition::default()
        };
        Self {
            trie,
            partitions: std::iter::repeat_with(partition).take(depth).collect(),
            slots: Vec::new(),
            touched: vec![0; room],
            keyed: vec![Entry::default(); room],
            histogram: Histogram::new(trie.weights.len()),
            tallies: Vec::new(),
        }
    }

    pub fn run(&mut self, task: &Task, walk: &mut Walk<impl SetSink>) -> Result<(), Halt> {
        self.start();
        self.descend(0, self.trie.links.len(), 1.0, task, walk)
    }

    /// Visits ascending `sets` alone.
    pub fn run_to(
        &mut self,
        sets: &[VariableSet],
        walk: &mut Walk<impl SetSink>,
    ) -> Result<(), Halt> {
        self.start();
        self.descend_to(sets, 0, self.trie.links.len(), 1.0, walk)
    }

    fn start(&mut self) {
        let root = &mut self.partitions[0];
        for (entry, (node, &weight)) in
            root.entries.iter_mut().zip(self.trie.weights.iter().enumerate())
        {
            *entry = Entry { cell: 0, node: node as u32, weight };
        }
        (root.length, root.cells) = (self.trie.weights.len(), 1);
    }

    /// Visits the supersets of the set at `depth` that add variables below `end`.
    fn descend(
        &mut self,
        depth: usize,
        end: usize,
        q: f64,
        task: &Task,
        walk: &mut Walk<impl SetSink>,
    ) -> Result<(), Halt> {
        let step = task.path.get(depth).copied();
        for variable in (step.unwrap_or(walk.lowest_useful(depth))..end).rev() {
            let q = q * self.trie.arities[variable] as f64;
            let deeper = match step {
                Some(step) => step == variable,
                None => task.recursive && variable > 0 && depth + 1 < walk.largest(),
            };
            let wanted = step.is_none() && walk.wants(depth + 1);
            self.extend(depth, variable, wanted.then_some(q), deeper, walk)?;
            if deeper {
                self.descend(depth + 1, variable, q, task, walk)?;
            }
        }
        Ok(())
    }

    /// As [`Self::descend`], for the supersets among `sets` alone.
    fn descend_to(
        &mut self,
        sets: &[VariableSet],
        depth: usize,
        mut end: usize,
        q: f64,
        walk: &mut Walk<impl SetSink>,
    ) -> Result<(), Halt> {
        let deeper = depth + 1 < walk.largest();
        for (variable, supersets) in VariableSet::by_next_member(sets, end) {
            for skipped in (variable + 1..end).rev() {
                walk.record_work(self.partitions[depth].length)?;
                self.sum_out(depth, skipped);
            }
            end = variable;
            let q = q * self.trie.arities[variable] as f64;
            self.extend(depth, variable, (!deeper).then_some(q), deeper, walk)?;
            if deeper {
                self.descend_to(supersets, depth + 1, variable, q, walk)?;
            }
        }
        Ok(())
    }

    /// Adds `variable` to the set at `depth`. Emits the result if its `q` is given, and keeps its
    /// partition if the walk goes `deeper`.
    #[inline(always)]
    fn extend(
        &mut self,
        depth: usize,
        variable: usize,
        q: Option<f64>,
        deeper: bool,
        walk: &mut Walk<impl SetSink>,
    ) -> Result<(), Halt> {
        let entries = self.partitions[depth].length;
        walk.record_work(entries)?;
        let touched = if deeper {
            self.count::<true>(depth, variable)
        } else {
            self.count::<false>(depth, variable)
        };
        if let Some(q) = q {
            self.histogram.copy_from(&self.partitions[depth].stripped);
            for &slot in &self.touched[..touched] {
                self.histogram.add(self.slots[slot as usize].rows_or_cell);
            }
            self.histogram.write_tallies(&mut self.tallies);
            walk.emit(depth + 1, q, &self.tallies)?;
        }
        if deeper {
            self.split(depth, entries, touched);
        }
        self.touched[..touched]
            .iter()
            .for_each(|&slot| self.slots[slot as usize] = Slot::default());
        Ok(())
    }

    /// Merges the entries of a cell that differ in `variable` alone.
    fn sum_out(&mut self, depth: usize, variable: usize) {
        let (links, partition) = (&self.trie.links[variable][..], &mut self.partitions[depth]);
        let (entries, mut merger) = (&mut partition.entries[..partition.length], Merger::new());
        for index in 0..entries.len() {
            let entry = entries[index];
            merger.push(Entry { node: links[entry.node as usize] >> 8, ..entry }, entries);
        }
        partition.length = merger.length;
    }

    /// Counts each cell against `variable`, then sums that variable out of the partition.
    /// Returns the number of new cells. Free of branches, which would be unpredictable.
    fn count<const KEEP: bool>(&mut self, depth: usize, variable: usize) -> usize {
        let (links, arity) = (&self.trie.links[variable][..], self.trie.arities[variable]);
        let partition = &mut self.partitions[depth];
        if self.slots.len() < partition.cells * arity {
            self.slots.resize(partition.cells * arity, Slot::default());
        }
        let entries = &mut partition.entries[..partition.length];
        let (slots, touched, keyed) =
            (&mut self.slots[..], &mut self.touched[..], &mut self.keyed[..entries.len()]);
        let (mut found, mut merger) = (0, Merger::new());
        for index in 0..entries.len() {
            let Entry { cell, node, weight } = entries[index];
            let link = links[node as usize];
            let (node, key) = (link >> 8, cell * arity as u32 + (link & 255));
            let slot = &mut slots[key as usize];
            touched[found] = key;
            found += usize::from(slot.rows_or_cell == 0);
            slot.rows_or_cell += weight;
            if KEEP {
                slot.entries_or_place += 1;
                keyed[index] = Entry { cell: key, node, weight };
            }
            merger.push(Entry { cell, node, weight }, entries);
        }
        partition.length = merger.length;
        found
    }

    /// Builds the partition one deeper from what [`Self::count`] left.
    fn split(&mut self, depth: usize, entries: usize, touched: usize) {
        let (above, below) = self.partitions.split_at_mut(depth + 1);
        let child = &mut below[0];
        child.stripped.copy_from(&above[depth].stripped);
        // Stripped entries are all written to a spare place at the end.
        let spare = child.entries.len() as u32 - 1;
        let (mut cells, mut place) = (0, 0);
        for &key in &self.touched[..touched] {
            let slot = &mut self.slots[key as usize];
            let Slot { rows_or_cell: rows, entries_or_place: size } = *slot;
            let singleton_mask = u32::from(size == 1).wrapping_neg();
            child.stripped.add(rows & singleton_mask);
            *slot = Slot {
                rows_or_cell: cells,
                entries_or_place: (spare & singleton_mask) | (place & !singleton_mask),
            };
            cells += 1 & !singleton_mask;
            place += size & !singleton_mask;
        }
        let (slots, out) = (&mut self.slots[..], &mut child.entries[..]);
        for entry in &self.keyed[..entries] {
            let slot = &mut slots[entry.cell as usize];
            out[slot.entries_or_place as usize] = Entry { cell: slot.rows_or_cell, ..*entry };
            slot.entries_or_place += 1;
        }
        (child.length, child.cells) = (place as usize, cells as usize);
    }
}
