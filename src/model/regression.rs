//! Fitting one variable's distribution to weighted rows.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::Schema;
use dagsmith_core::graph::ParentSet;

use super::equations::{EachRow, Equations};
use super::local::{Design, Distribution, Local};
use super::logistic::{CONVERGED, logistic};
use crate::Estimator;

/// Far too small to move a slope. It settles those that the rows leave open.
const LINEAR_RIDGE: f64 = 1e-9;
/// In standard units. It keeps the density of a determined number finite.
pub const LEAST_DEVIATION: f64 = 1e-4;

/// Which kind of distribution a family gets.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Table,
    Linear,
    Logistic,
}

impl Form {
    /// A table may have `most_cells`.
    pub fn of(schema: &Schema, child: usize, parents: &ParentSet, most_cells: f64) -> Self {
        let has_table = !parents.iter().any(|parent| schema.is_continuous(parent))
            && (parents.len() < 2
                || schema.configurations(parents.iter().chain([child])) <= most_cells);
        match (schema.is_continuous(child), has_table) {
            (true, _) => Self::Linear,
            (false, true) => Self::Table,
            (false, false) => Self::Logistic,
        }
    }

    pub fn fit(
        self,
        child: usize,
        arity: usize,
        design: Design,
        rows: EachRow,
        estimator: Estimator,
        control: &Control,
    ) -> Result<Local, Halt> {
        let distribution = match self {
            Self::Table => table(child, arity, &design, rows, estimator, control)?,
            Self::Linear => least_squares(child, &design, rows, control)?.distribution(),
            Self::Logistic => Distribution::Logistic(logistic(
                child,
                vec![vec![0.0; design.width]; arity],
                &design,
                rows,
                CONVERGED,
                control,
            )?),
        };
        Ok(Local { child, arity, design, distribution })
    }
}

/// The free parameters of a family: q (r − 1) for a table of any size, and a regression's coefficients and variance.
pub fn parameters(schema: &Schema, child: usize, parents: &ParentSet) -> f64 {
    let (width, own) = (Design::new(schema, parents).width as f64, &schema.variables()[child]);
    if own.continuous {
        width + 1.0
    } else if parents.iter().any(|parent| schema.is_continuous(parent)) {
        width * own.dimension() as f64
    } else {
        schema.configurations(parents.iter()) * own.dimension() as f64
    }
}

fn table(
    child: usize,
    arity: usize,
    design: &Design,
    rows: EachRow,
    estimator: Estimator,
    control: &Control,
) -> Result<Distribution, Halt> {
    let configurations: usize = design.parents.iter().filter_map(|parent| parent.arity).product();
    let _lease = control.memory().lease(24.0 * configurations as f64 * arity as f64)?;
    let mut counts = vec![0.0; configurations * arity];
    rows(&mut |row, weight| {
        counts[design.configuration(row) * arity + row[child] as usize] += weight
    })?;
    Ok(Distribution::table(estimator.probabilities(&counts, arity)))
}

pub struct LeastSquares {
    pub coefficients: Vec<f64>,
    /// The sum of the squared residuals, and the number of cases.
    pub squares: f64,
    pub cases: f64,
}

pub fn least_squares(
    child: usize,
    design: &Design,
    rows: EachRow,
    control: &Control,
) -> Result<LeastSquares, Halt> {
    let _lease = control.memory().lease(Equations::bytes(design, 1))?;
    let (mut equations, mut terms) = (Equations::new(design, LINEAR_RIDGE), Vec::new());
    rows(&mut |row, weight| {
        terms.clear();
        terms.extend(design.regressors(row));
        equations.add(&terms, weight, weight * row[child]);
    })?;
    residuals(child, design, equations.solved(control)?, rows)
}

pub fn residuals(
    child: usize,
    design: &Design,
    coefficients: Vec<f64>,
    rows: EachRow,
) -> Result<LeastSquares, Halt> {
    let (mut squares, mut cases) = (0.0, 0.0);
    rows(&mut |row, weight| {
        let residual = row[child] - design.predict(&coefficients, row);
        (squares, cases) = (squares + weight * residual * residual, cases + weight);
    })?;
    Ok(LeastSquares { coefficients, squares, cases })
}

impl LeastSquares {
    /// With the unbiased estimate of the noise's variance.
    pub fn distribution(self) -> Distribution {
        let Self { coefficients, squares, cases } = self;
        let freedom = cases - coefficients.len() as f64;
        // A line through every point says nothing of the noise.
        let deviation = if freedom > 0.5 { (squares / freedom).sqrt() } else { 1.0 };
        Distribution::Linear { coefficients, deviation: deviation.max(LEAST_DEVIATION) }
    }
}
