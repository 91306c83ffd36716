//! The `resolve-recipe` task: the job's `prepare` with its guesses written out, so that a release
//! that guesses otherwise still makes the same dataset.

use std::collections::{BTreeMap, BTreeSet};

use dagsmith_core::dataset::{Binning, Kind};
use dagsmith_tables::choices::{Missing, Numbers};
use dagsmith_tables::guesses::Order;
use dagsmith_tables::plan::{ColumnPlan, Plan, Replacement, Time};
use dagsmith_tables::readers::Reading;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::inputs::{Bins, ColumnChoice, Prepare, ReadChoice, RoleChoice};
use crate::api::protocol::Failure;

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(type = "Record<never, never>")]
pub struct ResolveRecipeTask {}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ResolveRecipeReport {
    pub prepare: Prepare,
}

fn read_choice(reading: &Reading) -> ReadChoice {
    ReadChoice {
        format: Some(reading.format.into()),
        encoding: reading.encoding.as_deref().map(str::to_lowercase),
        separator: reading.separator.map(|letter| char::from(letter).into()),
        quote: reading.quote.map(|quote| quote.into_iter().map(char::from).collect()),
        // Columns can differ in it, so each states its own.
        decimal: None,
        title_rows: reading.title_rows.try_into().ok(),
        header: Some(reading.header),
        subheader_rows: reading.subheader_rows.try_into().ok(),
        subheader_names: reading.subheader_names.then_some(true),
        footer_rows: reading.footer_rows.try_into().ok(),
        sheet: reading.sheet.clone(),
        labels: None,
    }
}

/// Cuts that were not given stay open, as each fold and resample must find its own.
fn bins(binning: &Binning) -> Bins {
    let (count, cuts) = match binning {
        Binning::Cuts(cuts) => (None, Some(cuts.clone())),
        _ => (Some(binning.bins() as u32), None),
    };
    Bins { method: Some(binning.into()), count, cuts }
}

fn markers(plan: &ColumnPlan) -> impl Iterator<Item = String> {
    plan.markers.iter().map(|(text, _)| text.clone())
}

fn state_names(plan: &ColumnPlan) -> Vec<String> {
    plan.states.iter().map(|state| state.name.clone()).collect()
}

fn merges(plan: &ColumnPlan) -> impl Iterator<Item = (String, String)> {
    plan.states.iter().flat_map(|state| {
        let others = state.spellings.iter().filter(|&text| *text != state.name);
        others.map(|text| (text.clone(), state.name.clone()))
    })
}

fn if_any(stand_ins: BTreeMap<String, f64>) -> Option<BTreeMap<String, f64>> {
    Some(stand_ins).filter(|stand_ins| !stand_ins.is_empty())
}

/// Cells that are not analysed must go on being read as they are now. A condition might otherwise let their rows in.
fn with_other_rows(mut choice: ColumnChoice, whole: &ColumnPlan) -> ColumnChoice {
    if choice.include == Some(false) {
        choice.kind = Some(whole.kind.into());
        choice.merge_spellings = Some(false);
        choice.order = (whole.kind == Kind::Ordered).then(|| state_names(whole));
        choice.decimal = whole.can_be_number.then(|| whole.vocabulary.decimal().into());
    }
    let gaps: BTreeSet<String> =
        choice.missing_markers.take().into_iter().flatten().chain(markers(whole)).collect();
    let kept = choice.order.as_ref().filter(|_| choice.include == Some(true));
    let is_kept = |text: &String| kept.is_some_and(|states| states.contains(text));
    let merge = merges(whole)
        .filter(|(text, _)| !is_kept(text))
        .chain(choice.merge.take().unwrap_or_default());
    let stand_ins = whole.vocabulary.stand_ins.clone().into_iter();
    let stand_ins = stand_ins.chain(choice.stands_for.take().unwrap_or_default());
    ColumnChoice {
        stands_for: if_any(stand_ins.collect()),
        trailing_minus: whole
            .vocabulary
            .has_trailing_minus()
            .then_some(true)
            .or(choice.trailing_minus),
        missing_markers: Some(gaps.into_iter().collect()),
        merge: Some(merge.collect()),
        ..choice
    }
}

