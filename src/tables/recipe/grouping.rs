//! A table's rows parted by the states of one column, and the same parts drawn at random.

use dagsmith_core::math::Random;

use super::fitted::ColumnRecipe;
use super::samples::{block_length, units_of};
use crate::plan::{Plan, Value};
use crate::table::Table;

/// A row is given by its line in the dataset, and a counted line is listed once for each of its rows.
pub struct Grouping {
    pub names: Vec<String>,
    /// Rows with a gap in the column, which are in no group.
    pub ungrouped: usize,
    /// The rows that belong together, each with its group.
    units: Vec<Vec<(usize, usize)>>,
}

impl Grouping {
    /// A column of numbers parts the rows by its bins.
    pub fn new(table: &Table, plan: &Plan, column: usize) -> Self {
        let (texts, recipe) =
            (&table.columns[column], ColumnRecipe::fit(table, plan, column, &plan.rows));
        let values = plan.columns[column].values(texts);
        let state_in = |line: usize| {
            Some(values[texts.code(line)])
                .filter(|&value| value != Value::Gap)
                .map(|value| recipe.code(value))
        };
        let encoded = plan.as_encoded(&plan.rows);
        let mut states: Vec<u8> = encoded.lines.iter().filter_map(|&line| state_in(line)).collect();
        states.sort_unstable();
        states.dedup();
        let rows = encoded.weighted().enumerate().filter_map(|(row, (line, weight))| {
            let group = states.binary_search(&state_in(line)?).ok()?;
            Some(std::iter::repeat_n((line, (row, group)), weight as usize))
        });
        let moments = plan.design.moments.iter().max().map_or(1, |&last| last as usize);
        let units = units_of(table, plan, block_length(moments), rows.clone().flatten())
            .unwrap_or_else(|| rows.flatten().map(|(_, row)| vec![row]).collect());
        Self {
            names: states.iter().map(|&state| recipe.states[usize::from(state)].clone()).collect(),
            ungrouped: encoded.total() - units.iter().map(Vec::len).sum::<usize>(),
            units,
        }
    }

    /// The rows of each group.
    pub fn observed(&self) -> Vec<Vec<usize>> {
        let mut groups = vec![Vec::new(); self.names.len()];
        self.units.iter().flatten().for_each(|&(row, group)| groups[group].push(row));
        groups
    }

    /// Units that lie in one group swap their groups whole. One that spans several, as a person seen before and
    /// after does, has its groups shuffled among its own rows.
    pub fn permuted(&self, random: &mut Random) -> Vec<Vec<usize>> {
        let (whole, spanning): (Vec<_>, Vec<_>) =
            self.units.iter().partition(|unit| unit.iter().all(|row| row.1 == unit[0].1));
        let mut groups = vec![Vec::new(); self.names.len()];
        for (unit, other) in whole.iter().zip(random.permutation(whole.len())) {
            groups[whole[other][0].1].extend(unit.iter().map(|row| row.0));
        }
        for unit in spanning {
            for (row, other) in unit.iter().zip(random.permutation(unit.len())) {
                groups[unit[other].1].push(row.0);
            }
        }
        groups
    }
}
