//! Frequencies of frequencies. A score needs to know how many cells hold each number of rows, not
//! which.

/// `cells` cells hold `rows` rows each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub rows: u32,
    pub cells: u32,
}

/// Plain counts, zeros allowed, as tallies of one cell each.
pub fn tallies(counts: &[u32]) -> impl Iterator<Item = Tally> + Clone + '_ {
    counts.iter().map(|&rows| Tally { rows, cells: 1 })
}

/// Counts below this share a tally; larger ones rarely repeat.
const SMALL: usize = 32;

/// Gathers counts into tallies without branching on their size.
#[derive(Default)]
pub(super) struct Histogram {
    small: [u32; SMALL],
    large: Vec<u32>,
    large_count: usize,
}

impl Histogram {
    /// Room for the cells of a table with `lines` distinct rows.
    pub fn new(lines: usize) -> Self {
        Self { small: [0; SMALL], large: vec![0; lines + 1], large_count: 0 }
    }

    pub fn clear(&mut self) {
        self.small = [0; SMALL];
        self.large_count = 0;
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.small = other.small;
        self.large_count = other.large_count;
        self.large[..other.large_count].copy_from_slice(&other.large[..other.large_count]);
    }

    /// A count of zero is ignored.
    #[inline(always)]
    pub fn add(&mut self, rows: u32) {
        self.small[(rows as usize).min(SMALL - 1)] += 1;
        self.large[self.large_count] = rows;
        self.large_count += usize::from(rows as usize >= SMALL - 1);
    }

    pub fn write_tallies(&self, out: &mut Vec<Tally>) {
        out.resize(SMALL, Tally::default());
        let mut length = 0;
        for rows in 1..SMALL - 1 {
            out[length] = Tally { rows: rows as u32, cells: self.small[rows] };
            length += usize::from(self.small[rows] != 0);
        }
        out.truncate(length);
        out.extend(tallies(&self.large[..self.large_count]));
    }
}
