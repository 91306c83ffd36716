//! The sign and size of each arc between two numbers.

use dagsmith_core::count::covariance_of;
use dagsmith_core::dataset::Dataset;
use dagsmith_core::graph::Dag;
use dagsmith_core::math::{Cholesky, Matrix};
use serde::Serialize;
use ts_rs::TS;

use crate::api::inputs::Names;

/// By least squares, with the child's other parents held fixed.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Slope {
    pub from: String,
    pub to: String,
    /// The change in `to` for one unit of `from`. Ranked numbers are in normal scores.
    pub slope: f64,
    /// The same in standard deviations of both.
    pub standardized: f64,
}

/// `None` unless the dataset has numbers.
pub fn slopes(dataset: &Dataset, dag: &Dag) -> Option<Vec<Slope>> {
    let schema = dataset.schema();
    let covariance = schema.has_continuous().then(|| covariance_of(dataset))?;
    let (correlations, mut slopes) = (&covariance.correlations, Vec::new());
    let column_of =
        |variable| covariance.columns(variable).next().filter(|_| schema.is_continuous(variable));
    for (child, own) in
        schema.column_order().iter().filter_map(|&child| Some((child, column_of(child)?)))
    {
        let parents = dag.parents(child).iter();
        let columns: Vec<usize> =
            parents.clone().flat_map(|parent| covariance.columns(parent)).collect();
        let mut solved: Vec<f64> =
            columns.iter().map(|&column| correlations[own][column]).collect();
        let among = Matrix::from_fn(columns.len(), |a, b| correlations[columns[a]][columns[b]]);
        Cholesky::of(&among).solve(&mut solved);
        for (&column, standardized) in columns.iter().zip(solved) {
            let Some(parent) = parents.clone().find(|&parent| column_of(parent) == Some(column))
            else {
                continue;
            };
            let slope = standardized * (covariance.deviations[own] / covariance.deviations[column]);
            let [from, to] = [parent, child].map(|variable| Names(schema).name(variable).into());
            slopes.push(Slope { from, to, slope, standardized });
        }
    }
    Some(slopes)
}
