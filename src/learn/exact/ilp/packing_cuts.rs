//! Separating set-packing inequalities: of three or four variables, at most one has all the others among its parents
//! (Bartlett and Cussens, 2013). They are the matroid inequalities of the highest rank.

use dagsmith_core::graph::ParentSet;
use foldhash::HashMap;

use super::fractional::SupportGraph;
use super::inequalities::{Inequality, LEAST_VIOLATION};

/// Adds every violated one to `found`, and returns the work done.
pub fn separate(graph: &SupportGraph, found: &mut Vec<Inequality>) -> f64 {
    let mut weights = HashMap::<ParentSet, f64>::default();
    for &(child, family) in &graph.families {
        let mut add = |members: &[usize]| {
            *weights.entry(members.iter().copied().collect()).or_default() += family.weight;
        };
        for (place, a) in family.parents.iter().enumerate() {
            for (next, b) in family.parents.iter().enumerate().take(place) {
                add(&[child, a, b]);
                family.parents.iter().take(next).for_each(|c| add(&[child, a, b, c]));
            }
        }
    }
    let work = 150.0 * weights.len() as f64;
    let mut violated =
        Vec::from_iter(weights.into_iter().filter(|own| own.1 > 1.0 + LEAST_VIOLATION));
    violated.sort_by(|a, b| a.0.cmp(&b.0));
    found.extend(violated.into_iter().map(|(members, _)| Inequality::Matroid {
        classes: (0..members.len()).map(|class| 1 << class).collect(),
        rank: members.len() - 1,
        members,
    }));
    work
}
