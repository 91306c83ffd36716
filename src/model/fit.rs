//! Tables of probabilities for a dataset of categories.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::count::Column;
use dagsmith_core::dataset::Dataset;
use dagsmith_core::graph::Dag;

use super::{Estimator, fit_observed, table_cells};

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

/// By variable. Only those of `wanted` are sure to be filled, and need be small enough.
pub fn fit_tables(
    dataset: &Dataset,
    dag: &Dag,
    wanted: &[usize],
    estimator: Estimator,
    control: &Control,
) -> Result<Vec<Vec<f64>>, Halt> {
    if dataset.has_gaps() && !wanted.is_empty() {
        return Ok(fit_observed(dataset, dag, estimator, control)?.tables().tables);
    }
    let mut tables = vec![Vec::new(); dataset.width()];
    let mut lease = control.memory().lease(0.0)?;
    for &child in wanted {
        control.check()?;
        lease.grow(20.0 * table_cells(dataset.schema(), dag, child))?;
        let counts: Vec<f64> =
            family_counts(dataset, dag, child).into_iter().map(f64::from).collect();
        tables[child] = estimator.probabilities(&counts, dataset.arity(child));
    }
    Ok(tables)
}
