//! Directing edges that were voted on one by one, without inventing a collider that few of the voters had.

use super::{Constraints, ParentSet, Pdag, descends};

type Edge = (usize, usize);

pub struct Consensus<'a> {
    pub constraints: &'a Constraints,
    /// Whether most voters have both ends point to the middle.
    pub collides: &'a dyn Fn([usize; 3]) -> bool,
    /// By how many votes an arc leads its reverse, and what breaks a tie.
    pub lead: &'a dyn Fn(usize, usize) -> (i32, i32),
}

impl Consensus<'_> {
    /// Gives each edge its arc, unless no direction obeys the constraints and closes no cycle. The first `strong` are
    /// directed together, and the others are then added one at a time.
    pub fn direct(&self, edges: &[Edge], strong: usize) -> Vec<Option<Edge>> {
        let mut skeleton = Pdag::empty(self.constraints.variables());
        let required = self.constraints.required();
        edges[..strong]
            .iter()
            .copied()
            .chain(required.arcs())
            .for_each(|(a, b)| skeleton.set_undirected(a, b));
        let (places, mut parents) = (self.places(&skeleton), required.parent_sets().to_vec());
        let direct = |(place, &(a, b)): (usize, &Edge)| {
            let invented = |parents: &[ParentSet], (from, to): Edge| {
                let others = parents[to]
                    .iter()
                    .filter(|&other| other != from && !skeleton.adjacent(other, from));
                others.filter(|&other| !(self.collides)([from, to, other])).count()
            };
            let mut choices = [(a, b), (b, a)];
            if place < strong {
                choices.sort_by_key(|&(from, _)| places[from]);
            } else {
                choices.sort_by_key(|&(from, to)| {
                    (invented(&parents, (from, to)), (self.lead)(to, from))
                });
            }
            let fits = |&(from, to): &Edge| {
                self.constraints.allows(from, to) && !descends(&parents, from, to)
            };
            let (from, to) = choices.into_iter().find(fits)?;
            parents[to].insert(from);
            skeleton.set_undirected(from, to);
            Some((from, to))
        };
        edges.iter().enumerate().map(direct).collect()
    }

    /// Each variable's place in an order, which is built from its end as Dor and Tarsi (1992) build a DAG. Where their
    /// method would fail, the variable that does the least harm comes last.
    fn places(&self, skeleton: &Pdag) -> Vec<usize> {
        let (mut rest, count) = (skeleton.clone(), skeleton.variables());
        let mut harms: Vec<_> =
            (0..count).map(|sink| Some(self.harm(skeleton, &rest, sink))).collect();
        let mut places = vec![0; count];
        while let Some((_, sink)) = (0..count).filter_map(|sink| Some((harms[sink]?, sink))).min() {
            harms[sink] = None;
            places[sink] = harms.iter().flatten().count();
            let neighbours: Vec<usize> = rest.neighbours(sink).collect();
            neighbours.iter().for_each(|&neighbour| rest.remove(neighbour, sink));
            neighbours.iter().for_each(|&own| harms[own] = Some(self.harm(skeleton, &rest, own)));
        }
        places
    }

    /// Of pointing all the `rest` of a variable's edges at it: the rules that are broken, the colliders that are
    /// invented or lost, and the votes that are overruled.
    fn harm(&self, skeleton: &Pdag, rest: &Pdag, sink: usize) -> (usize, usize, usize, i32, i32) {
        let mut harm = (0, 0, 0, 0, 0);
        for from in rest.neighbours(sink) {
            let is_invented = |&other: &usize| {
                other < from
                    && !skeleton.adjacent(other, from)
                    && !(self.collides)([from, sink, other])
            };
            let is_lost = |&other: &usize| {
                other != sink
                    && !skeleton.adjacent(other, sink)
                    && (self.collides)([sink, from, other])
            };
            let (compelled, drawn) = (self.lead)(sink, from);
            harm.0 += usize::from(self.constraints.requires(sink, from));
            harm.1 += usize::from(!self.constraints.allows(from, sink));
            harm.2 += rest.neighbours(sink).filter(is_invented).count();
            harm.2 += skeleton.neighbours(from).filter(is_lost).count();
            (harm.3, harm.4) = (harm.3 + compelled.max(0), harm.4 + drawn.max(0));
        }
        harm
    }
}
