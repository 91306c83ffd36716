//! What the command and the library add to every report, whatever its task.

use dagsmith_core::dataset::Kind;
use dagsmith_tables::choices;
use dagsmith_tables::plan::Plan;
use serde::Serialize;
use serde_json::{Map, Value, json};
use ts_rs::TS;

use super::{Level, Missing, Numbers, Prepare, RoleChoice};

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

    /// What `prepare` left open of the group and the time, which have been settled as `found`.
    pub(in crate::api) fn add_design(&mut self, prepare: &Prepare, found: Prepare) {
        let mut add = |field: &str, is_open: bool, value: Value, words: String| {
            is_open.then(|| self.add(&["prepare", field], value, words));
        };
        if let Some(RoleChoice::Column(name)) = &found.group {
            add(
                "group",
                prepare.group != found.group,
                json!(name),
                format!("Rows with the same \"{name}\" belong together."),
            );
        }
        if found.level == Some(Level::Within) {
            add(
                "level",
                prepare.level.is_none(),
                json!(found.level),
                "Each group's own level is taken out.".into(),
            );
        }
        let Some(lags) = found.lags else { return };
        let order = match &found.time {
            Some(RoleChoice::Column(name)) => format!("The time is \"{name}\"."),
            _ => "The rows are a series, in the file's order.".into(),
        };
        add("time", prepare.time.is_none(), json!(found.time), order);
        let steps = if lags == 0 { "No earlier step is" } else { "The step before is" };
        add("lags", prepare.lags.is_none(), json!(lags), format!("{steps} learned from."));
    }

    /// What `prepare` left open, where the table has numbers or gaps for it to matter to.
    pub(in crate::api) fn add_treatment(&mut self, prepare: &Prepare, plan: &Plan) {
        if prepare.as_is == Some(true) {
            return;
        }
        let has_numbers = plan.included().any(|(_, column)| column.kind != Kind::Category);
        if has_numbers && prepare.stated_numbers().is_none() {
            let words = match plan.numbers {
                choices::Numbers::Bin => "Numbers and scales are taken as categories, in bins.",
                _ => "Numbers are kept as numbers.",
            };
            self.add(&["prepare", "numbers"], json!(Numbers::from(plan.numbers)), words.into());
        }
        if plan.gaps() > 0 && prepare.stated_missing().is_none() {
            let words = match plan.missing {
                choices::Missing::Em => "Gaps are estimated, unless they follow a pattern.",
                _ => "A category's gaps are a state of their own.",
            };
            self.add(&["prepare", "missing"], json!(Missing::from(plan.missing)), words.into());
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
