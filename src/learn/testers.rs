//! The independence tests that suit a table.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::score::{
    DegreesOfFreedom, IndependenceTest, IndependenceTester, LocalScore, indicators_of,
};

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

/// Gives `work` a tester for each thread. Numbers are tested in the score's own model.
pub fn with_testers<T>(
    problem: Problem,
    options: &SkeletonOptions,
    control: &Control,
    work: impl FnOnce(Vec<Tester>) -> Result<T, Halt>,
) -> Result<T, Halt> {
    let (score, dataset) = (problem.score, problem.rows());
    let is_counted = !dataset.schema().has_continuous();
    let indicators = is_counted.then(|| indicators_of(dataset, control)).transpose()?;
    let tester = || {
        let plain: Tester = match &indicators {
            Some(indicators) => {
                Box::new(IndependenceTester::new(dataset, indicators, options.degrees))
            }
            None => tester_of_numbers(score),
        };
        match score.information() {
            Some(information) => information.tester(plain),
            None => plain,
        }
    };
    work(control.per_thread(tester))
}

pub fn tester_of_numbers(score: &dyn LocalScore) -> Tester<'_> {
    score.tester().unwrap_or_else(|| unreachable!("a score of numbers has a test"))
}
