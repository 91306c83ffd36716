//! Counting a set of variables against many others in one pass.
//!
//! Each row is stored as a vector of 0/1 indicators, one for every state but the last of every
//! variable. Adding up the vectors of a cell's rows counts that cell against all variables at once,
//! sixteen states to an instruction.

use super::cells::{Cells, Column};
use super::simd::{Block, LANES};
use crate::control::{Control, Halt, Lease};

/// Byte counters are flushed after this many rows.
const FLUSH_EVERY: u32 = 128;

/// Beyond this many counters the sums no longer fit a cache, and plain counting wins.
const MOST_COUNTERS: usize = 1 << 21;

/// Rows are transposed in runs that stay in the cache.
const ROWS_AT_ONCE: usize = 1024;

/// Columns, with their indicator vectors if there was room for them.
pub struct Indicators<'a> {
    columns: Vec<Column<'a>>,
    /// The rows that each line stands for. Byte counters cannot add those, so there are no vectors then.
    weights: Option<&'a [u32]>,
    /// The first lane of each variable, then the number of lanes.
    offsets: Vec<usize>,
    blocks_per_row: usize,
    vectors: Option<(Vec<Block>, Lease)>,
}

impl<'a> Indicators<'a> {
    /// Without vectors: every count takes the plain way.
    pub fn plain(columns: Vec<Column<'a>>, weights: Option<&'a [u32]>) -> Self {
        let mut offsets = vec![0];
        columns
            .iter()
            .for_each(|column| offsets.push(offsets[offsets.len() - 1] + column.arity - 1));
        let blocks_per_row = offsets[columns.len()].div_ceil(LANES).max(1);
        Self { columns, weights, offsets, blocks_per_row, vectors: None }
    }

    /// Builds the vectors unless they would take more than a third of the memory budget.
    pub fn new(
        columns: Vec<Column<'a>>,
        weights: Option<&'a [u32]>,
        control: &Control,
    ) -> Result<Self, Halt> {
        let mut this = Self::plain(columns, weights);
        let (rows, stride) = (this.rows(), this.blocks_per_row);
        let bytes = rows as f64 * (stride * LANES) as f64;
        if weights.is_some() || bytes > control.memory().free() / 3.0 {
            return Ok(this);
        }
        let lease = control.memory().lease(bytes)?;
        let mut vectors = Vec::with_capacity(rows * stride);
        for start in (0..rows).step_by(ROWS_AT_ONCE) {
            control.check()?;
            let end = rows.min(start + ROWS_AT_ONCE);
            vectors.resize(end * stride, Block::default());
            for (column, &offset) in
                this.columns.iter().zip(&this.offsets).filter(|(column, _)| column.arity > 1)
            {
                let last = column.arity - 1;
                for (row, &code) in vectors[start * stride..]
                    .chunks_exact_mut(stride)
                    .zip(&column.codes[start..end])
                {
                    let lane = offset + usize::from(code).min(last - 1);
                    row[lane / LANES].0[lane % LANES] = u8::from(usize::from(code) != last);
                }
            }
        }
        this.vectors = Some((vectors, lease));
        Ok(this)
    }

    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.codes.len())
    }

    pub fn column(&self, variable: usize) -> Column<'a> {
        self.columns[variable]
    }
}

/// One thread's buffers for [`Extender::each`].
#[derive(Default)]
pub struct Extender {
    /// For each label, its sums since they were last flushed into `totals`.
    byte_sums: Vec<Block>,
    totals: Vec<[u32; LANES]>,
    sizes: Vec<u32>,
    table: Vec<u32>,
}