fn column_choice(
    plan: &ColumnPlan,
    replacement: &Option<Replacement>,
    whole: &Plan,
) -> ColumnChoice {
    if !plan.included {
        let (split, missing_markers) = match replacement {
            Some(Replacement::Split { separator, gaps, .. }) => {
                (Some(separator.clone()), Some(gaps.clone()).filter(|gaps| !gaps.is_empty()))
            }
            _ => (None, None),
        };
        return ColumnChoice {
            include: Some(false),
            split,
            missing_markers,
            ..ColumnChoice::default()
        };
    }
    let is_number = plan.kind == Kind::Number;
    // Writing out its states would give it one.
    let lacks_order = plan.kind == Kind::Ordered && plan.order == Order::Unknown;
    // Only these two leave a column's way with gaps open to a guess.
    let is_open = whole.missing == Missing::Em || whole.numbers != Numbers::Bin;
    let states_its_gaps = plan.gaps() > 0 && (is_open || plan.missing != whole.missing);
    ColumnChoice {
        include: Some(true),
        name: Some(plan.name.clone()),
        kind: Some(if lacks_order { Kind::Category } else { plan.kind }.into()),
        missing: states_its_gaps.then(|| plan.missing.into()),
        missing_markers: Some(markers(plan).collect()),
        merge_spellings: Some(false),
        merge: Some(merges(plan).collect()),
        order: Some(state_names(plan)),
        decimal: is_number.then(|| plan.vocabulary.decimal().into()),
        bins: (is_number && !plan.continuous).then(|| bins(&plan.binning)),
        split: None,
        stands_for: if_any(plan.vocabulary.stand_ins.clone()),
        trailing_minus: plan.vocabulary.has_trailing_minus().then_some(true),
        mark_blanks: plan.marks_blanks.then_some(true),
        no_parents: plan.role.has_no_parents.then_some(true),
    }
}

pub fn run(
    _: &ResolveRecipeTask,
    mut context: Context<ResolveRecipeReport>,
) -> Result<ResolveRecipeReport, Failure> {
    let prepared = context.reviewed()?;
    let (plan, own) = (&prepared.plan, context.settings.prepare.clone().unwrap_or_default());
    let time = if let Some(Time::Column(index)) = plan.design.time { Some(index) } else { None };
    let of_column = |index: usize| {
        let (name, own) = (prepared.names_of(index).0, &plan.columns[index]);
        let mut choice = column_choice(own, &prepared.reshaped.replacements[index], plan);
        let has_role =
            [plan.group, time].contains(&Some(index)) || plan.design.conditions.contains(&index);
        // A row with a gap here is in no group, and at no time.
        if has_role {
            choice.missing_markers = Some(markers(own).collect());
        }
        let chosen_from = prepared.filter.as_ref().and_then(|filter| filter.plans.get(name));
        let in_file = plan.design.in_file.get(index).filter(|_| own.included || has_role);
        (name.to_owned(), in_file.into_iter().chain(chosen_from).fold(choice, with_other_rows))
    };
    let columns = (0..plan.columns.len()).filter(|&index| plan.columns[index].role.lag == 0);
    let keeps_numbers = plan.numbers != Numbers::Bin;
    let prepare = Prepare {
        missing: Some(plan.missing.into()),
        numbers: Some(plan.numbers.into()),
        bins: own.bins.filter(|_| keeps_numbers),
        counts: Some(RoleChoice::of(plan.counts.map(|at| prepared.names_of(at).0))),
        interventions: own.interventions,
        conditions: own.conditions,
        read: Some(read_choice(prepared.reading())),
        columns: Some(columns.map(of_column).collect()),
        join: own.join,
        ..prepared.design_recipe()
    };
    Ok(ResolveRecipeReport { prepare })
}
