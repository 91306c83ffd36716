//! Columns of numbers whose values have labels, as statistics packages keep them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use dagsmith_tables::table::TextColumn;
use foldhash::HashSet;

/// A column with more unlabelled values than this holds measurements, and its labels are exceptions.
const MOST_UNLABELLED: usize = 12;
/// Follows a value that is spelled as another one's label is.
const UNLABELLED: &str = " (no label)";

#[derive(Default)]
pub struct ValueLabels {
    /// By the value, written as a cell would have it.
    labels: BTreeMap<String, String>,
    texts: HashSet<String>,
}

impl ValueLabels {
    /// Values that share a label stay apart.
    pub fn new(labels: impl Iterator<Item = (String, String)>) -> Self {
        let mut texts = HashSet::default();
        let distinct = |(value, label): (String, String)| {
            let text = if texts.contains(&label) { format!("{label} ({value})") } else { label };
            texts.insert(text.clone());
            (value, text)
        };
        let labels = labels.filter(|(_, label)| !label.trim().is_empty()).map(distinct).collect();
        Self { labels, texts }
    }

    pub fn text<'a>(&'a self, value: &'a str) -> Cow<'a, str> {
        match self.labels.get(value) {
            Some(label) => label.into(),
            None if self.texts.contains(value) => format!("{value}{UNLABELLED}").into(),
            None => value.into(),
        }
    }

    /// The most labels that only spell their values, alone or with one unit, as "18 years" does.
    fn count_spelled(&self) -> usize {
        let mut units: BTreeMap<&str, usize> = BTreeMap::new();
        for unit in self.labels.iter().filter_map(|(value, label)| label.strip_prefix(value)) {
            *units.entry(unit).or_default() += 1;
        }
        units.into_values().max().unwrap_or(0)
    }

    /// Gives a category its states, in the order of their values, and a measurement the values of its labels.
    pub fn describe(&self, column: &mut TextColumn) {
        column.has_true_numbers = true;
        let unlabelled =
            column.texts().filter(|&text| !text.is_empty() && !self.texts.contains(text));
        let unlabelled = unlabelled.map(|text| text.strip_suffix(UNLABELLED).unwrap_or(text));
        let unlabelled: Vec<&str> = unlabelled.take(MOST_UNLABELLED + 1).collect();
        if unlabelled.len().max(self.count_spelled()) > MOST_UNLABELLED {
            let value =
                |(value, label): (&String, &String)| Some((label.clone(), value.parse().ok()?));
            column.labelled = self.labels.iter().filter_map(value).collect();
        } else if !self.labels.is_empty() {
            let mut values: Vec<&str> =
                self.labels.keys().map(String::as_str).chain(unlabelled).collect();
            let number = |value: &str| value.parse().unwrap_or(f64::INFINITY);
            values.sort_by(|a, b| number(a).total_cmp(&number(b)));
            column.declared =
                Some(values.into_iter().map(|value| self.text(value).into()).collect());
        }
    }
}
