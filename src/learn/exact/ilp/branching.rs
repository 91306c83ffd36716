//! Choosing the edge or arc to branch on: by pseudo-costs, initialised by strong branching
//! (Achterberg, Koch and Martin, 2005).

use std::collections::BTreeMap;
use std::sync::Arc;

use dagsmith_core::control::{Control, Halt};
use fixedbitset::FixedBitSet;

use super::columns::Columns;
use super::fractional::FractionalSolution;
use super::inequalities::{Indicator, Inequality, Row};
use super::lp::RestrictedLp;

/// Indicators without pseudo-costs that get strong branching at each node.
const STRONG_CANDIDATES: usize = 4;

/// How much one branch lowered the bound, for each unit that it moved the indicator.
pub struct Observation {
    pub indicator: Indicator,
    pub present: bool,
    pub rate: f64,
}

/// For each indicator and side, the sum and number of the rates observed.
#[derive(Default)]
pub struct PseudoCosts(BTreeMap<Indicator, [(f64, f64); 2]>);

impl PseudoCosts {
    pub fn record(&mut self, observation: &Observation) {
        let (sum, count) =
            &mut self.0.entry(observation.indicator).or_default()[usize::from(observation.present)];
        *sum += observation.rate;
        *count += 1.0;
    }

    /// The expected decrease of the bound with the indicator at 0 and at 1, once both have been seen.
    fn expect(&self, indicator: Indicator, weight: f64) -> Option<[f64; 2]> {
        let sides =
            self.0.get(&indicator).filter(|sides| sides.iter().all(|&(_, count)| count > 0.0))?;
        Some([weight * sides[0].0 / sides[0].1, (1.0 - weight) * sides[1].0 / sides[1].1])
    }
}

pub struct Choice {
    pub indicator: Indicator,
    /// The indicator's value in the LP solution.
    pub weight: f64,
    pub observations: Vec<Observation>,
    pub work: f64,
}

/// The fractional indicator with the largest product of its two decreases, or `None` if none is
/// fractional. A decrease beyond `gap` prunes the child, and counts as `gap`.
pub fn choose(
    columns: &Columns,
    unfixed: &FixedBitSet,
    lp: &RestrictedLp,
    costs: &PseudoCosts,
    gap: f64,
    control: &Control,
) -> Result<Option<Choice>, Halt> {
    let indicators = fractional_indicators(&lp.primal(columns));
    let mut decreases: Vec<Option<[f64; 2]>> =
        indicators.iter().map(|&(indicator, weight)| costs.expect(indicator, weight)).collect();
    let uninitialised: Vec<usize> = (0..indicators.len())
        .filter(|&index| decreases[index].is_none())
        .take(STRONG_CANDIDATES)
        .collect();
    let strong_decreases = control.map(2 * uninitialised.len(), |child| {
        let inequality = Inequality::Branch {
            indicator: indicators[uninitialised[child / 2]].0,
            present: child % 2 == 1,
        };
        let branch = lp.clone().with_row(Arc::new(Row::new(inequality, columns, unfixed)));
        Ok(branch.map_or(0.0, |branch| (lp.objective() - branch.objective()).clamp(0.0, gap)))
    })?;
    let mut observations = Vec::new();
    for (&index, decrease) in uninitialised.iter().zip(strong_decreases.chunks(2)) {
        let (indicator, weight) = indicators[index];
        decreases[index] = Some([decrease[0], decrease[1]]);
        observations.push(Observation { indicator, present: false, rate: decrease[0] / weight });
        observations.push(Observation {
            indicator,
            present: true,
            rate: decrease[1] / (1.0 - weight),
        });
    }
    let product_score = |index: usize| {
        decreases[index].map_or(0.0, |decrease| {
            decrease.iter().map(|decrease| decrease.clamp(1e-4 * gap, gap)).product()
        })
    };
    let best =
        (0..indicators.len()).rev().max_by(|&a, &b| product_score(a).total_cmp(&product_score(b)));
    let work = 2.0 * strong_decreases.len() as f64 * lp.warm_solve_work();
    Ok(best.map(|index| Choice {
        indicator: indicators[index].0,
        weight: indicators[index].1,
        observations,
        work,
    }))
}

/// Edges with their weights, the most fractional first; or arcs, if no edge is fractional.
fn fractional_indicators(solution: &FractionalSolution) -> Vec<(Indicator, f64)> {
    let weigh = |indicator_of: fn(usize, usize) -> Indicator| {
        let mut weights = BTreeMap::new();
        for (child, families) in solution.iter().enumerate() {
            for family in families {
                family.parents.iter().for_each(|parent| {
                    *weights.entry(indicator_of(parent, child)).or_insert(0.0) += family.weight
                });
            }
        }
        let mut indicators: Vec<(Indicator, f64)> =
            weights.into_iter().filter(|(_, weight)| (0.03..0.97).contains(weight)).collect();
        indicators.sort_by(|a, b| (a.1 - 0.5).abs().total_cmp(&(b.1 - 0.5).abs()));
        indicators
    };
    let edges = weigh(|a, b| Indicator::Edge(a.min(b), a.max(b)));
    if edges.is_empty() { weigh(Indicator::Arc) } else { edges }
}

/// An arc that some unfixed families of a variable have and others lack, for when the LP offers none.
/// `None` if every variable is down to one family.
pub fn any_undecided_arc(
    columns: &Columns,
    unfixed: &FixedBitSet,
    reduced_costs: &[f64],
) -> Option<Indicator> {
    let closest_pair = |child: usize| {
        let mut own: Vec<usize> =
            columns.of(child).filter(|&column| unfixed.contains(column)).collect();
        own.sort_by(|&a, &b| reduced_costs[a].total_cmp(&reduced_costs[b]));
        Some((child, *own.first()?, *own.get(1)?))
    };
    let (child, a, b) = (0..columns.variables())
        .filter_map(closest_pair)
        .min_by(|x, y| reduced_costs[x.2].total_cmp(&reduced_costs[y.2]))?;
    let (a, b) = (columns.parents(a), columns.parents(b));
    a.iter()
        .chain(b.iter())
        .find(|&parent| a.contains(parent) != b.contains(parent))
        .map(|parent| Indicator::Arc(parent, child))
}
