//! What the command and the library add to every report, whatever its task.

use serde::Serialize;
use serde_json::{Map, Value};
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Provenance {
    /// The version of Dagsmith that made the report.
    pub release: &'static str,
    /// Of the file, in hexadecimal.
    pub sha256: String,
}

/// What the engine chose where the job left it open.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[non_exhaustive]
pub struct Chosen {
    /// Laid over the job, they make the same choices in any release.
    #[ts(type = "Pick<Job, \"prepare\" | \"score\" | \"maxParents\">")]
    pub fields: Map<String, Value>,
    /// The same in sentences.
    pub words: Vec<String>,
}

impl Chosen {
    /// `path` is a field of the job, or of one of its objects. The first choice of each stands.
    pub(in crate::api) fn add(&mut self, path: &[&str], value: Value, words: String) {
        let mut fields = Value::Object(std::mem::take(&mut self.fields));
        let place = path.iter().fold(&mut fields, |object, &field| &mut object[field]);
        if place.is_null() {
            *place = value;
            self.words.push(words);
        }
        if let Value::Object(fields) = fields {
            self.fields = fields;
        }
    }
}

/// What a job leaves to be said, beside its report.
#[derive(Default)]
pub struct Latest {
    pub chosen: Chosen,
    pub faults: Vec<String>,
}

/// A report's own fields go over these.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
#[non_exhaustive]
pub struct Signature {
    /// Of a task that reports no status itself. Such a task is refused if it cannot finish.
    #[ts(skip)]
    pub status: &'static str,
    #[serde(flatten)]
    pub provenance: Provenance,
    /// The column of the file's weights, if they were not applied.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unused_weights: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chosen: Option<Chosen>,
    /// The bugs that the job survived, in sentences.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub faults: Option<Vec<String>>,
}
