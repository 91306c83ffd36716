//! Splitting one column into several, and joining several into one, before any is planned.

use std::sync::Arc;

use super::one_hot::{self};
use crate::cells::{Decimal, MARK_SAMPLE, MarkEvidence};
use crate::choices::{PlanError, PlanOptions};
use crate::guesses::multi_select::{self};
use crate::guesses::{coded_gaps, lists_digits, separator_of};
use crate::table::{MAX_COLUMNS, Table, TextColumn};

/// An answer with more different combinations than this is of no use as one category, and is split unasked.
const MOST_COMBINATIONS: usize = 20;

/// What took a column's place. The column itself stays in the table, and is no variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Replacement {
    Split { separator: String, options: usize, gaps: Vec<String> },
    Joined { name: String },
}

/// A column that says where a number is blank.
#[derive(Clone)]
pub struct BlankMark {
    /// The number's name in the file, and the texts that are its gaps.
    pub source: String,
    pub gaps: Vec<String>,
}

impl BlankMark {
    pub fn name(&self) -> String {
        format!("{}: blank", self.source)
    }

    pub(super) fn column(&self, number: &TextColumn) -> TextColumn {
        let is_gap = |text: &str| self.gaps.iter().any(|gap| gap == text) || text.trim().is_empty();
        let words: Vec<&str> =
            number.texts().map(|text| if is_gap(text) { "yes" } else { "no" }).collect();
        TextColumn::of(self.name(), (0..number.rows()).map(|line| words[number.code(line)]))
    }
}

pub struct Reshaped {
    /// Each new column follows those that it was made from.
    pub table: Table,
    /// One for each of its columns.
    pub replacements: Vec<Option<Replacement>>,
    pub blank_marks: Vec<BlankMark>,
}

fn separator<'a>(
    column: &TextColumn,
    options: &'a PlanOptions,
    has_points: bool,
) -> Option<&'a str> {
    let own = options.columns.get(&column.name);
    let is_open =
        !options.as_is && own.is_none_or(|own| own.include.is_none() && !own.describes_variable());
    match own.and_then(|own| own.split.as_deref()) {
        Some(stated) => Some(stated).filter(|separator| !separator.is_empty()),
        None if is_open
            && own.is_none_or(|own| own.decimal.is_none())
            && lists_digits(column, has_points) =>
        {
            Some(",")
        }
        None if is_open && column.texts().len() > MOST_COMBINATIONS => separator_of(column),
        None => None,
    }
}

impl Reshaped {
    pub fn new(table: &Table, options: &PlanOptions) -> Result<Self, PlanError> {
        let mut made: Vec<Vec<TextColumn>> = table.columns.iter().map(|_| Vec::new()).collect();
        let mut replaced = vec![None; table.columns.len()];
        let has_points = |column: &Arc<TextColumn>| {
            MarkEvidence::of(column, MARK_SAMPLE).verdict() == Some(Decimal::Point)
        };
        let has_points = options
            .decimal
            .map_or_else(|| table.columns.iter().any(has_points), |mark| mark == Decimal::Point);
        for (index, column) in table.columns.iter().enumerate() {
            let Some(separator) = separator(column, options, has_points) else { continue };
            let stated =
                options.columns.get(&column.name).and_then(|own| own.missing_markers.clone());
            let gaps = stated
                .or_else(|| options.guesses().then(|| coded_gaps(column)))
                .unwrap_or_default();
            made[index] = multi_select::split(column, column, separator, &gaps)
                .ok_or_else(|| PlanError::TooManyOptions(column.name.clone()))?;
            replaced[index] = Some(Replacement::Split {
                separator: separator.into(),
                options: made[index].len(),
                gaps,
            });
        }
        for (name, sources) in &options.join {
            let places =
                sources.iter().map(|source| table.find(source)).collect::<Result<Vec<_>, _>>()?;
            let Some(&last) = places.iter().max() else { continue };
            let columns: Vec<&TextColumn> =
                places.iter().map(|&index| &*table.columns[index]).collect();
            made[last].push(one_hot::join(name, &columns));
            places.iter().for_each(|&index| {
                replaced[index] = Some(Replacement::Joined { name: name.clone() })
            });
        }
        if let Some(taken) = made.iter().flatten().find(|column| table.find(&column.name).is_ok()) {
            return Err(PlanError::DuplicateName(taken.name.clone()));
        }
        let (mut columns, mut replacements) = (Vec::new(), Vec::new());
        for ((column, replacement), made) in table.columns.iter().zip(replaced).zip(made) {
            columns.extend([Arc::clone(column)].into_iter().chain(made.into_iter().map(Arc::new)));
            replacements.push(replacement);
            replacements.resize(columns.len(), None);
        }
        match columns.len() {
            count if count > MAX_COLUMNS => Err(PlanError::TooManyColumns(count)),
            _ => Ok(Self { table: Table { columns }, replacements, blank_marks: Vec::new() }),
        }
    }
}

impl Reshaped {
    /// Another table, with the columns that this one's splits and joins make of it where they can.
    pub(crate) fn applied_to(&self, other: &Table) -> Table {
        let own = || self.table.columns.iter().zip(&self.replacements);
        let twin =
            |column: &TextColumn| other.find(&column.name).ok().map(|at| &*other.columns[at]);
        let mut made = Vec::new();
        for (column, replacement) in own() {
            if let Some((Replacement::Split { separator, gaps, .. }, twin)) =
                replacement.as_ref().zip(twin(column))
            {
                made.extend(multi_select::split(twin, column, separator, gaps).unwrap_or_default());
            }
            let joined = Some(Replacement::Joined { name: column.name.clone() });
            let sources = own().filter(|(_, replacement)| **replacement == joined);
            let twins: Option<Vec<_>> = sources.map(|(source, _)| twin(source)).collect();
            let twins = twins.filter(|twins| !twins.is_empty());
            made.extend(twins.map(|twins| one_hot::join(&column.name, &twins)));
        }
        let twin_of = |mark: &BlankMark| {
            other.find(&mark.source).ok().filter(|_| other.find(&mark.name()).is_err())
        };
        made.extend(
            self.blank_marks
                .iter()
                .filter_map(|mark| Some(mark.column(&other.columns[twin_of(mark)?]))),
        );
        Table {
            columns: other.columns.iter().cloned().chain(made.into_iter().map(Arc::new)).collect(),
        }
    }
}

impl Table {
    pub(crate) fn find(&self, name: &str) -> Result<usize, PlanError> {
        let found = self.columns.iter().position(|column| column.name == name);
        found.ok_or_else(|| PlanError::UnknownColumn(name.into()))
    }
}

impl PlanOptions {
    /// By its name in the file, or else by the name that it has been given.
    pub fn column_called(&self, name: &str, table: &Table) -> Result<usize, PlanError> {
        let renamed = self.columns.iter().find(|(_, own)| own.name.as_deref() == Some(name));
        table
            .find(name)
            .or_else(|unknown| renamed.map_or(Err(unknown), |(source, _)| table.find(source)))
    }

    /// Whether splitting or joining could make a column of this name. Its settings then do no harm
    /// while that is undone.
    pub(crate) fn could_make(&self, name: &str, table: &Table) -> bool {
        let mut stems = name.match_indices(": ").map(|(end, _)| &name[..end]);
        self.join.contains_key(name) || stems.any(|stem| table.find(stem).is_ok())
    }
}
