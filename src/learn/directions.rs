//! The arrows that only a curve, a product or an experiment decides.

use dagsmith_core::graph::{Constraints, Dag, ParentSet, Pdag};
use dagsmith_core::score::LocalScore;

use crate::{Problem, tolerance};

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

/// The one network that stands for all those of its class that have the same curves and products. Which of them a search
/// ends on depends on where it began.
pub fn first_of_ties(dag: &Dag, Problem { score, constraints, .. }: Problem) -> Option<Dag> {
    let mut class = Pdag::with_knowledge(dag, constraints);
    for child in 0..dag.variables() {
        let terms = score.terms(child, dag.parents(child));
        terms.iter().flat_map(|term| term.variables()).for_each(|from| class.set_arc(from, child));
    }
    class.apply_meek_rules();
    let total = |dag: &Dag| score.network(dag).iter().sum::<f64>();
    let own = total(dag);
    class
        .extension()
        .filter(|other| constraints.admits(other) && (total(other) - own).abs() <= tolerance(own))
}

/// For a learner that does not direct by the score. Of two variables that an experiment set apart, the cause goes on telling
/// of the effect where it is set, and the effect does not. So the way round that gains less is forbidden.
pub fn directed_by_experiments(constraints: &Constraints, score: &dyn LocalScore) -> Constraints {
    let none = ParentSet::default();
    let gain = |from, to| score.family(to, &none.toggled(from)) - score.family(to, &none);
    constraints.clone().forbidding(|from, to| {
        constraints.are_set_apart(from, to)
            && constraints.allows(to, from)
            && (gain(from, to), from) < (gain(to, from), to)
    })
}
