//! Noticing a matrix of correlations, covariances or distances, whose rows are no cases.

use foldhash::HashSet;

use super::layout::number;
use super::row::Row;

/// Columns before the matrix: its names, and perhaps means and deviations.
const MOST_BEFORE: usize = 4;
/// Rows or columns after it, such as means and notes.
const MOST_AFTER: usize = 3;
/// A smaller square can be symmetric by chance, unless its rows are named as its columns are.
const SMALLEST: usize = 4;

/// Papers mark a correlation with stars.
fn entry(cell: &str) -> Option<f64> {
    number(cell.trim_end_matches(['*', '†', ' ']))
}

fn is_blank(cell: &str) -> bool {
    ["", "-", "–", "—", ".", "NA"].contains(&cell)
}

/// The top left corner of a possible matrix, which is all of it unless it is very large.
struct Square<'a> {
    header: Option<&'a Row>,
    rows: &'a [Row],
    left: usize,
}

impl Square<'_> {
    fn cell(&self, row: usize, column: usize) -> &str {
        self.rows[row].cell(self.left + column)
    }

    /// Each cell below the diagonal, with its mirror image.
    fn pairs(&self) -> impl Iterator<Item = (&str, &str)> + Clone {
        let below = (0..self.rows.len()).flat_map(|row| (0..row).map(move |column| (row, column)));
        below.map(|(row, column)| (self.cell(row, column), self.cell(column, row)))
    }

    fn is_named_alike(&self) -> bool {
        let names_row = |header: &Row, (index, row): (usize, &Row)| {
            let name = header.cell(self.left + index);
            name.contains(char::is_alphabetic) && name == row.cell(0)
        };
        let names_rows = |header| self.rows.iter().enumerate().all(|row| names_row(header, row));
        self.left > 0 && self.header.is_some_and(names_rows)
    }

    fn kind(&self) -> Option<&'static str> {
        let is_unused = |cell: &str| is_blank(cell) || entry(cell) == Some(0.0);
        let is_half = |(used, unused): (&str, &str)| entry(used).is_some() && is_unused(unused);
        let is_mirrored = |(below, above)| entry(below).is_some() && entry(below) == entry(above);
        let is_shaped = self.pairs().all(is_mirrored)
            || self.pairs().all(is_half)
            || self.pairs().all(|(below, above)| is_half((above, below)));
        let cells = || self.pairs().flat_map(|(below, above)| [below, above]);
        let is_varied = || cells().collect::<HashSet<_>>().len() > SMALLEST;
        let diagonal = || (0..self.rows.len()).map(|place| self.cell(place, place));
        let are_correlations = || {
            diagonal().all(|cell| is_blank(cell) || entry(cell) == Some(1.0))
                && cells().filter_map(entry).all(|value| value.abs() <= 1.0)
                && cells().filter_map(entry).any(|value| value.fract() != 0.0)
        };
        if is_shaped && are_correlations() {
            Some("correlations")
        } else if is_shaped
            && (self.is_named_alike() || (self.rows.len() >= SMALLEST && is_varied()))
        {
            Some(if diagonal().all(is_unused) {
                "distances"
            } else {
                "covariances, correlations or distances"
            })
        } else {
            let are_entries = || cells().all(|cell| is_blank(cell) || entry(cell).is_some());
            (self.is_named_alike() && are_entries())
                .then_some("correlations or other figures for pairs")
        }
    }
}

/// What the matrix holds, if the rows after the `titles` are one. `is_whole` says that the file has no more.
pub fn matrix_kind(sample: &[Row], titles: usize, is_whole: bool) -> Option<&'static str> {
    let width = sample.iter().map(Row::extent).max()?;
    // The first rows of a triangle may have been taken for titles.
    let corners = (0..sample.len().min(titles + 3))
        .flat_map(|top| (0..=MOST_BEFORE).map(move |left| (top, left)));
    corners.into_iter().find_map(|(top, left)| {
        let (height, width) = (sample.len() - top, width.checked_sub(left)?);
        // A triangle's last column may be empty, and have no name.
        let sizes = (height.saturating_sub(MOST_AFTER).max(3)..=height.min(width + 1)).rev();
        let header = top.checked_sub(1).map(|above| &sample[above]);
        let fits = |&size: &usize| match size {
            _ if !is_whole => size == height,
            3 => height == 3 && width == 3,
            _ => width <= size + MOST_AFTER,
        };
        sizes
            .filter(fits)
            .find_map(|size| Square { header, rows: &sample[top..top + size], left }.kind())
    })
}
