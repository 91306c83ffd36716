//! What a person should be told before they trust a linear model of their numbers.

use dagsmith_core::count::{Linearity, covariance_of};
use dagsmith_core::dataset::Kind;
use dagsmith_tables::choices::Numbers;

use super::warning::Warning;
use crate::api::inputs::{Bins, ColumnChoice, Names, Prepare, Prepared};

pub fn number_warnings(prepared: &Prepared) -> Vec<Warning> {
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
    let Linearity { skewed, curved } = Linearity::of(dataset);
    let is_ranked = prepared.plan.numbers == Numbers::Rank;
    let is_number = |&variable: &usize| names.0.variables()[variable].kind == Kind::Number;
    let nonlinear = |code: &str, variable: usize, what: String| {
        let (mut warning, open) = (about(code, variable, what), ColumnChoice::default());
        if !is_ranked {
            warning = warning.offering(
                "Use ranks",
                Prepare { numbers: Some(Numbers::Rank.into()), ..Prepare::default() },
            );
        }
        if is_number(&variable) {
            warning.offering_for_column(
                "Cut it into bins",
                ColumnChoice { bins: Some(Bins::default()), ..open },
            )
        } else {
            warning.offering_for_column(
                "Make it a category",
                ColumnChoice { kind: Some(Kind::Category.into()), ..open },
            )
        }
    };
    for variable in skewed.into_iter().filter(is_number) {
        let remedy = if is_ranked { "bins" } else { "ranks or bins" };
        let what =
            format!("is so skewed that a few rows decide its relations; {remedy} would be safer");
        warnings.push(nonlinear("skewed-column", variable, what));
    }
    for (x, y) in curved {
        let remedy = if is_ranked {
            "bins can follow it"
        } else {
            "ranks can straighten a steady rise or fall, and bins can follow any curve"
        };
        let what = format!(
            "has a curved relation with \"{}\", and the score sees only straight lines; {remedy}",
            names.name(y)
        );
        warnings.push(nonlinear("curved-relation", x, what));
    }
    warnings
}
