//! The `adjustment-sets` task: what a person's own network says to adjust for.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::inputs::{Assumed, Names, listed_schema};
use crate::api::protocol::{Arc, Failure};

const MOST_SETS: usize = 1000;

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct AdjustmentSetsTask {
    /// Without them, the file is a network.
    arcs: Option<Vec<Arc>>,
    cause: String,
    outcome: String,
    /// Variables of the arcs that were not measured.
    latent: Option<Vec<String>>,
    /// If given, the file is not read.
    variables: Option<BTreeSet<String>>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct AdjustmentSetsReport {
    /// The minimal sets of measured variables that identify the total effect, smallest first.
    pub sets: Vec<Vec<String>>,
    /// False if there are more than the thousand that are given.
    pub complete: bool,
}

pub fn run(
    task: &AdjustmentSetsTask,
    mut context: Context<AdjustmentSetsReport>,
) -> Result<AdjustmentSetsReport, Failure> {
    let (mut arcs, mut latent) = (task.arcs.clone().unwrap_or_default(), task.latent.clone());
    let schema = match (&task.variables, &task.arcs) {
        (Some(variables), _) => listed_schema(variables)?,
        (None, Some(_)) => context.prepared()?.dataset.schema().clone(),
        (None, None) => {
            let file = context.network(None, None)?;
            arcs = Names(&file.schema).arcs(&file.dag);
            latent.get_or_insert_default().extend(Names(&file.schema).of(&file.latent));
            file.schema.clone()
        }
    };
    let names = Names(&schema);
    let ends = names.pair([(&task.cause, "`cause`"), (&task.outcome, "`outcome`")])?;
    let sets = Assumed::new(names, &arcs, &latent)?.causal().minimal_adjustments(ends, MOST_SETS);
    Ok(AdjustmentSetsReport {
        complete: sets.len() <= MOST_SETS,
        sets: sets.iter().take(MOST_SETS).map(|set| names.of(set)).collect(),
    })
}
