//! What the table holds of the case that a query describes.

use dagsmith_core::dataset::Dataset;
use serde::Serialize;
use ts_rs::TS;

use super::findings::Statements;
use crate::api::inputs::Terms;

/// A finding that lies outside the table, so that the answer is an extrapolation.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Beyond {
    pub variable: String,
    /// The least and the greatest value in the rows, as text.
    pub range: [String; 2],
}

/// `None` if nothing is.
pub fn beyond_the_table(terms: Terms, findings: [&Statements; 2]) -> Option<Vec<Beyond>> {
    let beyond = findings.into_iter().flatten().flatten().filter_map(|(name, stated)| {
        let encoder = terms.encoder(terms.model.schema.find(name)?);
        Some(Beyond {
            variable: name.clone(),
            range: encoder.range_missed_by(&stated.to_string())?,
        })
    });
    Some(beyond.collect::<Vec<_>>()).filter(|beyond| !beyond.is_empty())
}

pub fn matching_rows(dataset: &Dataset, terms: Terms, evidence: &Statements) -> u32 {
    let wanted = evidence.iter().flatten().filter_map(|(name, stated)| {
        let (variable, text) = (dataset.schema().find(name)?, stated.to_string());
        let is_within = terms.encoder(variable).range_missed_by(&text).is_none();
        Some((dataset.values(variable), terms.state(variable, &text).filter(|_| is_within)))
    });
    let wanted: Vec<_> = wanted.collect();
    let matches = |&line: &usize| {
        wanted.iter().all(|(values, state)| {
            Some(values.codes[line].into()) == *state && !values.gaps.contains(line)
        })
    };
    (0..dataset.lines()).filter(matches).map(|line| dataset.weight(line)).sum()
}
