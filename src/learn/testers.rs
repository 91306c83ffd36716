//! The independence tests that suit a table.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::score::{DegreesOfFreedom, IndependenceTest, IndependenceTester, indicators_of};

use crate::{LearnerOption, OptionKind, Options, Problem};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SkeletonOptions {
    /// Variables are independent when a test's p-value is above this.
    pub alpha: f64,
    pub degrees: DegreesOfFreedom,
}

pub const ALPHA: LearnerOption = LearnerOption {
    noun: "the significance level",
    help: "The significance level of the independence tests",
    label: Some("Test level (α)"),
    phrases: Some(["independence tests at level {}"; 2]),
    ..LearnerOption::new("alpha", OptionKind::Number { default: 0.05, above: 0.0, below: 1.0 })
};

pub const TEST: LearnerOption = LearnerOption {
    noun: "the test",
    help: "The test of independence between categories",
    label: Some("Test of categories"),
    phrases: Some(["the {} test between categories"; 2]),
    ..LearnerOption::new("test", OptionKind::Choice(&[("mi", "G²"), ("mi-adf", "Adjusted G²")]))
};

impl From<&Options> for SkeletonOptions {
    fn from(options: &Options) -> Self {
        let degrees = match options.choice(&TEST) {
            "mi-adf" => DegreesOfFreedom::Adjusted,
            _ => DegreesOfFreedom::Unadjusted,
        };
        Self { alpha: options.number(&ALPHA), degrees }
    }
}

impl Default for SkeletonOptions {
    fn default() -> Self {
        (&Options::default()).into()
    }
}

pub type Tester<'a> = Box<dyn IndependenceTest + 'a>;

/// Gives `work` a tester for each thread. Numbers, and rows with a level to take out, are tested in the score's own model.
pub fn with_testers<T>(
    problem: Problem,
    options: &SkeletonOptions,
    control: &Control,
    work: impl FnOnce(Vec<Tester>) -> Result<T, Halt>,
) -> Result<T, Halt> {
    let parts = problem.score.parts();
    let scores = parts.map_or(vec![(problem.rows(), problem.score)], |parts| {
        parts.scores.iter().map(|(dataset, score)| (*dataset, &**score as _)).collect()
    });
    let indicators = scores.iter().map(|(dataset, score)| {
        let is_counted = !dataset.needs_regressions() || score.tester().is_none();
        is_counted.then(|| indicators_of(dataset, control)).transpose()
    });
    let indicators = indicators.collect::<Result<Vec<_>, Halt>>()?;
    let of_part = |part: usize| {
        let (dataset, score) = scores[part];
        let plain: Tester = match &indicators[part] {
            Some(own) => Box::new(IndependenceTester::new(dataset, own, options.degrees)),
            None => score.tester().unwrap_or_else(|| unreachable!("it had a test above")),
        };
        match score.information() {
            Some(information) => information.tester(plain),
            None => plain,
        }
    };
    work(control.per_thread(|| match parts {
        Some(parts) => parts.tester_of((0..scores.len()).map(of_part).collect()),
        None => of_part(0),
    }))
}
