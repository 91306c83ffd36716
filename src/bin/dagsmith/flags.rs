//! The flags that every command shares, as the fields of a job. The engine checks them and supplies
//! the defaults.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;
use dagsmith::api::v2::Report;
use dagsmith::api::{Failure, Source};
use serde_json::{Value, json};

use crate::catalogue::{default, ess_help, finite, score_help, with_default};
use crate::session;

const DESIGN: &str = "Visits, time and experiments";

#[derive(Args)]
pub struct JobFlags {
    #[arg(long, value_name = "NAME", help = score_help())]
    score: Option<String>,
    #[arg(long, allow_negative_numbers = true, value_parser = finite, help = ess_help())]
    ess: Option<f64>,
    /// Multiplies the penalty of bic, bic-g and bic-a [default: 1, or for bic-a what suits the table]
    #[arg(long, allow_negative_numbers = true, value_parser = finite)]
    penalty: Option<f64>,
    #[arg(long, value_name = "N", value_parser = parent_limit, help = format!("The most parents that a variable may have, or `none` [default: {}, or the engine's choice where numbers are kept]", default("/maxParents")))]
    max_parents: Option<Value>,
    #[arg(long, value_name = "SECONDS", value_parser = finite, help = with_default("Seconds for one learning run", "/timeLimit"))]
    time_limit: Option<f64>,
    /// Seconds for all the runs on one table [default: no limit]
    #[arg(long, value_name = "SECONDS", value_parser = finite)]
    budget: Option<f64>,
    #[arg(long, value_name = "MB", value_parser = finite, help = with_default("Megabytes that searching may hold", "/memoryLimit"))]
    memory_limit: Option<f64>,
    #[arg(long, help = with_default("The seed of everything random", "/seed"))]
    seed: Option<u64>,
    /// Print the JSON report instead of a summary
    #[arg(long)]
    pub json: bool,

    /// Keep every column, with each distinct cell text as a state
    #[arg(long, help_heading = "Table")]
    as_is: bool,
    /// What becomes of gaps: category, drop, impute, or em to estimate them [default: auto]
    #[arg(long, value_name = "WAY", help_heading = "Table")]
    missing: Option<String>,
    /// What becomes of numbers and ordered scales: bin, keep or rank [default: auto]
    #[arg(long, value_name = "WAY", help_heading = "Table")]
    numbers: Option<String>,
    /// Columns that are ordered scales, separated by commas
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', help_heading = "Table")]
    ordered: Vec<String>,
    /// The column that says how many rows each line stands for [default: found by its name]
    #[arg(long, value_name = "COLUMN", help_heading = "Table")]
    counts: Option<String>,
    /// Take every line for one row, whatever the columns are called
    #[arg(long, help_heading = "Table", conflicts_with = "counts")]
    no_counts: bool,
    /// Use only the rows that meet this, such as sex=f, site=a,b or "age>=18"; may be repeated
    #[arg(long = "where", value_name = "CONDITION", value_parser = condition, help_heading = "Table")]
    conditions: Vec<Value>,
    /// Cut each column of numbers into this many equal-count bins
    #[arg(long, value_name = "N", help_heading = "Table")]
    bins: Option<u32>,
    /// Keep a column that would be left out; may be repeated
    #[arg(long, value_name = "COLUMN", help_heading = "Table")]
    include: Vec<String>,
    /// Leave a column out; may be repeated
    #[arg(long, value_name = "COLUMN", help_heading = "Table")]
    exclude: Vec<String>,
    /// The workbook's sheet to read
    #[arg(long, value_name = "NAME", help_heading = "Table")]
    sheet: Option<String>,
    /// The file's encoding, such as windows-1251 [default: detected]
    #[arg(long, value_name = "NAME", help_heading = "Table")]
    encoding: Option<String>,
    /// A JSON file with a job's whole `prepare`, for settings that have no flag
    #[arg(long, value_name = "FILE", help_heading = "Table", conflicts_with_all = ["as_is", "missing", "numbers", "ordered", "counts", "no_counts", "group", "no_group", "level", "time", "in_order", "no_time", "lags", "condition", "set", "no_parents", "conditions", "bins", "include", "exclude", "sheet", "encoding"])]
    prepare: Option<PathBuf>,

    /// The column that says whose each row is [default: a repeating identifier]
    #[arg(long, value_name = "COLUMN", help_heading = DESIGN)]
    group: Option<String>,
    /// Take the rows for separate cases, even if an identifier repeats
    #[arg(long, help_heading = DESIGN, conflicts_with = "group")]
    no_group: bool,
    /// With a group: learn within people, between them, or pooled [default: within]
    #[arg(long, value_name = "LEVEL", help_heading = DESIGN)]
    level: Option<String>,
    /// The column that orders the rows in time [default: found if rows resemble those before them]
    #[arg(long, value_name = "COLUMN", help_heading = DESIGN)]
    time: Option<String>,
    /// Take the rows for steps in time, in the file's order
    #[arg(long, help_heading = DESIGN, conflicts_with = "time")]
    in_order: bool,
    /// Look for no time
    #[arg(long, help_heading = DESIGN, conflicts_with_all = ["time", "in_order"])]
    no_time: bool,
    /// How many earlier steps may be parents [default: 1]
    #[arg(long, value_name = "N", help_heading = DESIGN)]
    lags: Option<u16>,
    /// The column whose states are the conditions of an experiment
    #[arg(long, value_name = "COLUMN", help_heading = DESIGN, requires = "set")]
    condition: Option<String>,
    /// A state of that column, or else an indicator column, and the variables that were set in its rows; may be repeated
    #[arg(long, num_args = 2, value_names = ["WHERE", "COLUMNS"], help_heading = DESIGN)]
    set: Vec<String>,
    /// Columns that nothing in the table can cause, separated by commas
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', help_heading = DESIGN)]
    no_parents: Vec<String>,

