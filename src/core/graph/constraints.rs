//! Which networks a search may consider: the parent limit and background knowledge.

use fixedbitset::FixedBitSet;

use super::{Cycle, Dag, ParentSet};
use crate::math::{Random, inverse};

/// Background knowledge as it was stated, not yet checked.
#[derive(Clone, Debug, Default)]
pub struct Knowledge {
    pub required: Vec<(usize, usize)>,
    pub forbidden: Vec<(usize, usize)>,
    /// No arc goes to an earlier tier. A variable in no tier is free.
    pub tiers: Vec<Vec<usize>>,
}

/// Rules that no network can meet together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Conflict {
    RequiredAndForbidden { from: usize, to: usize },
    RequiredAgainstTiers { from: usize, to: usize, from_tier: usize, to_tier: usize },
    RequiredCycle(Cycle),
    TooManyRequired { child: usize, parents: ParentSet, limit: usize },
    InTwoTiers { variable: usize, first: usize, second: usize },
}

/// Rules that at least one network meets: the one with only the required arcs.
#[derive(Clone, Debug)]
pub struct Constraints {
    max_parents: usize,
    required: Dag,
    /// For each child, the variables that may not be its parents, itself included.
    barred: Vec<FixedBitSet>,
    tier_of: Vec<Option<usize>>,
    /// By variable. Two have the same if every experiment set both of them or neither.
    regimes: Vec<usize>,
}

impl Constraints {
    pub fn unconstrained(variables: usize, max_parents: usize) -> Self {
        let barred = (0..variables).map(|child| {
            let mut bits = FixedBitSet::with_capacity(variables);
            bits.insert(child);
            bits
        });
        Self {
            max_parents: max_parents.min(variables.saturating_sub(1)),
            required: Dag::empty(variables),
            barred: barred.collect(),
            tier_of: vec![None; variables],
            regimes: vec![0; variables],
        }
    }

    pub fn new(
        variables: usize,
        max_parents: usize,
        knowledge: &Knowledge,
    ) -> Result<Self, Conflict> {
        let tier_of = tier_of_each(variables, &knowledge.tiers)?;
        let backwards =
            |from: usize, to: usize| tier_of[from].zip(tier_of[to]).filter(|(a, b)| a > b);
        let mut constraints = Self::unconstrained(variables, max_parents);
        constraints.tier_of.clone_from(&tier_of);
        constraints.required = Dag::from_arcs(variables, knowledge.required.iter().copied())
            .map_err(Conflict::RequiredCycle)?;
        for &(from, to) in &knowledge.forbidden {
            constraints.barred[to].insert(from);
        }
        for &(from, to) in &knowledge.required {
            if !constraints.allows(from, to) {
                return Err(Conflict::RequiredAndForbidden { from, to });
            }
            if let Some((from_tier, to_tier)) = backwards(from, to) {
                return Err(Conflict::RequiredAgainstTiers { from, to, from_tier, to_tier });
            }
            let parents = constraints.required.parents(to);
            if parents.len() > max_parents {
                return Err(Conflict::TooManyRequired {
                    child: to,
                    parents: parents.clone(),
                    limit: max_parents,
                });
            }
        }
        if knowledge.tiers.is_empty() {
            return Ok(constraints);
        }
        Ok(constraints.forbidding(|from, to| backwards(from, to).is_some()))
    }

    /// Also forbids the arcs for which `forbid(from, to)` holds, except required ones.
    pub fn forbidding(mut self, forbid: impl Fn(usize, usize) -> bool) -> Self {
        for to in 0..self.variables() {
            for from in 0..self.variables() {
                if forbid(from, to) && !self.requires(from, to) {
                    self.barred[to].insert(from);
                }
            }
        }
        self
    }

    pub fn with_regimes(self, regimes: Vec<usize>) -> Self {
        Self { regimes, ..self }
    }

    /// Whether an experiment set just one of two variables, and so tells which way an edge between them points (Hauser and
    /// Bühlmann, 2012).
    pub fn are_set_apart(&self, a: usize, b: usize) -> bool {
        self.regimes[a] != self.regimes[b]
    }

    /// With a lower parent limit, which must leave room for the required arcs.
    pub fn limited_to(&self, max_parents: usize) -> Self {
        Self { max_parents: max_parents.min(self.max_parents), ..self.clone() }
    }

    pub fn without_limit(&self) -> Self {
        Self { max_parents: self.variables().saturating_sub(1), ..self.clone() }
    }

