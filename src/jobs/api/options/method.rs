//! Which learning method a job asks for, with its options.

use dagsmith_core::graph::{Constraints, Dag, Triangulation};
use dagsmith_core::score::DegreesOfFreedom;
use dagsmith_learn::{
    LEARNERS, Learner, LearnerOption, Method, Options, SkeletonOptions, TabuOptions,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ids::Algorithm;
use crate::api::inputs::Names;
use crate::api::protocol::{Arc, Failure, checked_count, checked_work};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum IndependenceTest {
    Mi,
    MiAdf,
}

/// A method ignores the options that are not its own.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct MethodChoice {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub algorithm: Option<Algorithm>,
    /// For `tabu`, `hc` and `mmhc`: further climbs from seeded disturbances.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub restarts: Option<u32>,
    /// For `tabu` and `mmhc`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tabu_length: Option<u32>,
    /// For `tabu` and `hc`, and refused by the others: the network to climb from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<Vec<Arc>>,
    /// For `tabu`, `hc` and `mmhc`: report the moves of the first climb. For `ges` and `pc`: their steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<bool>,
    /// For `mmhc` and `pc`: the tests' significance level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alpha: Option<f64>,
    /// For `mmhc` and `pc`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub test: Option<IndependenceTest>,
    /// For `order` and `averaged`: the budget, in units that take one to two seconds on two threads.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub work: Option<f64>,
    /// For the exact methods, `order`, `tabu` and `hc`, and refused by the others. It limits the parents too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_treewidth: Option<u32>,
}

impl MethodChoice {
    pub fn of(algorithm: Algorithm) -> Self {
        Self { algorithm: Some(algorithm), ..Self::default() }
    }

    pub fn algorithm(&self) -> Algorithm {
        self.algorithm.unwrap_or_default()
    }

    /// The parent limit that holds, since a family is a clique of the moral graph.
    pub fn parent_limit(&self, max_parents: u32) -> u32 {
        self.max_treewidth.map_or(max_parents, |width| width.min(max_parents))
    }

    /// Refuses a method that does not have the option, which lets it do `what`.
    fn check_option(&self, option: LearnerOption, what: &str) -> Result<(), Failure> {
        let has_it = |learner: &&Learner| learner.options.contains(&option);
        if has_it(&self.algorithm().0) {
            return Ok(());
        }
        let able: Vec<&str> = LEARNERS.iter().filter(has_it).map(|learner| learner.id).collect();
        Err(Failure::invalid_job(format!("only `{}` can {what}", able.join("` and `"))))
    }

    fn checked_treewidth(&self, width: u32, constraints: &Constraints) -> Result<usize, Failure> {
        self.check_option(LearnerOption::Treewidth, "keep to a treewidth (`maxTreewidth`)")?;
        let width = checked_count(width, 1..=10_000, "the treewidth", "maxTreewidth")?;
        if self.start.is_some() {
            return Err(Failure::invalid_job(
                "a search within a treewidth (`maxTreewidth`) cannot `start` from a given network",
            ));
        }
        Triangulation::within(width, constraints.required().parent_sets()).map(|_| width).ok_or_else(|| {
            let message = format!("no order was found in which the required arcs keep to a treewidth (`maxTreewidth`) of {width}");
            Failure::new("conflicting-constraints", message)
        })
    }

    fn checked_start(
        &self,
        arcs: &[Arc],
        names: Names,
        constraints: &Constraints,
    ) -> Result<Dag, Failure> {
        self.check_option(LearnerOption::Start, "`start` from a given network")?;
        let dag = names.dag(arcs, "the starting network")?;
        let crowded =
            (0..names.count()).find(|&child| dag.parents(child).len() > constraints.max_parents());
        let cause = if let Some((from, to)) =
            dag.arcs().find(|&(from, to)| !constraints.allows(from, to))
        {
            format!("has the arc {}, which the constraints forbid", names.path([from, to]))
        } else if let Some((from, to)) =
            constraints.required().arcs().find(|&(from, to)| !dag.has_arc(from, to))
        {
            format!("lacks the required arc {}", names.path([from, to]))
        } else if let Some(child) = crowded {
            format!(
                "gives \"{}\" more parents than the limit (`maxParents`) of {}",
                names.name(child),
                constraints.max_parents()
            )
        } else {
            return names.check_scorable(&dag).map(|()| dag);
        };
        Err(Failure::new("conflicting-constraints", format!("the starting network {cause}")))
    }

    /// Refuses options out of range, and constraints that the method cannot honour.
    pub fn checked(&self, names: Names, constraints: &Constraints) -> Result<Method, Failure> {
        let Options { tabu, tests, work, known, .. } = Options::default();
        let max_treewidth = self
            .max_treewidth
            .map(|width| self.checked_treewidth(width, constraints))
            .transpose()?;
        let tabu = TabuOptions {
            length: self.tabu_length.map_or(tabu.length, |length| length as usize),
            restarts: self.restarts.map_or(tabu.restarts, |restarts| restarts as usize),
            start: self
                .start
                .as_ref()
                .map(|arcs| self.checked_start(arcs, names, constraints))
                .transpose()?,
            trace: self.trace == Some(true),
        };
        let alpha = self.alpha.unwrap_or(tests.alpha);
        if !(alpha > 0.0 && alpha < 1.0) {
            return Err(Failure::invalid_job(format!(
                "the significance level (`alpha`) must be between 0 and 1, but is {alpha}"
            )));
        }
        let degrees = if self.test == Some(IndependenceTest::MiAdf) {
            DegreesOfFreedom::Adjusted
        } else {
            tests.degrees
        };
        let work = checked_work(self.work.unwrap_or(work))?;
        let learner = self.algorithm().0;
        if let Some(objection) = (learner.objection)(constraints, names.0) {
            return Err(Failure::new(
                "unsupported-constraints",
                format!("{objection}; choose another method"),
            ));
        }
        Ok(Method {
            learner,
            options: Options {
                tabu,
                tests: SkeletonOptions { alpha, degrees },
                work,
                known,
                max_treewidth,
            },
        })
    }
}
