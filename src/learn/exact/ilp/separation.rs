//! Separation: finding inequalities that a fractional solution violates. A missed cut only leaves
//! the bound weaker, since no network is accepted on the strength of the rows.

use dagsmith_core::control::Halt;
use dagsmith_core::math::Random;
use foldhash::HashSet;

use super::fractional::{FractionalSolution, SupportGraph};
use super::inequalities::{Inequality, Row};
use super::node::FocusNode;
use super::{cluster_cuts, exact_clusters, matroid_cuts, packing_cuts};

/// The searches from many starts are each dealt to so many tasks.
const SHARES: usize = 4;

/// Violated cuts that are not `in_use`, and the work of finding them. They are sorted by efficacy:
/// the violation over the square root of the number of members. `seed` varies the search.
pub fn separate(
    focus: &FocusNode,
    solution: &FractionalSolution,
    in_use: &[std::sync::Arc<Row>],
    with_matroid_cuts: bool,
    seed: u64,
) -> Result<(Vec<Inequality>, f64), Halt> {
    let (graph, mut random) = (&SupportGraph::new(solution), Random::new(1, seed));
    let in_use = in_use.iter().map(|row| &row.inequality);
    let starts = match with_matroid_cuts {
        true => matroid_cuts::starts(solution, in_use.clone(), &mut random),
        false => Vec::new(),
    };
    let (order, effort) = (random.permutation(solution.len()), focus.effort().exact_separation);
    let found = focus.control.map(1 + SHARES, |task| {
        let mut cuts = Vec::new();
        let work = match task.checked_sub(1) {
            None => {
                cluster_cuts::separate(graph, seed, &mut cuts)
                    + packing_cuts::separate(graph, &mut cuts)
            }
            Some(share) => {
                let own = starts.iter().skip(share).step_by(SHARES);
                let places = (share..order.len()).step_by(SHARES).filter(|_| effort > 0.0);
                matroid_cuts::separate(
                    solution,
                    own,
                    Random::new(2 + share as u64, seed),
                    &mut cuts,
                ) + exact_clusters::separate(graph, (&order, places), effort, &mut cuts)
            }
        };
        Ok((cuts, work))
    })?;
    let mut seen: HashSet<&Inequality> = in_use.collect();
    let efficacy = |cut: &Inequality| cut.violation(solution) / (cut.members().len() as f64).sqrt();
    let fresh = found.iter().flat_map(|own| &own.0).filter(|cut| seen.insert(cut));
    let mut ranked = Vec::from_iter(fresh.map(|cut| (efficacy(cut), cut)));
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let work = found.iter().map(|own| own.1).sum();
    Ok((ranked.into_iter().map(|(_, cut)| cut.clone()).collect(), work))
}
