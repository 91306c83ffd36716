//! What a person should be told before they trust a regression on their numbers.

use dagsmith_core::count::covariance_of;
use dagsmith_core::dataset::Coding;

use super::warning::Warning;
use crate::api::inputs::{ColumnChoice, Names, Prepared};

pub fn number_warnings(prepared: &Prepared, codings: &[Coding]) -> Vec<Warning> {
    let (dataset, names) = (&prepared.dataset, Names(prepared.dataset.schema()));
    if !dataset.schema().has_continuous() || dataset.rows() == 0 {
        return Vec::new();
    }
    let sources = prepared.plan.included().map(|(index, _)| &prepared.table().columns[index].name);
    let sources = dataset.schema().by_variable(sources.collect());
    let about = |code: &str, variable: usize, what: String| {
        Warning::about((sources[variable], names.name(variable)), code, what)
    };
    let covariance = covariance_of(dataset);
    let mut warnings = Vec::new();
    if covariance.deviations.len() >= dataset.lines() {
        let message = format!(
            "the variables make {} columns, and there are only {} different rows, so any large enough set of them fits another exactly; a trace of noise keeps the scores finite, and the parent limit should stay low",
            covariance.deviations.len(),
            dataset.lines()
        );
        warnings.push(Warning::new("more-columns-than-rows", message));
    }
    for (variable, by) in &covariance.determined {
        let by: Vec<String> =
            by.iter().map(|&other| format!("\"{}\"", names.name(other))).collect();
        let part = if names.0.is_continuous(*variable) { "is" } else { "has a state that is" };
        let what = format!(
            "{part} determined by {}; it was given a trace of noise, which keeps the scores finite, but these columns will outweigh all others, so consider leaving one out",
            by.join(", ")
        );
        let left_out = ColumnChoice { include: Some(false), ..ColumnChoice::default() };
        warnings.push(
            about("determined-column", *variable, what)
                .offering_for_column("Leave it out", left_out),
        );
    }
    for &variable in
        names.0.column_order().iter().filter(|&&variable| codings[variable].has_outliers)
    {
        let normalizer = &codings[variable].normalizer;
        let far = || dataset.observed_numbers(variable).filter(|&(x, _)| normalizer.is_outlier(x));
        let distance = |x: f64| normalizer.standard(x).abs();
        let furthest = far().map(|(x, _)| x).max_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        let furthest = furthest.unwrap_or(0.0);
        let what = match far().map(|(_, rows)| rows).sum::<u32>() {
            1 => format!(
                "has one value, {furthest}, that lies far beyond the others; it is set aside as a slip, and the rest of its row is used"
            ),
            count => format!(
                "has {count} values, such as {furthest}, that lie far beyond the others; they are set aside as slips, and the rest of their rows is used"
            ),
        };
        warnings.push(about("outliers", variable, what));
    }
    warnings
}
