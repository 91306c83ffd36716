//! The `arc-sizes` task: how strong each arc is, given its child's other parents.

use dagsmith_core::control::{Control, Halt};
use dagsmith_model::{Association, Families};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::inputs::Names;
use crate::api::protocol::{Arc, Failure};

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ArcSizesTask {
    arcs: Vec<Arc>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ArcSizesReport {
    pub arcs: Vec<ArcSize>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ArcSize {
    pub from: String,
    pub to: String,
    /// From 0 to 1. Between numbers, the size of their partial correlation.
    pub size: f64,
    /// Whether the two rise together. Null if either has more than two states and no order, or if they rise in some
    /// places and fall in others.
    pub rises: Option<bool>,
}

pub fn run(
    task: &ArcSizesTask,
    mut context: Context<ArcSizesReport>,
) -> Result<ArcSizesReport, Failure> {
    let prepared = context.prepared()?;
    let names = Names(prepared.dataset.schema());
    let (dag, arcs) = (names.dag(&task.arcs, "the arcs")?, names.numbered(&task.arcs, "the arcs")?);
    let measure = |index: usize, families: &Families, control: &Control| -> Result<_, Halt> {
        let (from, to) = arcs[index];
        let (given, Arc(parent, child)) = (dag.parents(to).toggled(from), names.arc(from, to));
        let size = Association::new(families, [to, from], &given, true, control)?.size();
        Ok(ArcSize {
            from: parent,
            to: child,
            size,
            rises: Association::rises(families, [to, from], &given, control)?,
        })
    };
    let is_additive = context.settings.is_additive();
    context.step(|control| {
        control.phase("Measuring the arcs", None);
        // Arcs whose ends have like roles rest on the same rows.
        let role =
            |variable: usize| (names.0.role(variable).is_trait, names.0.role(variable).regime);
        let kind = |&index: &usize| (role(arcs[index].0).0, role(arcs[index].1));
        let (mut order, mut sizes) = (Vec::from_iter(0..arcs.len()), Vec::new());
        order.sort_by_key(kind);
        for alike in order.chunk_by(|a, b| kind(a) == kind(b)) {
            let dataset = prepared.rows_behind(arcs[alike[0]].into(), control)?;
            let families = &Families::new(&dataset, is_additive, control)?;
            sizes.extend(
                control.map(alike.len(), |at| {
                    Ok((alike[at], measure(alike[at], families, control)?))
                })?,
            );
        }
        sizes.sort_by_key(|own| own.0);
        Ok(ArcSizesReport { arcs: sizes.into_iter().map(|own| own.1).collect() })
    })
}
