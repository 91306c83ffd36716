//! The rules that find every mark which follows from the colliders (Zhang, 2008), by their numbers there. Rules 5 to 7 are
//! for rows that were selected by their values, which is assumed not to be so.

use std::collections::BTreeSet;

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::graph::{Endpoint, Pag};

/// Whether a variable is in the set that separates two others. `None` unless they are known to be separated.
type Holds<'a> = &'a dyn Fn([usize; 2], usize) -> Option<bool>;

struct Rules<'a> {
    pag: &'a Pag,
    holds: Holds<'a>,
}

/// What a rule finds for the circle at `b`, on its edge with `a`.
enum Finding {
    Arrow,
    Tail,
    /// An arrowhead, and another from this further neighbour.
    Collider(usize),
}

impl Rules<'_> {
    /// Whether `middle` is known to be no collider between two variables that are apart.
    fn passes(&self, a: usize, middle: usize, b: usize) -> bool {
        a != b && (self.holds)([a, b], middle) == Some(true)
    }

    fn rule_1(&self, a: usize, b: usize) -> bool {
        self.pag.neighbours(b).any(|c| self.pag.points_at(c, b) && self.passes(c, b, a))
    }

    fn rule_2(&self, a: usize, b: usize) -> bool {
        let pag = self.pag;
        pag.neighbours(a).any(|c| {
            pag.points_at(a, c) && pag.points_at(c, b) && (pag.directed(a, c) || pag.directed(c, b))
        })
    }

    fn rule_3(&self, a: usize, b: usize) -> bool {
        let pag = self.pag;
        let sides = pag.neighbours(b).filter(|&c| pag.points_at(c, b) && pag.is_open_at(c, a));
        sides.clone().any(|c| sides.clone().any(|d| self.passes(c, a, d)))
    }

    /// On a discriminating path that ends in `b` and `a`, every variable before `b` but the first is a collider and a parent of `a`.
    fn rule_4(&self, a: usize, b: usize) -> Option<Finding> {
        let pag = self.pag;
        let mut lasts = pag.neighbours(b).filter(|&c| pag.points_at(b, c) && pag.directed(c, a));
        lasts.find_map(|last| {
            let inner = pag.reached(last, |at, next| {
                next != b
                    && pag.points_at(next, at)
                    && pag.points_at(at, next)
                    && pag.directed(next, a)
            });
            let colliders = (0..pag.variables()).filter(|&own| inner[own]);
            let mut firsts = colliders.flat_map(|collider| {
                pag.neighbours(collider).filter(move |&own| pag.points_at(own, collider))
            });
            let holds =
                firsts.find_map(|first| (first != a).then(|| (self.holds)([first, a], b))?)?;
            Some(if holds { Finding::Tail } else { Finding::Collider(last) })
        })
    }

    fn rule_8(&self, a: usize, b: usize) -> bool {
        self.pag.neighbours(b).any(|c| self.pag.directed(b, c) && self.pag.directed(c, a))
    }

    /// The ends of the paths from `start` through `second` that may be directed, and have no two steps in a triangle.
    fn uncovered_ends(&self, start: usize, second: usize) -> BTreeSet<usize> {
        let (pag, mut open) = (self.pag, vec![(start, second)]);
        let mut seen = BTreeSet::from([(start, second)]);
        while let Some((before, at)) = open.pop() {
            let onward = pag.neighbours(at).filter(|&next| {
                next != start && pag.may_cause(at, next) && self.passes(before, at, next)
            });
            open.extend(onward.map(|next| (at, next)).filter(|&step| seen.insert(step)));
        }
        seen.into_iter().map(|(_, at)| at).collect()
    }

    fn rules_9_and_10(&self, a: usize, b: usize) -> bool {
        let pag = self.pag;
        let seconds = pag.neighbours(b).filter(|&c| c != a && pag.may_cause(b, c));
        let paths = Vec::from_iter(seconds.map(|c| (c, self.uncovered_ends(b, c))));
        let parents = |ends: &BTreeSet<usize>| {
            Vec::from_iter(ends.iter().copied().filter(|&own| pag.directed(own, a)))
        };
        let reach_two_parents = |one: &BTreeSet<usize>, other: &BTreeSet<usize>| {
            parents(one).iter().any(|c| parents(other).iter().any(|d| c != d))
        };
        paths.iter().any(|(c, ends)| {
            (self.passes(*c, b, a) && ends.contains(&a))
                || paths
                    .iter()
                    .any(|(d, more)| self.passes(*c, b, *d) && reach_two_parents(ends, more))
        })
    }

    fn arrowheads(&self, a: usize, b: usize) -> Option<Finding> {
        if self.rule_1(a, b) {
            return Some(Finding::Tail);
        }
        (self.rule_2(a, b) || self.rule_3(a, b))
            .then_some(Finding::Arrow)
            .or_else(|| self.rule_4(a, b))
    }

    fn tails(&self, a: usize, b: usize) -> Option<Finding> {
        let is_cause = self.pag.points_at(b, a) && (self.rule_8(a, b) || self.rules_9_and_10(a, b));
        is_cause.then_some(Finding::Tail)
    }
}

/// Says whether it changed anything. Tests that erred can call for a cycle, and that is left open.
fn apply(pag: &mut Pag, a: usize, b: usize, finding: Finding) -> bool {
    match finding {
        Finding::Arrow => pag.decide(a, b, Endpoint::Arrow),
        Finding::Tail if pag.reached(a, |from, to| pag.directed(from, to))[b] => false,
        Finding::Tail => pag.decide(a, b, Endpoint::Tail) | pag.decide(b, a, Endpoint::Arrow),
        Finding::Collider(other) => {
            let heads = [(a, b), (b, a), (other, b)];
            heads.map(|(from, to)| pag.decide(from, to, Endpoint::Arrow)).contains(&true)
        }
    }
}

pub fn complete(pag: &mut Pag, holds: Holds, control: &Control) -> Result<(), Halt> {
    let ends = Vec::from_iter(pag.edges().flat_map(|([a, b], _)| [(a, b), (b, a)]));
    let mut pass = |rules: fn(&Rules, usize, usize) -> Option<Finding>| {
        let mut has_changed = false;
        for &(a, b) in &ends {
            control.check()?;
            let found = pag.is_open_at(a, b).then(|| rules(&Rules { pag, holds }, a, b)).flatten();
            has_changed |= found.is_some_and(|finding| apply(pag, a, b, finding));
        }
        Ok(has_changed)
    };
    while pass(|rules, a, b| rules.arrowheads(a, b))? || pass(|rules, a, b| rules.tails(a, b))? {}
    Ok(())
}
