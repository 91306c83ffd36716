//! Reading a job's fields from JSON, with errors that name the field.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use serde_path_to_error::Segment;

use crate::api::protocol::Failure;

/// The whole numbers that people type into forms, as the forms call them.
const TYPED: [(&str, &str); 12] = [
    ("maxParents", "the parent limit"),
    ("seed", "the seed"),
    ("folds", "the number of folds"),
    ("replicates", "the number of resamples"),
    ("permutations", "the number of random splits"),
    ("samples", "the number of samples"),
    ("rows", "the number of rows"),
    ("points", "the number of values"),
    ("count", "the number of bins"),
    ("titleRows", "the number of title rows"),
    ("subheaderRows", "the number of rows under the header"),
    ("footerRows", "the number of rows at the bottom"),
];

fn no_whole_number(given: &Value, noun: &str, field: &str) -> Failure {
    let is_whole = given.as_f64().is_some_and(|value| value > 65_535.0 && value.fract() == 0.0);
    Failure::invalid_job(match is_whole {
        true => format!("{noun} (`{field}`) is too large: {given}"),
        false => format!("{noun} (`{field}`) must be a whole number, 0 or more, but is {given}"),
    })
}

pub fn whole_number(given: &Value, noun: &str, field: &str) -> Result<u32, Failure> {
    let value = given.as_u64().and_then(|value| value.try_into().ok());
    value.ok_or_else(|| no_whole_number(given, noun, field))
}

pub fn read_fields<T: DeserializeOwned>(fields: Map<String, Value>) -> Result<T, Failure> {
    let fields = &Value::Object(fields);
    serde_path_to_error::deserialize(fields).map_err(|error| {
        let (path, cause) = (error.path().to_string(), error.inner());
        let given = error.path().iter().fold(fields, |outer, segment| match segment {
            Segment::Seq { index } => &outer[index],
            Segment::Map { key } => &outer[key],
            _ => &Value::Null,
        });
        // A good value is refused only where its field does not belong.
        let is_good = given.as_u64().is_some_and(|value| value <= 65_535);
        // The parent limit may be a word, and its own reader says which.
        let is_word = given.is_string() && path.ends_with("maxParents");
        match TYPED.iter().find(|(field, _)| path.rsplit('.').next() == Some(field)) {
            Some((_, noun)) if !is_good && !is_word => no_whole_number(given, noun, &path),
            _ if path == "." => Failure::invalid_job(cause),
            _ => Failure::invalid_job(format!("in `{path}`: {cause}")),
        }
    })
}
