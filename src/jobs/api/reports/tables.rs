//! A variable's table of probabilities, laid out for reading.

use dagsmith_core::dataset::{Dataset, Kind, Schema, Variable};
use dagsmith_core::graph::Dag;
use dagsmith_model::family_counts;
use serde::Serialize;
use ts_rs::TS;

use super::Equation;
use crate::api::inputs::Terms;

/// A row that rests on fewer of the table's rows than this is marked.
const FEW_ROWS: u32 = 10;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct NamedStates {
    pub name: String,
    /// Of a continuous variable, none, or the levels of an ordered scale.
    pub states: Vec<String>,
    /// Given only if it is true.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub continuous: Option<bool>,
    /// Given if it is a time of day, in hours: the hour at which its day starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub day_start: Option<u8>,
    /// What its file calls it for people, if that is not its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub label: Option<String>,
}

impl From<&Variable> for NamedStates {
    fn from(variable: &Variable) -> Self {
        let has_states = !(variable.continuous && variable.kind == Kind::Number);
        let states = if has_states { variable.states.clone() } else { Vec::new() };
        Self {
            name: variable.name.clone(),
            states,
            continuous: variable.continuous.then_some(true),
            day_start: variable.clock.map(|clock| clock.day_start),
            label: variable.label.clone().filter(|label| *label != variable.name),
        }
    }
}

/// How much data a row of probabilities rests on: none, fewer than ten rows, or more.
#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    None,
    Few,
    Enough,
}

/// Its lists have one row for each combination of the parents' states, the last parent's changing fastest.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ProbabilityTable {
    #[serde(flatten)]
    pub variable: NamedStates,
    pub parents: Vec<NamedStates>,
    pub probabilities: Vec<Vec<f64>>,
    /// Null, as is `basis`, for a network that was read from a file.
    pub counts: Option<Vec<Vec<u32>>>,
    pub basis: Option<Vec<Basis>>,
}

impl ProbabilityTable {
    pub fn new(
        schema: &Schema,
        dag: &Dag,
        child: usize,
        table: &[f64],
        counts: Option<&[u32]>,
    ) -> Self {
        let variables = schema.variables();
        let rows = counts.map(|counts| counts.chunks(variables[child].arity()));
        let basis = |row: &[u32]| match row.iter().sum() {
            0 => Basis::None,
            1..FEW_ROWS => Basis::Few,
            _ => Basis::Enough,
        };
        Self {
            variable: (&variables[child]).into(),
            parents: dag.parents(child).iter().map(|parent| (&variables[parent]).into()).collect(),
            probabilities: table.chunks(variables[child].arity()).map(Vec::from).collect(),
            counts: rows.clone().map(|rows| rows.map(Vec::from).collect()),
            basis: rows.map(|rows| rows.map(basis).collect()),
        }
    }
}

/// The tables of those of `children` that have one, with counts if `dataset` is given, and the equations
/// of the others if the network has numbers.
pub fn local_distributions(
    terms @ Terms { model, .. }: Terms,
    children: &[usize],
    dataset: Option<&Dataset>,
) -> (Vec<ProbabilityTable>, Option<Vec<Equation>>) {
    let table = |&child: &usize| {
        let probabilities = model.locals[child].table()?;
        let counts = dataset.map(|dataset| family_counts(dataset, &model.dag, child));
        Some(ProbabilityTable::new(
            &model.schema,
            &model.dag,
            child,
            probabilities,
            counts.as_deref(),
        ))
    };
    let equations = || children.iter().flat_map(|&child| Equation::of(terms, child)).collect();
    (children.iter().filter_map(table).collect(), model.schema.has_continuous().then(equations))
}
