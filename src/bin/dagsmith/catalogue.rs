//! The flags and the help that follow from the engine's catalogue and defaults.

use std::sync::LazyLock;

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use dagsmith::api::{Catalogue, Defaults};
use serde_json::{Map, Value, json};

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::default);

/// The catalogue's `studies` are among them.
static DEFAULTS: LazyLock<Value> = LazyLock::new(|| {
    let mut defaults = json!(Defaults::default());
    defaults["studies"] = json!(CATALOGUE.studies);
    defaults
});

/// JSON has no infinity or NaN, and would turn them into "use the default".
pub fn finite(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|value: &f64| value.is_finite()).ok_or("not a number")
}

/// The default at a JSON pointer, as it would be typed.
pub fn default(pointer: &str) -> String {
    match DEFAULTS.pointer(pointer) {
        Some(Value::String(name)) => name.clone(),
        Some(number) => number.as_f64().unwrap_or(f64::NAN).to_string(),
        None => unreachable!("no default is at {pointer}"),
    }
}

pub fn with_default(help: &str, pointer: &str) -> String {
    format!("{help} [default: {}]", default(pointer))
}

fn listed<'a>(names: impl Iterator<Item = &'a str>, last_joint: &str) -> String {
    match names.collect::<Vec<_>>().as_slice() {
        [first @ .., last] if !first.is_empty() => {
            format!("{} {last_joint} {last}", first.join(", "))
        }
        names => names.concat(),
    }
}

pub fn score_help() -> String {
    let scores = listed(CATALOGUE.scores.iter().map(|score| score.id.id()), "or");
    format!(
        "{scores} [default: {}, or the engine's choice where numbers are kept]",
        default("/score/name")
    )
}

pub fn ess_help() -> String {
    let scores = CATALOGUE.scores.iter().filter(|score| score.has_prior);
    let scores = listed(scores.map(|score| score.id.id()), "and");
    with_default(&format!("The prior's equivalent sample size, for {scores}"), "/score/ess")
}

pub fn algorithm_help() -> String {
    let learners = CATALOGUE.learners.iter().map(|learner| learner.id.id());
    with_default(&listed(learners, "or"), "/algorithm")
}

/// The learner that a strategy calls `name`. An unknown one is left for the engine to refuse.
pub fn algorithm_called(name: &str) -> &str {
    let learner = CATALOGUE.learners.iter().find(|learner| learner.short_name == name);
    learner.map_or(name, |learner| learner.id.id())
}

/// One flag for each of the learners' options. Holds those that were given, as a job's fields.
pub struct LearnerFlags(pub Map<String, Value>);

const TREEWIDTH: &str = "maxTreewidth";

fn whole(text: &str) -> Result<Value, std::num::ParseIntError> {
    text.parse::<u32>().map(Value::from)
}

impl Args for LearnerFlags {
    fn augment_args(command: Command) -> Command {
        let treewidth =
            Arg::new(TREEWIDTH).long("max-treewidth").value_name("N").value_parser(whole);
        let command = command
            .arg(treewidth.help("Keep to this treewidth, so that exact inference stays cheap"));
        command.args(CATALOGUE.options.iter().map(|option| {
            let takers =
                CATALOGUE.learners.iter().filter(|learner| learner.options.contains(&option.field));
            let takers = listed(takers.map(|learner| learner.id.id()), "and");
            let help = format!("{}; for {takers} [default: {}]", option.help, option.default);
            let flag = Arg::new(option.field).long(option.flag).help(help);
            if option.is_whole {
                flag.value_name("N").value_parser(whole)
            } else {
                flag.value_name("NUMBER").value_parser(|text: &str| finite(text).map(Value::from))
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for LearnerFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let fields = CATALOGUE.options.iter().map(|option| option.field).chain([TREEWIDTH]);
        let given = fields
            .filter_map(|field| Some((field.into(), matches.get_one::<Value>(field)?.clone())));
        Ok(Self(given.collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}
