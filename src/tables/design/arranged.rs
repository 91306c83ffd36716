//! From a table to its plan, by way of any study design.

use dagsmith_core::control::Control;
use dagsmith_core::dataset::{Kind, StudyDesign};

use super::experiments::mark_regimes;
use super::finding::{Finder, Found};
use super::lags::{add_lags, trends};
use super::people::{count_of, trait_lines};
use super::rewriting::{between_people, carry_traits};
use super::sequence::Sequence;
use crate::choices::{Level, Missing, PlanError, PlanOptions, RoleColumn};
use crate::plan::{DesignPlan, Plan, Reshaped, Time, with_blanks_marked};
use crate::table::Table;

/// With fewer people than this, samples of a table that has a time are drawn by time.
const FEWEST_DRAWN: usize = 10;

fn with_marks(
    reshaped: Reshaped,
    plan: Plan,
    options: &PlanOptions,
    control: &Control,
) -> Result<(Reshaped, Plan), PlanError> {
    let Some(marked) = with_blanks_marked(&reshaped, &plan) else { return Ok((reshaped, plan)) };
    Plan::new(&marked, options, control).map(|plan| (marked, plan))
}

/// The options for the table that is made anew: with what was found named, and each column still what it was in the file.
fn settled(
    finder @ &Finder { table, plan, options, .. }: &Finder,
    found: &Found,
    level: Option<Level>,
) -> PlanOptions {
    let named = |index: usize| RoleColumn::Named(table.columns[index].name.clone());
    let time =
        if let Some(Time::Column(index)) = found.time { named(index) } else { RoleColumn::None };
    let group = found.group.map_or(RoleColumn::None, named);
    let mut settled = PlanOptions { group, time, counts: RoleColumn::None, ..options.clone() };
    let clocks = finder.clocks(found);
    for (index, own) in plan.columns.iter().enumerate() {
        let choice = settled.columns.entry(table.columns[index].name.clone()).or_default();
        if clocks.contains(&index) || (!own.included && own.flag.is_some()) {
            choice.include = Some(false);
        } else if level == Some(Level::Between) && own.included && own.kind == Kind::Number {
            (choice.kind, choice.decimal) = (Some(Kind::Number), Some(own.vocabulary.decimal()));
        }
    }
    settled
}

/// The table's lines are the places of the sequence.
fn in_sequence(
    reshaped: &mut Reshaped,
    plan: &mut Plan,
    sequence: &Sequence,
    control: &Control,
) -> Result<(), PlanError> {
    let (is_within, lags) = (plan.design.level == Some(Level::Within), plan.design.lags);
    for (column, own) in reshaped.table.columns.iter().zip(&mut plan.columns) {
        own.role.is_trait =
            is_within && own.included && trait_lines(&sequence.people, column, own).is_some();
    }
    add_lags(reshaped, plan, sequence)?;
    let complete = plan.complete_in(&reshaped.table, |column| column.missing == Missing::Drop);
    plan.rows = complete.keeping(|line| sequence.has_past(line, lags));
    plan.design.by_line = StudyDesign {
        people: if is_within { sequence.people.clone() } else { Vec::new() },
        steps: sequence.steps.clone(),
        trends: trends(&reshaped.table, plan, sequence, control)?,
        ..StudyDesign::default()
    };
    if plan.design.people < FEWEST_DRAWN {
        plan.design.moments = sequence.times.iter().map(|time| time.round() as i64).collect();
    }
    Ok(())
}

