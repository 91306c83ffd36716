//! A DAG with a table of probabilities for each variable.

use dagsmith_core::dataset::Schema;
use dagsmith_core::graph::Dag;

/// In all of a network's tables. Written out, this many take about 100 MB.
pub const MOST_CELLS: f64 = 5e6;

pub struct Network {
    pub schema: Schema,
    pub dag: Dag,
    /// For each variable P(state | parents): its own state runs fastest and its lowest-numbered
    /// parent slowest. Empty for a network that is only a structure.
    pub tables: Vec<Vec<f64>>,
}

/// What a query says of one variable: a state, or in a network with numbers a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Finding<T = usize> {
    Unknown,
    Observed(T),
    /// Set from outside, which cuts it off from its parents (Pearl's do-operator).
    Set(T),
}

impl<T> Finding<T> {
    pub fn value(self) -> Option<T> {
        match self {
            Self::Unknown => None,
            Self::Observed(value) | Self::Set(value) => Some(value),
        }
    }

    pub fn is_observed(self) -> bool {
        matches!(self, Self::Observed(_))
    }
}

pub struct Posterior {
    pub marginals: Vec<Vec<f64>>,
    /// ln P(observations), under the interventions.
    pub log_evidence: f64,
}

pub fn table_cells(schema: &Schema, dag: &Dag, child: usize) -> f64 {
    schema.configurations(dag.parents(child).iter().chain([child]))
}

impl Network {
    pub fn size(&self) -> usize {
        self.dag.variables()
    }

    pub fn states(&self, variable: usize) -> &[String] {
        &self.schema.variables()[variable].states
    }

    pub fn arity(&self, variable: usize) -> usize {
        self.states(variable).len()
    }

    /// The distribution of `child`, given a state for every variable.
    pub fn row(&self, child: usize, states: &[usize]) -> &[f64] {
        let parents = self.dag.parents(child).iter();
        let row = parents.fold(0, |row, parent| row * self.arity(parent) + states[parent]);
        &self.tables[child][row * self.arity(child)..][..self.arity(child)]
    }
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
