//! What each way of handling gaps would cost.

use serde::Serialize;
use ts_rs::TS;

use crate::api::inputs::{Missing, Prepared};

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct GapSummary {
    #[ts(type = "Exclude<Missing, \"auto\">")]
    pub missing: Missing,
    pub incomplete_rows: usize,
    pub cells: usize,
    pub choices: GapChoices,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct GapChoices {
    pub category: GapCost,
    pub drop: GapCost,
    pub impute: GapCost,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct GapCost {
    pub rows: usize,
    pub states_lost: Vec<LostState>,
    /// Cells given a value that they did not have.
    pub filled: usize,
    /// If rows are lost: the columns with the most gaps, most first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub costliest: Option<Vec<CostlyColumn>>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CostlyColumn {
    pub column: String,
    pub rows: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct LostState {
    pub column: String,
    pub state: String,
}

const MOST_COSTLY: usize = 5;

fn cost_of_dropping(prepared: &Prepared) -> GapCost {
    let (plan, table) = (&prepared.plan, prepared.table());
    let (complete, mut states_lost) = (plan.complete_in(table, |_| true), Vec::new());
    for (index, column) in plan.included() {
        let states = column.states.iter().zip(plan.states_in(&complete, table, index));
        let lost = states.filter(|&(_, found)| !found).map(|(state, _)| state.name.clone());
        states_lost.extend(lost.map(|state| LostState { column: column.name.clone(), state }));
    }
    let gappy = plan.included().filter(|(_, column)| column.gaps() > 0);
    let mut costliest: Vec<_> = gappy
        .map(|(_, column)| CostlyColumn { column: column.name.clone(), rows: column.gaps() })
        .collect();
    costliest.sort_by_key(|column| std::cmp::Reverse(column.rows));
    costliest.truncate(MOST_COSTLY);
    let costliest = Some(costliest).filter(|columns| !columns.is_empty());
    GapCost { rows: complete.total(), states_lost, filled: 0, costliest }
}

pub fn gaps(prepared: &Prepared) -> GapSummary {
    let (plan, rows) = (&prepared.plan, prepared.plan.all_rows.total());
    let keeping = |filled| GapCost { rows, states_lost: Vec::new(), filled, costliest: None };
    let choices = GapChoices {
        category: keeping(0),
        drop: cost_of_dropping(prepared),
        impute: keeping(plan.gaps()),
    };
    GapSummary {
        missing: plan.missing.into(),
        incomplete_rows: rows - choices.drop.rows,
        cells: plan.gaps(),
        choices,
    }
}
