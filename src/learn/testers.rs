//! The independence tests that suit a table.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::count::measure_covariance;
use dagsmith_core::dataset::Dataset;
use dagsmith_core::score::{
    DegreesOfFreedom, GaussianTester, IndependenceTest, IndependenceTester, indicators_of,
};

use crate::{LearnerOption, OptionKind, Options};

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

/// Gives `work` a tester for each thread.
pub fn with_testers<T>(
    dataset: &Dataset,
    options: &SkeletonOptions,
    control: &Control,
    work: impl FnOnce(Vec<Tester>) -> Result<T, Halt>,
) -> Result<T, Halt> {
    if dataset.schema().has_continuous() {
        let covariance = &*measure_covariance(dataset, control)?;
        return work(control.per_thread(|| Box::new(GaussianTester::new(covariance)) as _));
    }
    let indicators = &indicators_of(dataset, control)?;
    work(control.per_thread(|| {
        Box::new(IndependenceTester::new(dataset, indicators, options.degrees)) as _
    }))
}
