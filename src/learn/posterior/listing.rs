//! The families that the posterior sums over: all of them, or those within each variable's candidate parents.

use dagsmith_core::control::{Control, Halt, Lease};
use dagsmith_core::graph::ParentSet;
use dagsmith_core::math::choose;
use dagsmith_core::score::{Families, Family, FamilyScores, NeighbourScorer, Pruning};
use foldhash::HashMap;

use crate::local::{Position, Shape};
use crate::start::first_network;
use crate::{Incumbent, Problem};

/// A family that a subset beats by so many nats has no weight worth summing, or worth drawing.
const EXACT_SLACK: f64 = 36.0;
const SAMPLE_SLACK: f64 = 14.0;

/// In about nanoseconds, and in families.
const MOST_SCORING: f64 = 6e9;
const MOST_FAMILIES: f64 = 2.5e6;
const MOST_RESTRICTED_FAMILIES: f64 = 3e5;
/// A family is held as the bits of one word.
const MOST_CANDIDATES: usize = 64;

pub struct Listing {
    pub lists: Vec<Vec<Family>>,
    pub candidate_parents: Option<usize>,
    _lease: Lease,
}

pub fn all_families(problem: Problem, control: &Control) -> Result<Families, Halt> {
    listed(problem, &mut *problem.score.family_scores(control)?, EXACT_SLACK, control)
}

fn listed(
    problem: Problem,
    scores: &mut dyn FamilyScores,
    slack: f64,
    control: &Control,
) -> Result<Families, Halt> {
    scores.raise_to(problem.constraints.max_parents(), control)?;
    scores.families(problem.constraints, Pruning::Subsets { slack }, control)
}

fn subsets(members: usize, most: usize) -> f64 {
    (0..=most.min(members)).map(|size| choose(members, size)).sum()
}

pub fn affordable_families(problem: Problem, control: &Control) -> Result<Listing, Halt> {
    let (n, limit) = (problem.score.variables(), problem.constraints.max_parents());
    if n <= MOST_CANDIDATES + 1 && n as f64 * subsets(n.saturating_sub(1), limit) <= MOST_FAMILIES {
        let mut scores = problem.score.family_scores(control)?;
        if scores.cost_to(limit) <= MOST_SCORING {
            let Families { lists, lease } = listed(problem, &mut *scores, SAMPLE_SLACK, control)?;
            return Ok(Listing { lists, candidate_parents: None, _lease: lease });
        }
    }
    let is_affordable = |&size: &usize| {
        let passes = n as f64 * subsets(size - 1, limit.saturating_sub(1));
        n as f64 * subsets(size, limit) <= MOST_RESTRICTED_FAMILIES
            && passes * problem.score.family_cost() * 4.0 <= MOST_SCORING
    };
    let size = (5..=MOST_CANDIDATES.min(n.saturating_sub(1)))
        .take_while(is_affordable)
        .last()
        .unwrap_or(4);
    let _lease = control.memory().lease(n as f64 * subsets(size, limit) * Family::BYTES)?;
    let candidates = candidate_parents(problem, size, control)?;
    let lists =
        control.map_with(&mut problem.score.neighbour_scorers(control)?, n, |scorer, child| {
            control.phase("Scoring parent sets", Some(child as f64 / n as f64));
            families_within(problem, &mut **scorer, child, &candidates[child], control)
        })?;
    Ok(Listing { lists, candidate_parents: (size + 1 < n).then_some(size), _lease })
}

/// Beyond the required ones: a variable's neighbours in a good network, and then in turn those that add most to its
/// parents there and those that tell most alone.
fn candidate_parents(
    problem: Problem,
    size: usize,
    control: &Control,
) -> Result<Vec<ParentSet>, Halt> {
    let (mut incumbent, rules) = (Incumbent::new(problem, None), problem.constraints);
    let mut neighbourhoods = first_network(problem, &mut incumbent, control)?;
    let good = incumbent.dag();
    let mut at = |parents: &[ParentSet]| {
        Position::new(Shape::new(parents.to_vec()), &mut neighbourhoods, control)
    };
    let positions = [at(good.parent_sets())?, at(rules.required().parent_sets())?];
    control.map(good.variables(), |child| {
        let open: Vec<usize> =
            rules.possible_parents(child).filter(|&other| !rules.requires(other, child)).collect();
        let [added, alone] = positions.each_ref().map(|position| {
            let (mut ranked, gains) = (open.clone(), position.gains(child));
            ranked.sort_by(|&a, &b| gains[b].total_cmp(&gains[a]));
            ranked.retain(|&other| gains[other].is_finite());
            ranked
        });
        let parents = open.iter().filter(|&&other| good.has_arc(other, child));
        let children = alone.iter().filter(|&&other| good.has_arc(child, other));
        let in_turn = (0..open.len()).flat_map(|rank| [added.get(rank), alone.get(rank)]).flatten();
        let mut chosen = ParentSet::default();
        for &other in parents.chain(children).chain(in_turn) {
            if chosen.len() < size {
                chosen.insert(other);
            }
        }
        Ok(chosen)
    })
}

/// Grows each family by the candidates after its last.
fn families_within(
    problem: Problem,
    scorer: &mut dyn NeighbourScorer,
    child: usize,
    candidates: &ParentSet,
    control: &Control,
) -> Result<Vec<Family>, Halt> {
    let required = problem.constraints.required().parents(child);
    let mut list =
        vec![Family { score: problem.score.family(child, required), parents: required.clone() }];
    let mut next = 0;
    while let Some(parents) = list.get(next).map(|family| family.parents.clone()) {
        control.check()?;
        let later: Vec<usize> =
            candidates.iter().rev().take_while(|&other| !parents.contains(other)).collect();
        if !later.is_empty()
            && parents.len() < problem.constraints.max_parents()
            && problem.score.can_extend(&parents)
        {
            scorer.neighbours(child, &parents, &later, &mut |other, score| {
                list.extend(
                    (!parents.contains(other))
                        .then(|| Family { score, parents: parents.toggled(other) }),
                );
            });
        }
        next += 1;
    }
    // Smaller families come first, so each one's best subset is known.
    let mut best_within = HashMap::<ParentSet, f64>::default();
    list.retain(|Family { score, parents }| {
        let smaller =
            parents.iter().filter_map(|parent| best_within.get(&parents.toggled(parent)).copied());
        let best = smaller.fold(*score, f64::max);
        best_within.insert(parents.clone(), best);
        *score > best - SAMPLE_SLACK
    });
    Ok(list)
}
