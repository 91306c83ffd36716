//! Removing the edges whose ends some set of their neighbours separates, smallest sets first.

use std::collections::BTreeMap;

use dagsmith_core::control::{Control, Halt, Lease};
use dagsmith_core::graph::{Constraints, ParentSet, Pdag};

use crate::testers::Tester;

/// More variables than this seldom have few distinct rows.
const MOST_FOCUSED: usize = 12;

/// One end of an edge, with the largest ln p-value of the edge's tests so far.
#[derive(Clone, Copy)]
struct Link {
    variable: usize,
    weakest: f64,
}

pub struct Skeleton<'a> {
    constraints: &'a Constraints,
    ln_alpha: f64,
    /// Each variable's, strongest first, so that a separating set is met early.
    links: Vec<Vec<Link>>,
    /// By (lower, higher) variable. The empty set is left out.
    separators: BTreeMap<(usize, usize), ParentSet>,
    _lease: Lease,
}

/// A pair with the set that separates it.
pub type Separation = ((usize, usize), ParentSet);

impl<'a> Skeleton<'a> {
    /// With every edge that the rules allow.
    pub fn new(constraints: &'a Constraints, alpha: f64, control: &Control) -> Result<Self, Halt> {
        let n = constraints.variables();
        let _lease = control.memory().lease(100.0 * n as f64 * n as f64)?;
        let links_of = |a: usize| {
            let possible = (0..n).filter(|&b| constraints.allows(a, b) || constraints.allows(b, a));
            possible.map(|variable| Link { variable, weakest: f64::NEG_INFINITY }).collect()
        };
        let links = (0..n).map(links_of).collect();
        Ok(Self {
            constraints,
            ln_alpha: libm::log(alpha),
            links,
            separators: BTreeMap::new(),
            _lease,
        })
    }

    pub fn has_sets_of(&self, size: usize) -> bool {
        self.links.iter().any(|own| own.len() > size)
    }

    /// Tests every edge given the sets of one size. No edge goes until all are tested, so order does not matter.
    pub fn thin(
        &mut self,
        size: usize,
        testers: &mut [Tester],
        control: &Control,
    ) -> Result<Vec<Separation>, Halt> {
        let n = self.links.len();
        let tested = control.map_with(testers, n, |tester, variable| {
            control.phase(
                &format!("Testing for independence, given {size}"),
                Some(variable as f64 / n as f64),
            );
            let is_open =
                |link: &Link| !self.constraints.required().adjacent(variable, link.variable);
            let open = self.links[variable].iter().copied().filter(is_open).collect();
            let around: Vec<usize> =
                self.links[variable].iter().map(|link| link.variable).chain([variable]).collect();
            let is_many = size > 0 && (size + 3..=MOST_FOCUSED).contains(&around.len());
            tester.focus(if is_many { &around } else { &[] });
            let mut tests = Tests {
                skeleton: self,
                tester,
                variable,
                given: Vec::new(),
                open,
                separated: Vec::new(),
            };
            tests.with_subsets(&self.links[variable], size, control)?;
            Ok((tests.open, tests.separated))
        })?;
        let mut weakest = vec![f64::NEG_INFINITY; n * n];
        let mut separations = Vec::new();
        for (a, (open, separated)) in tested.into_iter().enumerate() {
            for link in open.iter().chain(separated.iter().map(|(link, _)| link)) {
                let known = &mut weakest[a.min(link.variable) * n + a.max(link.variable)];
                *known = known.max(link.weakest);
            }
            separations.extend(
                separated
                    .into_iter()
                    .map(|(Link { variable: b, .. }, set)| ((a.min(b), a.max(b)), set)),
            );
        }
        for (a, links) in self.links.iter_mut().enumerate() {
            links.iter_mut().for_each(|link| {
                link.weakest = weakest[a.min(link.variable) * n + a.max(link.variable)]
            });
            links.retain(|link| link.weakest <= self.ln_alpha);
            links.sort_by(|a, b| a.weakest.total_cmp(&b.weakest));
        }
        separations.sort();
        separations.dedup_by_key(|(pair, _)| *pair);
        self.separators.extend(separations.iter().filter(|_| size > 0).cloned());
        Ok(separations)
    }

    /// Strongest first.
    pub fn edges(&self) -> Vec<(usize, usize)> {
        let each = self
            .links
            .iter()
            .enumerate()
            .flat_map(|(a, links)| links.iter().map(move |link| (a, link)));
        let mut edges: Vec<_> = each.filter(|(a, link)| *a < link.variable).collect();
        edges.sort_by(|(_, a), (_, b)| a.weakest.total_cmp(&b.weakest));
        edges.into_iter().map(|(a, link)| (a, link.variable)).collect()
    }

    /// Whether two variables that are apart were separated without `middle`. A pair that the rules keep apart was
    /// never tested, and says nothing.
    pub fn separates_without(&self, a: usize, b: usize, middle: usize) -> bool {
        (self.constraints.allows(a, b) || self.constraints.allows(b, a))
            && !self.separators.get(&(a.min(b), a.max(b))).is_some_and(|set| set.contains(middle))
    }

    pub fn undirected(&self, edges: &[(usize, usize)]) -> Pdag {
        let mut graph = Pdag::empty(self.links.len());
        edges.iter().for_each(|&(a, b)| graph.set_undirected(a, b));
        graph
    }
}

/// The tests of one variable's edges, given sets of its own neighbours.
struct Tests<'a, 't> {
    skeleton: &'a Skeleton<'a>,
    tester: &'a mut Tester<'t>,
    variable: usize,
    given: Vec<usize>,
    open: Vec<Link>,
    separated: Vec<(Link, ParentSet)>,
}

impl Tests<'_, '_> {
    fn with_subsets(
        &mut self,
        optional: &[Link],
        missing: usize,
        control: &Control,
    ) -> Result<(), Halt> {
        if missing == 0 {
            self.test();
            return control.check();
        }
        for place in 0..(optional.len() + 1).saturating_sub(missing) {
            if self.open.is_empty() {
                break;
            }
            self.given.push(optional[place].variable);
            self.with_subsets(&optional[place + 1..], missing - 1, control)?;
            self.given.pop();
        }
        Ok(())
    }

    fn test(&mut self) {
        let Self { skeleton, tester, variable, given, open, separated } = self;
        // A test that both ends could make is left to the lower.
        let is_own = |&other: &usize| {
            let is_shared =
                |member: &usize| skeleton.links[other].iter().any(|link| link.variable == *member);
            !given.contains(&other) && (*variable < other || !given.iter().all(is_shared))
        };
        let others: Vec<usize> = open.iter().map(|link| link.variable).filter(is_own).collect();
        if others.is_empty() {
            return;
        }
        let mut links = open.iter_mut();
        tester.test_each(*variable, &others, given, &mut |other, test| {
            if let Some(link) = links.find(|link| link.variable == other) {
                link.weakest = link.weakest.max(test.ln_p_value());
            }
        });
        let independent = open.extract_if(.., |link| link.weakest > skeleton.ln_alpha);
        separated.extend(independent.map(|link| (link, given.iter().copied().collect())));
    }
}
