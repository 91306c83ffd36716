//! The `distance` task: how two networks over a table's variables differ.

use std::collections::BTreeSet;

use dagsmith_core::graph::{self, Pdag, differences, differences_under_rules, normalized};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::inputs::{Names, listed_schema};
use crate::api::options::ConstraintsChoice;
use crate::api::protocol::{Arc, Failure};

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct DistanceTask {
    first: Vec<Arc>,
    second: Vec<Arc>,
    /// If given, the file is not read.
    variables: Option<BTreeSet<String>>,
    /// The rules under which each was found. They direct the edges that its class leaves open.
    first_constraints: Option<ConstraintsChoice>,
    second_constraints: Option<ConstraintsChoice>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct DistanceReport {
    /// Between the equivalence classes.
    pub shd: usize,
    pub normalized_shd: f64,
    /// With the second network as the truth: the share of the first's edges that it has, and the
    /// share of its edges that the first has, whatever their directions. Null for no edges.
    pub precision: Option<f64>,
    pub recall: Option<f64>,
    /// Every edge of either equivalence class.
    pub edges: Vec<EdgeChange>,
    /// Every arc of either DAG.
    pub arcs: Vec<EdgeChange>,
}

/// An edge as the first network has it, or else as the second does.
#[derive(Clone, Debug, Serialize, TS)]
pub struct EdgeChange {
    pub from: String,
    pub to: String,
    pub directed: bool,
    pub change: Change,
}

mirror! {
    /// `orientation` is directed in one network and undirected in the other.
    #[serde(rename_all = "kebab-case")]
    Change = graph::Change { Shared, FirstOnly, SecondOnly, Reversed, Orientation }
}

fn changes(names: Names, edges: Vec<graph::EdgeChange>) -> Vec<EdgeChange> {
    let named = |edge: graph::EdgeChange| EdgeChange {
        from: names.name(edge.from).into(),
        to: names.name(edge.to).into(),
        directed: edge.directed,
        change: edge.change.into(),
    };
    edges.into_iter().map(named).collect()
}

pub fn run(
    task: &DistanceTask,
    mut context: Context<DistanceReport>,
) -> Result<DistanceReport, Failure> {
    let Some(names) = &task.variables else {
        return measure(task, Names(context.prepared()?.dataset.schema()));
    };
    measure(task, Names(&listed_schema(names)?))
}

fn measure(task: &DistanceTask, names: Names) -> Result<DistanceReport, Failure> {
    let dags = [
        names.dag(&task.first, "the first network")?,
        names.dag(&task.second, "the second network")?,
    ];
    let classes = dags.each_ref().map(Pdag::equivalence_class);
    let directed = |which: usize, rules: &Option<ConstraintsChoice>| match rules.clone() {
        Some(rules) => {
            rules.checked(names, u32::MAX).map(|rules| Pdag::with_knowledge(&dags[which], &rules))
        }
        None => Ok(classes[which].clone()),
    };
    let ruled = [directed(0, &task.first_constraints)?, directed(1, &task.second_constraints)?];
    let edges = differences_under_rules(classes.each_ref(), ruled.each_ref());
    let shd = edges.iter().filter(|edge| edge.change != graph::Change::Shared).count();
    let common = dags[0].arcs().filter(|&(from, to)| dags[1].adjacent(from, to)).count();
    let [precision, recall] = dags.each_ref().map(|dag| {
        Some(common as f64 / dag.arcs().count() as f64).filter(|share| share.is_finite())
    });
    Ok(DistanceReport {
        precision,
        recall,
        shd,
        normalized_shd: normalized(shd, names.count()),
        edges: changes(names, edges),
        arcs: changes(names, differences(&Pdag::from_dag(&dags[0]), &Pdag::from_dag(&dags[1]))),
    })
}
