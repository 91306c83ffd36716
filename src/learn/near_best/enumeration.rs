//! Every class above a score, by dynamic programming over the sets of variables that can come first.
//!
//! Two equivalent networks on such a set stay equivalent whatever follows, so one of each class is kept (Chen and
//! Tian, 2014). The best completion of each set is known, so nothing is kept that cannot reach the score.

use std::collections::BTreeMap;

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::graph::{Dag, ParentSet, family_fingerprint};
use dagsmith_core::score::{Candidates, Family};
use foldhash::HashMap;

use crate::exact::Completions;

/// A network on the variables that are placed.
#[derive(Clone)]
struct Partial {
    score: f64,
    fingerprint: u64,
    /// For each variable, as bits.
    parents: Vec<u32>,
}

struct Enumeration<'a> {
    floor: f64,
    /// Each variable's, best first, with its parents as bits.
    families: Vec<Vec<(&'a Family, usize)>>,
    completions: Completions,
}

fn members(set: usize) -> impl Iterator<Item = usize> {
    (0..Completions::MOST_VARIABLES).filter(move |bit| set >> bit & 1 == 1)
}

/// The best member of each of the best classes, of which there are at most `most`.
pub fn classes_above(
    floor: f64,
    most: usize,
    lists: &[Vec<Family>],
    control: &Control,
) -> Result<Vec<(Dag, f64)>, Halt> {
    let completions = Completions::new(&Candidates::sorted(lists.to_vec(), control)?, control)?;
    let families = lists.iter().map(|list| {
        let bits = |family: &Family| family.parents.iter().map(|parent| 1 << parent).sum();
        let mut own: Vec<(&Family, usize)> =
            list.iter().map(|family| (family, bits(family))).collect();
        own.sort_by(|a, b| b.0.score.total_cmp(&a.0.score).then(a.1.cmp(&b.1)));
        own
    });
    let enumeration = Enumeration { floor, families: families.collect(), completions };
    let network = |Partial { score, parents, .. }| {
        let parents = parents.into_iter().map(|set| members(set as usize).collect::<ParentSet>());
        Some((Dag::new(parents.collect()).ok()?, score))
    };
    Ok(enumeration.classes(most, control)?.into_iter().filter_map(network).collect())
}

impl Enumeration<'_> {
    /// The families with which `child` can follow `placed`, if that scores `score`, and still reach the floor.
    fn steps(
        &self,
        placed: usize,
        score: f64,
        child: usize,
    ) -> impl Iterator<Item = (&Family, usize)> {
        let least = self.floor - score - self.completions.after(placed | 1 << child);
        let good = self.families[child]
            .iter()
            .copied()
            .take_while(move |(family, _)| family.score >= least);
        good.filter(move |(_, parents)| parents & !placed == 0)
    }

    /// For each variable, those that are its parents in any network above the floor.
    fn possible_parents(&self, control: &Control) -> Result<Vec<usize>, Halt> {
        let n = self.families.len();
        let (mut possible, mut lease) = (vec![0; n], control.memory().lease(0.0)?);
        let mut layer: HashMap<usize, f64> = [(0, 0.0)].into_iter().collect();
        for _ in 0..n {
            let mut next = HashMap::<usize, f64>::default();
            for (&placed, &score) in &layer {
                control.check()?;
                for child in (0..n).filter(|child| placed >> child & 1 == 0) {
                    for (family, parents) in self.steps(placed, score, child) {
                        possible[child] |= parents;
                        let best = next.entry(placed | 1 << child).or_insert(f64::NEG_INFINITY);
                        *best = best.max(score + family.score);
                    }
                }
                lease.resize(60.0 * (layer.len() + next.len()) as f64)?;
            }
            layer = next;
        }
        Ok(possible)
    }

    fn classes(&self, most: usize, control: &Control) -> Result<Vec<Partial>, Halt> {
        let (n, possible) = (self.families.len(), self.possible_parents(control)?);
        let mut lease = control.memory().lease(0.0)?;
        let mut layer = BTreeMap::from([(
            0,
            vec![Partial { score: 0.0, fingerprint: 0, parents: vec![0; n] }],
        )]);
        for size in 0..n {
            control.phase("Looking for any other class", Some(size as f64 / n as f64));
            let mut sources = BTreeMap::<usize, Vec<usize>>::new();
            for &placed in layer.keys() {
                members(next_group(placed, &possible))
                    .for_each(|child| sources.entry(placed | 1 << child).or_default().push(child));
            }
            let sources: Vec<_> = sources.into_iter().collect();
            let mut next = BTreeMap::new();
            for chunk in sources.chunks(256) {
                let found = control
                    .map(chunk.len(), |index| Ok(self.ending_in(&chunk[index], &layer, most)))?;
                lease.grow(
                    found.iter().map(Vec::len).sum::<usize>() as f64 * (4.0 * n as f64 + 60.0),
                )?;
                next.extend(
                    chunk.iter().map(|own| own.0).zip(found).filter(|(_, own)| !own.is_empty()),
                );
            }
            layer = next;
            lease.resize(
                layer.values().map(Vec::len).sum::<usize>() as f64 * (4.0 * n as f64 + 60.0),
            )?;
        }
        Ok(layer.into_values().flatten().collect())
    }

    /// The best classes on a set in which one of `lasts` comes last.
    fn ending_in(
        &self,
        (set, lasts): &(usize, Vec<usize>),
        layer: &BTreeMap<usize, Vec<Partial>>,
        most: usize,
    ) -> Vec<Partial> {
        let mut classes = HashMap::<u64, Partial>::default();
        for &child in lasts {
            let placed = set ^ 1 << child;
            for start in &layer[&placed] {
                let adjacent =
                    |a: usize, b: usize| (start.parents[a] >> b | start.parents[b] >> a) & 1 == 1;
                for (family, bits) in self.steps(placed, start.score, child) {
                    let fingerprint = start.fingerprint.wrapping_add(family_fingerprint(
                        child,
                        &family.parents,
                        adjacent,
                    ));
                    let score = start.score + family.score;
                    if classes.get(&fingerprint).is_none_or(|known| known.score < score) {
                        let mut parents = start.parents.clone();
                        parents[child] = bits as u32;
                        classes.insert(fingerprint, Partial { score, fingerprint, parents });
                    }
                }
            }
        }
        let mut classes: Vec<Partial> = classes.into_values().collect();
        classes.sort_by(|a, b| b.score.total_cmp(&a.score).then_with(|| a.parents.cmp(&b.parents)));
        classes.truncate(most);
        classes.shrink_to_fit();
        classes
    }
}

/// The smallest group of unplaced variables that holds all their possible parents. One of them can come next in any
/// network above the floor, so unrelated parts need not be interleaved in every way.
fn next_group(placed: usize, possible: &[usize]) -> usize {
    let closure = |variable: usize| {
        let (mut group, mut open) = (0, 1usize << variable);
        while open != 0 {
            let member = open.trailing_zeros() as usize;
            group |= 1usize << member;
            open = (open | possible[member]) & !placed & !group;
        }
        group
    };
    let unplaced = (0..possible.len()).filter(|variable| placed >> variable & 1 == 0);
    unplaced.map(closure).min_by_key(|group| group.count_ones()).unwrap_or(0)
}
