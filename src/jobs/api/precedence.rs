//! What comes before a cause: by the person's tiers, by the table's design, and otherwise by a network's class.

use dagsmith_core::dataset::Schema;
use dagsmith_core::graph::{Constraints, Dag, ParentSet, Pdag, RuledClass};

pub struct Precedence<'a> {
    pub schema: &'a Schema,
    pub rules: &'a Constraints,
    pub cause: usize,
    pub outcome: usize,
}

impl Precedence<'_> {
    /// Whether a variable is known to come before the cause, or known not to. `None` leaves it to a network.
    pub fn known(&self, variable: usize) -> Option<bool> {
        let (own, cause) = (self.schema.role(variable), self.schema.role(self.cause));
        self.rules.is_earlier(variable, self.cause).or(match () {
            () if own.is_trait != cause.is_trait => Some(own.is_trait),
            () if own.lag != cause.lag => Some(own.lag > cause.lag),
            () if own.has_no_parents && own.lag == 0 => Some(true),
            () => None,
        })
    }

    /// The class of a network under the rules. Where the two disagree the rules win, since the network may be older.
    pub fn class(&self, dag: &Dag) -> Option<RuledClass> {
        let rules = self.rules;
        let obeying =
            || dag.keeping(|from, to| rules.allows(from, to) && !rules.requires(to, from));
        RuledClass::new(dag, rules).or_else(|| RuledClass::new(&obeying(), rules))
    }

    /// Whether the outcome comes first, and so cannot be changed.
    pub fn rules_out(&self, pdag: &Pdag) -> bool {
        self.known(self.outcome).unwrap_or_else(|| pdag.has_directed_path(self.outcome, self.cause))
    }

    /// Those that are known to, the cause's parents, and all to which no path may lead from the cause or from anything later.
    /// Two lags of one step are ordered as their present values are.
    pub fn before(&self, pdag: &Pdag) -> ParentSet {
        let (schema, all) = (self.schema, 0..self.schema.width());
        let is_later = |&own: &usize| {
            own == self.cause
                || own == self.outcome
                || self.rules.is_earlier(own, self.cause) == Some(false)
        };
        let later = Vec::from_iter(all.clone().filter(is_later).map(|own| schema.source(own)));
        let may_follow = pdag.may_follow(&later);
        let by_network = |own: usize| {
            let own = schema.source(own);
            pdag.directed(own, schema.source(self.cause)) || !may_follow[own]
        };
        all.filter(|own| !is_later(own) && self.known(*own).unwrap_or_else(|| by_network(*own)))
            .collect()
    }

    /// Whether it is known of every other variable, so that no network has a say.
    pub fn is_settled(&self) -> bool {
        (0..self.schema.width()).all(|own| own == self.cause || self.known(own).is_some())
    }
}
