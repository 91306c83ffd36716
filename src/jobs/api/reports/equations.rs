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
}

/// The change for one unit of a number, or for a category's `state` against its first.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Term {
    pub parent: String,
    pub state: Option<String>,
    pub slope: f64,
}

/// From coefficients in standard units.
fn in_own_units(network: &Model, local: &Local, coefficients: &[f64]) -> (f64, Vec<Term>) {
    let own = network.units[local.child];
    let (mut intercept, mut terms) = (own.original(coefficients[0]), Vec::new());
    for parent in &local.design.parents {
        let (variable, units) =
            (&network.schema.variables()[parent.variable], network.units[parent.variable]);
        for (column, coefficient) in
            coefficients[parent.place..][..variable.dimension()].iter().enumerate()
        {
            let slope = coefficient * (own.deviation / units.deviation);
            intercept -= slope * units.mean;
            let state = parent.arity.map(|_| variable.states[column + 1].clone());
            terms.push(Term { parent: variable.name.clone(), state, slope });
        }
    }
    (intercept, terms)
}

impl Equation {
    /// None for a variable that has a table.
    pub fn of(terms @ Terms { model: network, .. }: Terms, child: usize) -> Vec<Self> {
        let (local, variable) = (&network.locals[child], &network.schema.variables()[child]);
        let mut family = network.dag.parents(child).iter().chain([child]);
        let ranked = family.any(|member| *terms.encoder(member).transform() != Transform::Identity);
        let equation = |state: Option<&String>, coefficients: &[f64], deviation| {
            let (intercept, terms) = in_own_units(network, local, coefficients);
            Self {
                variable: variable.name.clone(),
                state: state.cloned(),
                intercept,
                terms,
                deviation,
                ranked,
            }
        };
        match &local.distribution {
            Distribution::Table { .. } => Vec::new(),
            Distribution::Linear { coefficients, deviation } => {
                vec![equation(None, coefficients, Some(deviation * network.units[child].deviation))]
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