    /// Whether the parent limit rules any network out.
    pub fn has_limit(&self) -> bool {
        self.max_parents + 1 < self.variables()
    }

    /// Whether each of these rules is among `other`'s, so that they admit every network that it does.
    pub fn covers(&self, other: &Self) -> bool {
        self.variables() == other.variables()
            && self.max_parents >= other.max_parents
            && self.required.arcs().all(|(from, to)| other.requires(from, to))
            && self.barred.iter().zip(&other.barred).all(|(own, others)| own.is_subset(others))
    }

    /// Also forbids the arcs that go against `order`, which holds every variable.
    pub fn following(self, order: &[usize]) -> Self {
        let place = inverse(order);
        self.forbidding(|from, to| place[from] > place[to])
    }

    /// With variable v numbered `number[v]`.
    pub fn renumbered(&self, number: &[usize]) -> Self {
        let old = inverse(number);
        let tier_of = old.iter().map(|&variable| self.tier_of[variable]).collect();
        let regimes = old.iter().map(|&variable| self.regimes[variable]).collect();
        let free = Self::unconstrained(old.len(), self.max_parents).with_regimes(regimes);
        Self { required: self.required.renumbered(number), tier_of, ..free }
            .forbidding(|from, to| !self.allows(old[from], old[to]))
    }

    /// A random order with required parents before their children, and the tiers in turn as far as
    /// that allows.
    pub fn random_order(&self, random: &mut Random) -> Vec<usize> {
        let (mut waiting, mut order) = (random.permutation(self.variables()), Vec::new());
        let mut placed = vec![false; waiting.len()];
        loop {
            let tier = waiting.iter().filter_map(|&variable| self.tier_of[variable]).min();
            let ready = |variable: usize| {
                self.required.parents(variable).iter().all(|parent| placed[parent])
            };
            let in_turn = waiting
                .iter()
                .position(|&variable| ready(variable) && self.tier_of[variable] <= tier);
            let Some(next) =
                in_turn.or_else(|| waiting.iter().position(|&variable| ready(variable)))
            else {
                return order;
            };
            placed[waiting[next]] = true;
            order.push(waiting.remove(next));
        }
    }

    pub fn variables(&self) -> usize {
        self.barred.len()
    }

    /// Whether `a` is in an earlier tier than `b`, if they are in different ones.
    pub fn is_earlier(&self, a: usize, b: usize) -> Option<bool> {
        self.tier_of[a].zip(self.tier_of[b]).filter(|(a, b)| a != b).map(|(a, b)| a < b)
    }

    /// The parent limit, at most the number of other variables.
    pub fn max_parents(&self) -> usize {
        self.max_parents
    }

    /// The network of the required arcs alone.
    pub fn required(&self) -> &Dag {
        &self.required
    }

    /// The lowest parent limit that the required arcs leave possible.
    pub fn least_limit(&self) -> usize {
        self.required.parent_sets().iter().map(ParentSet::len).max().unwrap_or(0)
    }

    /// Whether no rule tells an arc from its reverse.
    pub fn is_symmetric(&self) -> bool {
        self.least_limit() == 0
            && (0..self.variables())
                .all(|to| self.barred[to].ones().all(|from| !self.allows(to, from)))
    }

    pub fn requires(&self, from: usize, to: usize) -> bool {
        self.required.has_arc(from, to)
    }

    pub fn allows(&self, from: usize, to: usize) -> bool {
        !self.barred[to].contains(from)
    }

    /// The variables that may be parents of `child`.
    pub fn possible_parents(&self, child: usize) -> impl Iterator<Item = usize> + '_ {
        self.barred[child].zeroes()
    }

    pub fn admits_family(&self, child: usize, parents: &ParentSet) -> bool {
        parents.len() <= self.max_parents
            && self.required.parents(child).is_subset(parents)
            && parents.iter().all(|parent| self.allows(parent, child))
    }

    pub fn admits(&self, dag: &Dag) -> bool {
        (0..self.variables()).all(|child| self.admits_family(child, dag.parents(child)))
    }
}

fn tier_of_each(variables: usize, tiers: &[Vec<usize>]) -> Result<Vec<Option<usize>>, Conflict> {
    let mut tier_of = vec![None; variables];
    for (second, tier) in tiers.iter().enumerate() {
        for &variable in tier {
            if let Some(first) = tier_of[variable].replace(second).filter(|&first| first != second)
            {
                return Err(Conflict::InTwoTiers { variable, first, second });
            }
        }
    }
    Ok(tier_of)
}
