//! The `test-network` task: each independence that a person's own network implies, against the rows.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::Dataset;
use dagsmith_core::graph::{CausalDag, Constraints, ParentSet};
use dagsmith_core::math::inverse;
use dagsmith_core::score::TestResult;
use dagsmith_core::shape::codings_to_adjust;
use dagsmith_learn::{Problem, SkeletonOptions, with_testers};
use dagsmith_model::{Contrast, Question, robust_test};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::Context;
use crate::api::inputs::{Assumed, Names};
use crate::api::protocol::{Arc, Failure};

/// A test fails if its corrected p-value is under this.
const LEVEL: f64 = 0.05;
/// No fault of a model leaves as much as this between two variables.
const CLEAR_SIZE: f64 = 0.3;

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct TestNetworkTask {
    arcs: Vec<Arc>,
    /// Variables of the arcs that were not measured.
    latent: Option<Vec<String>>,
    /// Only pairs of these are tested. By default a column with no arcs is taken to be unrelated to all others.
    among: Option<Vec<String>>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct TestNetworkReport {
    pub rows: usize,
    /// One for each pair that measured variables separate, worst first.
    pub tests: Vec<Independence>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Independence {
    pub first: String,
    pub second: String,
    pub given: Vec<String>,
    /// Corrected for the number of tests, by Holm's method.
    pub p_value: f64,
    pub fails: bool,
    /// Of what is left between the two, beyond chance: about a partial correlation, without its sign.
    pub size: f64,
}

type Tested = ([usize; 2], ParentSet, TestResult);

/// Each pair is separated as near to its later variable as can be, where a regression on parents is right.
fn tested(
    graph: &CausalDag,
    among: &[usize],
    problem: Problem,
    control: &Control,
) -> Result<Vec<Tested>, Halt> {
    let _lease = control.memory().lease(150.0 * among.len() as f64 * among.len() as f64)?;
    let places = inverse(graph.dag.topological_order());
    let by_later = with_testers(problem, &SkeletonOptions::default(), control, |mut testers| {
        control.map_with(&mut testers, among.len(), |tester, place| {
            control.phase("Testing the network", Some(place as f64 / among.len() as f64));
            let (later, mut tests) = (among[place], Vec::new());
            for &earlier in among.iter().filter(|&&own| places[own] < places[later]) {
                control.check()?;
                let Some(given) = graph.separator([later, earlier]) else { continue };
                tester.test_each(
                    later,
                    &[earlier],
                    &Vec::from_iter(given.iter()),
                    &mut |_, result| {
                        tests.push(([earlier, later], given.clone(), result));
                    },
                );
            }
            Ok(tests)
        })
    })?;
    Ok(by_later.concat())
}

fn size_of(result: TestResult, rows: usize) -> f64 {
    let beyond_chance = (result.statistic - result.degrees_of_freedom).max(0.0);
    (1.0 - libm::exp(-beyond_chance / rows as f64)).sqrt()
}

/// The logarithm of each p-value. The score's own test takes its curves for exact and its noise for even, so a slight
/// dependence of a number must also pass one that does neither.
fn confirmed(tests: &[Tested], dataset: &Dataset, control: &Control) -> Result<Vec<f64>, Halt> {
    let codings = &codings_to_adjust(dataset, None, control)?;
    control.map(tests.len(), |place| {
        let ([earlier, later], ref adjustment, result) = tests[place];
        let is_number = |&[_, outcome]: &[usize; 2]| dataset.schema().is_continuous(outcome);
        let ln_p = result.ln_p_value();
        let is_doubtful =
            ln_p < -libm::log(tests.len() as f64) && size_of(result, dataset.rows()) < CLEAR_SIZE;
        let ends = [[earlier, later], [later, earlier]].into_iter().find(is_number);
        let Some([cause, outcome]) = ends.filter(|_| is_doubtful) else { return Ok(ln_p) };
        let contrast = Contrast { cause, outcome, values: [0.0, 1.0], state: 0 };
        let question =
            Question { dataset, codings, units: None, contrast, adjustment, estimates_gaps: false };
        let (statistic, degrees) = robust_test(question, &control.quiet())?;
        Ok(ln_p.max(TestResult { statistic, degrees_of_freedom: degrees as f64 }.ln_p_value()))
    })
}

pub fn run(
    task: &TestNetworkTask,
    mut context: Context<TestNetworkReport>,
) -> Result<TestNetworkReport, Failure> {
    let (table, settings) = (context.fully_completed()?, context.settings);
    let (dataset, names) = (table.dataset(), Names(table.dataset().schema()));
    let graph = Assumed::new(names, &task.arcs, &task.latent)?.causal();
    let among: ParentSet = match &task.among {
        Some(among) => names.variables(among, "`among`")?.into_iter().collect(),
        None => (0..names.count()).collect(),
    };
    let among = Vec::from_iter(among.iter().filter(|&own| !graph.latent.contains(own)));
    let (score, constraints) =
        (settings.score(dataset)?.on(dataset), &Constraints::unconstrained(names.count(), 0));
    let problem =
        Problem { dataset: Some(dataset), score: &*score, constraints, seed: settings.seed() };
    let mut found = context.step(|control| {
        let tests = tested(&graph, &among, problem, control)?;
        Ok(Vec::from_iter(
            confirmed(&tests, &table.prepared.dataset, control)?.into_iter().zip(tests),
        ))
    })?;
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (rows, mut p_value) = (dataset.rows(), 0.0f64);
    let tests = (1..=found.len()).rev().zip(found).map(
        |(left, (ln_p, ([first, second], given, result)))| {
            p_value = p_value.max(left as f64 * libm::exp(ln_p)).min(1.0);
            let (Arc(first, second), size) = (names.arc(first, second), size_of(result, rows));
            Independence {
                first,
                second,
                given: names.of(&given),
                p_value,
                fails: p_value < LEVEL,
                size,
            }
        },
    );
    Ok(TestNetworkReport { rows, tests: tests.collect() })
}
