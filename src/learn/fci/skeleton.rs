//! The edges that are left of a DAG, the set that separates each other pair, and the marks that follow.

use std::collections::BTreeMap;

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::graph::{Constraints, Dag, Endpoint, Pag, ParentSet};
use dagsmith_core::math::inverse;

use super::orientation;

pub struct Skeleton<'a> {
    start: &'a Dag,
    /// By variable, in a topological order of `start`.
    places: Vec<usize>,
    rules: &'a Constraints,
    /// With only the marks that the rules give.
    pub graph: Pag,
    /// By lower and higher variable: the separators that a test chose.
    tested: BTreeMap<[usize; 2], ParentSet>,
}

fn ascending([a, b]: [usize; 2]) -> [usize; 2] {
    [a.min(b), a.max(b)]
}

impl<'a> Skeleton<'a> {
    pub fn new(start: &'a Dag, rules: &'a Constraints) -> Self {
        let (places, graph) = (inverse(start.topological_order()), Pag::empty(start.variables()));
        let mut this = Self { start, places, rules, graph, tested: BTreeMap::new() };
        start.arcs().for_each(|(from, to)| this.join([from, to]));
        this
    }

    /// Of an arc of the DAG. A rule against its reverse says that its head is no cause, and only a required arc says more.
    pub fn join(&mut self, [a, b]: [usize; 2]) {
        let (from, to) = if self.start.has_arc(a, b) { (a, b) } else { (b, a) };
        let is_told = !self.rules.allows(to, from) || self.rules.are_set_apart(from, to);
        let marks = match (self.rules.requires(from, to), is_told) {
            (true, _) => [Endpoint::Tail, Endpoint::Arrow],
            (false, true) => [Endpoint::Circle, Endpoint::Arrow],
            (false, false) => [Endpoint::Circle; 2],
        };
        self.graph.join([from, to], marks);
    }

    pub fn separate(&mut self, ends: [usize; 2], by: ParentSet) {
        self.graph.remove(ends[0], ends[1]);
        self.tested.insert(ascending(ends), by);
    }

    pub fn was_tested(&self, ends: [usize; 2]) -> bool {
        self.tested.contains_key(&ascending(ends))
    }

    /// Of two variables that are apart. The DAG separates them by the parents of the later.
    pub fn separator(&self, ends @ [a, b]: [usize; 2]) -> &ParentSet {
        let later = if self.places[a] > self.places[b] { a } else { b };
        self.tested.get(&ascending(ends)).unwrap_or(self.start.parents(later))
    }

    /// Whether `middle` is in the set that separates two variables. `None` if they are joined, or only the rules keep them apart.
    fn holds(&self, ends @ [a, b]: [usize; 2], middle: usize) -> Option<bool> {
        let was_open = self.rules.allows(a, b) || self.rules.allows(b, a);
        (was_open && !self.graph.adjacent(a, b)).then(|| self.separator(ends).contains(middle))
    }

    /// The edges that may be too many.
    pub fn doubtful(&self) -> Vec<[usize; 2]> {
        let start = self.start;
        let in_triangle = |&[a, b]: &[usize; 2]| {
            (0..start.variables()).any(|c| start.adjacent(a, c) && start.adjacent(b, c))
        };
        let edges = self.graph.edges().map(|(ends, _)| ends);
        edges.filter(|&[a, b]| !self.rules.required().adjacent(a, b)).filter(in_triangle).collect()
    }

    /// Each two neighbours of a variable that are apart, that variable, and whether it is a collider between them.
    pub fn triples(&self) -> Vec<([usize; 2], usize, bool)> {
        let mut triples = Vec::new();
        for middle in 0..self.graph.variables() {
            let around = self.graph.neighbours(middle);
            let pairs = around
                .clone()
                .flat_map(|a| around.clone().filter(move |&b| a < b).map(move |b| [a, b]));
            triples
                .extend(pairs.filter_map(|ends| Some((ends, middle, !self.holds(ends, middle)?))));
        }
        triples
    }

    pub fn with_colliders(&self) -> Pag {
        let mut pag = self.graph.clone();
        for (ends, middle, _) in self.triples().into_iter().filter(|triple| triple.2) {
            ends.into_iter().for_each(|end| _ = pag.decide(end, middle, Endpoint::Arrow));
        }
        pag
    }

    pub fn oriented(&self, control: &Control) -> Result<Pag, Halt> {
        let mut pag = self.with_colliders();
        orientation::complete(&mut pag, &|ends, middle| self.holds(ends, middle), control)?;
        Ok(pag)
    }

    /// How often its oriented `pag` says what no network could: a collider where there is none, an arrowhead at a cause, or that
    /// an edge was explained away by a variable which is a cause of neither end.
    pub fn conflicts(&self, pag: &Pag) -> usize {
        let triples = self.triples().into_iter().filter(|triple| !triple.2);
        let colliders =
            triples.filter(|(ends, middle, _)| ends.iter().all(|&end| pag.points_at(end, *middle)));
        let arrowheads = (0..pag.variables()).map(|cause| {
            let effects = pag.reached(cause, |from, to| pag.directed(from, to));
            pag.neighbours(cause)
                .filter(|&other| effects[other] && pag.points_at(other, cause))
                .count()
        });
        let removed = self
            .tested
            .iter()
            .filter(|&(&[a, b], _)| self.start.adjacent(a, b) && !pag.adjacent(a, b));
        let separators = removed.map(|(ends, set)| {
            let [first, second] =
                ends.map(|end| pag.reached(end, |to, from| pag.may_cause(from, to)));
            set.iter().filter(|&member| !first[member] && !second[member]).count()
        });
        colliders.count() + arrowheads.chain(separators).sum::<usize>()
    }
}
