//! A job's `prepare`: how its file is read and turned into variables.

use std::collections::BTreeMap;

use dagsmith_core::dataset::{Binning, MAX_STATES};
use dagsmith_exchange::NetworkOptions;
use dagsmith_tables::cells::Decimal;
use dagsmith_tables::choices::{self, Treatment};
use dagsmith_tables::choices::{ColumnOptions, PlanOptions};
use dagsmith_tables::guesses::{has_gap_codes, tick_columns};
use dagsmith_tables::readers::{ReadOptions, Reading};
use dagsmith_tables::table::Table;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::condition::Condition;
use super::design::{Interventions, Level, RoleChoice};
use super::treatment::{Missing, Numbers};
use crate::api::protocol::Failure;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Prepare {
    /// Keep every column, with each distinct cell text as a state.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub as_is: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missing: Option<Missing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub numbers: Option<Numbers>,
    /// The column that says how many rows each line stands for, or `false` for none.
    #[ts(type = "string | false", optional)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counts: Option<RoleChoice>,
    /// The column whose rows belong together, or `false` for none.
    #[ts(type = "string | false", optional)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<RoleChoice>,
    /// What is learned where there is a group.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    /// The column that orders the rows in time, `true` for the file's order, or `false` for none.
    #[ts(type = "string | boolean", optional)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<RoleChoice>,
    /// How many earlier steps may be parents, where there is a time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lags: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interventions: Option<Interventions>,
    /// Only the rows that meet all of these are read.
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    pub conditions: Option<Vec<Condition>>,
    /// For the number columns that have none of their own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bins: Option<Bins>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub read: Option<ReadChoice>,
    /// By the column's name in the file.
    #[ts(type = "Record<string, ColumnChoice>", optional)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub columns: Option<BTreeMap<String, ColumnChoice>>,
    /// From the name of a new column to the indicator columns that it stands for.
    #[ts(type = "Record<string, string[]>", optional)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub join: Option<BTreeMap<String, Vec<String>>>,
}

mirror! {
    #[serde(rename_all = "lowercase")]
    ColumnKind = dagsmith_core::dataset::Kind { Category, Number, Ordered }
}

mirror! {
    #[serde(rename_all = "lowercase")]
    TableFormat = dagsmith_tables::readers::TableFormat { Delimited, Arff, Gobnilp, Workbook, Spss, Stata }
}

