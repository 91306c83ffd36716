//! A person's own network, which may hold variables that are not in the table.

use dagsmith_core::dataset::{Schema, Variable};
use dagsmith_core::graph::{CausalDag, Dag, ParentSet};
use dagsmith_tables::table::MAX_COLUMNS;

use super::names::Names;
use crate::api::protocol::{Arc, Failure, Unmeasured, checked_count};

pub struct Assumed<'a> {
    table: Names<'a>,
    /// The table's variables and the unmeasured ones, which the other fields are numbered by.
    pub schema: Schema,
    pub dag: Dag,
    pub latent: ParentSet,
}

impl<'a> Assumed<'a> {
    /// A column that `latent` names counts as unmeasured too.
    pub fn new(
        table: Names<'a>,
        arcs: &[Arc],
        latent: &Option<Vec<String>>,
    ) -> Result<Self, Failure> {
        let latent = latent.as_deref().unwrap_or_default();
        checked_count(
            latent.len() as u32,
            0..=MAX_COLUMNS,
            "the number of unmeasured variables",
            "latent",
        )?;
        let further = std::collections::BTreeSet::from_iter(
            latent.iter().filter(|name| table.0.find(name).is_none()),
        );
        let own =
            table.0.column_order().iter().map(|&variable| table.0.variables()[variable].clone());
        let further = further.into_iter().map(|name| Variable::category(name.clone(), Vec::new()));
        let schema = Schema::new(own.chain(further).collect());
        let names = Names(&schema);
        let (dag, latent) = (names.dag(arcs, "the arcs")?, names.variables(latent, "`latent`")?);
        Ok(Self { table, dag, latent: latent.into_iter().collect(), schema })
    }

    /// By variable: its number in the table, or one after those.
    fn numbers(&self) -> Vec<usize> {
        let mut further = self.table.count()..;
        let number = |own: &Variable| self.table.0.find(&own.name).or_else(|| further.next());
        self.schema.variables().iter().filter_map(number).collect()
    }

    /// The arcs between measured variables, numbered as the table is.
    pub fn measured(&self) -> Dag {
        let (numbers, is_measured) = (self.numbers(), |own: usize| !self.latent.contains(own));
        let arcs = self.dag.arcs().filter(|&(from, to)| is_measured(from) && is_measured(to));
        Dag::from_arcs(self.table.count(), arcs.map(|(from, to)| (numbers[from], numbers[to])))
            .unwrap_or_else(|_| unreachable!("fewer arcs make no cycle"))
    }

    pub fn unmeasured(&self) -> Option<Unmeasured> {
        let (names, latent) = (Names(&self.schema), &self.latent);
        let arcs = self.dag.keeping(|from, to| latent.contains(from) || latent.contains(to));
        (!latent.is_empty())
            .then(|| Unmeasured { variables: names.of(latent), arcs: names.arcs(&arcs) })
    }

    /// With the table's variables first, by their own numbers. No arc can say how earlier steps or the conditions of an
    /// experiment are related among themselves, so they share one more unmeasured cause.
    pub fn causal(&self) -> CausalDag {
        let numbers = self.numbers();
        let (mut parents, past) =
            (self.dag.renumbered(&numbers).parent_sets().to_vec(), numbers.len());
        for (own, variable) in parents.iter_mut().zip(self.table.0.variables()) {
            if variable.role.lag > 0 || variable.role.has_no_parents {
                own.insert(past);
            }
        }
        parents.push(ParentSet::default());
        CausalDag {
            dag: Dag::new(parents).unwrap_or_else(|_| unreachable!("a new root makes no cycle")),
            latent: self.latent.iter().map(|own| numbers[own]).chain([past]).collect(),
        }
    }
}
