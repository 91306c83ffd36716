//! The rows in which each variable was set from outside.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;

use super::shifts::shifts;
use crate::choices::{Interventions, PlanError, PlanOptions};
use crate::plan::{ColumnPlan, Condition, Plan};
use crate::table::Table;

const MARKS: [&str; 6] = ["yes", "y", "true", "t", "x", "on"];

fn is_marked(text: &str, plan: &ColumnPlan) -> bool {
    let is_word = || MARKS.contains(&&*text.trim().to_lowercase());
    !plan.is_gap(text) && plan.vocabulary.number(text).map_or_else(is_word, |number| number != 0.0)
}

/// Gives the variables their regimes, and the plan each regime's lines. `file` is the table before any row was left out.
pub fn mark_regimes(
    (table, file): (&Table, &Table),
    plan: &mut Plan,
    options: &PlanOptions,
) -> Result<(), PlanError> {
    let Some(Interventions { column, targets }) = &options.interventions else { return Ok(()) };
    let mut set = BTreeMap::<usize, FixedBitSet>::new();
    for (key, names) in targets {
        let index = table.find(column.as_ref().unwrap_or(key))?;
        let (texts, meaning) = (&table.columns[index], &plan.columns[index]);
        let condition =
            Condition { column: texts.name.clone(), among: Some(vec![key.clone()]), range: None };
        let meets = match column {
            Some(_) => condition.judge(texts.texts(), meaning),
            None => texts.texts().map(|text| is_marked(text, meaning)).collect(),
        };
        let in_file =
            |at: usize| condition.judge(file.columns[at].texts(), meaning).contains(&true);
        if column.is_some() && !meets.contains(&true) && !file.find(&texts.name).is_ok_and(in_file)
        {
            return Err(PlanError::UnknownCondition(texts.name.clone(), key.clone()));
        }
        for name in names {
            let lines = set
                .entry(options.column_called(name, table)?)
                .or_insert_with(|| FixedBitSet::with_capacity(table.rows()));
            lines.extend(plan.rows.lines.iter().copied().filter(|&line| meets[texts.code(line)]));
        }
    }
    let regimes = &mut plan.design.by_line.set;
    for (index, lines) in set.into_iter().filter(|(_, lines)| !lines.is_clear()) {
        let own = &mut plan.columns[index];
        if own.included && lines.count_ones(..) == plan.rows.lines.len() {
            return Err(PlanError::AlwaysSet(own.name.clone()));
        } else if own.included && !own.role.is_trait {
            let known = regimes.iter().position(|other| *other == lines);
            regimes.extend(known.is_none().then_some(lines));
            own.role.regime = known.map_or(regimes.len(), |place| place + 1);
        }
    }
    let shifts = shifts(table, plan);
    plan.design.by_line.shifts = shifts.len();
    plan.design.by_line.trends.extend(shifts);
    Ok(())
}
