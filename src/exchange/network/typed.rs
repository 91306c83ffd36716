//! A network that was typed in, and is checked as a file's is.

use super::NetworkFile;
use super::draft::{Draft, Family};
use super::fault::Fault;

pub struct TypedVariable {
    pub name: String,
    pub states: Vec<String>,
    pub parents: Vec<String>,
    /// One row for each combination of the parents' states, the last parent's changing fastest.
    pub probabilities: Vec<Vec<f64>>,
}

/// An error is its cause, in words.
pub fn typed_network(variables: Vec<TypedVariable>) -> Result<NetworkFile, String> {
    let mut draft = Draft::default();
    draft.is_typed = true;
    for TypedVariable { name, states, parents, probabilities } in variables {
        if states.iter().any(|state| state.trim().is_empty()) {
            return Err(format!("a state of \"{name}\" has no name"));
        } else if probabilities.iter().any(|row| row.len() != states.len()) {
            return Err(format!(
                "each row of \"{name}\" needs {} probabilities, one for each state",
                states.len()
            ));
        }
        draft.declare(0, name.clone(), states).map_err(|Fault(_, cause)| cause)?;
        let table = Some(probabilities.concat());
        draft.families.push(Family { child: name, parents, table, ..Family::default() });
    }
    draft.finish(true, "", false).map_err(|Fault(_, cause)| cause)
}
