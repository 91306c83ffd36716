//! The layout of a table of probabilities, and the counts behind one. A variable's own state runs
//! fastest, and its lowest-numbered parent slowest.

use dagsmith_core::count::Column;
use dagsmith_core::dataset::{Dataset, Schema};
use dagsmith_core::graph::Dag;

/// In all of a network's tables. Written out, this many take about 100 MB.
pub const MOST_CELLS: f64 = 5e6;

pub fn table_cells(schema: &Schema, dag: &Dag, child: usize) -> f64 {
    schema.configurations(dag.parents(child).iter().chain([child]))
}

/// Of the rows in which the whole family is known, laid out as a network's table. The caller has checked
/// that [`table_cells`] is small enough.
pub fn family_counts(dataset: &Dataset, dag: &Dag, child: usize) -> Vec<u32> {
    let members = || dag.parents(child).iter().chain([child]);
    let family: Vec<_> = members().map(|member| Column::of(dataset, member)).collect();
    let mut incomplete = dataset.values(child).gaps.clone();
    members().for_each(|member| incomplete.union_with(&dataset.values(member).gaps));
    let mut counts = vec![0; table_cells(dataset.schema(), dag, child) as usize];
    for line in (0..dataset.lines()).filter(|&line| !incomplete.contains(line)) {
        let cell =
            family.iter().fold(0, |cell, own| cell * own.arity + usize::from(own.codes[line]));
        counts[cell] += dataset.weight(line);
    }
    counts
}

/// Calls `visit(cell, inner cell)` for each cell of a table over `outer`, with the cell that agrees
/// with it in a table over `inner`, a subset in any order. In both, the last variable runs fastest.
pub fn each_cell(
    arity: impl Fn(usize) -> usize,
    outer: &[usize],
    inner: &[usize],
    mut visit: impl FnMut(usize, usize),
) {
    let axis = |&variable: &usize| {
        let place = inner.iter().position(|&other| other == variable);
        let stride =
            place.map_or(0, |place| inner[place + 1..].iter().map(|&later| arity(later)).product());
        (arity(variable), stride)
    };
    let mut axes: Vec<(usize, usize)> = outer.iter().map(axis).collect();
    let (length, stride) = axes.pop().unwrap_or((1, 0));
    let (mut digits, mut cell, mut base) = (vec![0; axes.len()], 0, 0);
    'rows: loop {
        (0..length).for_each(|state| visit(cell + state, base + state * stride));
        cell += length;
        for (digit, &(length, stride)) in digits.iter_mut().zip(&axes).rev() {
            *digit += 1;
            base += stride;
            if *digit < length {
                continue 'rows;
            }
            (*digit, base) = (0, base - length * stride);
        }
        return;
    }
}