impl Extender {
    /// Calls `visit(target, table)` for each target, where `table[label * arity + state]` is the
    /// number of rows with that label in `cells` and that state of the target.
    pub fn each(
        &mut self,
        indicators: &Indicators,
        cells: &Cells,
        targets: &[usize],
        mut visit: impl FnMut(usize, &[u32]),
    ) {
        let (Some(&low), Some(&high)) = (targets.iter().min(), targets.iter().max()) else {
            return;
        };
        let first = indicators.offsets[low] / LANES;
        let blocks = indicators.offsets[high + 1].div_ceil(LANES) - first;
        // A plain pass over one target costs about as much as adding three blocks.
        let worthwhile = blocks > 0
            && blocks + 4 < 3 * targets.len()
            && cells.count() <= MOST_COUNTERS / LANES / blocks;
        let vectors = indicators.vectors.as_ref().filter(|_| worthwhile);
        if let Some((vectors, _)) = vectors {
            self.add_vectors(
                vectors,
                indicators.blocks_per_row,
                first,
                blocks,
                cells.labels(),
                cells.count(),
            );
        }
        for &target in targets {
            let column = indicators.columns[target];
            self.table.clear();
            self.table.resize(cells.count() * column.arity, 0);
            if vectors.is_some() {
                self.gather(indicators.offsets[target] - first * LANES, column.arity, blocks);
            } else if let Some(weights) = indicators.weights {
                for ((&label, &code), weight) in
                    cells.labels().iter().zip(column.codes).zip(weights)
                {
                    self.table[label as usize * column.arity + usize::from(code)] += weight;
                }
            } else {
                for (&label, &code) in cells.labels().iter().zip(column.codes) {
                    self.table[label as usize * column.arity + usize::from(code)] += 1;
                }
            }
            visit(target, &self.table);
        }
    }

    fn add_vectors(
        &mut self,
        vectors: &[Block],
        stride: usize,
        first: usize,
        blocks: usize,
        labels: &[u32],
        count: usize,
    ) {
        // `byte_sums` is left all zero by the final flush.
        self.byte_sums.resize(count * blocks, Block::default());
        self.totals.clear();
        self.totals.resize(count * blocks, [0; LANES]);
        self.sizes.clear();
        self.sizes.resize(count, 0);
        let rows = vectors.chunks_exact(stride).zip(labels);
        // A constant width lets the compiler unroll the common cases.
        match blocks {
            1 => self.add_rows(rows, first, 1),
            2 => self.add_rows(rows, first, 2),
            3 => self.add_rows(rows, first, 3),
            4 => self.add_rows(rows, first, 4),
            5 => self.add_rows(rows, first, 5),
            _ => self.add_rows(rows, first, blocks),
        }
        flush(&mut self.byte_sums, &mut self.totals);
    }

    #[inline(always)]
    fn add_rows<'r>(
        &mut self,
        rows: impl Iterator<Item = (&'r [Block], &'r u32)>,
        first: usize,
        blocks: usize,
    ) {
        let (byte_sums, totals, sizes) =
            (&mut self.byte_sums[..], &mut self.totals[..], &mut self.sizes[..]);
        for (row, &label) in rows {
            let start = label as usize * blocks;
            let sums = &mut byte_sums[start..start + blocks];
            sums.iter_mut()
                .zip(&row[first..first + blocks])
                .for_each(|(sum, block)| sum.add(block));
            let size = &mut sizes[label as usize];
            *size += 1;
            if size.is_multiple_of(FLUSH_EVERY) {
                flush(sums, &mut totals[start..]);
            }
        }
    }

    /// Copies one variable's lanes out of the sums. Its last state has the rows that are left.
    fn gather(&mut self, lane: usize, arity: usize, blocks: usize) {
        let sums = self.totals.as_flattened().chunks_exact(blocks * LANES).zip(&self.sizes);
        if arity == 2 {
            for (counts, (lanes, size)) in self.table.chunks_exact_mut(2).zip(sums) {
                counts.copy_from_slice(&[lanes[lane], size - lanes[lane]]);
            }
            return;
        }
        for (counts, (lanes, &size)) in self.table.chunks_exact_mut(arity).zip(sums) {
            let mut left = size;
            for (count, &found) in counts.iter_mut().zip(&lanes[lane..lane + arity - 1]) {
                *count = found;
                left -= found;
            }
            counts[arity - 1] = left;
        }
    }
}

#[inline(never)]
fn flush(sums: &mut [Block], totals: &mut [[u32; LANES]]) {
    sums.iter_mut().zip(totals).for_each(|(sum, total)| sum.flush_into(total));
}
