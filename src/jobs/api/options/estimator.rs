//! How probabilities are fitted, and how many of them there may be.

use dagsmith_core::graph::Dag;
use dagsmith_model::{Estimator, Fitting, MOST_CELLS, table_cells};
use serde::Deserialize;
use ts_rs::TS;

use super::score_choice::checked_ess;
use super::settings::Settings;
use crate::api::inputs::Names;
use crate::api::protocol::Failure;

#[derive(Clone, Copy, Default, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum EstimatorName {
    /// Posterior means under the BDeu prior, with the ESS of the job's score.
    #[default]
    Bayes,
    /// One is added to every count.
    Laplace,
    /// Maximum likelihood. A row with no data is uniform.
    Mle,
}

impl EstimatorName {
    pub fn checked(self, settings: &Settings) -> Result<Fitting, Failure> {
        let ess = settings.score.and_then(|score| score.ess).unwrap_or(1.0);
        let estimator = match self {
            Self::Bayes => Estimator::Bayes(checked_ess(ess)?.get()),
            Self::Laplace => Estimator::Laplace,
            Self::Mle => Estimator::MaximumLikelihood,
        };
        Ok(Fitting { estimator, is_additive: settings.is_additive() })
    }
}

/// Refuses tables for `children` that have too many cells in all.
pub fn check_size(names: Names, dag: &Dag, children: &[usize]) -> Result<(), Failure> {
    let has_table =
        |child| !dag.parents(child).iter().chain([child]).any(|at| names.0.is_continuous(at));
    let cells =
        |child: usize| if has_table(child) { table_cells(names.0, dag, child) } else { 0.0 };
    let total: f64 = children.iter().copied().map(cells).sum();
    let largest = children.iter().copied().max_by(|&a, &b| cells(a).total_cmp(&cells(b)));
    let Some(child) = largest.filter(|_| total > MOST_CELLS) else { return Ok(()) };
    let size = |cells: f64| if cells < 1e15 { cells.to_string() } else { format!("{cells:.2e}") };
    let message = format!(
        "the table of \"{}\" would have {} cells for its {} parents, and all the tables {}; the limit is {MOST_CELLS}, so remove some arcs",
        names.name(child),
        size(cells(child)),
        dag.parents(child).len(),
        size(total),
    );
    Err(Failure::new("too-large", message))
}
