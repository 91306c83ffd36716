//! Each variable's level in each group.

use dagsmith_core::dataset::{Unbinned, Variable};
use serde::Serialize;
use ts_rs::TS;

use crate::study::quantile;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct GroupLevel {
    pub variable: String,
    /// Of a category: the state whose share differs most.
    pub state: Option<String>,
    /// For each group, that state's share or the number's median. Null where the group has only gaps.
    pub by_group: Vec<Option<f64>>,
    /// For the same level in every group, corrected for the number of variables.
    pub p_value: Option<f64>,
    pub differs: bool,
}

impl GroupLevel {
    /// Not yet tested. Each group lists a line once for each of its rows.
    pub fn new(variable: &Variable, cells: &Unbinned, groups: &[Vec<usize>]) -> Self {
        let known = |lines: &Vec<usize>| {
            let mut values: Vec<f64> =
                lines.iter().filter_map(|&line| cells.values[line]).collect();
            values.sort_by(f64::total_cmp);
            Some(values).filter(|values| !values.is_empty())
        };
        let sorted: Vec<Option<Vec<f64>>> = groups.iter().map(known).collect();
        let each = |level: &dyn Fn(&[f64]) -> f64| -> Vec<Option<f64>> {
            sorted.iter().map(|values| values.as_deref().map(level)).collect()
        };
        let shares = |state: usize| {
            let below =
                |values: &[f64], state: usize| values.partition_point(|&own| own < state as f64);
            each(&|values| {
                (below(values, state + 1) - below(values, state)) as f64 / values.len() as f64
            })
        };
        let spread = |state: usize| {
            let shares = shares(state).into_iter().flatten();
            let (least, most) =
                shares.fold((1.0f64, 0.0f64), |(least, most), own| (least.min(own), most.max(own)));
            // Rounded, so that of two states the last is always taken.
            (1e9 * (most - least)).round() as i64
        };
        let state = cells.arity.and_then(|arity| (0..arity).max_by_key(|&state| spread(state)));
        Self {
            variable: variable.name.clone(),
            state: state.map(|state| variable.states[state].clone()),
            by_group: state.map_or_else(|| each(&|values| quantile(values, 0.5)), shares),
            p_value: None,
            differs: false,
        }
    }
}