/// With the rows in their sequence or, between people, with a row for each.
fn rearranged(
    reshaped: &Reshaped,
    finder @ &Finder { table, plan: in_file, options, control }: &Finder,
    found: Found,
    level: Option<Level>,
) -> Result<(Reshaped, Plan), PlanError> {
    let (settled, Found { time, mut sequence, .. }) = (settled(finder, &found, level), found);
    let (mut table, mut carried) = (table.with_rows(&sequence.lines), Vec::new());
    sequence.lines = (0..table.rows()).collect();
    if level.is_some_and(|level| level != Level::Pooled) {
        let is_baseline;
        (carried, is_baseline) = carry_traits(&mut table, in_file, &sequence.people);
        sequence = sequence.keeping(|place| !is_baseline[place]);
    }
    let (file_rows, people) = (table.rows(), count_of(&sequence.people));
    let is_between = level == Some(Level::Between);
    if is_between {
        table = between_people(&table, in_file, &sequence);
    } else if sequence.lines.len() < file_rows {
        table = table.with_rows(&sequence.lines);
    }
    let made =
        Reshaped { table, replacements: reshaped.replacements.clone(), blank_marks: Vec::new() };
    let plan = Plan::new(&made, &settled, control)?;
    let (mut made, mut plan) = with_marks(made, plan, &settled, control)?;
    let place =
        |index: usize| made.table.find(&reshaped.table.columns[index].name).unwrap_or(index);
    let twin = |name| reshaped.table.find(name).ok().map(|index| &in_file.columns[index]);
    let read = made.table.columns.iter().zip(&plan.columns);
    plan.design = DesignPlan {
        level,
        people,
        time: time.map(|own| {
            if let Time::Column(index) = own { Time::Column(place(index)) } else { own }
        }),
        lags: if is_between {
            0
        } else {
            sequence.lags(options.lags, level == Some(Level::Within))?
        },
        carried: carried.into_iter().map(place).collect(),
        file_rows,
        baseline_rows: file_rows - sequence.lines.len(),
        in_file: read.map(|(column, own)| twin(&column.name).unwrap_or(own).clone()).collect(),
        ..plan.design
    };
    if !is_between {
        in_sequence(&mut made, &mut plan, &sequence, control)?;
    }
    for (own, read) in plan.columns.iter_mut().zip(&plan.design.in_file) {
        own.flag = own.flag.or(read.flag.filter(|_| !own.included));
    }
    Ok((made, plan))
}

/// A recipe that was resolved without a level is older than levels.
fn level_of(
    found: &Found,
    Finder { table, options, .. }: &Finder,
) -> Result<Option<Level>, PlanError> {
    let Some(group) = found.group else { return Ok(None) };
    let repeats = count_of(&found.sequence.people) < table.rows();
    match options.level {
        Some(Level::Within) if !repeats => {
            Err(PlanError::NoRepeats(table.columns[group].name.clone()))
        }
        None if options.is_resolved || !repeats => Ok(Some(Level::Pooled)),
        level => Ok(level.or(Some(Level::Within))),
    }
}

/// The table that is analysed, and its plan. `file` is the table before any row was left out by a condition.
pub fn planned(
    reshaped: Reshaped,
    file: &Table,
    options: &PlanOptions,
    control: &Control,
) -> Result<(Reshaped, Plan), PlanError> {
    let plan = Plan::new(&reshaped, options, control)?;
    let is_asked = options.time.name().is_some()
        || options.is_in_time_order
        || (plan.group.is_some() && options.level.is_some_and(|level| level != Level::Pooled));
    let finder = Finder { table: &reshaped.table, plan: &plan, options, control };
    let found = match plan.counts {
        Some(_) if is_asked => return Err(PlanError::CountsInDesign),
        Some(_) => None,
        None => finder.find()?,
    };
    let level = found.as_ref().map(|found| level_of(found, &finder)).transpose()?.flatten();
    if level.is_none() && options.level == Some(Level::Between) {
        return Err(PlanError::LevelWithoutGroup);
    } else if found.as_ref().is_none_or(|own| own.time.is_none())
        && options.lags.is_some_and(|lags| lags > 0)
    {
        return Err(PlanError::LagsWithoutTime);
    }
    let (reshaped, mut plan) = match found {
        Some(found) if found.time.is_some() || level != Some(Level::Pooled) => {
            rearranged(&reshaped, &finder, found, level)?
        }
        // The rows stay as they are, so that a stored result is made again.
        Some(found) => {
            let options =
                &PlanOptions { group: settled(&finder, &found, level).group, ..options.clone() };
            let plan = if plan.group == found.group {
                plan
            } else {
                Plan::new(&reshaped, options, control)?
            };
            let (reshaped, mut plan) = with_marks(reshaped, plan, options, control)?;
            plan.design.people = count_of(&found.sequence.people);
            (reshaped, plan)
        }
        None => with_marks(reshaped, plan, options, control)?,
    };
    plan.design.level = plan.group.map(|_| level.unwrap_or(Level::Pooled));
    mark_regimes((&reshaped.table, file), &mut plan, options)?;
    Ok((reshaped, plan))
}