    /// An arc that the network must have; may be repeated
    #[arg(long, num_args = 2, value_names = ["FROM", "TO"], help_heading = "Background knowledge")]
    require: Vec<String>,
    /// An arc that the network may not have; may be repeated
    #[arg(long, num_args = 2, value_names = ["FROM", "TO"], help_heading = "Background knowledge")]
    forbid: Vec<String>,
    /// One tier's columns, separated by commas; repeat, earliest first
    #[arg(long, value_name = "COLUMNS", help_heading = "Background knowledge")]
    tier: Vec<String>,
}

pub fn parent_limit(text: &str) -> Result<Value, &'static str> {
    match text {
        "none" => Ok(json!(text)),
        _ => text.parse::<u32>().map(Value::from).map_err(|_| "it must be a whole number, or none"),
    }
}

fn condition(text: &str) -> Result<Value, &'static str> {
    let (start, value) = text.split_once('=').ok_or("it must hold =, >= or <=")?;
    let bound = [('>', "min"), ('<', "max")]
        .into_iter()
        .find_map(|(sign, end)| Some((start.strip_suffix(sign)?, end)));
    let Some((column, end)) = bound else {
        return Ok(json!({"column": start.trim(), "in": Vec::from_iter(value.split(','))}));
    };
    let number = finite(value.trim()).map_err(|_| "a number must follow >= and <=")?;
    Ok(json!({"column": column.trim(), end: number}))
}

impl JobFlags {
    /// A job with these flags' fields and a task's `own`.
    pub fn job(&self, own: Value) -> Result<Value, Failure> {
        let mut columns = json!({});
        self.include.iter().for_each(|name| columns[name]["include"] = json!(true));
        self.exclude.iter().for_each(|name| columns[name]["include"] = json!(false));
        self.ordered.iter().for_each(|name| columns[name.trim()]["kind"] = json!("ordered"));
        self.no_parents.iter().for_each(|name| columns[name.trim()]["noParents"] = json!(true));
        let mut targets = BTreeMap::<&str, Vec<&str>>::new();
        for pair in self.set.chunks(2) {
            targets.entry(&pair[0]).or_default().extend(pair[1].split(',').map(str::trim));
        }
        let prepare = match &self.prepare {
            Some(path) => session::read_json(path)?,
            None => json!({
                "asIs": self.as_is,
                "missing": self.missing,
                "numbers": self.numbers,
                "counts": if self.no_counts { json!(false) } else { json!(self.counts) },
                "group": if self.no_group { json!(false) } else { json!(self.group) },
                "level": self.level,
                "time": if self.in_order || self.no_time { json!(self.in_order) } else { json!(self.time) },
                "lags": self.lags,
                "interventions": (!targets.is_empty()).then(|| json!({"column": self.condition, "targets": targets})),
                "where": Some(&self.conditions).filter(|all| !all.is_empty()),
                "bins": {"count": self.bins},
                "read": {"sheet": self.sheet, "encoding": self.encoding},
                "columns": columns,
            }),
        };
        let tiers: Vec<Vec<&str>> =
            self.tier.iter().map(|tier| tier.split(',').map(str::trim).collect()).collect();
        let mut job = json!({
            "prepare": prepare,
            "score": {"ess": self.ess, "penalty": self.penalty},
            "maxParents": self.max_parents,
            "constraints": {"required": self.require.chunks(2).collect::<Vec<_>>(), "forbidden": self.forbid.chunks(2).collect::<Vec<_>>(), "tiers": tiers},
            "seed": self.seed,
            "timeLimit": self.time_limit,
            "budget": self.budget,
            "memoryLimit": self.memory_limit,
        });
        self.score.iter().for_each(|name| job["score"]["name"] = json!(name));
        own.as_object().into_iter().flatten().for_each(|(field, value)| job[field] = value.clone());
        Ok(job)
    }

    /// Prints the table's warnings on standard error, then runs the task.
    pub fn run(&self, own: Value, source: &mut Source) -> Result<Report, Failure> {
        if !source.holds_scores() {
            self.print_warnings(source)?;
        }
        session::run(self.job(own)?, source)
    }

    /// Runs the task, and gives what `summary` makes of its report, or with `--json` the report.
    pub fn output(
        &self,
        own: Value,
        source: &mut Source,
        summary: impl FnOnce(&Report) -> Option<String>,
    ) -> Result<String, Failure> {
        let report = self.run(own, source)?;
        Ok(match summary(&report).filter(|_| !self.json) {
            Some(text) => session::signed_text(&text, source),
            None => session::signed(&report, source).to_string(),
        })
    }

    pub fn print_warnings(&self, source: &mut Source) -> Result<(), Failure> {
        if let Report::Inspect(table) = session::run(self.job(json!({"task": "inspect"}))?, source)?
        {
            table
                .warnings
                .iter()
                .for_each(|warning| eprintln!("note: {}", session::printable(&warning.message)));
        }
        Ok(())
    }
}
