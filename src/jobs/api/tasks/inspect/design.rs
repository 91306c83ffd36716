//! What was made of rows that are no independent cases.

use dagsmith_tables::choices;
use dagsmith_tables::plan::{DesignPlan, Time};
use serde::Serialize;
use ts_rs::TS;

use super::warning::{Warning, quoted};
use crate::api::inputs::{Level, Prepare, Prepared, RoleChoice};

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct DesignSummary {
    /// Null without a group, and then `people` is 0.
    pub level: Option<Level>,
    pub people: usize,
    pub has_time: bool,
    pub lags: usize,
    /// Whether a shared trend or season is taken out.
    pub has_trend: bool,
    /// Whether each condition of an experiment has a level of its own, which is taken out.
    pub has_shifts: bool,
    /// Whether folds and resamples go by time, and not by people or rows.
    pub samples_by_time: bool,
    /// The rows of the file, before any were joined or left out.
    pub file_rows: usize,
}

/// `None` for a table of independent cases.
pub fn design_summary(Prepared { plan, .. }: &Prepared) -> Option<DesignSummary> {
    let DesignPlan { level, people, time, lags, by_line, moments, conditions, file_rows, .. } =
        &plan.design;
    (level.is_some() || time.is_some() || !conditions.is_empty()).then(|| DesignSummary {
        level: level.map(Into::into),
        people: level.map_or(0, |_| *people),
        has_time: time.is_some() && *level != Some(choices::Level::Between),
        lags: *lags,
        has_trend: by_line.trends.len() > by_line.shifts,
        has_shifts: by_line.shifts > 0,
        samples_by_time: !moments.is_empty(),
        file_rows: plan.all_rows.total().max(*file_rows),
    })
}

fn about_group(prepared: &Prepared, summary: &DesignSummary, asked: &Prepare) -> Option<Warning> {
    let (names, level) = (prepared.names_of(prepared.plan.group?), summary.level?);
    let at = |level| Prepare { level: Some(level), ..Prepare::default() };
    let fate = match level {
        Level::Within if !prepared.plan.included().any(|(_, own)| own.role.is_trait) => {
            "edges are learned within each"
        }
        Level::Within => "edges are learned within each, and what never changes counts once",
        Level::Between => "each is now one row, with its means and commonest states",
        Level::Pooled => {
            "the score takes their rows as independent, so chance links can look strong"
        }
    };
    let people = match summary.people {
        0 => return None,
        people => format!("parts the rows into {people} people or groups; {fate}"),
    };
    let is_named = matches!(asked.group, Some(RoleChoice::Column(_)));
    let warning =
        Warning::about(names, if is_named { "group-level" } else { "repeated-people" }, people);
    let warning = match level {
        Level::Within => warning.offering("Compare between them", at(Level::Between)),
        _ => warning.offering("Learn within them", at(Level::Within)),
    };
    let apart = Some(RoleChoice::Flag(false));
    let separate = Prepare {
        group: apart.clone(),
        time: apart,
        lags: asked.lags.map(|_| 0),
        ..Prepare::default()
    };
    let separate = Prepare { level: asked.level.map(|_| Level::Pooled), ..separate };
    Some(warning.offering("They are separate cases", separate))
}

fn about_time(prepared: &Prepared, summary: &DesignSummary, asked: &Prepare) -> Option<Warning> {
    let plan = &prepared.plan;
    let lost = (0..prepared.table().rows()).filter(|&line| plan.previous(line).is_none()).count();
    let fate = match summary.lags {
        0 if asked.lags.is_some() => "no earlier step is learned from".into(),
        0 => "too few of them follow each other to learn what carries over, so an edge may also stand for an effect from the step before".into(),
        1 if lost == 1 => "edges from the step before are learned too".into(),
        1 => format!("edges from the step before are learned too, which {lost} rows lack"),
        lags => format!("edges from the {lags} steps before are learned too"),
    };
    let trend = if summary.has_trend { "; a trend or season is taken out" } else { "" };
    let warning = match plan.design.time.filter(|_| summary.has_time)? {
        Time::Column(index) => Warning::about(
            prepared.names_of(index),
            "time-series",
            format!("orders the rows in time; {fate}{trend}"),
        ),
        Time::FileOrder => Warning::new(
            "time-series",
            format!("the rows are taken as steps in time, in the file's order; {fate}{trend}"),
        ),
    };
    let lags = asked.lags.map(|_| 0);
    Some(warning.offering(
        "They are not in time",
        Prepare { time: Some(RoleChoice::Flag(false)), lags, ..Prepare::default() },
    ))
}

fn about_traits(Prepared { plan, .. }: &Prepared) -> Option<Warning> {
    let carried = plan.design.carried.iter().map(|&index| &plan.columns[index]);
    let names = quoted(carried.filter(|own| own.included).map(|own| &own.name))?;
    let rows = match plan.design.baseline_rows {
        0 => String::new(),
        rows => format!(", and the {rows} rows that hold nothing else are no visits"),
    };
    Some(Warning::new(
        "carried-traits",
        format!("what a person first has under {names} holds for all their rows{rows}"),
    ))
}

/// `asked` is the job's own recipe.
pub fn design_warnings(
    prepared: &Prepared,
    summary: &DesignSummary,
    asked: &Prepare,
) -> Vec<Warning> {
    let all = [
        about_group(prepared, summary, asked),
        about_time(prepared, summary, asked),
        about_traits(prepared),
        summary.has_shifts.then(|| Warning::new("shifted-conditions", "the conditions move numbers that their targets cannot explain, as batches do, so edges are learned within each condition")),
    ];
    all.into_iter().flatten().collect()
}
