//! What a query says of each variable, from its names and texts.

use dagsmith_core::dataset::{Kind, Variable};
use dagsmith_model::Finding;
use indexmap::IndexMap;

use crate::api::inputs::{Names, Terms};
use crate::api::protocol::{Failure, Stated};

/// A message lists at most this many of a variable's states.
const LISTED_STATES: usize = 20;

/// Further than this many standard deviations from its mean, a number's density underflows.
const FURTHEST: f64 = 1e6;

pub type Statements = Option<IndexMap<String, Stated>>;

fn unknown_state(terms: Terms, variable: usize, wanted: &Stated) -> Failure {
    let Variable { name, kind, states, continuous, .. } = &terms.model.schema.variables()[variable];
    let listed = states[..states.len().min(LISTED_STATES)].join("\", \"");
    let more = if states.len() > LISTED_STATES { " and more" } else { "" };
    let not = if *kind == Kind::Number { "neither a number nor" } else { "not" };
    let message = if *continuous && *kind == Kind::Number {
        format!("\"{name}\" is a number, and \"{wanted}\" is not one")
    } else {
        format!("\"{wanted}\" is {not} a state of \"{name}\", whose states are \"{listed}\"{more}")
    };
    Failure::new("unknown-state", message)
}

/// As the model takes it.
fn value_of(terms: Terms, variable: usize, wanted: &Stated) -> Result<f64, Failure> {
    if !terms.model.schema.is_continuous(variable) {
        let state = terms.state(variable, &wanted.to_string());
        return Ok(state.ok_or_else(|| unknown_state(terms, variable, wanted))? as f64);
    }
    let number = match wanted {
        Stated::Text(text) => terms.encoder(variable).number(text),
        Stated::Number(number) => Some(*number),
    };
    let value =
        terms.standard(variable, number.ok_or_else(|| unknown_state(terms, variable, wanted))?);
    Some(value).filter(|value| value.abs() < FURTHEST).ok_or_else(|| {
        let name = Names(&terms.model.schema).name(variable);
        Failure::new(
            "impossible-evidence",
            format!("{wanted} is far beyond any value of \"{name}\""),
        )
    })
}

pub fn findings(
    terms: Terms,
    (evidence, interventions): (&Statements, &Statements),
) -> Result<Vec<Finding>, Failure> {
    let names = Names(&terms.model.schema);
    let mut findings = vec![Finding::Unknown; names.count()];
    let kinds = [
        (evidence, "the evidence", Finding::Observed as fn(f64) -> Finding),
        (interventions, "the interventions", Finding::Set),
    ];
    for (stated, place, finding) in kinds {
        for (name, state) in stated.iter().flatten() {
            let variable = names.variable(name, place)?;
            if findings[variable] != Finding::Unknown {
                return Err(Failure::invalid_job(format!(
                    "\"{name}\" is both observed and set; choose one"
                )));
            }
            findings[variable] = finding(value_of(terms, variable, state)?);
        }
    }
    Ok(findings)
}
