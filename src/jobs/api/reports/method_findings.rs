//! What only some methods have to report.

use dagsmith_learn::{Remark, Standing};
use serde::Serialize;
use ts_rs::TS;

use crate::api::inputs::Names;
use crate::api::protocol::{Arc, PagEdge, Pdag};

mirror! {
    #[serde(rename_all = "lowercase")]
    ClassStepKind = dagsmith_learn::ClassStepKind { Separate, Collide, Propagate, Insert, Delete, Turn }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ClassStep {
    pub kind: ClassStepKind,
    pub changes: Vec<ClassChange>,
    pub after: Pdag,
    /// Of `after`, from `ges`.
    pub score: Option<f64>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ClassChange {
    pub arc: Arc,
    /// The variables that separate its ends, if it was removed by a test.
    pub given: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct MethodFindings {
    /// With `maxTreewidth`: no variable has more neighbours in the moral graph when it is eliminated in this order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub elimination_order: Option<Vec<String>>,
    /// From `pc`. If false, no DAG within the parent limit and the rules has this class, and `arcs` are a stand-in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub has_dag: Option<bool>,
    /// From `pc`: the v-structures a → b ← c that the tests call for, and that stronger ones or the rules prevent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conflicts: Option<Vec<[String; 3]>>,
    /// From `fci`. `arcs` are then the DAG that it started from, and `pdag` has an arc for each edge with one arrowhead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pag: Option<Vec<PagEdge>>,
    /// From `ges` and `pc`, with `trace`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<ClassStep>>,
}

impl MethodFindings {
    pub fn new(names: Names, Standing { structure, remarks, .. }: &Standing) -> Self {
        let (name, mut found) =
            (|variable: usize| names.name(variable).to_owned(), Self::default());
        found.pag = structure.pag().map(|pag| names.pag_edges(pag));
        for remark in remarks {
            match remark {
                Remark::EliminationOrder(order) => {
                    found.elimination_order = Some(order.iter().copied().map(name).collect());
                }
                Remark::Conflicts(all) => {
                    found.conflicts = Some(all.iter().map(|triple| triple.map(name)).collect());
                    found.has_dag = Some(!structure.has_stand_in());
                }
                Remark::Step(step) => found.steps.get_or_insert_default().push(named(names, step)),
                Remark::Move(..) => {}
            }
        }
        found
    }
}

fn named(names: Names, step: &dagsmith_learn::ClassStep) -> ClassStep {
    let changes = step.changes.iter().map(|((from, to), given)| ClassChange {
        arc: names.arc(*from, *to),
        given: names.of(given),
    });
    ClassStep {
        kind: step.kind.into(),
        changes: changes.collect(),
        after: names.pdag(&step.after),
        score: step.score,
    }
}
