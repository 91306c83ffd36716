//! The sign and size of each straight arc between two numbers, and what the others have instead.

use dagsmith_core::count::covariance_of;
use dagsmith_core::dataset::{Dataset, Levels};
use dagsmith_core::graph::{Dag, ParentSet};
use dagsmith_core::math::{Cholesky, Matrix};
use dagsmith_core::score::{LocalScore, ScoreParts};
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
    /// Given only if it is true: the line is straight in a logarithm, and `slope` holds at the middle of the rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub tangent: Option<bool>,
}

/// An arc that the score gives a curve or a product, so that no one slope describes it.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ArcShape {
    pub from: String,
    pub to: String,
    pub curved: bool,
    /// The other parents that change what `from` does.
    pub depends_on: Vec<String>,
}

pub fn arc_shapes(names: Names, dag: &Dag, score: &dyn LocalScore) -> Vec<ArcShape> {
    let of_child = |&child: &usize| {
        let terms = score.terms(child, dag.parents(child));
        dag.parents(child).iter().filter_map(move |parent| {
            let own = || terms.iter().filter(|term| term.holds(parent));
            let mut factors = own().flat_map(|term| term.factors());
            let others: ParentSet =
                own().flat_map(|term| term.variables()).filter(|&other| other != parent).collect();
            own().next().map(|_| ArcShape {
                from: names.name(parent).into(),
                to: names.name(child).into(),
                curved: names.0.is_continuous(parent)
                    && factors.any(|own| own.variable == parent && own.column > 0),
                depends_on: names.of(&others),
            })
        })
    };
    names.0.column_order().iter().flat_map(of_child).collect()
}

/// A child's slopes on those of its `parents` that are numbers, in the rows that `score` is on.
fn slopes_into(
    dataset: &Dataset,
    score: &dyn LocalScore,
    child: usize,
    parents: &ParentSet,
) -> Vec<Slope> {
    let (schema, shapes) = (dataset.schema(), score.shapes());
    let covariance = shapes.map_or_else(|| covariance_of(dataset), |own| own.covariance.clone());
    let logarithmic = |variable: usize| {
        shapes
            .map(|shapes| &shapes.codings[variable].normalizer)
            .filter(|own| own.logarithm.is_some())
    };
    let unit = |variable: usize, column: usize| {
        logarithmic(variable)
            .map_or(covariance.deviations[column], |own| own.unit_at(own.original(0.0)))
    };
    let column_of =
        |variable| covariance.columns(variable).next().filter(|_| schema.is_continuous(variable));
    let Some(own) = column_of(child) else { return Vec::new() };
    let (correlations, terms) = (&covariance.correlations, score.terms(child, parents));
    let columns: Vec<usize> =
        parents.iter().flat_map(|parent| covariance.columns(parent)).collect();
    let mut solved: Vec<f64> = columns.iter().map(|&column| correlations[own][column]).collect();
    let among = Matrix::from_fn(columns.len(), |a, b| correlations[columns[a]][columns[b]]);
    Cholesky::of(&among).solve(&mut solved);
    let slope = |(&column, standardized): (&usize, f64)| {
        let parent = parents.iter().find(|&parent| column_of(parent) == Some(column))?;
        let slope = standardized * (unit(child, own) / unit(parent, column));
        let [from, to] = [parent, child].map(|variable| Names(schema).name(variable).into());
        let tangent = logarithmic(parent).or(logarithmic(child)).map(|_| true);
        (!terms.iter().any(|term| term.holds(parent))).then_some(Slope {
            from,
            to,
            slope,
            standardized,
            tangent,
        })
    };
    columns.iter().zip(solved).filter_map(slope).collect()
}

/// The same in a table with a study design, where a trait's slope is on the child's level.
fn slopes_by_part(
    names: Names,
    parts: &ScoreParts,
    child: usize,
    parents: &ParentSet,
) -> Vec<Slope> {
    let ((dataset, score), [own, traits]) =
        (&parts.scores[parts.part_of(child)], &parts.split(child, parents.iter()));
    let mut slopes = slopes_into(dataset, &**score, child, own);
    let Some(on_level) = &parts.levels else { return slopes };
    let Levels { columns, units, .. } = on_level.levels;
    for (column, standard, standardized) in on_level.slopes(child, own, traits) {
        let is_own =
            |&parent: &usize| names.0.is_continuous(parent) && columns[parent].contains(&column);
        slopes.extend(traits.iter().find(is_own).map(|parent| Slope {
            from: names.name(parent).into(),
            to: names.name(child).into(),
            slope: standard * units[child].0 / units[parent].0,
            standardized,
            tangent: (units[child].1 || units[parent].1).then_some(true),
        }));
    }
    slopes
}

/// `None` unless the dataset has numbers.
pub fn slopes(dataset: &Dataset, dag: &Dag, score: &dyn LocalScore) -> Option<Vec<Slope>> {
    let schema = dataset.schema();
    let of_child = |&child: &usize| match score.parts() {
        Some(parts) => slopes_by_part(Names(schema), parts, child, dag.parents(child)),
        None => slopes_into(dataset, score, child, dag.parents(child)),
    };
    let numbers = schema.column_order().iter().filter(|&&child| schema.is_continuous(child));
    schema.has_continuous().then(|| numbers.flat_map(of_child).collect())
}
