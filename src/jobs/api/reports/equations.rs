//! A variable's regression on its parents, laid out for reading.

use dagsmith_core::dataset::Transform;
use dagsmith_model::{Distribution, Local, Model};
use serde::Serialize;
use ts_rs::TS;

use crate::api::inputs::Terms;

/// For a number, its mean. For a category, the log odds of `state` against its first state.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Equation {
    pub variable: String,
    pub state: Option<String>,
    pub intercept: f64,
    pub terms: Vec<Term>,
    /// For a number, the standard deviation of its noise.
    pub deviation: Option<f64>,
    /// Whether the numbers in it are normal scores of ranks, and not in the table's units.
    pub ranked: bool,
    /// Given only if it is true: the fit has a logarithm, a curve or a product, so this holds only near the typical row.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub tangent: Option<bool>,
}

/// The change for one unit of a number, or for a category's `state` against its first.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Term {
    pub parent: String,
    pub state: Option<String>,
    pub slope: f64,
}

/// From coefficients in standard units. Where the fit bends, this is its tangent at the typical row, which has each number
/// at the middle of its rows and each category in its first state.
fn in_own_units(network: &Model, local: &Local, coefficients: &[f64]) -> (f64, Vec<Term>) {
    const STEP: f64 = 0.25;
    let (own, mut row) = (network.normalizer(local.child), vec![0.0; network.size()]);
    let typical = own.original(local.design.predict(coefficients, &row));
    let (mut intercept, mut terms) = (typical, Vec::new());
    for &parent in &local.design.parents {
        let (variable, by) =
            (&network.schema.variables()[parent.variable], network.normalizer(parent.variable));
        let mut at = |value: f64| {
            row[parent.variable] = value;
            let predicted = local.design.predict(coefficients, &row);
            row[parent.variable] = 0.0;
            predicted
        };
        if parent.arity.is_none() {
            let slope = (at(STEP) - at(-STEP)) / (2.0 * STEP)
                * (own.unit_at(typical) / by.unit_at(by.original(0.0)));
            intercept -= slope * by.original(0.0);
            terms.push(Term { parent: variable.name.clone(), state: None, slope });
            continue;
        }
        for (state, name) in variable.states.iter().enumerate().skip(1) {
            let slope = match own.logarithm {
                Some(_) => own.original(at(state as f64)) - typical,
                None => (at(state as f64) - at(0.0)) * own.deviation,
            };
            terms.push(Term { parent: variable.name.clone(), state: Some(name.clone()), slope });
        }
    }
    (intercept, terms)
}

impl Equation {
    /// None for a variable that has a table.
    pub fn of(terms @ Terms { model: network, .. }: Terms, child: usize) -> Vec<Self> {
        let (local, variable) = (&network.locals[child], &network.schema.variables()[child]);
        let family = || network.dag.parents(child).iter().chain([child]);
        let bends = !local.design.terms.is_empty()
            || family().any(|member| network.normalizer(member).logarithm.is_some());
        let ranked =
            family().any(|member| *terms.encoder(member).transform() != Transform::Identity);
        let equation = |state: Option<&String>, coefficients: &[f64], deviation| {
            let (intercept, terms) = in_own_units(network, local, coefficients);
            Self {
                variable: variable.name.clone(),
                state: state.cloned(),
                intercept,
                terms,
                deviation,
                ranked,
                tangent: bends.then_some(true),
            }
        };
        match &local.distribution {
            Distribution::Table { .. } => Vec::new(),
            Distribution::Linear { coefficients, deviation } => {
                let own = network.normalizer(child);
                let typical =
                    own.original(local.design.predict(coefficients, &vec![0.0; network.size()]));
                vec![equation(None, coefficients, Some(deviation * own.unit_at(typical)))]
            }
            Distribution::Logistic(states) => {
                let against_first = |(name, own): (&String, &Vec<f64>)| {
                    let odds: Vec<f64> =
                        own.iter().zip(&states[0]).map(|(own, first)| own - first).collect();
                    equation(Some(name), &odds, None)
                };
                variable.states.iter().zip(states).skip(1).map(against_first).collect()
            }
        }
    }
}
