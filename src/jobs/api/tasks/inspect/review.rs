//! What `inspect` says about each column of the file.

use dagsmith_core::dataset::{Dataset, Kind};
use dagsmith_tables::guesses::Flag;
use dagsmith_tables::plan::{Replacement, Scale, Time};
use foldhash::HashMap;
use serde::Serialize;
use ts_rs::TS;

use crate::api::inputs::{BinMethod, ColumnKind, Missing, Prepared};

mirror! {
    /// Why a column is left out unless it is asked for.
    #[serde(rename_all = "kebab-case")]
    ColumnFlag = Flag { Identifier, Date, #[serde(rename = "text")] FreeText, Constant, Empty, TooManyStates }
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ColumnReview {
    /// The name in the file.
    pub source: String,
    pub name: String,
    pub included: bool,
    pub kind: ColumnKind,
    pub flag: Option<ColumnFlag>,
    pub can_be_number: bool,
    /// Different values, gaps aside. Texts are not counted beyond 20,000.
    pub distinct: usize,
    pub gaps: u32,
    /// The markers that occur.
    pub missing_markers: Vec<MarkerCount>,
    /// In order, without the gap state. A number's bins are listed only if it is included.
    pub states: Vec<StateReview>,
    pub bins: Option<FittedBins>,
    pub histogram: Option<Histogram>,
    /// An earlier variable that divides the rows in just the same way.
    pub duplicate_of: Option<String>,
    /// Given only if it is true: it is analysed as a number.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub continuous: Option<bool>,
    /// What becomes of its gaps, if it has some and that is not the table's way.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(type = "Exclude<Missing, \"auto\">", optional)]
    pub missing: Option<Missing>,
    /// What it is instead of a variable.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub role: Option<Role>,
    /// Given if it is a number that holds times of day, in hours: the hour at which its day starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub day_start: Option<u8>,
    /// If it looks like an item of a rating scale: that scale's levels, lowest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub scale: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Counts,
    Group,
    Time,
    Condition,
    /// It is a variable all the same, which follows its source in everything.
    Lag,
    Split,
    Joined,
}

impl From<&Replacement> for Role {
    fn from(replacement: &Replacement) -> Self {
        match replacement {
            Replacement::Split { .. } => Self::Split,
            Replacement::Joined { .. } => Self::Joined,
        }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct MarkerCount {
    pub text: String,
    pub rows: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct StateReview {
    pub name: String,
    pub rows: u32,
    /// The cell texts that it stands for.
    pub spellings: Vec<String>,
    /// The states that the recipe merged or renamed into it.
    pub merged_from: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FittedBins {
    pub method: BinMethod,
    /// As asked for; there is one more bin than there are cuts.
    pub count: usize,
    pub cuts: Vec<f64>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Histogram {
    pub edges: Vec<f64>,
    pub counts: Vec<u32>,
}

pub fn review(prepared: &Prepared, scales: &[Scale]) -> Vec<ColumnReview> {
    let (dataset, whole) = (&prepared.dataset, &prepared.plan);
    let duplicates = duplicates(dataset);
    let mut fitted = prepared.recipe.columns.iter().zip(dataset.schema().column_order());
    let columns = prepared.plan.columns.iter().zip(&prepared.table().columns).enumerate().map(
        |(index, (plan, column))| {
            let fitted = if plan.included { fitted.next() } else { None };
            let mut states = Vec::new();
            if let (Kind::Number, Some((recipe, &variable))) = (plan.kind, fitted) {
                let bins = recipe
                    .states
                    .iter()
                    .zip(dataset.observed_counts(variable))
                    .take(recipe.cuts.len() + 1);
                states.extend(bins.map(|(name, rows)| StateReview {
                    name: name.clone(),
                    rows,
                    spellings: Vec::new(),
                    merged_from: Vec::new(),
                }));
            }
            let listed = plan.states.iter().cloned();
            states.extend(listed.map(|state| StateReview {
                name: state.name,
                rows: state.rows,
                spellings: state.spellings,
                merged_from: state.merged_from,
            }));
            let cuts = fitted.map(|(recipe, _)| recipe.cuts.clone()).unwrap_or_default();
            ColumnReview {
                source: column.name.clone(),
                name: plan.name.clone(),
                included: plan.included,
                kind: plan.kind.into(),
                flag: plan.flag.map(Into::into),
                can_be_number: plan.can_be_number,
                distinct: plan.distinct,
                gaps: plan.gaps(),
                missing_markers: plan
                    .markers
                    .iter()
                    .map(|(text, rows)| MarkerCount { text: text.clone(), rows: *rows })
                    .collect(),
                states,
                bins: (plan.kind == Kind::Number).then(|| FittedBins {
                    method: (&plan.binning).into(),
                    count: plan.binning.bins(),
                    cuts,
                }),
                histogram: plan
                    .histogram
                    .clone()
                    .map(|bars| Histogram { edges: bars.edges, counts: bars.counts }),
                duplicate_of: fitted
                    .and_then(|(_, &variable)| duplicates[variable])
                    .map(|other| dataset.schema().variables()[other].name.clone()),
                continuous: (plan.included && plan.continuous).then_some(true),
                missing: (plan.gaps() > 0 && plan.missing != whole.missing)
                    .then(|| plan.missing.into()),
                role: [(whole.counts, Role::Counts), (whole.group, Role::Group)]
                    .into_iter()
                    .find_map(|(at, role)| (at == Some(index)).then_some(role))
                    .or((whole.design.time == Some(Time::Column(index))).then_some(Role::Time))
                    .or(whole.design.conditions.contains(&index).then_some(Role::Condition))
                    .or((plan.role.lag > 0).then_some(Role::Lag))
                    .or(prepared.reshaped.replacements[index].as_ref().map(Role::from)),
                day_start: plan.clock().map(|clock| clock.day_start),
                scale: scales
                    .iter()
                    .find(|scale| scale.columns.contains(&index))
                    .map(|scale| scale.order.clone()),
            }
        },
    );
    columns.collect()
}

/// For each variable, an earlier one that is the same but for the names of its states.
fn duplicates(dataset: &Dataset) -> Vec<Option<usize>> {
    let variables = dataset.schema().variables();
    let same = |a: usize, b: usize| {
        let mut partner = [None; 256];
        dataset
            .codes(a)
            .iter()
            .zip(dataset.codes(b))
            .all(|(&code, &other)| *partner[usize::from(code)].get_or_insert(other) == other)
    };
    let mut by_counts: HashMap<Vec<u32>, Vec<usize>> = HashMap::default();
    let mut duplicates = vec![None; variables.len()];
    for &variable in dataset
        .schema()
        .column_order()
        .iter()
        .filter(|&&variable| variables[variable].arity() > 1 && !variables[variable].continuous)
    {
        let mut counts = dataset.state_counts(variable).to_vec();
        counts.sort_unstable();
        let earlier = by_counts.entry(counts).or_default();
        duplicates[variable] = earlier.iter().copied().find(|&other| same(other, variable));
        earlier.push(variable);
    }
    duplicates
}
