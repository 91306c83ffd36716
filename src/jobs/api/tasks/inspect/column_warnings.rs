//! What was guessed about each column's values.

use dagsmith_core::dataset::MAX_STATES;
use dagsmith_tables::guesses::{GapCodes, NominalCodes};
use dagsmith_tables::plan::ColumnPlan;

use super::review::{ColumnFlag, ColumnReview};
use super::warning::{Warning, quoted};
use crate::api::inputs::{ColumnChoice, ColumnKind};

struct Column<'a> {
    review: &'a ColumnReview,
    plan: &'a ColumnPlan,
}

pub fn column_warnings(review: &ColumnReview, plan: &ColumnPlan) -> Vec<Warning> {
    let column = Column { review, plan };
    let mut warnings: Vec<Warning> = column.flagged().into_iter().collect();
    if review.included || review.flag == Some(ColumnFlag::TooManyStates) {
        warnings.extend(column.nominal_codes());
    }
    if review.included {
        warnings.extend(plan.guesses.gap_codes.iter().map(|found| column.gap_codes(found)));
        let others = [
            column.markers(),
            column.merged(),
            column.kept_apart(),
            column.strays(),
            column.fewer_bins(),
            column.duplicate(),
        ];
        warnings.extend(others.into_iter().flatten());
    }
    warnings
}

impl Column<'_> {
    fn warning(&self, code: &str, what: impl std::fmt::Display) -> Warning {
        Warning::about((&self.review.source, &self.review.name), code, what)
    }

    fn flagged(&self) -> Option<Warning> {
        let (code, what) = match self.review.flag.filter(|_| self.review.role.is_none())? {
            ColumnFlag::Identifier => ("identifier-column", "looks like an identifier".into()),
            ColumnFlag::Date => ("date-column", "holds dates or times".into()),
            ColumnFlag::FreeText => ("text-column", "holds free text".into()),
            ColumnFlag::Constant => ("constant-column", "is constant".into()),
            ColumnFlag::Empty => ("empty-column", "is empty".into()),
            ColumnFlag::TooManyStates => {
                ("too-many-states", format!("has more than {MAX_STATES} different values"))
            }
        };
        let fate = if self.review.included { "included all the same" } else { "left out" };
        Some(self.warning(code, format!("{what}, and is {fate}")))
    }

    /// The texts that are gaps, without those that spell one of `codes`.
    fn markers_but(&self, codes: &[&GapCodes]) -> impl Iterator<Item = &String> + use<'_> {
        let codes: Vec<f64> =
            codes.iter().flat_map(|found| &found.codes).map(|&(code, _)| code).collect();
        let texts = self.plan.markers.iter().map(|(text, _)| text);
        texts.filter(move |text| {
            !self.plan.vocabulary.number(text).is_some_and(|number| codes.contains(&number))
        })
    }

    fn gap_codes(&self, found: &GapCodes) -> Warning {
        let GapCodes { codes, others: (low, high), is_sure } = found;
        let rows: u32 = codes.iter().map(|&(_, rows)| rows).sum();
        let spelled = || codes.iter().map(|(code, _)| code.to_string());
        let unit = if rows == 1 { "row" } else { "rows" };
        let fact = format!(
            "has {} in {rows} {unit}, well outside its other values ({low} to {high})",
            spelled().collect::<Vec<_>>().join(" and ")
        );
        let others = self.markers_but(&[found]).cloned();
        let marking =
            |texts| ColumnChoice { missing_markers: Some(texts), ..ColumnChoice::default() };
        if *is_sure {
            self.warning("gap-code", format!("{fact}, which is read as a code for a missing value"))
                .offering_for_column("It is a real value", marking(others.collect()))
        } else {
            self.warning(
                "possible-gap-code",
                format!("{fact}; it is read as a value, but may be a code for a missing one"),
            )
            .offering_for_column("It marks a gap", marking(others.chain(spelled()).collect()))
        }
    }

    fn markers(&self) -> Option<Warning> {
        let codes: Vec<&GapCodes> = self.plan.guesses.gap_codes.iter().collect();
        let named = || self.markers_but(&codes).filter(|text| !text.trim().is_empty());
        let kept = self.markers_but(&[]).filter(|&text| named().all(|other| other != text));
        let choice = ColumnChoice {
            missing_markers: Some(kept.cloned().collect()),
            ..ColumnChoice::default()
        };
        let warning =
            self.warning("missing-marker", format!("has {}, read as missing", quoted(named())?));
        Some(warning.offering_for_column("Read as written", choice))
    }

    fn nominal_codes(&self) -> Option<Warning> {
        let reason = match self.plan.guesses.nominal_codes? {
            NominalCodes::LeadingZeros => "has leading zeros",
            NominalCodes::Heading => "is named like a code",
        };
        let choice = ColumnChoice { kind: Some(ColumnKind::Number), ..ColumnChoice::default() };
        let warning = self
            .warning("nominal-codes", format!("{reason}, so its digits are read as categories"));
        Some(warning.offering_for_column("They are numbers", choice))
    }

    fn merged(&self) -> Option<Warning> {
        let state = self
            .review
            .states
            .iter()
            .find(|state| state.spellings.len() > 1 && state.merged_from.is_empty())?;
        let what =
            format!("has spellings that were merged, such as {}", quoted(state.spellings.iter())?);
        let choice = ColumnChoice { merge_spellings: Some(false), ..ColumnChoice::default() };
        Some(self.warning("merged-spellings", what).offering_for_column("Keep them apart", choice))
    }

    fn kept_apart(&self) -> Option<Warning> {
        let what = format!(
            "has {}, which are kept apart, since their case seems to mean something",
            quoted(self.plan.guesses.kept_apart.iter())?
        );
        let choice = ColumnChoice { merge_spellings: Some(true), ..ColumnChoice::default() };
        Some(self.warning("case-matters", what).offering_for_column("Merge them", choice))
    }

    fn strays(&self) -> Option<Warning> {
        let strays =
            self.review.states.iter().filter(|state| {
                self.review.kind == ColumnKind::Number && !state.spellings.is_empty()
            });
        let texts = quoted(strays.map(|state| &state.name))?;
        Some(self.warning(
            "text-among-numbers",
            format!("has {texts} among its numbers, each kept as a state"),
        ))
    }

    fn fewer_bins(&self) -> Option<Warning> {
        let bins = self.review.bins.as_ref().filter(|_| self.review.continuous.is_none())?;
        let (found, asked) = (bins.cuts.len() + 1, bins.count);
        let what =
            format!("has {found} of the {asked} bins asked for, because the others would be empty");
        (found < asked).then(|| self.warning("fewer-bins", what))
    }

    fn duplicate(&self) -> Option<Warning> {
        let other = self.review.duplicate_of.as_ref()?;
        Some(self.warning("duplicate-column", format!("says the same as \"{other}\"")))
    }
}
