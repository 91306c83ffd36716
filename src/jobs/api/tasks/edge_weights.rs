//! The `edge-weights` task: a network without its arrows, each edge weighted by its partial correlation.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::Dataset;
use dagsmith_core::design::centred;
use dagsmith_core::graph::ParentSet;
use dagsmith_core::math::student_critical_value;
use dagsmith_core::shape::codings_of;
use dagsmith_model::{Observed, Partial};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::inputs::Names;
use crate::api::protocol::{Arc, Failure};
use crate::study::CONFIDENCE;

/// More degrees of freedom change no interval.
const MOST_DEGREES: f64 = 2000.0;

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct EdgeWeightsTask {
    arcs: Vec<Arc>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct EdgeWeightsReport {
    /// In the order of the arcs.
    pub edges: Vec<EdgeWeight>,
    /// In the order of the columns.
    pub variables: Vec<VariableWeight>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct EdgeWeight {
    pub between: Arc,
    /// Given the other neighbours of both. Null if the rows cannot tell it.
    pub weight: Option<f64>,
    /// 95%, which takes the network as given.
    pub interval: Option<[f64; 2]>,
    /// False if either end is a category of more than two states. The weight is then never negative.
    pub signed: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct VariableWeight {
    pub name: String,
    /// The sum of the sizes of its edges' weights.
    pub strength: f64,
    /// The share of its variance that its neighbours explain.
    pub explained: Option<f64>,
}

/// On Fisher's scale, where the error does not depend on the correlation.
fn interval(&Partial { correlation, error, units }: &Partial) -> Option<[f64; 2]> {
    let critical =
        student_critical_value(CONFIDENCE, (units - 1.0).clamp(2.0, MOST_DEGREES) as usize);
    let reach = critical * error / (1.0 - correlation * correlation);
    let ends = [-reach, reach].map(|reach| libm::tanh(libm::atanh(correlation) + reach));
    ends.iter().all(|end| end.is_finite()).then_some(ends)
}

pub fn run(
    task: &EdgeWeightsTask,
    mut context: Context<EdgeWeightsReport>,
) -> Result<EdgeWeightsReport, Failure> {
    let (table, is_additive) = (context.fully_completed()?, context.settings.is_additive());
    let (dataset, prepared) = (table.dataset(), &table.prepared);
    let (schema, names) = (dataset.schema(), Names(dataset.schema()));
    let (dag, arcs) = (names.dag(&task.arcs, "the arcs")?, names.numbered(&task.arcs, "the arcs")?);
    let neighbours = |own: usize| {
        ParentSet::from_iter((0..names.count()).filter(|&other| dag.adjacent(own, other)))
    };
    let units = prepared.units()?;
    context.step(|control| {
        control.phase("Weighing the edges", None);
        let within = centred(dataset, control)?;
        let codings = [
            codings_of(dataset, is_additive, control)?,
            codings_of(&within, is_additive, control)?,
        ];
        // An edge between readings holds within people, and one from a trait across them.
        let observed = |own: &[usize], given: &ParentSet, control: &Control| {
            let is_within = own.iter().all(|&at| !schema.role(at).is_trait);
            let rows: &Dataset = if is_within { &within } else { dataset };
            Observed::new((rows, &codings[usize::from(is_within)]), own, given, control)
        };
        let weigh = |place: usize| -> Result<EdgeWeight, Halt> {
            let (a, b) = arcs[place];
            let given = neighbours(a)
                .iter()
                .chain(neighbours(b).iter())
                .filter(|&own| own != a && own != b)
                .collect();
            let found =
                observed(&[a, b], &given, control)?.partial([a, b], units.as_deref(), control)?;
            Ok(EdgeWeight {
                between: names.arc(a, b),
                weight: found.as_ref().map(|own| own.correlation),
                interval: found.as_ref().and_then(interval),
                signed: [a, b].iter().all(|&own| schema.variables()[own].dimension() == 1),
            })
        };
        let edges = control.map(arcs.len(), weigh)?;
        let variables = control.map(names.count(), |place| {
            let own = schema.column_order()[place];
            let touching = arcs.iter().zip(&edges).filter(|(arc, _)| arc.0 == own || arc.1 == own);
            Ok(VariableWeight {
                name: names.name(own).into(),
                strength: touching
                    .filter_map(|(_, edge)| edge.weight)
                    .fold(0.0, |sum, weight| sum + weight.abs()),
                explained: observed(&[own], &neighbours(own), control)?.explained(own, control)?,
            })
        })?;
        Ok(EdgeWeightsReport { edges, variables })
    })
}
