//! The arrows that only a curve or a product decides.

use dagsmith_core::graph::{Dag, Pdag};
use dagsmith_core::score::LocalScore;

/// An arc is decided if turning it round costs this many nats, which is odds of twenty to one.
const DECISIVE: f64 = 3.0;

/// A DAG of `class` that has an arc of `dag` turned round, and as many of the `shaped` arcs as it can.
fn turned(class: &Pdag, (from, to): (usize, usize), shaped: &[(usize, usize)]) -> Option<Dag> {
    let mut graph = class.clone();
    for (from, to) in [(to, from)].into_iter().chain(shaped.iter().copied()) {
        if graph.undirected(from, to) {
            graph.set_arc(from, to);
            graph.apply_meek_rules();
        }
    }
    graph.extension()
}

/// Directs the edges of `class` that `dag` has with a term and that score much worse the other way, and then those that
/// follow. Returns them all. Straight relations score the same either way, so only an additive score has any.
pub fn direct_by_shape(class: &mut Pdag, dag: &Dag, score: &dyn LocalScore) -> Vec<(usize, usize)> {
    if score.shapes().is_none() || score.is_equivalent() {
        return Vec::new();
    }
    let open: Vec<(usize, usize)> =
        dag.arcs().filter(|&(from, to)| class.undirected(from, to)).collect();
    let has_term = |&&(from, to): &&(usize, usize)| {
        score.terms(to, dag.parents(to)).iter().any(|own| own.holds(from))
    };
    let shaped: Vec<(usize, usize)> = open.iter().filter(has_term).copied().collect();
    let is_decided = |&&arc: &&(usize, usize)| {
        turned(class, arc, &shaped).is_some_and(|other| {
            let changed =
                (0..dag.variables()).filter(|&child| other.parents(child) != dag.parents(child));
            let loss = |child: usize| {
                score.family(child, dag.parents(child)) - score.family(child, other.parents(child))
            };
            changed.map(loss).sum::<f64>() >= DECISIVE
        })
    };
    let decided: Vec<(usize, usize)> = shaped.iter().filter(is_decided).copied().collect();
    decided.into_iter().for_each(|(from, to)| class.set_arc(from, to));
    class.apply_meek_rules();
    open.into_iter().filter(|&(from, to)| class.directed(from, to)).collect()
}
