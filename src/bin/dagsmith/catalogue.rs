//! The flags and the help that follow from the engine's catalogue and defaults.

use std::sync::LazyLock;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use dagsmith::api::{Catalogue, Defaults, OptionEntry, OptionType};
use heck::ToKebabCase;
use serde_json::{Map, Value, json};

pub static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::default);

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

fn flag(OptionEntry { field, help, takes, .. }: &OptionEntry) -> Arg {
    let takers = CATALOGUE.learners.iter().filter(|learner| learner.options.contains(field));
    let help = format!("{help}; for {}", listed(takers.map(|learner| learner.id.id()), "and"));
    let flag = Arg::new(field).long(field.to_kebab_case());
    let (flag, default) = match takes {
        OptionType::Whole { default } => (
            flag.value_name("N").value_parser(|text: &str| text.parse::<u32>().map(Value::from)),
            default.map(|value| value.to_string()),
        ),
        OptionType::Number { default } => (
            flag.value_name("NUMBER").value_parser(|text: &str| finite(text).map(Value::from)),
            Some(default.to_string()),
        ),
        OptionType::Choice { choices } => {
            let ids = PossibleValuesParser::new(choices.iter().map(|&(id, _)| id));
            let default = choices.first().map(|&(id, _)| id.into());
            (flag.value_name("NAME").value_parser(ids.map(Value::from)), default)
        }
        OptionType::Switch => (flag.action(ArgAction::SetTrue), None),
        OptionType::Network => {
            (flag.num_args(2).value_names(["FROM", "TO"]).action(ArgAction::Append), None)
        }
    };
    flag.help(default.map_or(help.clone(), |default| format!("{help} [default: {default}]")))
}

fn given(OptionEntry { field, takes, .. }: &OptionEntry, matches: &ArgMatches) -> Option<Value> {
    match takes {
        OptionType::Switch => matches.get_flag(field).then_some(json!(true)),
        OptionType::Network => Some(json!(Vec::from_iter(
            matches.get_occurrences::<String>(field)?.map(Vec::from_iter)
        ))),
        _ => matches.get_one::<Value>(field).cloned(),
    }
}

impl Args for LearnerFlags {
    fn augment_args(command: Command) -> Command {
        command.args(CATALOGUE.options.iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for LearnerFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let field = |option: &OptionEntry| Some((option.field.into(), given(option, matches)?));
        Ok(Self(CATALOGUE.options.iter().filter_map(field).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}
