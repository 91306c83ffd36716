//! The columns that hold earlier steps, and the trend and seasons of the present ones.

use std::sync::Arc;

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::Role;
use dagsmith_core::design::{Signal, shared_trends};

use super::people::{count_of, trait_lines};
use super::sequence::Sequence;
use super::signals::{signal, some_of};
use crate::choices::PlanError;
use crate::plan::{ColumnPlan, Plan, Reshaped};
use crate::table::{MAX_COLUMNS, Table, TextColumn};

/// Within people, lags are learned unasked only if a typical row's person has this many rows with a step before them.
const FEWEST_STEPS: usize = 3;
/// Trends are judged from about so many rows.
const MOST_JUDGED: usize = 2000;
/// With more people than this, those rows are some people's.
const MANY_PEOPLE: usize = 100;

pub fn lag_name(name: &str, lag: usize) -> String {
    format!("{name} (t-{lag})")
}

impl Sequence {
    /// By person: the rows that have so many steps before them.
    fn usable(&self, lags: usize) -> Vec<usize> {
        let mut rows = vec![0; count_of(&self.people)];
        let places = (0..self.lines.len()).filter(|&place| self.has_past(place, lags));
        places.for_each(|place| rows[self.people[place] as usize] += 1);
        rows
    }

    /// Those that are `asked` for. Otherwise one, if that keeps a good half of the rows.
    pub fn lags(&self, asked: Option<usize>, is_within: bool) -> Result<usize, PlanError> {
        let fewest = |within: usize| if is_within { within } else { 1 };
        let rows = |lags, fewest| {
            self.usable(lags).into_iter().filter(|&own| own >= fewest).sum::<usize>()
        };
        match asked {
            _ if self.steps.is_empty() => Ok(0),
            Some(lags) if lags > 0 && rows(lags, fewest(2)) < 2 => {
                Err(PlanError::TooManyLags(lags))
            }
            Some(lags) => Ok(lags),
            None => Ok(usize::from(
                rows(1, fewest(FEWEST_STEPS)) as f64 >= 0.45 * self.lines.len() as f64,
            )),
        }
    }
}

/// The table's lines are the places of the sequence. Each reading gets its lags, as further columns that are read as it is.
/// A row that lacks a step keeps its own value there, and is not analysed.
pub fn add_lags(
    Reshaped { table, replacements, .. }: &mut Reshaped,
    plan: &mut Plan,
    sequence: &Sequence,
) -> Result<(), PlanError> {
    let lags = plan.design.lags;
    let changes = |&index: &usize| {
        trait_lines(&sequence.people, &table.columns[index], &plan.columns[index]).is_none()
    };
    let readings =
        Vec::from_iter(plan.included().map(|own| own.0).filter(changes).filter(|_| lags > 0));
    let width = table.columns.len() + lags * readings.len();
    if width > MAX_COLUMNS {
        return Err(PlanError::TooManyLagged(width));
    }
    for lag in 1..=lags {
        for &index in &readings {
            plan.columns[index].role.series = Some(index);
            let (source, own) = (&table.columns[index], &plan.columns[index]);
            let line =
                |place: usize| if sequence.has_past(place, lag) { place - lag } else { place };
            let texts = (0..source.rows()).map(|place| source.text_in(line(place)));
            let column = TextColumn::of(lag_name(&source.name, lag), texts);
            let name = lag_name(&own.name, lag);
            if table.find(&column.name).is_ok() || plan.included().any(|other| other.1.name == name)
            {
                return Err(PlanError::DuplicateName(name));
            }
            let counted = column.texts().zip(column.counts_in(&plan.all_rows));
            let markers = counted
                .filter(|(text, _)| own.is_gap(text))
                .map(|(text, rows)| (text.into(), rows));
            let role = Role { series: Some(index), lag, ..Role::default() };
            plan.columns.push(ColumnPlan { name, markers: markers.collect(), role, ..own.clone() });
            table.columns.push(Arc::new(column));
            replacements.push(None);
        }
    }
    Ok(())
}

/// The step after each row of a table: what was present is one step back, and so on.
pub fn advanced(other: &Table, table: &Table, plan: &Plan) -> Table {
    let moved = |(index, own): (usize, &ColumnPlan)| {
        let Role { series, lag, .. } = own.role;
        let earlier = |(_, other): &(usize, &ColumnPlan)| {
            other.role.series == series && other.role.lag + 1 == lag
        };
        let from = if lag > 0 {
            plan.included().find(earlier)?.0
        } else {
            series.is_none().then_some(index)?
        };
        let names = [&table.columns[from].name, &plan.columns[from].name];
        let column = &other.columns[names.into_iter().find_map(|name| other.find(name).ok())?];
        let texts = (0..column.rows()).map(|line| column.text_in(line));
        Some(TextColumn::of(table.columns[index].name.clone(), texts))
    };
    Table::new(plan.included().filter_map(moved).collect())
}

/// The columns of the trend and seasons that the readings share, by line.
pub fn trends(
    table: &Table,
    plan: &Plan,
    sequence: &Sequence,
    control: &Control,
) -> Result<Vec<Vec<f64>>, Halt> {
    let (lags, every) =
        (plan.design.lags.min(1), sequence.lines.len().div_ceil(MOST_JUDGED) as u64);
    let by_person = count_of(&sequence.people) > MANY_PEOPLE;
    // Evenly spaced rows could fall on one phase of a season.
    let is_drawn = |place: usize| {
        let key = if by_person { sequence.people[place].into() } else { place as u64 };
        (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32).is_multiple_of(every)
    };
    let places = Vec::from_iter(
        (0..sequence.times.len()).filter(|&at| sequence.has_past(at, lags) && is_drawn(at)),
    );
    let lines = Vec::from_iter(places.iter().flat_map(|&place| [place, place - lags]));
    let readings = plan.included().filter(|(_, own)| own.role.lag == 0 && !own.role.is_trait);
    let readings = some_of(readings.map(|(index, own)| (&*table.columns[index], own)).collect());
    let of_column = |column| {
        let both = signal(column, &lines);
        let known =
            both.chunks(2).enumerate().filter_map(|(row, pair)| Some((row, (pair[0]?, pair[1]?))));
        let (rows, (values, past)): (_, (_, Vec<f64>)) = known.unzip();
        Signal { rows, values, past: if lags > 0 { past } else { Vec::new() } }
    };
    let signals = Vec::from_iter(readings.into_iter().map(of_column));
    let judged = sequence.keeping(|place| places.binary_search(&place).is_ok());
    let found = shared_trends(judged.people, &judged.times, &signals, control)?;
    Ok(found.iter().map(|trend| sequence.times.iter().map(|&time| trend(time)).collect()).collect())
}
