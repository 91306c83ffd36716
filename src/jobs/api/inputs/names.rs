//! Between the engine's numbers and the user's column names. Lists come out in the file's order.

use std::collections::BTreeSet;

use dagsmith_core::dataset::Schema;
use dagsmith_core::graph::{self, Cycle, Dag, Endpoint, Pag, ParentSet};
use dagsmith_core::score::MOST_CONFIGURATIONS;
use dagsmith_tables::table::MAX_COLUMNS;
use indexmap::IndexMap;

use crate::api::protocol::{Arc, Failure, PagEdge, Pdag, checked_count};

/// Of a job's own list of `variables`, which stands in for a file.
pub fn listed_schema(names: &BTreeSet<String>) -> Result<Schema, Failure> {
    checked_count(names.len() as u32, 1..=MAX_COLUMNS, "the number of variables", "variables")?;
    Ok(Schema::of_names(names.iter().cloned()))
}

#[derive(Clone, Copy)]
pub struct Names<'a>(pub &'a Schema);

impl<'a> Names<'a> {
    pub fn count(self) -> usize {
        self.0.width()
    }

    pub fn name(self, variable: usize) -> &'a str {
        &self.0.variables()[variable].name
    }

    pub fn all(self) -> Vec<String> {
        self.0.column_order().iter().map(|&variable| self.name(variable).into()).collect()
    }

    /// `place` says where the name was met, for the error.
    pub fn variable(self, name: &str, place: &str) -> Result<usize, Failure> {
        self.0.find(name).ok_or_else(|| {
            let alike = self
                .0
                .variables()
                .iter()
                .find(|variable| variable.name.trim().eq_ignore_ascii_case(name.trim()));
            let hint = alike
                .map(|variable| format!("; did you mean \"{}\"?", variable.name))
                .unwrap_or_default();
            Failure::new(
                "unknown-variable",
                format!("in {place}, \"{name}\" is not among the variables being analysed{hint}"),
            )
        })
    }

    pub fn variables<'b>(
        self,
        names: impl IntoIterator<Item = &'b String>,
        place: &str,
    ) -> Result<Vec<usize>, Failure> {
        names.into_iter().map(|name| self.variable(name, place)).collect()
    }

    /// Two different variables, each with the field that names it.
    pub fn pair(self, [first, second]: [(&str, &str); 2]) -> Result<[usize; 2], Failure> {
        if first.0 == second.0 {
            let message = format!(
                "the {} and the {} must differ, but both are \"{}\"",
                first.1, second.1, first.0
            );
            return Err(Failure::invalid_job(message));
        }
        Ok([self.variable(first.0, first.1)?, self.variable(second.0, second.1)?])
    }

    /// The variables that a question about a `pair` holds fixed.
    pub fn given<'b>(
        self,
        names: impl IntoIterator<Item = &'b String>,
        pair: [usize; 2],
    ) -> Result<ParentSet, Failure> {
        let given: ParentSet = self.variables(names, "`given`")?.into_iter().collect();
        let Some(twice) = pair.into_iter().find(|&variable| given.contains(variable)) else {
            return Ok(given);
        };
        let name = self.name(twice);
        Err(Failure::invalid_job(format!(
            "the variable \"{name}\" cannot be both asked about and `given`"
        )))
    }

    /// The names of some variables, in the file's order.
    pub fn of(self, variables: &ParentSet) -> Vec<String> {
        let own = self.0.column_order().iter().filter(|&&variable| variables.contains(variable));
        own.map(|&variable| self.name(variable).into()).collect()
    }

    pub fn numbered(self, arcs: &[Arc], place: &str) -> Result<Vec<(usize, usize)>, Failure> {
        arcs.iter()
            .map(|Arc(from, to)| Ok((self.variable(from, place)?, self.variable(to, place)?)))
            .collect()
    }

    pub fn dag(self, arcs: &[Arc], place: &str) -> Result<Dag, Failure> {
        Dag::from_arcs(self.count(), self.numbered(arcs, place)?).map_err(|cycle| {
            let message = format!("there is a cycle in {place}: {}", self.cycle(&cycle));
            let arcs = cycle.arcs().map(|(from, to)| self.arc(from, to));
            Failure { arcs: Some(arcs.collect()), ..Failure::new("cycle", message) }
        })
    }

    pub fn check_scorable(self, dag: &Dag) -> Result<(), Failure> {
        match (0..self.count())
            .find(|&child| self.0.configurations(dag.parents(child).iter()) > MOST_CONFIGURATIONS)
        {
            None => Ok(()),
            Some(child) => Err(Failure::new(
                "too-large",
                format!(
                    "the parents of \"{}\" have more than {MOST_CONFIGURATIONS:e} joint states, too many to score",
                    self.name(child)
                ),
            )),
        }
    }

    pub fn arc(self, from: usize, to: usize) -> Arc {
        Arc(self.name(from).into(), self.name(to).into())
    }

    pub fn arcs(self, dag: &Dag) -> Vec<Arc> {
        let into = |&to: &usize| dag.parents(to).iter().map(move |from| self.arc(from, to));
        self.0.column_order().iter().flat_map(into).collect()
    }

    pub fn pdag(self, pdag: &graph::Pdag) -> Pdag {
        let edges = |wanted: bool| {
            pdag.edges()
                .filter(|edge| edge.2 == wanted)
                .map(|(from, to, _)| self.arc(from, to))
                .collect()
        };
        Pdag { directed: edges(true), undirected: edges(false) }
    }

    pub fn pag_edges(self, pag: &Pag) -> Vec<PagEdge> {
        let edge = |(ends, marks): ([usize; 2], [Endpoint; 2])| PagEdge {
            between: ends.map(|end| self.name(end).into()),
            marks: marks.map(Into::into),
        };
        pag.edges().map(edge).collect()
    }

    pub fn pag(self, edges: &[PagEdge]) -> Result<Pag, Failure> {
        let mut pag = Pag::empty(self.count());
        for PagEdge { between: [a, b], marks } in edges {
            let marks = marks.map(Endpoint::from);
            if marks.contains(&Endpoint::Tail) && !marks.contains(&Endpoint::Arrow) {
                let message = format!(
                    "in `pag`, the edge of \"{a}\" and \"{b}\" has a tail and no arrowhead"
                );
                return Err(Failure::invalid_job(message));
            }
            pag.join(self.pair([(a, "first end of an edge in `pag`"), (b, "second end")])?, marks);
        }
        Ok(pag)
    }

    /// One value for each variable, by name.
    pub fn by_name<T>(self, value: impl Fn(usize) -> T) -> IndexMap<String, T> {
        self.0
            .column_order()
            .iter()
            .map(|&variable| (self.name(variable).into(), value(variable)))
            .collect()
    }

    pub fn list(self, variables: impl IntoIterator<Item = usize>) -> String {
        variables.into_iter().map(|variable| self.name(variable)).collect::<Vec<_>>().join(", ")
    }

    pub fn path(self, variables: impl IntoIterator<Item = usize>) -> String {
        variables.into_iter().map(|variable| self.name(variable)).collect::<Vec<_>>().join(" → ")
    }

    pub fn cycle(self, Cycle(variables): &Cycle) -> String {
        self.path(variables.iter().chain(variables.first()).copied())
    }
}
