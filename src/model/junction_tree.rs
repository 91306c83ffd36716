//! Exact inference: one clique for each variable, and messages up the tree and down again
//! (Lauritzen and Spiegelhalter, 1988).

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::Schema;
use dagsmith_core::graph::Dag;

use super::elimination::Elimination;
use super::{Belief, Beliefs, Finding, each_cell};

/// A table whose largest entry falls below this is scaled up, so that long products never underflow.
const RESCALE_BELOW: f64 = 1e-50;
/// A pass over fewer cells is not worth a look at the clock.
const SMALL_CLIQUE: usize = 10_000;

/// A network with each variable's table of probabilities.
type Tables<'a> = (&'a Schema, &'a Dag, &'a [&'a [f64]]);

pub struct JunctionTree {
    /// In elimination order. A clique ends with its own variable, the others being its separator;
    /// the one before that is the variable of its parent clique.
    cliques: Vec<Vec<usize>>,
    /// For each variable, its clique.
    home: Vec<usize>,
    cells: f64,
}

/// The cliques' tables during one query.
struct Potentials<'a> {
    control: &'a Control<'a>,
    schema: &'a Schema,
    cliques: &'a [Vec<usize>],
    tables: Vec<Vec<f64>>,
    /// The logarithm of all that the tables have been divided by.
    log_scale: f64,
}

impl Potentials<'_> {
    /// Multiplies a clique by a table over `variables`. `None` if that leaves nothing possible, or the work is halted.
    fn absorb(&mut self, clique: usize, variables: &[usize], factor: &[f64]) -> Option<()> {
        self.may_pass_over(clique)?;
        let (table, mut largest) = (&mut self.tables[clique], 0.0f64);
        each_cell(
            |variable| self.schema.variables()[variable].arity(),
            &self.cliques[clique],
            variables,
            |cell, inner| {
                table[cell] *= factor[inner];
                largest = if table[cell] > largest { table[cell] } else { largest };
            },
        );
        if largest > 0.0 && largest < RESCALE_BELOW {
            table.iter_mut().for_each(|value| *value /= largest);
            self.log_scale += libm::log(largest);
        }
        (largest > 0.0).then_some(())
    }

    fn may_pass_over(&self, clique: usize) -> Option<()> {
        (self.tables[clique].len() < SMALL_CLIQUE || self.control.check().is_ok()).then_some(())
    }

    fn summed_to(&self, clique: usize, variables: &[usize]) -> Vec<f64> {
        let arity = |variable: usize| self.schema.variables()[variable].arity();
        let mut sums = vec![0.0; variables.iter().copied().map(arity).product()];
        each_cell(arity, &self.cliques[clique], variables, |cell, inner| {
            sums[inner] += self.tables[clique][cell]
        });
        sums
    }
}

impl JunctionTree {
    /// Allocates no table, so [`Self::bytes`] can be asked first.
    pub fn new(schema: &Schema, dag: &Dag) -> Self {
        let Elimination { steps, cells } = Elimination::new(schema, dag);
        let mut home = vec![usize::MAX; schema.width()];
        steps.iter().enumerate().for_each(|(step, &(variable, _))| home[variable] = step);
        let clique = |(variable, mut members): (usize, Vec<usize>)| {
            members.push(variable);
            members.sort_by_key(|&member| std::cmp::Reverse(home[member]));
            members
        };
        Self { cliques: steps.into_iter().map(clique).collect(), home, cells }
    }

    /// The cliques' tables, and one message of at most half their size.
    pub fn bytes(&self) -> f64 {
        12.0 * self.cells
    }

    /// `None` if the observations have probability zero.
    pub fn beliefs(
        &self,
        network: Tables,
        findings: &[Finding],
        control: &Control,
    ) -> Result<Option<Beliefs>, Halt> {
        let _lease = control.memory().lease(self.bytes())?;
        match self.propagated(network, findings, control) {
            None => control.check().map(|()| None),
            found => Ok(found),
        }
    }

    fn propagated(
        &self,
        network @ (schema, ..): Tables,
        findings: &[Finding],
        control: &Control,
    ) -> Option<Beliefs> {
        let mut potentials = self.primed(network, findings, control)?;
        let parts = |clique: usize| {
            let (separator, own) = self.cliques[clique].split_at(self.cliques[clique].len() - 1);
            (separator, own, separator.last().map(|&variable| self.home[variable]))
        };
        for clique in 0..self.cliques.len() {
            let (separator, _, parent) = parts(clique);
            let mut message = potentials.summed_to(clique, separator);
            let total: f64 = message.iter().sum();
            message.iter_mut().for_each(|value| *value /= total);
            potentials.log_scale += libm::log(total);
            parent.map_or(Some(()), |parent| potentials.absorb(parent, separator, &message))?;
        }
        let mut marginals = vec![Vec::new(); schema.width()];
        for clique in (0..self.cliques.len()).rev() {
            potentials.may_pass_over(clique)?;
            let (separator, own, parent) = parts(clique);
            let above = parent.map_or(vec![1.0], |parent| potentials.summed_to(parent, separator));
            for (row, above) in
                potentials.tables[clique].chunks_mut(schema.variables()[own[0]].arity()).zip(above)
            {
                let total: f64 = row.iter().sum();
                row.iter_mut()
                    .filter(|value| **value > 0.0)
                    .for_each(|value| *value = *value / total * above);
            }
            let sums = potentials.summed_to(clique, own);
            let total: f64 = sums.iter().sum();
            marginals[own[0]] = sums.iter().map(|sum| sum / total).collect();
        }
        let observed = findings.iter().any(|finding| matches!(finding, Finding::Observed(_)));
        Some(Beliefs {
            by_variable: marginals.into_iter().map(Belief::States).collect(),
            effective_samples: None,
            ln_evidence: if observed { potentials.log_scale.min(0.0) } else { 0.0 },
        })
    }

    /// The cliques with every variable's table and finding multiplied in.
    fn primed<'a>(
        &'a self,
        (schema, dag, probabilities): Tables<'a>,
        findings: &[Finding],
        control: &'a Control<'a>,
    ) -> Option<Potentials<'a>> {
        let ones = |clique: &Vec<usize>| {
            let cells = schema.configurations(clique.iter().copied()) as usize;
            (cells < SMALL_CLIQUE || control.check().is_ok()).then(|| vec![1.0; cells])
        };
        let tables = self.cliques.iter().map(ones).collect::<Option<_>>()?;
        let mut potentials =
            Potentials { control, schema, cliques: &self.cliques, tables, log_scale: 0.0 };
        for (child, &finding) in findings.iter().enumerate() {
            if let Finding::Observed(state) | Finding::Set(state) = finding {
                let only: Vec<f64> = (0..schema.variables()[child].arity())
                    .map(|other| f64::from(other == state as usize))
                    .collect();
                potentials.absorb(self.home[child], &[child], &only)?;
            }
            if !matches!(finding, Finding::Set(_)) {
                let family: Vec<usize> = dag.parents(child).iter().chain([child]).collect();
                let first = family.iter().map(|&member| self.home[member]).min()?;
                potentials.absorb(first, &family, probabilities[child])?;
            }
        }
        Some(potentials)
    }
}
