//! The `compare-groups` task: a network for each group of rows, and whether they differ more than random splits do.

mod levels;

use dagsmith_core::control::Ledger;
use dagsmith_core::dataset::Unbinned;
use dagsmith_core::graph::Constraints;
use dagsmith_learn::Outcome;
use dagsmith_tables::recipe::Grouping;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::learn::LearnSettings;
use crate::api::context::Context;
use crate::api::inputs::{Names, Prepare, Prepared};
use crate::api::options::{DEFAULT_RESAMPLER, MethodChoice, Settings};
use crate::api::protocol::{Arc, Failure, Pdag, Status, checked_count};
use crate::api::reports::Study;
use crate::study::{GroupComparison, GroupFindings};
use levels::GroupLevel;

const DEFAULT_PERMUTATIONS: u32 = 200;
const MOST_GROUPS: usize = 12;
const LEVEL: f64 = 0.05;

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct CompareGroupsTask {
    /// The column whose states are the groups. It is no variable.
    by: String,
    /// With 0, nothing is tested.
    permutations: Option<u32>,
    /// `tabu` unless another is named.
    #[serde(flatten)]
    method: MethodChoice,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct CompareGroupsReport {
    #[serde(flatten)]
    pub study: Study,
    /// Empty until each has its network.
    pub groups: Vec<GroupNetwork>,
    /// Those with a gap in the column, which are in no group.
    pub ungrouped_rows: usize,
    /// For the same dependence in every group, whatever the levels and scales. Null until a permutation is done.
    pub p_value: Option<f64>,
    /// Whether that is at most 0.05.
    pub differs: bool,
    /// Whether enough permutations were done for it to be that low. If not, nothing can be concluded.
    pub conclusive: bool,
    /// The statistic that gave the p-value.
    pub largest: Option<LargestDifference>,
    /// Every variable by itself, the most different first.
    pub levels: Vec<GroupLevel>,
    /// The pairs that some of the networks join and some do not, and the same for the middle 95% of random splits.
    /// These follow the levels too, and decide nothing.
    pub differing_edges: usize,
    pub usual_differences: Option<[usize; 2]>,
    /// Every edge of any group, and any other pair that differs, the most different first.
    pub edges: Vec<GroupEdge>,
    /// Those that were done, and the searches in them that a limit ended.
    pub permutations: usize,
    pub stopped_searches: usize,
    pub learning: LearnSettings,
}

/// The pair whose dependence differs most.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LargestDifference {
    pub between: Arc,
    pub standard_errors: f64,
    /// The most that 95% of the random splits reach, in any pair.
    pub by_chance: f64,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct GroupNetwork {
    pub name: String,
    pub rows: usize,
    pub arcs: Vec<Arc>,
    pub cpdag: Pdag,
    pub pdag: Pdag,
    /// Given only if it is false: the class has no DAG, and `arcs` are a stand-in.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub has_dag: Option<bool>,
    pub status: Status,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct GroupEdge {
    pub between: Arc,
    /// The names of those whose networks have it.
    pub groups: Vec<String>,
    /// For the same dependence in every group, corrected for the number of pairs.
    pub p_value: Option<f64>,
    pub differs: bool,
}

impl CompareGroupsTask {
    /// The job's recipe without the column, and the column's name in the file.
    fn recipe(&self, mut prepare: Prepare) -> (Prepare, String) {
        let columns = prepare.columns.get_or_insert_default();
        let renamed = columns.iter().find(|(_, own)| own.name.as_ref() == Some(&self.by));
        let source = renamed.map_or(&self.by, |(source, _)| source).clone();
        columns.entry(source.clone()).or_default().include = Some(false);
        (prepare, source)
    }

    fn grouping(&self, table: &Prepared, source: &str) -> Result<Grouping, Failure> {
        table.check_drawable()?;
        let column = table.table().columns.iter().position(|column| column.name == source);
        let usable = column.filter(|&column| !table.plan.columns[column].too_many_states);
        let grouping = usable.map(|column| Grouping::new(table.table(), &table.plan, column));
        grouping.filter(|own| (2..=MOST_GROUPS).contains(&own.names.len())).ok_or_else(|| {
            Failure::invalid_job(format!(
                "the column \"{}\" must part the rows in use into 2 to {MOST_GROUPS} groups; choose another, or merge its states",
                self.by
            ))
        })
    }
}

fn network(
    names: Names,
    rules: &Constraints,
    (name, rows): (&String, usize),
    found: &Outcome,
) -> GroupNetwork {
    let structure = &found.best.structure;
    GroupNetwork {
        name: name.clone(),
        rows,
        arcs: names.arcs(structure.representative()),
        cpdag: names.pdag(&structure.class()),
        pdag: names.pdag(&structure.class_under(rules)),
        has_dag: structure.has_stand_in().then_some(false),
        status: found.ending.into(),
    }
}

/// The most different first.
fn ranked_pairs(names: Names, found: &GroupFindings) -> Vec<[usize; 2]> {
    let order = names.0.column_order();
    let later = |(place, &a): (usize, &usize)| order[place + 1..].iter().map(move |&b| [a, b]);
    let mut pairs: Vec<[usize; 2]> = order.iter().enumerate().flat_map(later).collect();
    pairs.sort_by(|&[a, b], &[c, d]| found.difference(c, d).total_cmp(&found.difference(a, b)));
    pairs
}

fn edges(
    names: Names,
    groups: &[String],
    pairs: &[[usize; 2]],
    found: &GroupFindings,
) -> Vec<GroupEdge> {
    let is_low = |p_value: Option<f64>| p_value.is_some_and(|p| p <= LEVEL);
    let differing = pairs.partition_point(|&[a, b]| is_low(found.pair_p_value(a, b)));
    let edge = |(place, &[a, b]): (usize, &[usize; 2])| {
        let having =
            groups.iter().zip(&found.networks).filter(|(_, own)| own.best.structure.joins(a, b));
        let groups: Vec<String> = having.map(|(name, _)| name.clone()).collect();
        (place < differing || !groups.is_empty()).then(|| GroupEdge {
            between: names.arc(a, b),
            groups,
            p_value: found.pair_p_value(a, b),
            differs: place < differing,
        })
    };
    pairs.iter().enumerate().filter_map(edge).collect()
}

/// Takes the `levels` by variable, and gives the most different first.
fn tested(names: Names, levels: &[GroupLevel], found: &GroupFindings) -> Vec<GroupLevel> {
    let mut order = names.0.column_order().to_vec();
    order.sort_by(|&a, &b| found.level_difference(b).total_cmp(&found.level_difference(a)));
    let tested = |variable: usize| {
        let p_value = found.level_p_value(variable);
        GroupLevel {
            p_value,
            differs: p_value.is_some_and(|p| p <= LEVEL),
            ..levels[variable].clone()
        }
    };
    order.into_iter().map(tested).collect()
}

pub fn run(
    task: &CompareGroupsTask,
    mut context: Context<CompareGroupsReport>,
) -> Result<CompareGroupsReport, Failure> {
    // Numbers and gaps are treated as in the whole table, which has the column too.
    let mut whole = context.settings.prepare.clone().unwrap_or_default();
    if whole.stated_numbers().is_none() || whole.stated_missing().is_none() {
        whole = whole.settled(context.reviewed()?.plan.automatic);
    }
    let (prepare, source) = task.recipe(whole);
    let settings = &Settings { prepare: Some(prepare), ..context.settings.clone() };
    let mut context = context.under(settings);
    let permutations = task.permutations.unwrap_or(DEFAULT_PERMUTATIONS);
    let permutations =
        checked_count(permutations, 0..=100_000, "the number of random splits", "permutations")?;
    let grouping = task.grouping(&*context.prepared()?, &source)?;
    let table = context.completed()?;
    let (dataset, names) = (table.dataset(), Names(table.dataset().schema()));
    let algorithm = task.method.algorithm.unwrap_or(DEFAULT_RESAMPLER);
    let settings = &context.searching(algorithm.0)?;
    let learning = LearnSettings::new(
        settings,
        names,
        &task.method.by(algorithm),
        settings.score_choice(dataset),
    )?;
    let strategy = task.method.for_samples(algorithm, settings, dataset)?;
    let (observed, prepared) = (grouping.observed(), &table.prepared);
    let sizes: Vec<usize> = observed.iter().map(Vec::len).collect();
    let (cells, levels): (Vec<Unbinned>, Vec<GroupLevel>) = context.step(|control| {
        let columns = names.0.by_variable(prepared.recipe.columns.iter().collect());
        let read = control.map(columns.len(), |variable| {
            let cells = columns[variable].unbinned(prepared.table(), &prepared.plan);
            let level = GroupLevel::new(&names.0.variables()[variable], &cells, &observed);
            Ok((cells, level))
        })?;
        Ok(read.into_iter().unzip())
    })?;
    let (seed, time_limit) = (learning.seed, learning.time_limit);
    let comparison =
        GroupComparison { dataset, cells, grouping, strategy, permutations, seed, time_limit };
    let (groups, ledger) = (&comparison.grouping.names, Ledger::<GroupFindings>::default());
    let report = |study| {
        ledger.read(|found| {
            let described = groups.iter().zip(sizes.iter().copied()).zip(&found.networks);
            let (p_value, pairs) = (found.p_value(), ranked_pairs(names, found));
            CompareGroupsReport {
                study,
                groups: described
                    .map(|(group, own)| {
                        network(names, &comparison.strategy.constraints, group, own)
                    })
                    .collect(),
                ungrouped_rows: comparison.grouping.ungrouped,
                p_value,
                differs: p_value.is_some_and(|p| p <= LEVEL),
                conclusive: LEVEL * (found.splits() + 1) as f64 >= 1.0,
                largest: pairs.first().and_then(|&[a, b]| {
                    let [standard_errors, by_chance] = found.standard_errors([a, b], LEVEL)?;
                    Some(LargestDifference { between: names.arc(a, b), standard_errors, by_chance })
                }),
                levels: tested(names, &levels, found),
                differing_edges: found.differing_edges(),
                usual_differences: found.usual_differences(),
                edges: edges(names, groups, &pairs, found),
                permutations: found.splits(),
                stopped_searches: found.stopped,
                learning: learning.clone(),
            }
        })
    };
    context.study(dataset, || ledger.has_news(), report, |control| comparison.run(&ledger, control))
}
