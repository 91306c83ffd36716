//! What to adjust for: in each way that a learned network's class allows (Maathuis, Kalisch and Bühlmann, 2009), in a person's
//! own network, or as they list it.

use dagsmith_core::graph::{CausalDag, Dag, ParentSet, Pdag};

use crate::api::inputs::Names;
use crate::api::precedence::Precedence;
use crate::api::protocol::Failure;

const MOST_PARENT_SETS: usize = 256;

#[derive(Clone, PartialEq)]
pub enum Adjustment {
    Set(ParentSet),
    /// The outcome comes first.
    RuledOut,
    /// Only the learned arrows say so. If this set leaves the two unrelated, those arrows stand for weak confounders, and
    /// the estimate is given after all.
    AgainstArrows(ParentSet),
    /// No set of measured variables closes the back-door paths.
    Impossible,
}

pub struct Possibility {
    pub adjustment: Adjustment,
    /// Whether a path of arrows may lead from the cause to the outcome.
    pub has_path: bool,
}

/// Those that come to the same are given once.
pub fn in_class(order: &Precedence, dag: &Dag) -> Result<(Vec<Possibility>, Pdag), Failure> {
    let (&Precedence { cause, outcome, .. }, names) = (order, Names(order.schema));
    let class = order.class(dag).ok_or_else(|| {
        let message = "the rules direct this network's edges as no equivalent network does; learn a network under the rules";
        Failure::new("conflicting-constraints", message)
    })?;
    let orientations = match order.is_settled() {
        true => vec![class.pdag.clone()],
        false => class.orientations_at(cause, MOST_PARENT_SETS).ok_or_else(|| {
            let message = format!(
                "the parents of \"{}\" could be any of more than {MOST_PARENT_SETS} sets; say with tiers what comes before it",
                names.name(cause)
            );
            Failure::new("too-large", message)
        })?,
    };
    let mut all = Vec::<Possibility>::new();
    for pdag in &orientations {
        let is_out = order.rules_out(pdag);
        let adjustment =
            if is_out { Adjustment::RuledOut } else { Adjustment::Set(order.before(pdag)) };
        let has_path = !is_out && pdag.may_follow(&[cause])[outcome];
        match all.iter_mut().find(|known| known.adjustment == adjustment) {
            Some(known) => known.has_path |= has_path,
            None => all.push(Possibility { adjustment, has_path }),
        }
    }
    if let ([only], None) = (&mut all[..], order.known(outcome))
        && only.adjustment == Adjustment::RuledOut
    {
        only.adjustment = Adjustment::AgainstArrows(order.before(&class.pdag));
    }
    Ok((all, class.pdag))
}

pub fn as_drawn(graph: &CausalDag, ends @ [cause, outcome]: [usize; 2]) -> Possibility {
    let adjustment = match graph.dag.ancestors(&[cause])[outcome] {
        true => Adjustment::RuledOut,
        false => graph.adjustment(ends).map_or(Adjustment::Impossible, Adjustment::Set),
    };
    Possibility { adjustment, has_path: graph.dag.ancestors(&[outcome])[cause] }
}

/// The members of a set that the arcs of `pdag` make mediators or effects of one, and those that they make colliders: effects
/// of the outcome, or meetings of two arrows on a back-door path that the set opens. `dag` is one of its networks.
pub fn suspects(
    set: &ParentSet,
    (dag, pdag): (&Dag, &Pdag),
    [cause, outcome]: [usize; 2],
) -> [ParentSet; 2] {
    let certain = dag.keeping(|from, to| pdag.directed(from, to));
    let (follows, leads_there) = (certain.descendants(&[cause]), certain.ancestors(&[outcome]));
    let on_path = |&own: &usize| follows[own] && leads_there[own] && own != cause && own != outcome;
    let mediated = certain.descendants(&Vec::from_iter((0..dag.variables()).filter(on_path)));
    let back_door =
        dag.keeping(|from, _| from != cause).open_path(cause, outcome, set).unwrap_or_default();
    let meets =
        |step: &&[usize]| certain.has_arc(step[0], step[1]) && certain.has_arc(step[2], step[1]);
    let meetings = back_door.windows(3).filter(meets).map(|step| step[1]);
    let opening = certain.descendants(&Vec::from_iter(meetings.chain([outcome])));
    [
        set.iter().filter(|&own| mediated[own] && !opening[own]).collect(),
        set.iter().filter(|&own| opening[own]).collect(),
    ]
}
