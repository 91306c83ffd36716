//! Reading a job's fields from JSON, with errors that name the field.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::settings::Settings;
use crate::api::protocol::Failure;

/// The fields that people type into forms, as the forms call them.
const PLAIN_NAMES: [(&str, &str); 15] = [
    ("maxTreewidth", "the treewidth"),
    ("maxParents", "the parent limit"),
    ("seed", "the seed"),
    ("folds", "the number of folds"),
    ("replicates", "the number of resamples"),
    ("permutations", "the number of random splits"),
    ("restarts", "the number of restarts"),
    ("samples", "the number of samples"),
    ("rows", "the number of rows"),
    ("points", "the number of values"),
    ("count", "the number of bins"),
    ("titleRows", "the number of title rows"),
    ("skipRows", "the number of title rows"),
    ("subheaderRows", "the number of rows under the header"),
    ("footerRows", "the number of rows at the bottom"),
];

/// Says in a sentence what serde says as "invalid type: floating point `2.5`, expected u32".
fn wrong_value(path: &str, cause: &str) -> Option<String> {
    let rest = cause.strip_prefix("invalid type: ").or(cause.strip_prefix("invalid value: "))?;
    let (found, expected) = rest.rsplit_once(", expected ")?;
    let value = found.strip_prefix("string ").or(found.split('`').nth(1))?;
    let name = PLAIN_NAMES.iter().find(|(field, _)| path.rsplit('.').next() == Some(field));
    let what = name.map_or(format!("`{path}`"), |(_, name)| format!("{name} (`{path}`)"));
    let is_too_large = expected.starts_with("a whole")
        && value.parse().is_ok_and(|value: f64| value > 65_535.0 && value.fract() == 0.0);
    Some(if is_too_large {
        format!("{what} is too large: {value}")
    } else {
        format!("{what} must be {expected}, but is {value}")
    })
}

pub fn read_fields<T: DeserializeOwned>(fields: Map<String, Value>) -> Result<T, Failure> {
    serde_path_to_error::deserialize(Value::Object(fields)).map_err(|error| {
        let (path, cause) = (error.path().to_string(), error.inner().to_string());
        let cause = cause
            .replace("u16", "a whole number, 0 or more")
            .replace("u32", "a whole number, 0 or more")
            .replace("u64", "a whole number, 0 or more")
            .replace("f64", "a number");
        if cause.starts_with("unknown field") && !path.contains('.') {
            let shared = Settings::FIELDS.join("`, `");
            Failure::invalid_job(format!("{cause} for this task; any job may also have `{shared}`"))
        } else if path == "." {
            Failure::invalid_job(cause)
        } else {
            Failure::invalid_job(
                wrong_value(&path, &cause).unwrap_or(format!("in `{path}`: {cause}")),
            )
        }
    })
}