mirror! {
    DecimalMark = Decimal { #[serde(rename = ".")] Point, #[serde(rename = ",")] Comma }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct ReadChoice {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<TableFormat>,
    /// A WHATWG label, such as `utf-8` or `windows-1252`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding: Option<String>,
    /// One character. A space stands for any run of spaces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub separator: Option<String>,
    /// One character, or empty for no quoting.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quote: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decimal: Option<DecimalMark>,
    /// Rows above the table, counting empty ones, as a spreadsheet numbers them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title_rows: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub header: Option<bool>,
    /// Rows of units or labels under the header.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subheader_rows: Option<u16>,
    /// Whether the first of those names the columns of a question that has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subheader_names: Option<bool>,
    /// Rows of notes or totals below the table, not counting empty ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub footer_rows: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<String>,
    /// For a network file: whether a variable that has a label goes by that, and not by its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub labels: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct ColumnChoice {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub include: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<ColumnKind>,
    /// In the place of the table's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missing: Option<Missing>,
    /// Replaces the usual markers. An empty text is a blank cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missing_markers: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub merge_spellings: Option<bool>,
    /// From a state to the state that it joins or becomes.
    #[ts(type = "Record<string, string>", optional)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub merge: Option<BTreeMap<String, String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<Vec<String>>,
    /// For this column alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decimal: Option<DecimalMark>,
    /// Giving bins makes the column a number, and cuts it even where numbers are kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bins: Option<Bins>,
    /// What parts the options that are ticked in one cell, each of which becomes a column. Empty for nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub split: Option<String>,
    /// The numbers that texts such as `<5` stand for. Replaces those that would be guessed.
    #[ts(type = "Record<string, number>", optional)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stands_for: Option<BTreeMap<String, f64>>,
    /// Whether `0.08-` is a negative number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trailing_minus: Option<bool>,
    /// For a kept number with gaps: whether a further variable, `NAME: blank`, says which rows have one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark_blanks: Option<bool>,
    /// Whether nothing in the table can cause it, as with a condition that the experimenter chose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no_parents: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum BinMethod {
    Median,
    EqualCount,
    EqualWidth,
    Cuts,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Bins {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<BinMethod>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u32>,
    /// A value equal to a cut goes below it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cuts: Option<Vec<f64>>,
}

impl From<&Binning> for BinMethod {
    fn from(binning: &Binning) -> Self {
        match binning {
            Binning::Median => Self::Median,
            Binning::EqualCount(_) => Self::EqualCount,
            Binning::EqualWidth(_) => Self::EqualWidth,
            Binning::Cuts(_) => Self::Cuts,
        }
    }
}

impl Bins {
    fn checked(&self) -> Result<Binning, Failure> {
        let count = self.count.map_or(Binning::default().bins(), |count| count as usize);
        let binning = match (self.method, &self.cuts) {
            (Some(BinMethod::Median), _) => Binning::Median,
            (Some(BinMethod::EqualCount), _) | (None, None) => Binning::EqualCount(count),
            (Some(BinMethod::EqualWidth), _) => Binning::EqualWidth(count),
            (_, cuts) => Binning::Cuts(cuts.clone().unwrap_or_default()),
        };
        match binning.bins() {
            2..=MAX_STATES => Ok(binning),
            bins => Err(Failure::invalid_job(format!(
                "the number of `bins` must be from 2 to {MAX_STATES}, which takes at least one cut, but is {bins}"
            ))),
        }
    }
}

impl Prepare {
    /// Giving bins for the whole table asks for them.
    pub fn stated_numbers(&self) -> Option<choices::Numbers> {
        let has_bins = self.bins.as_ref().is_some_and(|bins| *bins != Bins::default());
        self.numbers.and_then(Numbers::stated).or(has_bins.then_some(choices::Numbers::Bin))
    }

    pub fn stated_missing(&self) -> Option<choices::Missing> {
        self.missing.and_then(Missing::stated)
    }

    /// With `automatic` wherever it leaves the choice open.
    pub fn settled(self, automatic: Treatment) -> Self {
        let Treatment { numbers, missing } =
            automatic.overruled(self.stated_numbers(), self.stated_missing());
        Self { numbers: Some(numbers.into()), missing: Some(missing.into()), ..self }
    }

    pub fn network_options(self) -> NetworkOptions {
        let ReadChoice { encoding, labels, .. } = self.read.unwrap_or_default();
        NetworkOptions { encoding, region: None, by_labels: labels == Some(true) }
    }

    pub fn conditions(&self) -> Result<Vec<dagsmith_tables::plan::Condition>, Failure> {
        self.conditions.iter().flatten().map(Condition::checked).collect()
    }

    pub fn read_options(&self) -> Result<ReadOptions, Failure> {
        let read = self.read.clone().unwrap_or_default();
        let letter = |field: &str, text: &str| match *text.as_bytes() {
            [letter] if !matches!(letter, b'\n' | b'\r') => Ok(letter),
            _ => Err(Failure::invalid_job(format!(
                "the `{field}` must be one ASCII character, but is \"{text}\""
            ))),
        };
        Ok(ReadOptions {
            format: read.format.map(Into::into),
            as_is: self.as_is.unwrap_or(false),
            encoding: read.encoding,
            region: None,
            separator: read.separator.map(|text| letter("separator", &text)).transpose()?,
            quote: read
                .quote
                .map(|text| (!text.is_empty()).then(|| letter("quote", &text)).transpose())
                .transpose()?,
            title_rows: read.title_rows.map(|rows| rows as usize),
            header: read.header,
            subheader_rows: read.subheader_rows.map(usize::from),
            subheader_names: read.subheader_names,
            footer_rows: read.footer_rows.map(usize::from),
            sheet: read.sheet,
            locate_row: None,
            blank_cases: false,
        })
    }

    /// Whether it is written out as `resolve-recipe` writes it. Such a recipe may be older than a guess, and must not get it.
    fn is_resolved(&self) -> bool {
        let places_all = |columns: &BTreeMap<_, ColumnChoice>| {
            !columns.is_empty() && columns.values().all(|column| column.include.is_some())
        };
        self.counts.is_some()
            && self.read.as_ref().is_some_and(|read| read.format.is_some())
            && self.columns.as_ref().is_some_and(places_all)
    }

    pub fn plan_options(&self, table: &Table, reading: &Reading) -> Result<PlanOptions, Failure> {
        let bins = |bins: &Option<Bins>| bins.as_ref().map(Bins::checked).transpose();
        let column = |(source, choice): (&String, &ColumnChoice)| {
            let options = ColumnOptions {
                include: choice.include,
                name: choice.name.clone(),
                kind: choice.kind.map(Into::into),
                missing: choice.missing.and_then(Missing::stated),
                missing_markers: choice.missing_markers.clone(),
                merge_spellings: choice.merge_spellings,
                merge: choice.merge.clone().unwrap_or_default(),
                order: choice.order.clone().unwrap_or_default(),
                bins: bins(&choice.bins)?,
                decimal: choice.decimal.map(Into::into),
                split: choice.split.clone(),
                stands_for: choice.stands_for.clone(),
                trailing_minus: choice.trailing_minus,
                mark_blanks: choice.mark_blanks,
                has_no_parents: choice.no_parents == Some(true),
            };
            Ok((source.clone(), options))
        };
        Ok(PlanOptions {
            as_is: self.as_is.unwrap_or(false),
            is_resolved: self.is_resolved(),
            missing: self.stated_missing(),
            numbers: self.stated_numbers(),
            counts: RoleChoice::column(&self.counts),
            weights: reading.weights.clone(),
            ticks: tick_columns(table),
            has_gap_codes: has_gap_codes(table),
            group: RoleChoice::column(&self.group),
            level: self.level.map(Into::into),
            time: RoleChoice::column(&self.time),
            is_in_time_order: self.time == Some(RoleChoice::Flag(true)),
            lags: self.lags.map(usize::from),
            interventions: self.interventions.clone().map(Into::into),
            join: self.join.clone().unwrap_or_default(),
            bins: bins(&self.bins)?.unwrap_or_default(),
            decimal: self.read.as_ref().and_then(|read| read.decimal).map(Into::into),
            // Spreadsheets write semicolons in the countries where the comma is the decimal mark.
            likely_decimal: (reading.separator == Some(b';')).then_some(Decimal::Comma),
            columns: self.columns.iter().flatten().map(column).collect::<Result<_, Failure>>()?,
        })
    }
}
