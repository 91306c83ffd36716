//! The independence tests that suit a table.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::count::measure_covariance;
use dagsmith_core::dataset::Dataset;
use dagsmith_core::score::{
    DegreesOfFreedom, GaussianTester, IndependenceTest, IndependenceTester, indicators_of,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SkeletonOptions {
    /// Variables are independent when a test's p-value is above this.
    pub alpha: f64,
    pub degrees: DegreesOfFreedom,
}

impl Default for SkeletonOptions {
    fn default() -> Self {
        Self { alpha: 0.05, degrees: DegreesOfFreedom::Unadjusted }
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
