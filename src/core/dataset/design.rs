//! How a table's rows came about, where they are no independent cases: visits of the same people, steps in time, and
//! experiments.

use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use super::normalizer::Normalizer;

/// A variable's place in such a table. The default is that of any variable in an ordinary one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Role {
    /// A number that a variable shares with its lags, if it has any.
    pub series: Option<usize>,
    /// How many steps back it lies.
    pub lag: usize,
    /// Whether it never changes within a person, and so counts once for each.
    pub is_trait: bool,
    pub has_no_parents: bool,
    /// Variables that were set from outside in the same rows share one. It is 0 for those that never were.
    pub regime: usize,
}

impl Role {
    pub fn may_be_parent_of(self, child: Self) -> bool {
        child.lag == 0 && !child.has_no_parents && (self.is_trait || !child.is_trait)
    }

    /// Whether it is still to come when a step is forecast.
    pub fn is_forecast(self) -> bool {
        self.series.is_some() && self.lag == 0 && !self.has_no_parents
    }
}

/// Each list is by row, and is empty where it does not apply. A row's completions share its entry.
#[derive(Clone, Debug, Default)]
pub struct StudyDesign {
    /// Numbered from 0 without a break, if each person's own level is to be taken out.
    pub people: Vec<u32>,
    /// A row that follows another in time has the next number.
    pub steps: Vec<i64>,
    /// The columns of a shared trend or season, which is taken out too.
    pub trends: Vec<Vec<f64>>,
    /// So many of the last of those mark the conditions of an experiment, each of which has a level of its own.
    pub shifts: usize,
    /// For each regime from 1: the rows in which its variables were set from outside.
    pub set: Vec<FixedBitSet>,
    /// Once the numbers have had their levels and trends taken out.
    pub centring: Option<Centring>,
    /// The degrees of freedom which that took.
    pub absorbed: usize,
}

#[derive(Clone, Debug)]
pub struct Centring {
    /// By variable: the standard units in which it was done.
    pub normalizers: Vec<Normalizer>,
    /// By variable and then by row: the level of a number in the row's person.
    pub levels: Vec<Vec<f64>>,
}

fn picked<T: Copy>(by_row: &[T], rows: &[usize]) -> Vec<T> {
    rows.iter().filter_map(|&row| by_row.get(row)).copied().collect()
}

impl StudyDesign {
    pub fn is_plain(&self) -> bool {
        !self.has_nuisance() && self.set.is_empty()
    }

    /// Whether there are levels or trends to take out.
    pub fn has_nuisance(&self) -> bool {
        !self.people.is_empty() || !self.trends.is_empty()
    }

    /// A table without people is one person's.
    pub fn person(&self, row: usize) -> usize {
        self.people.get(row).map_or(0, |&person| person as usize)
    }

    pub fn persons(&self) -> usize {
        self.people.iter().max().map_or(1, |&last| last as usize + 1)
    }

    /// By person.
    pub fn first_rows(&self) -> Vec<usize> {
        let mut first = vec![0; self.persons()];
        (0..self.people.len()).rev().for_each(|row| first[self.person(row)] = row);
        first
    }

    pub fn is_set(&self, role: Role, row: usize) -> bool {
        role.regime > 0 && self.set.get(role.regime - 1).is_some_and(|rows| rows.contains(row))
    }

    /// Of some of its rows. A person whose rows are listed twice, as in a resample, is two people.
    pub fn subset(&self, rows: &[usize]) -> Self {
        let (mut listed, mut numbers) = (vec![0u32; self.people.len()], HashMap::default());
        let person = |&row: &usize| {
            let (person, next) = (*self.people.get(row)?, numbers.len() as u32);
            listed[row] += 1;
            Some(*numbers.entry((person, listed[row])).or_insert(next))
        };
        let each = |lists: &[Vec<f64>]| lists.iter().map(|list| picked(list, rows)).collect();
        let among =
            |set: &FixedBitSet| (0..rows.len()).filter(|&at| set.contains(rows[at])).collect();
        Self {
            people: rows.iter().filter_map(person).collect(),
            steps: picked(&self.steps, rows),
            trends: each(&self.trends),
            set: self.set.iter().map(among).collect(),
            centring: self.centring.as_ref().map(|Centring { normalizers, levels }| Centring {
                normalizers: normalizers.clone(),
                levels: each(levels),
            }),
            shifts: self.shifts,
            absorbed: self.absorbed,
        }
    }
}
